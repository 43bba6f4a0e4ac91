// How often each witness has the qere in its main text.
// `places` counts the ketivs at which it is collated, and `qere` those of them at which it has the qere. `elsewhere`
// counts those in other verses. A ketiv is left out where the witness's word is lost, or is doubtful and not the qere.
// Where the edition marks no qere in a book, as Letteris, it is the one that the apparatus gives, as Kennicott's 659Q.
// $passage (passage, optional): only here
// chart: percent by witness: Percentage of the places with a qere at which each witness has it
OPTIONAL MATCH (k:Token) WHERE k.read <> ''
WITH collect(DISTINCT coalesce(k.book, '')) AS marking
OPTIONAL MATCH (:Witness)-[a:ATTESTS]->(r:Reading) WHERE a.place = 'qere'
WITH marking, r, coalesce(r.variant AND NOT r.suspect AND r.text <> '' AND NOT r.book IN marking, false) AS noted
WITH collect(CASE WHEN noted THEN r.id ELSE '' END) AS notes, collect(CASE WHEN noted THEN r.stop - 1 ELSE 0 END) AS positions
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse)-[:HAS_TOKEN]->(k:Token)
WHERE ((k.read <> '' AND k.read <> k.text) OR k.position IN positions)
  AND v.position >= $passage.start AND v.position < $passage.stop
OPTIONAL MATCH (k)<-[:COVERS]-(:Lemma)-[:HAS_READING]->(r:Reading)
WITH * WHERE k.read <> '' OR (r.id IN notes AND r.stop = k.position + 1)
WITH DISTINCT b, v, k, CASE k.read WHEN '' THEN r.replaces ELSE k.text END AS ketiv,
  CASE k.read WHEN '' THEN r.text ELSE k.read END AS qere
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.hand IN ['both', $hand]
  AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
  AND CASE WHEN t.start <= k.position AND k.position < t.stop
    THEN t.text = qere OR ' ' + t.text + ' ' = replace(' ' + t.replaces + ' ', ' ' + ketiv + ' ', ' ' + qere + ' ')
    // A word that is read but not written may be entered under the next word.
    ELSE t.start = k.position + 1 AND ketiv + ' ' + t.text = qere + ' ' + t.replaces END
UNWIND coalesce(t.witnesses, ['']) AS siglum
WITH b, v, k, qere, collect(siglum) AS reading_qere,
  collect(CASE t.evidence WHEN 'doubtful' THEN siglum ELSE '' END) AS doubted
OPTIONAL MATCH (m:Mark) WHERE m.verse_id = v.id AND m.position = k.position AND m.hand IN ['both', $hand]
  AND m.evidence IN ['doubtful', 'unknown']
UNWIND coalesce(m.witnesses, ['']) AS siglum
WITH b, v, k, qere, reading_qere, doubted, collect(siglum) AS unsure
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, k, qere, reading_qere, doubted, unsure, collect(coalesce(w.id, '')) AS lacking
MATCH (w:Witness) WHERE NOT w.id IN $left_out
WITH w, w.id IN reading_qere AS has, w.id IN doubted AS doubtful, EXISTS { MATCH (w)-[:COLLATED_IN]->(b) }
  AND NOT w.id IN lacking AND (w.id IN reading_qere OR NOT w.id IN unsure) AS known
WITH w, count(CASE WHEN known THEN 1 END) AS places, count(CASE WHEN known AND has THEN 1 END) AS counted,
  count(CASE WHEN has AND NOT known THEN 1 END) AS elsewhere, count(CASE WHEN known AND doubtful THEN 1 END) AS doubtful
WHERE places + elsewhere > 0
RETURN w.id AS witness, places, CASE WHEN places > 0 THEN counted END AS qere, elsewhere,
  CASE WHEN places > 0 THEN 100.0 * counted / places END AS percent, CASE WHEN places > 0 THEN doubtful END AS doubtful
ORDER BY coalesce(percent, -1.0) DESC, w.sort_key
