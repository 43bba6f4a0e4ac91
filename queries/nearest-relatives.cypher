// The witnesses whose variants are most like one witness's.
// Only verses in which both are collated count. There the two have `shared` variants in common, `own` are the chosen
// witness's alone, and `theirs` the other's. `similarity` is the percentage that is shared. It does not prove descent.
// $witness (witness): whose
// $book (book, optional): only this book
// $limit (integer = 20): how many to list
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
// chart: similarity by witness
MATCH (me:Witness {id: $witness})-[:COLLATED_IN]->(b:Book)-[:HAS_VERSE]->(v:Verse)
WHERE $book = '' OR b.id = $book
WITH me, b, v
WHERE NOT EXISTS { MATCH (me)-[:LACKS]->(v) }
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)<-[a:ATTESTS]-(:Witness {id: $witness})
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
  AND NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH b, v, collect(CASE WHEN r.id IS NOT NULL THEN {start: r.start, stop: r.stop, text: r.text} END) AS mine
OPTIONAL MATCH (v)<-[:LACKS]-(w:Witness)
WITH b, v, mine, collect(w.id) AS lacking
OPTIONAL MATCH (v)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
WHERE NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter')
WITH b, v, size(mine) AS own, lacking, r, {start: r.start, stop: r.stop, text: r.text} IN mine AS is_mine
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand]
WITH b, v, own, lacking, collect(w.id) AS cited, collect(CASE WHEN is_mine THEN w.id END) AS sharing
// Tally each book: the empty siglum stands for every witness, and a lacuna takes back what it gave.
UNWIND ['all', 'lacking', 'cited', 'sharing'] AS tally
UNWIND CASE tally WHEN 'all' THEN [''] WHEN 'lacking' THEN lacking WHEN 'cited' THEN cited ELSE sharing END AS siglum
WITH b, siglum, tally, own, lacking
WHERE tally = 'lacking' OR NOT siglum IN lacking
WITH b, siglum, sum(CASE tally WHEN 'all' THEN own WHEN 'lacking' THEN -own ELSE 0 END) AS own,
  sum(CASE WHEN tally = 'cited' THEN 1 ELSE 0 END) AS theirs, sum(CASE WHEN tally = 'sharing' THEN 1 ELSE 0 END) AS shared
MATCH (b)<-[:COLLATED_IN]-(w:Witness)
WHERE siglum IN ['', w.id] AND w.id <> $witness AND ($leningrad OR w.id <> 'L')
WITH w, sum(shared) AS shared, sum(own) AS own, sum(theirs) AS theirs
WHERE own + theirs > 0
RETURN w.id AS witness, shared, own - shared AS own, theirs - shared AS theirs,
  100.0 * shared / (own + theirs - shared) AS similarity
ORDER BY similarity DESC, shared DESC, CASE WHEN witness =~ '[0-9]+' THEN size(witness) WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness LIMIT $limit
