// The witnesses whose variants are most like one witness's.
// Only verses in which both are collated count. There the two have `shared` variants in common, `own` are the chosen
// witness's alone, and `theirs` the other's. `similarity` is the percentage that is shared. It does not prove descent.
// $witness (witness): whose
// $book (book, optional): only this book
// $limit (integer = 20): how many to list
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: similarity by witness
MATCH (:Witness {id: $witness})-[a:ATTESTS]->(r:Reading)
WHERE ($book = '' OR r.book = $book) AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH DISTINCT r
MATCH (r)<-[:HAS_READING]-(:Lemma)<-[:HAS_LEMMA]-(v:Verse)
WITH DISTINCT v, r.start AS start, r.stop AS stop, r.text AS reading
// A full transcription has lemmas of its own, so the same reading may be stored more than once.
MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(same:Reading)
WHERE same.start = start AND same.stop = stop AND same.text = reading
WITH v, start, stop, reading, same
OPTIONAL MATCH (same)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
WITH v, start, stop, reading, collect(w.id) AS sharing
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH v, start, stop, reading, sharing, collect(w.id) AS lacking
WHERE NOT $witness IN lacking
// A transcription also lacks the words that it has lost inside a verse.
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(gap:Reading {kind: 'unresolved', text: '*'})
WHERE gap.start <= start AND start < gap.stop
WITH v, start, stop, reading, sharing, lacking, collect(gap.origin) AS damaged
WITH v, sharing, coalesce(lacking + damaged, lacking, damaged) AS lacking
// Each of its variants counts for every witness, here the empty siglum, and is taken back from those that lack it.
UNWIND [1, -1, 0] AS weight
UNWIND CASE weight WHEN 1 THEN [''] WHEN -1 THEN lacking ELSE sharing END AS siglum
WITH v.book AS book, siglum, sum(weight) AS own,
  sum(CASE WHEN weight = 0 AND NOT siglum IN lacking THEN 1 ELSE 0 END) AS shared
MATCH (w:Witness)-[:COLLATED_IN]->(b:Book)<-[:COLLATED_IN]-(:Witness {id: $witness})
WHERE b.id = book AND siglum IN ['', w.id] AND w.id <> $witness AND ($leningrad OR w.id <> 'L')
WITH w, sum(own) AS own, sum(shared) AS shared
WHERE own > 0
// The other's variants, outside the lacunae of either.
UNWIND [w.id, $witness] AS either
OPTIONAL MATCH (x:Witness)-[:LACKS]->(v:Verse)
WHERE x.id = either
WITH w, own, shared, collect(v.position) AS lacks
OPTIONAL MATCH (:Witness {id: $witness})-[:ATTESTS]->(gap:Reading {kind: 'unresolved', text: '*'})
UNWIND range(coalesce(gap.start, 0), coalesce(gap.stop - 1, 0)) AS word
WITH w, own, shared, lacks, collect(word) AS lost
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE ($book = '' OR r.book = $book) AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH w, own, shared, r.book AS book,
  sum(CASE WHEN (r.start - r.start % 1000) IN lacks OR r.start IN lost THEN 0 ELSE 1 END) AS cited
MATCH (w)-[:COLLATED_IN]->(b:Book)<-[:COLLATED_IN]-(:Witness {id: $witness})
WITH w, own, shared, sum(CASE WHEN b.id = book THEN cited ELSE 0 END) AS theirs
RETURN w.id AS witness, shared, own - shared AS own, theirs - shared AS theirs,
  100.0 * shared / (own + theirs - shared) AS similarity
ORDER BY similarity DESC, shared DESC, CASE WHEN witness =~ '[0-9]+' THEN size(witness)
  WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness LIMIT $limit
