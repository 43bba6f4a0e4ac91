// Variants of each kind.
// `percent` is the kind's share of the variants.
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: variants by kind
MATCH (r:Reading)
// One condition and not several, for which Ladybug would choose a plan that takes twice as long.
WHERE NOT (r.start < $passage.start OR r.start >= $passage.stop
  OR r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] OR (r.kind = 'vowel-letter' AND NOT $spelling))
WITH r
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand] AND ($leningrad OR w.id <> 'L')
WITH r.kind AS kind, r.start AS start, r.stop AS stop, r.text AS reading, count(a.hand) AS cited
WHERE cited > 0
WITH kind, count(*) AS variants, sum(cited) AS citations
WITH sum(variants) AS total, collect({kind: kind, variants: variants, citations: citations}) AS kinds
UNWIND kinds AS one
RETURN one.kind AS kind, one.variants AS variants, one.citations AS citations, 100.0 * one.variants / total AS percent
ORDER BY variants DESC, kind
