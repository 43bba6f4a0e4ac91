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
WITH book, siglum, CASE siglum WHEN $witness THEN book ELSE '' END AS throughout,
  sum(CASE WHEN at = 0 THEN 0 WHEN siglum = holder THEN has ELSE -has END) AS own,
  sum(CASE at WHEN 0 THEN has ELSE 0 END) AS theirs, sum(CASE at WHEN 0 THEN shared ELSE 0 END) AS shared
OPTIONAL MATCH (:Book {id: throughout})<-[:COLLATED_IN]-(w:Witness)
WITH book, coalesce(w.id, siglum) AS other, own, theirs, shared WHERE other <> $witness AND NOT other IN $left_out
MATCH (w:Witness {id: other})-[:COLLATED_IN]->(:Book {id: book})
WITH w, sum(own) AS own, sum(theirs) AS theirs, sum(shared) AS shared WHERE own > 0
RETURN w.id AS witness, shared, own - shared AS own, theirs - shared AS theirs,
  100.0 * shared / (own + theirs - shared) AS similarity
ORDER BY similarity DESC, shared DESC, w.sort_key LIMIT $limit
