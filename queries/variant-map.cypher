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
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(gap:Reading {kind: 'unresolved', text: '*'})
UNWIND range(1, coalesce(gap.stop - gap.start, 1)) AS word
WITH b, v, cited, collect(gap.origin) AS damaged
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, v, cited, damaged, collect(w.id) AS lacking
// A siglum comes once for each variant, each verse that it lacks, and each word that its transcription has lost.
// The empty one comes for every verse.
UNWIND ['cited', 'lacking', 'damaged', 'verse'] AS part
UNWIND CASE part WHEN 'cited' THEN cited WHEN 'lacking' THEN lacking WHEN 'damaged' THEN damaged ELSE [''] END AS witness
WITH b, v.chapter AS chapter, witness,
  sum(CASE part WHEN 'cited' THEN 0 WHEN 'damaged' THEN 1 ELSE v.words END) AS words,
  sum(CASE WHEN part = 'cited' THEN 1 ELSE 0 END) AS cited,
  sum(CASE WHEN part = 'cited' AND witness IN lacking THEN 1 ELSE 0 END) AS in_lacunae
WITH b, chapter, sum(CASE WHEN witness = '' THEN words ELSE 0 END) AS total,
  collect({siglum: witness, lost: words, cited: cited, in_lacunae: in_lacunae, collated: 0}) AS said
OPTIONAL MATCH (b)<-[:COLLATED_IN]-(w:Witness)
// Ladybug joins only lists of one type, and a sum is wider than the number 0.
WITH b, chapter, total, said,
  collect({siglum: w.id, lost: 0 * total, cited: 0 * total, in_lacunae: 0 * total, collated: 1}) AS collated
UNWIND said + collated AS one
WITH b.id AS book, chapter, one.siglum AS witness, total, sum(one.collated) AS collated, sum(one.lost) AS lost,
  sum(one.cited) AS cited, sum(one.in_lacunae) AS in_lacunae
WITH book, chapter, witness, collated * (total - lost) AS words, collated * (cited - in_lacunae) AS counted, cited
WHERE witness <> '' AND words + cited > 0 AND ($leningrad OR witness <> 'L')
RETURN book, chapter, witness, words, CASE WHEN words > 0 THEN counted END AS variants, cited - counted AS elsewhere,
  CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words
ORDER BY chapter, CASE WHEN witness =~ '[0-9]+' THEN size(witness)
  WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness
