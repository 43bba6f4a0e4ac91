// All the variants of one witness.
// `collated` says whether the witness is collated there; only those count towards its rate.
// $witness (witness): whose
// $passage (passage, optional): only here
MATCH (t:Testimony) WHERE $witness IN t.witnesses AND t.start >= $passage.start AND t.start < $passage.stop
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
RETURN t.verse_id AS verse, t.start % 1000 AS word, t.replaces AS lemma, t.text AS reading, t.kind AS kind,
  CASE t.evidence WHEN 'doubtful' THEN 'doubtful' ELSE 'certain' END AS certainty, t.collated AS collated
ORDER BY t.start, t.stop, reading, kind
