// The variants that one witness has and no other is cited for, in either hand.
// `others_collated` is how many other witnesses are collated at the verse: the fewer, the less the silence shows.
// $witness (witness): whose
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (:Witness {id: $witness})-[a:ATTESTS]->(r:Reading)
WHERE r.start >= $passage.start AND r.start < $passage.stop AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH r, min(a.certainty) AS certainty
MATCH (r)<-[:HAS_READING]-(:Lemma)<-[:HAS_LEMMA]-(v:Verse)
WITH v, r.replaces AS lemma, r.start AS start, r.stop AS stop, r.text AS reading, r.kind AS kind,
  min(CASE WHEN r.suspect THEN 'doubtful' ELSE certainty END) AS certainty
// A full transcription has lemmas of its own, so the same reading may be stored more than once.
MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(same:Reading)
WHERE same.start = start AND same.stop = stop AND same.text = reading AND same.kind = kind
WITH v, lemma, start, stop, reading, kind, certainty, same
OPTIONAL MATCH (same)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND w.id <> $witness AND ($leningrad OR w.id <> 'L')
WITH v, lemma, start, stop, reading, kind, certainty, count(w.id) AS others
WHERE others = 0
MATCH (b:Book)-[:HAS_VERSE]->(v)
WITH v, lemma, start, stop, reading, kind, certainty,
  COUNT { MATCH (b)<-[:COLLATED_IN]-(w:Witness) WHERE w.id <> $witness AND ($leningrad OR w.id <> 'L') } AS collated,
  COUNT { MATCH (v)<-[:LACKS]-(w:Witness) WHERE w.id <> $witness AND ($leningrad OR w.id <> 'L') } AS lacking
RETURN v.id AS verse, start % 1000 AS word, lemma, reading, kind, certainty, collated - lacking AS others_collated
ORDER BY start, stop, reading, kind
