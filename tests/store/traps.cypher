// One query a line, each on a point where Ladybug differs from Neo4j, or is apt to. All are in the subset.
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w, count(r) AS n ORDER BY n DESC LIMIT 3 RETURN collect(w.id)
MATCH (t:Token {id: 'Ruth.4.1.1'})-[:NEXT*]->(u:Token) RETURN count(u), max(u.position)
MATCH (a:Witness {id: '1'})-[:ATTESTS]->(r)<-[:ATTESTS]-(b) RETURN b.id, count(*) AS n ORDER BY n DESC, b.id LIMIT 5
MATCH (w:Witness)-[a:ATTESTS]->(r:Reading) RETURN count(DISTINCT w), count(*), count(DISTINCT r.kind), sum(r.start % 10), max(a.hand)
MATCH (w:Witness)-[a:ATTESTS]->(r:Reading) RETURN r.book, count(DISTINCT w), count(*), collect(DISTINCT a.hand) AS open, sum(DISTINCT r.start % 10), avg(w.century)
MATCH (r:Reading {book: 'Nowhere'}) RETURN count(*), count(DISTINCT r), sum(r.start), collect(r.id), min(r.id), avg(r.stop), collect(DISTINCT r.stop)
MATCH (r:Reading {book: 'Nowhere'}) RETURN r.kind, count(*)
MATCH (r:Reading) WHERE false RETURN count(*), sum(r.start)
MATCH (w:Witness) WHERE null OR w.id IN [] RETURN count(w)
MATCH (w:Witness) RETURN w.script, w.century, count(w.century), collect(w.century) AS open, sum(w.century), min(w.repository)
MATCH (w:Witness) RETURN w.id, w.script ORDER BY w.century DESC, w.script, w.repository DESC, w.id LIMIT 100
MATCH (w:Witness) RETURN w.id, w.script ORDER BY w.script, w.century, w.id DESC SKIP 200 LIMIT 100
MATCH (w:Witness) RETURN w.id ORDER BY w.repository DESC, w.shelfmark, w.id
MATCH (t:Token) RETURN t.id ORDER BY t.qere, t.pointed DESC, t.id SKIP 2040 LIMIT 20
MATCH (w:Witness) RETURN w.id, w.script + '!', w.id + w.century, w.script CONTAINS '', w.script ENDS WITH '', w.id CONTAINS w.script, w.script IN [], w.script IN ['Italian', null], w.script IN w.collated, '4' IN w.lacunae, size(w.script), left(w.script, 2), right(w.script, 0), toInteger(w.id), toLower(w.script), replace(w.script, 'a', ''), w.script =~ '(?i)s.*', w.script = 'Italian' XOR w.century > 13, round(w.century / 8.0, 2), round(-w.century / 2.0), -w.century / 4, -w.century % 4, toString(w.century), w.collated[0], size(w.collated), w.collated[1..], coalesce(w.collated, [])
MATCH (t:Token {book: 'Ruth'}) RETURN size(t.pointed), left(t.pointed, 2), right(t.pointed, 3), substring(t.pointed, 1, 4), substring(t.text, 9), t.pointed CONTAINS 'ֹ', t.pointed STARTS WITH 'ו', replace(t.pointed, 'ָ', ''), t.pointed =~ '.{5}', t.qere < t.text, t.qere CONTAINS t.read, left(t.qere, 1), size(t.qere)
MATCH (v:Verse {book: 'Lam'}) WITH v, split(v.text, ' ') AS words RETURN words[0], words[-1], words[14], words[2..4], words[12..], words[..99], size(words), 'לא' IN words
MATCH (t:Testimony) RETURN t.id, t.witnesses[1], last(t.witnesses), t.witnesses[1..3], '4' IN t.witnesses
MATCH (t:Testimony) UNWIND t.witnesses AS s RETURN s, count(*), count(DISTINCT t), count(DISTINCT t.verse_id)
MATCH (t:Testimony) UNWIND t.witnesses AS s MATCH (w:Witness {id: s}) RETURN w.script, t.kind, count(*)
MATCH (t:Testimony) WHERE '1' IN t.witnesses UNWIND t.witnesses AS a UNWIND t.witnesses AS b WITH a, b WHERE a < b RETURN a, b, count(*) AS n ORDER BY n DESC, a, b LIMIT 20
MATCH (t:Testimony) RETURN t.witnesses, count(*)
MATCH (m:Mark) RETURN DISTINCT m.witnesses, m.evidence
MATCH (w:Witness) WHERE w.century = 13 MATCH (t:Testimony {book: 'Ruth'}) WHERE w.id IN t.witnesses RETURN w.id, count(t)
MATCH (w:Witness) WHERE w.century = 12 OPTIONAL MATCH (m:Mark {book: 'Ruth'}) WHERE w.id IN m.witnesses RETURN w.id, count(m)
MATCH (v:Verse) OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.kind = 'addition' RETURN v.id, count(t), collect(t.text) AS open, sum(size(t.witnesses))
MATCH (w:Witness) WHERE w.id < '12' OPTIONAL MATCH (o:Witness) WHERE o.century = w.century AND o.id < '12' RETURN w.id, count(o)
MATCH (w:Witness) WHERE w.id < '12' RETURN w.id, COUNT { MATCH (o:Witness) WHERE o.script = w.script }, COUNT { (w)-[:LACKS]->() }, EXISTS { (w)-[:COLLATED_IN]->() }
MATCH (w:Witness {id: '1'})-[:ATTESTS]->(r) RETURN r.book, COUNT { (w)-[:COLLATED_IN]->() }, count(*)
MATCH (w:Witness {id: '1'})-[:ATTESTS]->(r) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b) RETURN count(*), count(b)
MATCH (w:Witness {id: '1'})-[:ATTESTS]->(r) WITH w MATCH (w)-[:COLLATED_IN]->(b) RETURN b.id, count(*)
MATCH (w:Witness)-[:COLLATED_IN]->(b:Book {id: 'Ruth'}), (b)-[:HAS_VERSE]->(v) WHERE NOT (w)-[:LACKS]->(v) RETURN v.id, count(w)
MATCH (w:Witness {id: '4'}) OPTIONAL MATCH (w)-[:HAS_PAGE]->(p) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b) RETURN count(*), count(p), count(DISTINCT b)
MATCH (w:Witness) OPTIONAL MATCH (w)-[k:COLLATED_IN]->(b:Book {id: 'Amos'}) RETURN b, k, labels(b), type(k)
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book {id: 'Amos'}) RETURN CASE WHEN b IS NULL THEN 'no' ELSE 'yes' END AS k, coalesce(b.id, '-') AS i, count(*)
MATCH (w:Witness {id: '4'}) OPTIONAL MATCH (b:Book {id: 'none'}) RETURN w.id, b.id
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w, r LIMIT 10 RETURN count(*)
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w SKIP 5000 RETURN count(*)
MATCH (w:Witness)-[:ATTESTS]->(r) WITH DISTINCT w.script AS s ORDER BY s SKIP 1 LIMIT 2 RETURN s
MATCH (w:Witness)-[:ATTESTS]->(r) WITH DISTINCT w.script AS s LIMIT 3 RETURN count(*)
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w LIMIT 3000 WITH w WHERE w.id <> '' RETURN count(w)
MATCH (w:Witness)-[:ATTESTS]->(r) RETURN w.id ORDER BY w.id LIMIT 700
MATCH (w:Witness)-[:ATTESTS]->(r) RETURN w.id, sum(w.century), count(w), size(collect(w.id))
MATCH (w:Witness) WITH w ORDER BY w.id LIMIT 5 WHERE w.century = 14 RETURN w.id
MATCH (w:Witness) WITH w ORDER BY w.id LIMIT 5 MATCH (w)-[:COLLATED_IN]->(b) WHERE w.century = 14 RETURN w.id, b.id
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id LIMIT 4 MATCH (v)-[:HAS_TOKEN]->(t) WHERE t.text = 'יהוה' RETURN v.id, count(*)
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id LIMIT 4 MATCH (v)<-[:HAS_VERSE]-(b:Book {id: 'Ruth'}) RETURN v.id
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id SKIP 3 WITH v LIMIT 2 RETURN v.id
MATCH (t:Token) WITH t ORDER BY t.position DESC RETURN t.text, collect(t.id)
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w, r ORDER BY w.sort_key DESC RETURN r.id, collect(w.id)
MATCH (t:Token) WITH t ORDER BY t.text DESC, t.id RETURN collect(t.id)
MATCH (v:Verse {book: 'Ruth'}) WITH v ORDER BY v.position DESC UNWIND split(v.text, ' ') AS word RETURN collect(word)
UNWIND [3, 1, 2, 1] AS x RETURN collect(x), sum(1), count(1)
UNWIND ['4', '4', 'none', '18'] AS s MATCH (w:Witness {id: s})-[:COLLATED_IN]->(b) RETURN s, count(*)
UNWIND ['4', '4', 'none'] AS s OPTIONAL MATCH (w:Witness {id: s}) RETURN s, w.century
MATCH (w:Witness) WHERE w.id = '4' AND w.id = '18' RETURN w.id
MATCH (w:Witness {id: '4'}) WHERE w.century = 99 RETURN w.id
MATCH (w:Witness), (b:Book) WHERE w.id = '4' OR b.id = 'Ruth' RETURN count(*)
MATCH (a:Witness), (b:Witness) WHERE a.century = b.century AND a.script <> b.script RETURN count(*)
MATCH (a:Token)-[:NEXT]->(b:Token)<-[:NEXT]-(c:Token) RETURN count(*)
MATCH (a:Token)-[:NEXT*0..2]->(b:Token {id: 'Ruth.1.1.2'}) RETURN a.id
MATCH p = (a:Token {text: 'נעמי'})<-[:NEXT*1..3]-(b:Token) RETURN a.id, b.id, length(p)
MATCH p = (a:Token {id: 'Ruth.1.2.1'})<-[:NEXT*2]-(b:Token)<-[:HAS_TOKEN]-(v) RETURN p
MATCH (w:Witness)-[:ATTESTS]->() RETURN count(*)
MATCH (w:Witness)-[:ATTESTS]->(r) RETURN count(DISTINCT r)
MATCH (w:Witness)-[:ATTESTS]->(r) RETURN w.id, count(*) AS n ORDER BY n DESC LIMIT 4
MATCH (w:Witness {id: '4'})-[:ATTESTS]->(r) RETURN count(r)
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l)-[:COVERS]->(t) RETURN count(*)
MATCH (w:Witness) RETURN count(w)
MATCH (w:Witness) WITH w.id AS w, w.id AS W, 1 AS one RETURN *
MATCH (w:Witness) RETURN 'all' AS k, w.script AS s, w.script AS again, count(*) AS n, count(*) + 1 ORDER BY count(*), w.script
MATCH (b:Book) WITH count(*) AS n MATCH (w:Witness) WHERE w.century > 3 * n RETURN n, count(*)
MATCH (w:Witness) OPTIONAL MATCH (w)-[:LACKS]->(v) WITH w, count(v) AS n RETURN w.id, CASE WHEN n > 0 THEN 100.0 / n END, CASE WHEN n = 0 THEN 0 ELSE 100 / n END
RETURN 'it\'s \\ "so"\n\u05d0' AS s, 7 / 2, 1 = 1.0, null = null, [] AS nothing, null AS n, round(1.005, 2), round(-2.5), toInteger('007'), 1.5 * 2
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book) WHERE w.century > b.verses / 7 AND (w.id = '4' OR b.id = 'Lam') RETURN w.id, b.id
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book) WITH w, b WHERE b.id = 'Lam' RETURN w.id
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book {id: 'Lam'}) WITH w, b WHERE b.id IS NULL OR w.century = 13 RETURN w.id, b.id, b.words
MATCH (w:Witness) OPTIONAL MATCH (w)-[k:COLLATED_IN]->(b:Book {id: 'Amos'}) RETURN b.id, b.name, k.words, count(*), count(k), count(DISTINCT k)
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book {id: 'Amos'}) WITH w, b ORDER BY w.id LIMIT 300 RETURN w.id, b IS NULL, b
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book) MATCH (c:Book {id: 'Lam'}) WHERE c = b RETURN count(*)
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book) WITH w, b.id AS book OPTIONAL MATCH (c:Book) WHERE c.id = book RETURN w.id, c.id
MATCH (w:Witness) OPTIONAL MATCH (w)-[:COLLATED_IN]->(b:Book) WITH w, collect(b.id) AS books OPTIONAL MATCH (c:Book) WHERE c.id IN books RETURN w.id, count(c)
MATCH (w:Witness)-[:COLLATED_IN]->(b:Book) WITH collect(DISTINCT b.id) AS books MATCH (v:Verse) WHERE NOT EXISTS { MATCH (v)<-[:HAS_VERSE]-(c) WHERE c.id IN books } RETURN count(v)
MATCH (v:Verse {book: 'Ruth'}) WHERE EXISTS { (v)<-[:LACKS]-(:Witness {id: '107'}) } OR COUNT { (v)-[:HAS_LEMMA]->() } > 12 RETURN v.id
MATCH (v:Verse {book: 'Ruth'}) RETURN v.id, COUNT { (v)-[:HAS_LEMMA]->() } AS a, COUNT { (v)-[:HAS_LEMMA]->()-[:HAS_READING]->() } AS b, COUNT { (v)-[:HAS_LEMMA]->() } + 1 AS c ORDER BY b DESC, v.id LIMIT 9
MATCH (v:Verse) RETURN v.book, sum(COUNT { (v)-[:HAS_LEMMA]->() }), count(CASE WHEN (v)<-[:LACKS]-() THEN 1 END)
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id LIMIT 4 WHERE (v)<-[:LACKS]-() RETURN v.id
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id LIMIT 4 RETURN v.id, COUNT { (v)-[:HAS_TOKEN]->(:Token {text: 'יהוה'}) }
MATCH (v:Verse) WITH v ORDER BY v.words DESC, v.id LIMIT 4 MATCH (v)<-[:LACKS]-(w:Witness {id: '1'}) RETURN v.id
MATCH (t:Token) WITH t ORDER BY t.text DESC, t.id LIMIT 3 MATCH (t)-[:NEXT*1..2]->(u) RETURN t.id, u.id
MATCH (t:Token {id: 'Ruth.1.1.1'})-[:NEXT*1..9]->(u) WITH u ORDER BY u.position DESC LIMIT 3 MATCH (u)<-[:COVERS]-(l) RETURN l.id
MATCH (t:Token {id: 'Ruth.1.1.1'})-[:NEXT*1..9]->(u) WITH u LIMIT 4 RETURN count(u)
MATCH (t:Token {text: 'ערפה'}) OPTIONAL MATCH (t)-[:NEXT*1..9]->(u:Token {text: 'רות'}) RETURN t.id, u.id
MATCH (t:Token {text: 'נעמי'}) WHERE (t)-[:NEXT*1..9]->(:Token {text: 'רות'}) RETURN t.id
MATCH (t:Token {id: 'Ruth.1.1.1'}), (u:Token {id: 'Ruth.1.3.1'}) MATCH p = (t)-[:NEXT*]->(u) RETURN length(p)
MATCH (w:Witness)-[:ATTESTS]->(r) WITH w, count(r) AS n WITH max(n) AS most, avg(n) AS mean MATCH (w:Witness) WHERE COUNT { (w)-[:ATTESTS]->() } > mean RETURN w.id, most
MATCH (w:Witness)-[:ATTESTS]->(r) WITH r, count(w) AS n MATCH (r)<-[:ATTESTS]-(o:Witness {id: '1'}) RETURN n, count(*)
MATCH (w:Witness)-[a:ATTESTS]->(r) WITH DISTINCT w, a.hand AS hand MATCH (w)-[:COLLATED_IN]->(b {id: 'Lam'}) RETURN hand, count(*)
MATCH (w:Witness)-[:COLLATED_IN]->(b) WITH b, w.id AS id, w.century AS c MATCH (o:Witness) WHERE o.id = id RETURN b.id, sum(c), count(o)
MATCH (a:Witness)-[:COLLATED_IN]->(b)<-[:COLLATED_IN]-(c:Witness) WHERE a.century = 12 AND c.century = 11 RETURN a.id, c.id, a.script, c.script, count(*)
MATCH (b:Book)-[:HAS_VERSE]->(v)-[:HAS_TOKEN]->(t) RETURN b.id, v.chapter, count(DISTINCT v), sum(v.words), avg(v.words), min(t.text), count(DISTINCT t.text)
MATCH (b:Book)-[:HAS_VERSE]->(v)-[:HAS_TOKEN]->(t) RETURN sum(b.words), sum(v.words), count(b), count(DISTINCT b), size(collect(v.id))
MATCH (v:Verse {book: 'Ruth'}), (v)-[:HAS_TOKEN]->(t), (v)-[:HAS_LEMMA]->(l) RETURN v.chapter, count(t), count(DISTINCT l), sum(l.line), max(t.text), size(collect(l.id))
MATCH (v:Verse {book: 'Ruth'}), (v)-[:HAS_TOKEN]->(t), (v)-[:HAS_LEMMA]->(l) RETURN count(t), count(DISTINCT l), sum(l.line), sum(t.position % 9), count(*)
MATCH (v:Verse {book: 'Ruth'}), (v)-[:HAS_TOKEN]->(t), (v)-[:HAS_LEMMA]->(l) RETURN DISTINCT size(t.text), l.state
MATCH (v:Verse {id: 'Ruth.1.1'}), (v)-[:HAS_TOKEN]->(t), (v)-[:HAS_LEMMA]->(l) RETURN v.id, CASE WHEN t.text < l.text THEN t.id ELSE l.id END, coalesce(t.qere, l.id, v.id), [t.id, v.id]
MATCH (v:Verse {book: 'Ruth'})-[:HAS_TOKEN]->(t) WHERE v.chapter = 1 OR t.text = 'רות' RETURN CASE WHEN v.number > 3 THEN t.text ELSE v.id END AS k, count(*)
MATCH (w:Witness) WHERE NOT (w.century > 13 AND w.script = 'Italian') AND NOT w.id IN ['1', '4'] RETURN count(*)
MATCH (w:Witness) WHERE CASE WHEN w.century > 13 THEN w.script = 'Italian' WHEN w.century IS NULL THEN null ELSE true END RETURN count(*)
MATCH (w:Witness) WHERE coalesce(w.century > 13, true) RETURN w.supplied, w.century > 14 AS late, count(*) ORDER BY late DESC, w.supplied
MATCH (w:Witness) WHERE w.century >= 13.5 AND w.id >= '2' RETURN min(w.century), max(w.id)
MATCH (l:Lemma) WHERE l.confidence < 1 RETURN l.id, l.confidence ORDER BY l.confidence, l.id LIMIT 30
MATCH (l:Line) RETURN l.id, l.confidences, l.boxes, l.risk, l.truth, l.stale ORDER BY l.number - 9, l.id
MATCH (s:Source)-[r:REPORTS]->(w) UNWIND r.inferred_lacks AS verse RETURN w.id, count(verse), min(verse)
MATCH (w:Witness) UNWIND w.collated AS book RETURN count(*)
MATCH (m:Mention)-[:REFERS_TO]->(e:Entity) WHERE 0 IN m.words RETURN e.type, sum(size(m.tokens)), count(DISTINCT e)
MATCH (e:Entity)<-[:REFERS_TO]-(m)-[s:SPANS]->(t) WHERE s.from_start AND e.type = 'person' RETURN e.name, count(t)
MATCH (w:Witness {id: '1'})-[a:ATTESTS]->(r) WITH a, r ORDER BY r.id LIMIT 5 RETURN a, r.id
MATCH (w:Witness {id: '1'})-[a:ATTESTS]->(r) WITH a, count(*) AS n RETURN a.hand, sum(n)
MATCH (w:Witness) RETURN w.script AS s UNION MATCH (r:Reading) RETURN r.kind AS s
MATCH (r:Reading {book: 'Nowhere'}) RETURN 'Nowhere' AS book, count(r)
MATCH (r:Reading {book: 'Ruth'}) RETURN 'Ruth' AS book, count(*)
MATCH (v:Verse)<-[:LACKS]-(w:Witness) WHERE v.chapter = 1 MATCH (w)<-[:REPORTS]-(s), (v)<-[:LACKS]-(o:Witness) RETURN count(*), count(DISTINCT o)
MATCH (v:Verse)<-[:LACKS]-(w:Witness) WHERE v.chapter = 1 AND NOT (w)-[:COLLATED_IN]->(:Book {id: 'Lam'})-[:HAS_VERSE]->(v) RETURN w.id, count(*)
MATCH (v:Verse {book: 'Ruth'}), (w:Witness {century: 12}) OPTIONAL MATCH (w)-[:ATTESTS]->(r)<-[:HAS_READING]-(l)<-[:HAS_LEMMA]-(v) RETURN w.id, count(*), count(r)
MATCH (v:Verse {book: 'Ruth'}), (w:Witness {century: 12}) OPTIONAL MATCH (w)-[:ATTESTS]->(r) WHERE r.verse_id = v.id RETURN w.id, count(*), count(r)
MATCH (v:Verse {book: 'Ruth'}), (w:Witness {century: 12}) WHERE NOT EXISTS { (t:Testimony) WHERE t.verse_id = v.id AND w.id IN t.witnesses } RETURN w.id, count(*)
MATCH (v:Verse {book: 'Ruth'})-[:HAS_TOKEN]->(t) OPTIONAL MATCH (b:Book) WHERE b.verses < v.words * 8 RETURN count(*), count(b), sum(b.verses)
MATCH (v:Verse {book: 'Ruth'})-[:HAS_TOKEN]->(t) WHERE EXISTS { (b:Book {id: 'Ruth'}) } RETURN count(*), sum(COUNT { (b:Book) })
MATCH (w:Witness {id: '4'})-[:ATTESTS]->(r) OPTIONAL MATCH (r)<-[a:ATTESTS]-(o) WHERE o.id <> w.id AND a.hand = 'first' RETURN o.id, count(*)
MATCH (w:Witness {id: '4'})-[:ATTESTS]->(r) WHERE NOT EXISTS { (r)<-[:ATTESTS]-(o) WHERE o <> w } RETURN r.book, count(*)
MATCH (w:Witness) WHERE w.century = 13 OPTIONAL MATCH (w)-[a:ATTESTS {hand: 'first'}]->(r:Reading {kind: 'vowel-letter'}) RETURN w.id, count(r)
MATCH (w:Witness) WHERE w.century = 13 RETURN w.id, COUNT { (w)-[a:ATTESTS]->(r) WHERE a.hand = 'both' AND r.book = 'Amos' }
MATCH (w:Witness {century: 13})-[:ATTESTS]->(r) WHERE w.id + r.kind > '4v' RETURN w.id, r.kind, count(*)
MATCH (w:Witness)-[a:ATTESTS]->(r)<-[:HAS_READING]-(l)-[:COVERS]->(t) WHERE w.id IN ['4', '18'] AND (a.hand = 'first' OR l.number = 3) RETURN w.id, count(t), count(DISTINCT l)
MATCH (w:Witness {id: '18'})-[a:ATTESTS]->(r) WHERE a.hand = 'both' UNWIND ['a', 'b'] AS x WITH * WHERE x = 'b' AND r.start % 2 = 0 RETURN count(*), min(r.id)
MATCH (w:Witness) WHERE exists((w)-[:LACKS]->()) AND w.id =~ '\d\d' RETURN DISTINCT(w.id), 'a\.b'
MATCH (b:Book) WITH b.id AS end, b.words AS count RETURN (end), count  +  1, `count`
MATCH (n0:Reading)<-[r1:HAS_READING]-(n2)-[r3:HAS_READING]->(n4:Reading) OPTIONAL MATCH (n0)<-[:HAS_READING]-(n5:Lemma) WHERE (n5.`runner_up` <> "") MATCH (n0)<-[:HAS_READING]-(n6) RETURN n2.book='x' AS k, count(replace(n4.`verse_id`, '.', n5.`book`))
MATCH (w:Witness {id: '4'})-[:ATTESTS]->(r)<-[:ATTESTS]-(o)-[:COLLATED_IN]->(b)<-[:COLLATED_IN]-(w) RETURN b.id, count(*)
MATCH (v:Verse) WITH v, split(v.text, ' ') AS w UNWIND range(-20, 20) AS i RETURN v.id, i, w[i]
MATCH (w:Witness) RETURN w.id, split(w.script, ', '), split(w.shelfmark, ' '), trim(w.shelfmark), left(w.date, size(w.id)), right(w.script, size(w.id)), split(w.script, 'i')[size(w.id)]
MATCH (r:Reading) RETURN r.id, split(r.text, ' '), split(r.text, 'ו'), split(r.page, '.')
MATCH (w:Witness {id:'none'}) RETURN percentileCont(w.century, 0.5), percentileDisc(w.century, 0.5)
MATCH (w:Witness) RETURN w.id, 12 < w.century <= 14, NOT 20 < size(w.id) < w.century, toInteger(w.century > 13)
MATCH (w:Witness WHERE w.century = 12)-[a:ATTESTS WHERE a.hand = 'first']->(r WHERE r.book = 'Ruth' OR r.kind = 'omission') RETURN w.id, r.id
MATCH (w:Witness) OPTIONAL MATCH (w)-[a:ATTESTS WHERE a.place = 'margin']->(r WHERE r.variant) RETURN w.id, r.id
MATCH (w:Witness) WHERE w.script = 'Sephardic' WITH collect(w.id) AS s MATCH (t:Testimony) RETURN t.id, all(x IN t.witnesses WHERE x IN s), any(x IN t.witnesses WHERE x IN s), none(x IN s WHERE x IN t.witnesses)
MATCH (t:Testimony {book:'Ruth'}) OPTIONAL MATCH (m:Mark) WHERE m.position = t.start RETURN t.id, m.id, all(x IN t.witnesses WHERE x IN m.witnesses), any(x IN m.witnesses WHERE x IN t.witnesses), all(x IN t.witnesses[1..] WHERE x IN m.witnesses), any(x IN t.witnesses[2..] WHERE x IN m.witnesses), none(x IN m.witnesses WHERE x IN []), all(x IN m.witnesses WHERE x IN ['1', '4'])
MATCH (m:Mention {book:'Ruth'}) RETURN m.id, all(x IN m.words WHERE x IN range(0, 9)), any(x IN m.tokens WHERE x IN [m.start])
MATCH (v:Verse) WITH v, split(v.text, ' ') AS w UNWIND range(0, size(w) - 2) AS i RETURN w[i] + ' ' + w[i + 1] AS bigram, count(*)
MATCH (v:Verse) WITH v ORDER BY v.position UNWIND range(1, v.chapter) AS i RETURN collect(v.number * 100 + i)
MATCH (w:Witness) RETURN w.id, split(w.id, '1')[w.century - 13], [1, 2, 3][w.century - 13], range(size(w.id), 2), range(1, size(w.id))
RETURN range(3, 1), [1, 2, 3][1 + 1], trim(' a b\t'), ltrim(' a '), rtrim(' a '), split('a, b, ', ', '), split('', ','), trim(''), trim('  '), trim('\u00a0a\u2003'), trim(null), [1][null], split(null, ',')
MATCH (w:Witness) RETURN w.script, percentileCont(w.century, 0.5), percentileCont(w.century / 7.0, 0.33), percentileDisc(w.century, 0), percentileDisc(DISTINCT w.century, 0.5)
MATCH (t:Token {book: 'Ruth'}) UNWIND range(0, size(t.pointed)) AS i WITH t, i WHERE t.position < 31001005000 RETURN t.id, i, substring(t.pointed, i, 1), right(t.pointed, i), split(t.pointed, '')[i]
MATCH (l:Lemma) WITH l.method AS method, avg(l.number) AS `inf` RETURN method, `inf`
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l) RETURN r.start % 97 AS n, w.settlement AS place ORDER BY n, place
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l) RETURN r.start % 97 AS n, w.settlement AS place ORDER BY n, place LIMIT 30
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l) RETURN w.repository AS library, r.suspect AS suspect ORDER BY library DESC, suspect DESC LIMIT 30
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l) RETURN w.century AS century, r.id AS reading ORDER BY century DESC, reading LIMIT 30
MATCH (w:Witness)-[:ATTESTS]->(r)<-[:HAS_READING]-(l) WITH w.century > 13 AS late, w.century / 2.0 AS half, r.id AS id ORDER BY late DESC, half, id SKIP 5 LIMIT 50 RETURN collect(id)
