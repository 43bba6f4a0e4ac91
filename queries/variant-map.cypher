// Variants by chapter and witness.
// There is a row for each witness that is collated or cited in a chapter; in any other the witness is unknown.
// $passage (passage): a book, or a part of one
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse) WHERE v.position >= $passage.start AND v.position < $passage.stop
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.start >= $passage.start AND t.start < $passage.stop
  AND t.hand IN ['both', $hand] AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
WITH b, v, collect({sigla: t.witnesses, part: CASE WHEN t.collated THEN t.evidence ELSE 'elsewhere' END}) AS said
OPTIONAL MATCH (m:Mark) WHERE m.verse_id = v.id AND m.evidence = 'unknown' AND m.hand = 'both'
WITH b, v, said, collect({sigla: m.witnesses, part: 'lost'}) AS lost
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, v, said, lost, collect({sigla: [coalesce(w.id, '-')], part: 'lacking'}) AS lacking
// The empty siglum comes once for every verse, and counts the chapter's words.
UNWIND said + lost + lacking + [{sigla: [''], part: 'lacking'}] AS one
UNWIND one.sigla AS siglum
WITH b, v.chapter AS chapter, siglum,
  sum(CASE one.part WHEN 'lacking' THEN v.words WHEN 'lost' THEN 1 ELSE 0 END) AS lost,
  count(CASE WHEN one.part IN ['attested', 'doubtful'] THEN 1 END) AS counted,
  count(CASE one.part WHEN 'doubtful' THEN 1 END) AS doubtful,
  count(CASE one.part WHEN 'elsewhere' THEN 1 END) AS elsewhere
WITH b, chapter, sum(CASE siglum WHEN '' THEN lost ELSE 0 END) AS total,
  collect({siglum: siglum, lost: lost, counted: counted, doubtful: doubtful, elsewhere: elsewhere, collated: 0}) AS said
OPTIONAL MATCH (b)<-[:COLLATED_IN]-(w:Witness)
// Ladybug joins only lists of one type, and a sum is wider than the number 0.
WITH b, chapter, total, said,
  collect({siglum: w.id, lost: 0 * total, counted: 0, doubtful: 0, elsewhere: 0, collated: 1}) AS collated
UNWIND said + collated AS one
WITH b.id AS book, chapter, one.siglum AS witness, total, sum(one.collated) AS collated, sum(one.lost) AS lost,
  sum(one.counted) AS counted, sum(one.doubtful) AS doubtful, sum(one.elsewhere) AS elsewhere
MATCH (w:Witness) WHERE w.id = witness AND NOT w.id IN $left_out
WITH book, chapter, w, collated * (total - lost) AS words, counted, doubtful, elsewhere WHERE words + elsewhere > 0
RETURN book, chapter, w.id AS witness, words, CASE WHEN words > 0 THEN counted END AS variants, elsewhere,
  CASE WHEN words > 0 THEN 1000.0 * counted / words END AS per_1000_words,
  CASE WHEN words > 0 THEN doubtful END AS doubtful
ORDER BY chapter, w.sort_key
