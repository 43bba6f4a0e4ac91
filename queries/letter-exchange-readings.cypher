// The variants in which one letter is put in place of another.
// These are what `letter-exchanges` counts.
// $reference (text, optional): only where the reference text has this letter
// $put (text, optional): only where this letter is put for it
// $passage (passage, optional): only here
MATCH (t:Testimony) WHERE t.kind IN ['substitution', 'orthography'] AND size(t.text) = size(t.replaces)
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
  AND t.start >= $passage.start AND t.start < $passage.stop
UNWIND t.witnesses AS siglum
WITH t, siglum WHERE NOT siglum IN $left_out
WITH t.verse_id AS verse, t.start AS start, t.replaces AS lemma, t.text AS reading, count(*) AS cited, min(t.evidence) AS best
UNWIND range(1, size(lemma)) AS at
WITH verse, start, lemma, reading, cited, best, right(left(lemma, at), 1) AS old, right(left(reading, at), 1) AS new WHERE old <> new
WITH verse, start, lemma, reading, cited, best, min(old) AS reference, min(new) AS put, count(*) AS letters
WHERE letters = 1 AND reference <> ' ' AND put <> ' ' AND $reference IN ['', reference] AND $put IN ['', put]
RETURN verse, start % 1000 AS word, lemma, reading, reference, put, cited AS citations,
  CASE best WHEN 'doubtful' THEN 'doubtful' ELSE 'certain' END AS certainty ORDER BY start, lemma, reading
