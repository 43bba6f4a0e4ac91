// Variants in each chapter, as a count and for each 1,000 words.
// A variant is one reading of one place, however many witnesses have it; `citations` counts those. `witnesses` is how
// many are collated at the average word. The figures are empty where nothing is known.
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: per_1000_words by book, chapter
MATCH (v:Verse)
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
// One condition and not several, for which Ladybug would choose a plan that takes twice as long.
WHERE NOT (r.start < $passage.start OR r.start >= $passage.stop
  OR r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] OR (r.kind = 'vowel-letter' AND NOT $spelling))
WITH v, r
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand] AND ($leningrad OR w.id <> 'L')
WITH v, r.start AS start, r.stop AS stop, r.text AS reading, count(a.hand) AS cited
WITH v, sum(CASE WHEN cited > 0 THEN 1 ELSE 0 END) AS variants, sum(cited) AS citations
MATCH (b:Book)-[:HAS_VERSE]->(v)
WHERE v.position >= $passage.start AND v.position < $passage.stop
WITH v, variants, citations,
  COUNT { MATCH (b)<-[:COLLATED_IN]-() }
    - COUNT { MATCH (b)<-[:COLLATED_IN]-(:Witness {id: 'L'}) WHERE NOT $leningrad } AS collated,
  COUNT { MATCH (v)<-[:LACKS]-(w:Witness) WHERE $leningrad OR w.id <> 'L' } AS lacking,
  COUNT { MATCH (v)-[:HAS_LEMMA]->() } AS entries
WITH v, variants, citations, collated, collated - lacking AS witnesses, entries
// A verse that every collated witness lacks is left out of the rate.
WITH v.book AS book, v.chapter AS chapter,
  min(v.position) AS position, sum(v.words) AS words, sum(witnesses + entries) AS evidence,
  sum(v.words * witnesses) AS witness_words, sum(variants) AS variants, sum(citations) AS citations,
  sum(CASE WHEN collated > 0 AND witnesses + entries = 0 THEN 0 ELSE v.words END) AS known_words
RETURN book, chapter, words, CASE WHEN words > 0 THEN 1.0 * witness_words / words END AS witnesses,
  CASE WHEN evidence > 0 THEN variants END AS variants, CASE WHEN evidence > 0 THEN citations END AS citations,
  CASE WHEN evidence > 0 AND known_words > 0 THEN 1000.0 * variants / known_words END AS per_1000_words
ORDER BY position
