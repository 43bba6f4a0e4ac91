// The witnesses whose main text has the qere, letter for letter, at each ketiv where one has it.
// Where the edition marks no qere in a book, as Letteris, it is the one that the apparatus gives, as Kennicott's 659Q.
// $passage (passage, optional): only here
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
MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.hand IN ['both', $hand]
  AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
  AND CASE WHEN t.start <= k.position AND k.position < t.stop
    THEN t.text = qere OR ' ' + t.text + ' ' = replace(' ' + t.replaces + ' ', ' ' + ketiv + ' ', ' ' + qere + ' ')
    // A word that is read but not written may be entered under the next word.
    ELSE t.start = k.position + 1 AND ketiv + ' ' + t.text = qere + ' ' + t.replaces END
UNWIND t.witnesses AS siglum
MATCH (w:Witness) WHERE w.id = siglum AND NOT siglum IN $left_out
WITH k, ketiv, qere, siglum, w.sort_key AS key, min(t.evidence) AS best ORDER BY key SKIP 0
WITH k, ketiv, qere, collect(siglum) AS witnesses, count(CASE best WHEN 'doubtful' THEN 1 END) AS doubtful
RETURN k.id AS word, ketiv, qere, size(witnesses) AS number, witnesses, doubtful
ORDER BY k.position, qere
