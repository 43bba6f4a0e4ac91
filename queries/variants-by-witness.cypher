// Each witness's variants, as a count and for each 1,000 of its words.
// $book (book, optional): only this book
// chart: per_1000_words by witness: Each witness's variants for each 1,000 of its words
OPTIONAL MATCH (t:Testimony) WHERE $book IN ['', t.book]
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
UNWIND coalesce(t.witnesses, ['']) AS siglum
WITH siglum, t.collated AS inside, count(*) AS cited, count(CASE t.evidence WHEN 'doubtful' THEN 1 END) AS doubted
MATCH (w:Witness) WHERE NOT w.id IN $left_out
WITH w, sum(CASE WHEN w.id = siglum AND inside THEN cited ELSE 0 END) AS counted,
  sum(CASE WHEN w.id = siglum AND NOT inside THEN cited ELSE 0 END) AS elsewhere,
  sum(CASE WHEN w.id = siglum AND inside THEN doubted ELSE 0 END) AS doubtful
OPTIONAL MATCH (w)-[c:COLLATED_IN]->(b:Book) WHERE $book IN ['', b.id]
WITH w, counted, elsewhere, doubtful, sum(coalesce(c.words, 0)) AS words WHERE words + elsewhere > 0
RETURN w.id AS witness, w.script AS script, w.century AS century, words,
  CASE WHEN words > 0 THEN counted END AS variants, elsewhere,
  CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words, CASE WHEN words > 0 THEN doubtful END AS doubtful
ORDER BY w.sort_key
