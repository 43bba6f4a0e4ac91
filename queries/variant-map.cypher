// Variants by chapter and witness.
// There is a row for each witness that is collated or cited in a chapter; in any other the witness is unknown.
// `words` and `variants` count only the verses where a witness is collated, and give the rate. `elsewhere` counts
// its variants in other verses, where its silence means nothing.
// $passage (passage): a book, or a part of one
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse)
WHERE v.position >= $passage.start AND v.position < $passage.stop
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
WHERE NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH b, v, r
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
WITH b, v, collect(w.id) AS cited
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, v, cited, collect(w.id) AS lacking
OPTIONAL MATCH (b)<-[:COLLATED_IN]-(w:Witness)
WITH v, cited, lacking, collect(w.id) AS collated
// A siglum comes once from `collated` for the verse's words, and once from `cited` for each variant.
UNWIND [true, false] AS citing
UNWIND CASE WHEN citing THEN cited ELSE collated END AS witness
WITH v, witness, citing, witness IN collated AND NOT witness IN lacking AS known
WHERE (citing OR known) AND ($leningrad OR witness <> 'L')
WITH v.book AS book, v.chapter AS chapter, witness, sum(CASE WHEN citing THEN 0 ELSE v.words END) AS words,
  sum(CASE WHEN citing AND known THEN 1 ELSE 0 END) AS counted, sum(CASE WHEN known THEN 0 ELSE 1 END) AS elsewhere
RETURN book, chapter, witness, words, CASE WHEN words > 0 THEN counted END AS variants, elsewhere,
  CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words
ORDER BY chapter, CASE WHEN witness =~ '[0-9]+' THEN size(witness)
  WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness
