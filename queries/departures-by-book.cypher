// How often a witness departs from the reference text in each book, for each 1,000 words that it has.
// Only collated witnesses count, and only in the verses that they have, so books with more and fewer witnesses compare.
// A book in which no witness is collated has no row.
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: per_1000_words by book
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
OPTIONAL MATCH (w)-[:LACKS]->(v:Verse)
WITH w, collect(v.position) AS lacks
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH w, r.book AS book, count(r.start) AS cited,
  sum(CASE WHEN (r.start - r.start % 1000) IN lacks THEN 1 ELSE 0 END) AS in_lacunae
MATCH (w)-[:COLLATED_IN]->(b:Book)
WITH b, w, sum(CASE WHEN b.id = book THEN cited - in_lacunae ELSE 0 END) AS departures
WITH b, count(*) AS witnesses, sum(departures) AS departures
OPTIONAL MATCH (b)-[:HAS_VERSE]->(v:Verse)<-[:LACKS]-(w:Witness)
WHERE $leningrad OR w.id <> 'L'
WITH b, witnesses, departures, sum(coalesce(v.words, 0)) AS lost
// The words that transcriptions have lost inside their verses.
OPTIONAL MATCH (gap:Reading {kind: 'unresolved', text: '*'})
WHERE gap.book = b.id
WITH b, witnesses, departures, lost, sum(coalesce(gap.stop - gap.start, 0)) AS damaged
WITH b, witnesses, departures, witnesses * b.words - lost - damaged AS words
RETURN b.id AS book, witnesses, words, departures,
  CASE WHEN words > 0 THEN 1000.0 * departures / words END AS per_1000_words
ORDER BY b.position
