// One witness in each book: how much of it is known, and how it differs.
// `words` and `variants` count only the verses where a witness is collated, and give the rate. `elsewhere` counts
// its variants in other verses, where its silence means nothing.
// The last six columns share out both counts by kind. A book in which it is neither collated nor cited has no row.
// $witness (witness): whose
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// chart: per_1000_words by book
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse), (w:Witness {id: $witness})
WITH b, v, EXISTS { MATCH (w)-[:COLLATED_IN]->(b) } AND NOT EXISTS { MATCH (w)-[:LACKS]->(v) } AS known
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)<-[a:ATTESTS]-(:Witness {id: $witness})
// As a WHERE of the long pattern, Ladybug 0.22 would apply this to the first 2,048 citations only.
WITH b, v, known, CASE WHEN a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
  THEN r.kind END AS kind,
  // The words that a transcription has lost inside the verse.
  CASE WHEN r.kind = 'unresolved' AND r.text = '*' THEN r.stop - r.start ELSE 0 END AS lost
WITH b, v, known, sum(lost) AS lost, count(kind) AS cited,
  sum(CASE WHEN kind = 'vowel-letter' THEN 1 ELSE 0 END) AS spelling,
  sum(CASE WHEN kind = 'prefix' THEN 1 ELSE 0 END) AS prefixes,
  sum(CASE WHEN kind = 'omission' THEN 1 ELSE 0 END) AS omissions,
  sum(CASE WHEN kind IN ['addition', 'repetition'] THEN 1 ELSE 0 END) AS additions,
  sum(CASE WHEN kind IN ['transposition', 'verse-order'] THEN 1 ELSE 0 END) AS transpositions,
  sum(CASE WHEN kind = 'substitution' THEN 1 ELSE 0 END) AS substitutions
WITH b, sum(CASE WHEN known THEN v.words - lost ELSE 0 END) AS words,
  sum(CASE WHEN known THEN 0 ELSE 1 END) AS unknown_verses,
  sum(CASE WHEN known THEN cited ELSE 0 END) AS counted, sum(cited) AS cited,
  sum(spelling) AS spelling, sum(prefixes) AS prefixes, sum(omissions) AS omissions, sum(additions) AS additions,
  sum(transpositions) AS transpositions, sum(substitutions) AS substitutions
WHERE words > 0 OR cited > 0
RETURN b.id AS book, words, unknown_verses, CASE WHEN words > 0 THEN counted END AS variants,
  cited - counted AS elsewhere, CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words,
  spelling, prefixes, omissions, additions, transpositions, substitutions
ORDER BY b.position
