// The witnesses whose variants are most like one witness's.
// Only the words at which both are known count. There the two have `shared` variants in common, `own` are the chosen
// witness's alone, and `theirs` the other's. `similarity` is the percentage that is shared. It does not prove descent.
// $witness (witness): whose
// $book (book, optional): only this book
// $limit (integer = 20): how many to list
// chart: similarity by witness
MATCH (chosen:Witness {id: $witness})-[:COLLATED_IN]->(b:Book)-[:HAS_VERSE]->(v:Verse)
WHERE $book IN ['', b.id] AND NOT EXISTS { MATCH (chosen)-[:LACKS]->(v) }
MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.collated AND ($doubtful OR t.evidence = 'attested')
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
OPTIONAL MATCH (m:Mark) WHERE m.verse_id = t.verse_id AND m.position = t.start AND m.hand IN ['both', $hand]
  AND (m.evidence = 'unknown' OR (m.evidence = 'doubtful' AND NOT $doubtful)) AND $witness IN m.witnesses
WITH t, m.id AS unsure WHERE unsure IS NULL
OPTIONAL MATCH (same:Testimony) WHERE same.verse_id = t.verse_id AND same.variant = t.variant
  AND $witness IN same.witnesses AND same.hand IN ['both', $hand] AND ($doubtful OR same.evidence = 'attested')
UNWIND t.witnesses AS siglum
WITH t.book AS book, siglum AS holder, CASE siglum WHEN $witness THEN t.start ELSE 0 END AS at,
  CASE siglum WHEN $witness THEN t.verse_id ELSE '' END AS verse, count(*) AS has, count(same.id) AS shared
// Each of its own variants counts for every witness, and is taken back from those that are not known there.
OPTIONAL MATCH (m:Mark) WHERE m.verse_id = verse AND m.position = at AND m.hand IN ['both', $hand]
  AND (m.evidence = 'unknown' OR (m.evidence = 'doubtful' AND NOT $doubtful))
UNWIND coalesce(m.witnesses, ['-']) AS siglum
WITH book, holder, at, verse, has, shared, collect(siglum) AS unsure
OPTIONAL MATCH (v:Verse)<-[:LACKS]-(w:Witness) WHERE v.id = verse
WITH book, holder, at, has, shared, unsure, collect(CASE WHEN w.id IS NULL OR w.id IN unsure THEN '-' ELSE w.id END) AS lacking
UNWIND [holder] + unsure + lacking AS siglum
WITH book, siglum, sum(CASE siglum WHEN holder THEN 0 ELSE -has END) AS unknown,
  sum(CASE siglum WHEN holder THEN has ELSE 0 END) AS has, sum(CASE siglum WHEN holder THEN shared ELSE 0 END) AS shared
MATCH (w:Witness)-[:COLLATED_IN]->(b:Book)
WHERE b.id = book AND siglum IN [w.id, $witness] AND w.id <> $witness AND NOT w.id IN $left_out
WITH w, sum(CASE siglum WHEN $witness THEN has ELSE unknown END) AS own,
  sum(CASE siglum WHEN $witness THEN 0 ELSE has END) AS theirs,
  sum(CASE siglum WHEN $witness THEN 0 ELSE shared END) AS shared
WHERE own > 0
RETURN w.id AS witness, shared, own - shared AS own, theirs - shared AS theirs,
  100.0 * shared / (own + theirs - shared) AS similarity
ORDER BY similarity DESC, shared DESC, w.sort_key LIMIT $limit
