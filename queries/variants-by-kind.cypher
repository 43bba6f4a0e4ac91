// Variants of each kind.
// `percent` is the kind's share of the variants.
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: variants by kind
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
WITH w
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE r.start >= $passage.start AND r.start < $passage.stop AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH r.kind AS kind, r.start AS start, r.stop AS stop, r.text AS reading, count(a.hand) AS cited
WHERE cited > 0
WITH kind, count(*) AS variants, sum(cited) AS citations
WITH sum(variants) AS total, collect({kind: kind, variants: variants, citations: citations}) AS kinds
UNWIND kinds AS one
RETURN one.kind AS kind, one.variants AS variants, one.citations AS citations, 100.0 * one.variants / total AS percent
ORDER BY variants DESC, kind
