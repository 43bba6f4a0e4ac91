// Variants in each book, as a count and for each 1,000 words.
// `witnesses` is how many are collated at the average word. A verse that all of them lack is left out of the rate.
// $passage (passage, optional): only here
// chart: per_1000_words by book: Variants for each 1,000 words, by book
MATCH (v:Verse) WHERE v.position >= $passage.start AND v.position < $passage.stop
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
UNWIND coalesce(t.witnesses, ['']) AS siglum
WITH v.position AS at, t.variant AS variant, CASE WHEN NOT siglum IN $left_out THEN t.evidence END AS evidence
WITH at, variant, count(evidence) AS cited, min(evidence) AS best
WITH at, count(best) AS variants, sum(cited) AS cited, count(CASE best WHEN 'doubtful' THEN 1 END) AS doubtful
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse) WHERE v.position = at
WITH *, v.witnesses + v.supplied - COUNT { MATCH (w:Witness)-[:COLLATED_IN]->(b) WHERE w.id IN $left_out }
  + COUNT { MATCH (w:Witness)-[:LACKS]->(v) WHERE w.id IN $left_out } AS witnesses
WITH b, sum(v.words) AS words, sum(variants) AS variants, sum(v.words * witnesses) AS witnessed,
  sum(CASE WHEN witnesses + cited > 0 OR b.witnesses = 0 THEN v.words ELSE 0 END) AS rated, sum(doubtful) AS doubtful,
  max(CASE WHEN witnesses + cited > 0 THEN 1 END) AS known, sum(cited) AS cited
RETURN b.id AS book, words, 1.0 * witnessed / words AS witnesses, known * variants AS variants,
  known * cited AS citations, known * 1000.0 * variants / rated AS per_1000_words, known * doubtful AS doubtful
ORDER BY b.position
