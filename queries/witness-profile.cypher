// One witness in each book: how much of it is known, and how it differs.
// Six columns share out `variants` and `elsewhere` by kind. A book where it is neither collated nor cited has no row.
// $witness (witness): whose
// chart: per_1000_words by book: One witness's variants for each 1,000 of its words, by book
MATCH (b:Book) OPTIONAL MATCH (:Witness {id: $witness})-[c:COLLATED_IN]->(b)
WITH b, coalesce(c.words, 0) AS words, coalesce(c.unknown_verses, b.verses) AS unknown_verses
OPTIONAL MATCH (t:Testimony) WHERE t.book = b.id AND $witness IN t.witnesses
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
WITH b, words, unknown_verses, count(t.id) AS cited, count(CASE WHEN t.collated THEN 1 END) AS counted,
  count(CASE WHEN t.kind IN ['vowel-letter', 'orthography', 'word-division'] THEN 1 END) AS spelling,
  count(CASE t.kind WHEN 'prefix' THEN 1 END) AS prefixes, count(CASE t.kind WHEN 'omission' THEN 1 END) AS omissions,
  count(CASE WHEN t.kind IN ['addition', 'repetition'] THEN 1 END) AS additions,
  count(CASE WHEN t.kind IN ['transposition', 'verse-order'] THEN 1 END) AS transpositions,
  count(CASE t.kind WHEN 'substitution' THEN 1 END) AS substitutions,
  count(CASE WHEN t.collated AND t.evidence = 'doubtful' THEN 1 END) AS doubtful
WHERE words + cited > 0
RETURN b.id AS book, words, unknown_verses, CASE WHEN words > 0 THEN counted END AS variants,
  cited - counted AS elsewhere, CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words, spelling,
  prefixes, omissions, additions, transpositions, substitutions, CASE WHEN words > 0 THEN doubtful END AS doubtful
ORDER BY b.position
