// The variants that all of two or more witnesses have.
// `others` is how many more witnesses have the reading. Those that few others have are the signs of kinship.
// $witnesses (witnesses): such as 18,107
// $passage (passage, optional): only here
// $exclusive (flag = false): only the readings that no other witness has
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (w:Witness)-[a:ATTESTS]->(r:Reading)
WHERE w.id IN $witnesses AND r.start >= $passage.start AND r.start < $passage.stop
  AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH DISTINCT r, w.id AS siglum
MATCH (r)<-[:HAS_READING]-(:Lemma)<-[:HAS_LEMMA]-(v:Verse)
WITH v, r.start AS start, r.stop AS stop, r.text AS reading, r.kind AS kind, min(r.replaces) AS lemma,
  count(DISTINCT siglum) AS sharing
WHERE sharing = size($witnesses)
// A full transcription has lemmas of its own, so the same reading may be stored more than once.
MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(same:Reading)
WHERE same.start = start AND same.stop = stop AND same.text = reading AND same.kind = kind
WITH v, lemma, start, stop, reading, kind, same
OPTIONAL MATCH (same)<-[a:ATTESTS]-(w:Witness)
WHERE NOT w.id IN $witnesses AND a.place = 'text' AND a.hand IN ['both', $hand] AND ($leningrad OR w.id <> 'L')
WITH v, lemma, start, stop, reading, kind, count(DISTINCT w.id) AS others
WHERE others = 0 OR NOT $exclusive
RETURN v.id AS verse, start % 1000 AS word, lemma, reading, kind, others
ORDER BY start, stop, reading, kind
