// How often each witness has the qere in its main text.
// `places` counts the ketivs at which it is collated, and `qere` those of them at which it has the qere. `elsewhere`
// counts those in other verses. A ketiv is left out where the witness's word is lost, or is doubtful and not the qere.
// Where the edition marks no qere in a book, as Letteris, it is the one that the apparatus gives, as Kennicott's 659Q.
// $passage (passage, optional): only here
// chart: percent by witness: Percentage of the places with a qere at which each witness has it
MATCH (b:Book) OPTIONAL MATCH (k:Token) WHERE k.book = b.id AND k.read <> ''
WITH b, k, CASE WHEN k.id IS NULL THEN b.id ELSE '' END AS unmarked
OPTIONAL MATCH (r:Reading)<-[a:ATTESTS]-(:Witness)
WHERE r.book = unmarked AND a.place = 'qere' AND r.variant AND NOT r.suspect AND r.text <> ''
WITH DISTINCT b, coalesce(k.position, r.stop - 1) AS at, coalesce(k.text, r.replaces) AS ketiv, coalesce(k.read, r.text) AS qere
WITH *, at - at % 1000 AS verse WHERE qere <> ketiv AND at >= $passage.start AND at < $passage.stop
MATCH (v:Verse {position: verse})
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.hand IN ['both', $hand]
  AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
  AND CASE WHEN t.start <= at AND at < t.stop
    THEN t.text = qere OR ' ' + t.text + ' ' = replace(' ' + t.replaces + ' ', ' ' + ketiv + ' ', ' ' + qere + ' ')
    // A word that is read but not written may be entered under the next word.
    ELSE t.start = at + 1 AND ketiv + ' ' + t.text = qere + ' ' + t.replaces END
UNWIND coalesce(t.witnesses, ['']) AS siglum
WITH b, v, at, qere, collect(siglum) AS reading_qere,
  collect(CASE t.evidence WHEN 'doubtful' THEN siglum ELSE '' END) AS doubted
OPTIONAL MATCH (m:Mark) WHERE m.verse_id = v.id AND m.position = at AND m.hand IN ['both', $hand]
  AND m.evidence IN ['doubtful', 'unknown']
UNWIND coalesce(m.witnesses, ['']) AS siglum
WITH b, v, at, qere, reading_qere, doubted, collect(siglum) AS unsure
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, at, qere, reading_qere, doubted, unsure, collect(coalesce(w.id, '')) AS lacking
MATCH (w:Witness) WHERE NOT w.id IN $left_out
WITH w.id AS witness, w.sort_key AS key, w.id IN reading_qere AS has, w.id IN doubted AS doubtful, EXISTS { MATCH (w)-[:COLLATED_IN]->(b) }
  AND NOT w.id IN lacking AND (w.id IN reading_qere OR NOT w.id IN unsure) AS known
WITH witness, key, count(CASE WHEN known THEN 1 END) AS places, count(CASE WHEN known AND has THEN 1 END) AS counted,
  count(CASE WHEN has AND NOT known THEN 1 END) AS elsewhere, count(CASE WHEN known AND doubtful THEN 1 END) AS doubtful
WHERE places + elsewhere > 0
RETURN witness, places, CASE WHEN places > 0 THEN counted END AS qere, elsewhere,
  CASE WHEN places > 0 THEN 100.0 * counted / places END AS percent, CASE WHEN places > 0 THEN doubtful END AS doubtful
ORDER BY coalesce(percent, -1.0) DESC, key
