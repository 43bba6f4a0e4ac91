// The letters that are most often put in place of one another.
// It counts the variants that differ from their lemma in one letter alone. A final letter is kept apart from its
// medial shape, since they are mistaken for different letters.
// $passage (passage, optional): only here
// $limit (integer = 30): how many to list
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: variants by reference, witness
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
WITH w
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE r.kind = 'substitution' AND size(r.text) = size(r.replaces)
  AND r.start >= $passage.start AND r.start < $passage.stop AND a.place = 'text' AND a.hand IN ['both', $hand]
WITH r.start AS start, r.replaces AS lemma, r.text AS reading, count(a.hand) AS cited
WHERE cited > 0
// The engines count the places of `substring` differently, but not those of `left` and `right`.
UNWIND range(1, size(lemma)) AS at
WITH start, lemma, reading, cited, right(left(lemma, at), 1) AS old, right(left(reading, at), 1) AS new
WHERE old <> new
WITH start, lemma, reading, cited, min(old) AS reference, min(new) AS witness, count(*) AS letters
WHERE letters = 1 AND reference <> ' ' AND witness <> ' '
RETURN reference, witness, count(*) AS variants, sum(cited) AS citations
ORDER BY variants DESC, citations DESC, reference, witness LIMIT $limit
