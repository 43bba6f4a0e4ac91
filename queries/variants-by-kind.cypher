// Variants of each kind, with its share of them as `percent`.
// $passage (passage, optional): only here
// chart: variants by kind: Variants of each kind
MATCH (t:Testimony) WHERE t.start >= $passage.start AND t.start < $passage.stop
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
UNWIND t.witnesses AS siglum
WITH t, siglum WHERE NOT siglum IN $left_out
WITH t.kind AS kind, t.variant AS variant, count(*) AS cited, min(t.evidence) AS best
WITH kind, count(*) AS variants, sum(cited) AS cited, count(CASE best WHEN 'doubtful' THEN 1 END) AS doubtful
WITH sum(variants) AS total, collect({kind: kind, variants: variants, cited: cited, doubtful: doubtful}) AS kinds
UNWIND kinds AS one
RETURN one.kind AS kind, one.variants AS variants, one.cited AS citations, 100.0 * one.variants / total AS percent,
  one.doubtful AS doubtful ORDER BY variants DESC, kind
