// The words at which witnesses are most often cited for a variant.
// Of the witnesses `known` at the word, each agrees, differs or omits it; `percent` is the share that does not agree.
// A reading of several words, such as a transposition, differs at each of them.
// One whose reading is lost or unresolved is not known, nor is a silent one where Kennicott's own text differs.
// $passage (passage, optional): only here
// $limit (integer = 50): how many to list
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: citations by word, text
MATCH (w:Witness)
WHERE $leningrad OR w.id <> 'L'
WITH w
OPTIONAL MATCH (w)-[a:ATTESTS]->(r:Reading)
WHERE r.stop > $passage.start AND r.start < $passage.stop AND a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
  AND r.kind <> 'verse-order'
WITH r.start AS start, r.stop AS stop, count(*) AS cited
WHERE start IS NOT NULL
UNWIND range(start - start % 1000, stop - 1, 1000) AS at
MATCH (v:Verse)
WHERE v.position = at AND v.position >= $passage.start AND v.position < $passage.stop
UNWIND range(CASE WHEN start > at THEN start ELSE at + 1 END,
  CASE WHEN stop > at + v.words THEN at + v.words ELSE stop - 1 END) AS word
WITH v, word, sum(cited) AS citations
ORDER BY citations DESC, word LIMIT $limit
MATCH (v)-[:HAS_TOKEN]->(t:Token)
WHERE t.position = word
WITH t, citations
OPTIONAL MATCH (p:Problem)
WHERE p.book = t.book AND p.trouble = 'reference' AND p.start <= t.position AND t.position < p.stop
WITH t, citations, count(p.id) AS doubts
MATCH (r:Reading)
WHERE r.book = t.book AND r.start <= t.position AND t.position < r.stop AND r.kind <> 'verse-order'
  // A note attests the word only where it cites a witness for it against Kennicott's text.
  AND (r.kind <> 'note' OR doubts > 0)
WITH t, citations, doubts, r
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND ($leningrad OR w.id <> 'L')
// A witness that is cited twice takes the lowest: 1 omits, 2 differs, 3 unknown, 4 agrees, 5 as if silent.
WITH t, citations, doubts, w.id AS siglum, min(CASE
  WHEN w.id IS NULL THEN 3
  WHEN $hand = 'first' AND (a.hand = 'present' OR r.kind = 'erasure' OR r.before <> '') THEN 3
  WHEN NOT a.hand IN ['both', $hand] THEN 5
  WHEN r.kind = 'unresolved' THEN 3
  WHEN r.kind IN ['erasure', 'insertion', 'note'] OR (r.kind = 'vowel-letter' AND NOT $spelling) THEN 4
  WHEN r.text = '' THEN 1 ELSE 2 END) AS state
WITH t, citations, doubts, collect(siglum) AS cited, sum(CASE WHEN state = 1 THEN 1 ELSE 0 END) AS omit,
  sum(CASE WHEN state = 2 THEN 1 ELSE 0 END) AS differ, sum(CASE WHEN state = 4 THEN 1 ELSE 0 END) AS attest,
  sum(CASE WHEN state = 5 THEN 1 ELSE 0 END) AS corrected
MATCH (b:Book)-[:HAS_VERSE]->(v:Verse)-[:HAS_TOKEN]->(t)
WITH t, b, v, citations, doubts, cited, omit, differ, attest, corrected
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH t, b, citations, doubts, cited, omit, differ, attest, corrected, collect(w.id) AS lacking
OPTIONAL MATCH (b)<-[:COLLATED_IN]-(w:Witness)
WITH t, citations, doubts, omit, differ, attest, corrected,
  sum(CASE WHEN ($leningrad OR w.id <> 'L') AND NOT w.id IN (cited + lacking) THEN 1 ELSE 0 END) AS silent
WITH t, citations, omit, differ, attest + CASE WHEN doubts = 0 THEN corrected + silent ELSE 0 END AS agree
RETURN t.id AS word, t.text AS text, citations, agree + differ + omit AS known, agree, differ, omit,
  CASE WHEN agree + differ + omit > 0 THEN 100.0 * (differ + omit) / (agree + differ + omit) END AS percent
ORDER BY citations DESC, t.position
