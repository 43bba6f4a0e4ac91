// At each lemma of a verse, which witnesses have which reading.
// `status` is `agrees`, `differs`, `omits`, `unknown`, or `overlaps` for a witness with a variant in another lemma
// that touches these words. `margin` and `qere` are not main text. A witness that is not listed is unknown too.
// `evidence` is `attested`, `doubtful`, `silent`, or `inferred` for the present state after *primo* and *forte*.
// $passage (passage): a verse, or a few
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $spelling (flag = true): count variants that only add or drop a vowel letter
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (v:Verse)-[:HAS_LEMMA]->(:Lemma)-[:HAS_READING]->(r:Reading)
WHERE r.stop > $passage.start AND r.start < $passage.stop
WITH r.book AS book, r.start AS start, r.stop AS stop, min(v.id) AS verse, min(r.replaces) AS lemma
OPTIONAL MATCH (p:Problem)
WHERE p.book = book AND p.trouble = 'reference' AND p.start < stop AND p.stop > start
WITH book, start, stop, verse, lemma, count(p.id) AS doubts
MATCH (r:Reading)
WHERE r.book = book AND r.start < stop AND r.stop > start
WITH book, start, stop, verse, lemma, doubts, r, r.start = start AND r.stop = stop AS here,
  NOT r.kind IN ['erasure', 'insertion', 'note', 'unresolved'] AND ($spelling OR r.kind <> 'vowel-letter') AS is_variant
MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE here OR (a.place = 'text' AND r.kind <> 'verse-order')
// Of all that is said of a witness's main text, the lowest rank holds.
WITH book, start, stop, verse, lemma, doubts, here, r, a, w, CASE
  WHEN a.place <> 'text' THEN 0
  // A note attests the words only where it cites a witness for them against Kennicott's text.
  WHEN r.kind = 'note' AND doubts = 0 THEN -1
  WHEN $hand = 'first' AND (a.hand = 'present' OR r.kind = 'erasure' OR r.before <> '') THEN 4
  WHEN NOT a.hand IN ['both', $hand] THEN CASE WHEN here AND r.kind <> 'unresolved' THEN 6 END
  WHEN r.kind = 'unresolved' THEN 4
  WHEN is_variant AND r.text = '' AND r.start <= start AND r.stop >= stop THEN 1
  WHEN is_variant THEN CASE WHEN here THEN 2 ELSE 3 END
  WHEN here THEN 5 END AS rank
WHERE rank IS NOT NULL
WITH book, start, stop, verse, lemma, doubts, collect({
  siglum: CASE WHEN rank >= 0 THEN w.id END, layer: a.place, rank: rank, reading: CASE WHEN rank IN [0, 2] THEN r.text ELSE '' END,
  evidence: CASE WHEN rank = 6 THEN 'inferred' WHEN a.certainty = 'doubtful' OR r.suspect THEN 'doubtful'
    ELSE 'attested' END
}) AS cited
OPTIONAL MATCH (v:Verse)<-[:LACKS]-(w:Witness)
WHERE v.book = book AND v.position >= start - start % 1000 AND v.position < stop
WITH book, start, stop, verse, lemma, doubts, cited, collect(w.id) AS lacking
OPTIONAL MATCH (b:Book)<-[:COLLATED_IN]-(w:Witness)
WHERE b.id = book
WITH start, stop, verse, lemma, cited, doubts, collect({
  siglum: w.id, layer: 'text', rank: CASE WHEN w.id IN lacking THEN 7 ELSE 8 END, reading: '', evidence: 'silent'
}) AS silent
UNWIND cited + silent AS one
WITH start, stop, verse, lemma, doubts, one.siglum AS siglum, one.layer AS layer, min(one.rank) AS rank,
  collect(one) AS said
WHERE siglum IS NOT NULL AND ($leningrad OR siglum <> 'L')
UNWIND said AS one
WITH start, stop, verse, lemma, siglum, layer, rank, one,
  // Where Kennicott's text is not the reference text, silence agrees with his.
  CASE WHEN rank IN [4, 7] OR (rank IN [6, 8] AND doubts > 0) THEN 'unknown' WHEN rank = 0 THEN layer
    WHEN rank = 1 THEN 'omits' WHEN rank = 2 THEN 'differs' WHEN rank = 3 THEN 'overlaps' ELSE 'agrees' END AS status
WHERE one.rank = rank
WITH start, stop, verse, lemma, siglum, status,
  CASE WHEN status = 'agrees' THEN lemma WHEN rank <= 2 THEN one.reading END AS reading,
  min(CASE WHEN status <> 'unknown' THEN one.evidence END) AS evidence
ORDER BY CASE WHEN siglum =~ '[0-9]+' THEN size(siglum)
  WHEN siglum =~ '[0-9]+[A-Z]' THEN size(siglum) - 1 ELSE 99 END, siglum SKIP 0
WITH start, stop, verse, lemma, status, reading, evidence, collect(siglum) AS witnesses
RETURN verse, start % 1000 AS word, lemma, status, reading, evidence, size(witnesses) AS number, witnesses
ORDER BY start, stop, CASE WHEN status IN ['margin', 'qere'] THEN 1 ELSE 0 END, status, reading, evidence
