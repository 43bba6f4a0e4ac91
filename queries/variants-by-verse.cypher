// Variants in each verse, as a count and for each 1,000 words.
// `witnesses` is how many are collated there.
// $passage (passage, optional): only here
// chart: per_1000_words by verse: Variants for each 1,000 words, by verse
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
WITH v, witnesses, variants, cited, doubtful, CASE WHEN witnesses + cited > 0 THEN 1 END AS known
RETURN v.id AS verse, v.words AS words, witnesses, known * variants AS variants, known * cited AS citations,
  known * 1000.0 * variants / v.words AS per_1000_words, known * doubtful AS doubtful ORDER BY v.position
