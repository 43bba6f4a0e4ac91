// The witnesses whose main text has the qere, at each ketiv for which one is cited.
// The reading must be the reference text's qere, letter for letter.
// $passage (passage, optional): only here
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (v:Verse)-[:HAS_TOKEN]->(t:Token)
WHERE t.read <> '' AND t.read <> t.text AND v.position >= $passage.start AND v.position < $passage.stop
WITH v, t, t.read AS qere
MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
WHERE CASE WHEN r.start <= t.position AND t.position < r.stop
  THEN r.text = qere OR ' ' + r.text + ' ' = replace(' ' + r.replaces + ' ', ' ' + t.text + ' ', ' ' + qere + ' ')
  // A word that is read but not written may be entered under the next word.
  ELSE r.start = t.position + 1 AND t.text + ' ' + r.text = qere + ' ' + r.replaces END
WITH t, qere, r
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand] AND ($leningrad OR w.id <> 'L')
WITH DISTINCT t, qere, w.id AS siglum
WHERE siglum IS NOT NULL
WITH t, qere, siglum
ORDER BY CASE WHEN siglum =~ '[0-9]+' THEN size(siglum)
  WHEN siglum =~ '[0-9]+[A-Z]' THEN size(siglum) - 1 ELSE 99 END, siglum SKIP 0
WITH t, qere, collect(siglum) AS witnesses
RETURN t.id AS word, t.text AS ketiv, qere, size(witnesses) AS number, witnesses
ORDER BY t.position
