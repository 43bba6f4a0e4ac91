// The witnesses whose main text has the qere, letter for letter, at each ketiv where one has it.
// Those that are also under `uncollated` are cited in the verse, but not collated there.
// Where the edition marks no qere in a book, as Letteris, it is the one that the apparatus gives, as Kennicott's 659Q.
// $passage (passage, optional): only here
MATCH (b:Book) OPTIONAL MATCH (k:Token) WHERE k.book = b.id AND k.read <> ''
WITH b, k, CASE WHEN k.id IS NULL THEN b.id ELSE '' END AS unmarked
OPTIONAL MATCH (r:Reading)<-[a:ATTESTS]-(:Witness)
WHERE r.book = unmarked AND a.place = 'qere' AND r.variant AND NOT r.suspect AND r.text <> ''
WITH DISTINCT b, coalesce(k.position, r.stop - 1) AS at, coalesce(k.text, r.replaces) AS ketiv, coalesce(k.read, r.text) AS qere
WITH *, at - at % 1000 AS verse WHERE qere <> ketiv AND at >= $passage.start AND at < $passage.stop
MATCH (v:Verse {position: verse})
MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.hand IN ['both', $hand]
  AND t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare
  AND CASE WHEN t.start <= at AND at < t.stop
    THEN t.text = qere OR ' ' + t.text + ' ' = replace(' ' + t.replaces + ' ', ' ' + ketiv + ' ', ' ' + qere + ' ')
    // A word that is read but not written may be entered under the next word.
    ELSE t.start = at + 1 AND ketiv + ' ' + t.text = qere + ' ' + t.replaces END
UNWIND t.witnesses AS siglum
MATCH (w:Witness) WHERE w.id = siglum AND NOT siglum IN $left_out
WITH v, at, ketiv, qere, siglum, t.collated AS collated, w.sort_key AS key, min(t.evidence) AS best ORDER BY key SKIP 0
WITH v, at, ketiv, qere, collect(siglum) AS witnesses, count(CASE best WHEN 'doubtful' THEN 1 END) AS doubtful,
  collect(CASE WHEN NOT collated THEN siglum END) AS uncollated
MATCH (v)-[:HAS_TOKEN]->(k:Token {position: at})
RETURN k.id AS word, ketiv, qere, size(witnesses) AS number, witnesses, doubtful, coalesce(uncollated, []) AS uncollated
ORDER BY at, qere
