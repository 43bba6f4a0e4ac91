// Variants in the witnesses of each script, for each 1,000 of their words.
// It needs a catalogue; the row without a script holds the witnesses for which that gives none.
// `words` and `variants` count only the verses where a witness is collated, and give the rate. `elsewhere` counts
// its variants in other verses, where its silence means nothing.
// $book (book, optional): only this book
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: per_1000_words by script
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
OPTIONAL MATCH (w)-[:LACKS]->(v:Verse)
WHERE $book = '' OR v.book = $book
WITH w, collect(v.position) AS lacks, sum(coalesce(v.words, 0)) AS lost
// The words that a transcription has lost inside its verses.
OPTIONAL MATCH (w)-[:ATTESTS]->(gap:Reading {kind: 'unresolved', text: '*'})
WHERE $book = '' OR gap.book = $book
WITH w, lacks, lost, sum(coalesce(gap.stop - gap.start, 0)) AS damaged
WITH w, lacks, lost + damaged AS lost
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE ($book = '' OR r.book = $book) AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH w, lost, r.book AS book, count(r.start) AS cited,
  sum(CASE WHEN (r.start - r.start % 1000) IN lacks THEN 1 ELSE 0 END) AS in_lacunae
OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book)
WHERE b.id = book
WITH w, lost, sum(cited) AS cited, sum(CASE WHEN b.id IS NULL THEN 0 ELSE cited - in_lacunae END) AS counted
OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book)
WHERE $book = '' OR b.id = $book
WITH w, cited, counted, lost, sum(coalesce(b.words, 0)) AS extent
WITH w, cited, counted, extent - lost AS words
WHERE words > 0 OR cited > 0
WITH w.script AS script, count(*) AS witnesses, sum(words) AS words, sum(counted) AS counted, sum(cited) AS cited
RETURN script, witnesses, words, CASE WHEN words > 0 THEN counted END AS variants, cited - counted AS elsewhere,
  CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words
ORDER BY CASE WHEN script IS NULL THEN 1 ELSE 0 END, script
