// How often each witness has the qere in its main text.
// `places` counts the ketivs in the verses where it is collated, and `qere` those of them at which it has the qere.
// `elsewhere` counts those in other verses. A place where Kennicott's own text differs from the reference text is
// left out, since he may have printed the qere.
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: percent by witness
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse)-[:HAS_TOKEN]->(t:Token)
WHERE t.read <> '' AND t.read <> t.text AND v.position >= $passage.start AND v.position < $passage.stop
WITH b, v, t, t.read AS qere
OPTIONAL MATCH (p:Problem)
WHERE p.book = t.book AND p.trouble = 'reference' AND p.start <= t.position AND t.position < p.stop
WITH b, v, t, qere, count(p.id) AS doubts
WHERE doubts = 0
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
WITH b, v, t, r, CASE WHEN r.start <= t.position AND t.position < r.stop
  THEN r.text = qere OR ' ' + r.text + ' ' = replace(' ' + r.replaces + ' ', ' ' + t.text + ' ', ' ' + qere + ' ')
  // A word that is read but not written may be entered under the next word.
  ELSE r.start = t.position + 1 AND t.text + ' ' + r.text = qere + ' ' + r.replaces END AS is_qere
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
WITH b, v, t, collect(CASE WHEN is_qere THEN w.id END) AS reading_qere
// A transcription may have lost the word and not the verse.
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(gap:Reading {kind: 'unresolved', text: '*'})
WHERE gap.start <= t.position AND t.position < gap.stop
WITH b, v, t, reading_qere, collect(gap.origin) AS damaged
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, t, reading_qere, damaged, collect(w.id) AS lacking
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
WITH w, w.id IN reading_qere AS has,
  EXISTS { MATCH (w)-[:COLLATED_IN]->(b) } AND NOT w.id IN lacking AND NOT w.id IN damaged AS known
WITH w, sum(CASE WHEN known THEN 1 ELSE 0 END) AS places, sum(CASE WHEN known AND has THEN 1 ELSE 0 END) AS counted,
  sum(CASE WHEN has AND NOT known THEN 1 ELSE 0 END) AS elsewhere
WHERE places > 0 OR elsewhere > 0
RETURN w.id AS witness, places, CASE WHEN places > 0 THEN counted END AS qere, elsewhere,
  CASE WHEN places > 0 THEN 100.0 * counted / places END AS percent
ORDER BY coalesce(percent, -1.0) DESC, CASE WHEN witness =~ '[0-9]+' THEN size(witness)
  WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness
