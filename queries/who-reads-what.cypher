// At each lemma of a verse, which witnesses have which reading.
// `status` is `agrees`, `differs`, `omits`, `unknown`, or `overlaps` for a witness with a variant in another lemma
// that touches these words, or one that is not selected. A spelling that is not selected agrees.
// `margin` and `qere` are not main text. A witness that is not listed is unknown too.
// `evidence` is the weakest of its words there, as `rek reconstruct` gives it, or empty if they are lost.
// $passage (passage): a verse, or a few
MATCH (r:Reading) WHERE r.stop > $passage.start AND r.start < $passage.stop
// The bounds are given again, and for a testimony as those of the book, since Ladybug then passes over all other rows.
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness) WHERE a.place <> 'text' AND r.stop > $passage.start AND r.start < $passage.stop
// Of all that is said of a witness in one layer, the lowest rank gives its status. `sure` counts words known to agree.
WITH r.book AS book, r.verse_id AS verse, r.start AS start, r.stop AS stop, min(r.replaces) AS lemma,
  collect({sigla: [coalesce(w.id, '')], layer: a.place, rank: 0, reading: r.text, sure: 0,
    evidence: CASE WHEN a.certainty = 'doubtful' OR r.suspect THEN 'doubtful' ELSE 'attested' END}) AS beside
// A testimony that touches these words may begin in an earlier verse.
OPTIONAL MATCH (t:Testimony) WHERE t.book = book AND t.start / 1000 < t.stop / 1000 AND t.start < start AND t.stop > start
WITH book, verse, start, stop, lemma, beside, min(coalesce(t.start, start)) AS earliest
UNWIND range(earliest - earliest % 1000, stop - 1, 1000) AS at
MATCH (v:Verse {position: at})
OPTIONAL MATCH (t:Testimony) WHERE t.verse_id = v.id AND t.start < stop AND t.stop > start AND t.hand IN ['both', $hand]
  AND t.start > $passage.start - $passage.start % 1000000000
  AND t.start < $passage.start - $passage.start % 1000000000 + 1000000000
WITH book, verse, start, stop, lemma, beside, t, t.start = start AND t.stop = stop AS here,
  t.kind IN $kinds AND t.support >= $min_support AND NOT t.variant IN $rare AS counts
WITH book, verse, start, stop, lemma, beside, t, here, counts,
  NOT counts AND t.kind IN ['vowel-letter', 'orthography', 'word-division'] AND NOT t.kind IN $kinds AS respelled
WITH book, verse, start, stop, lemma, beside, collect({
  sigla: CASE WHEN here OR t.kind <> 'verse-order' THEN t.witnesses END, layer: 'text',
  rank: CASE WHEN respelled THEN 7 WHEN NOT counts THEN 4
    WHEN t.text = '' AND t.start <= start AND t.stop >= stop THEN 1
    WHEN here THEN 2 ELSE 4 END, reading: CASE WHEN here THEN t.text ELSE '' END,
  sure: CASE WHEN here AND respelled THEN stop - start ELSE 0 END,
  evidence: CASE WHEN here THEN t.evidence WHEN NOT respelled THEN 'attested' END}) AS variants
OPTIONAL MATCH (m:Mark) WHERE m.book = book AND m.position >= start AND m.position < stop AND m.hand IN ['both', $hand]
WITH book, verse, start, stop, lemma, beside, variants, collect({sigla: m.witnesses, layer: 'text',
  rank: CASE m.evidence WHEN 'unknown' THEN 3 WHEN 'doubtful' THEN 5 ELSE 7 END, reading: '',
  sure: CASE WHEN m.evidence IN ['inferred', 'attested'] THEN 1 ELSE 0 END, evidence: m.evidence}) AS marks
OPTIONAL MATCH (v:Verse)<-[:LACKS]-(w:Witness) WHERE v.book = book AND v.position > start - 1000 AND v.position < stop
WITH book, verse, start, stop, lemma, beside, variants, marks, collect(coalesce(w.id, '')) AS lacking
OPTIONAL MATCH (b:Book)<-[c:COLLATED_IN]-(w:Witness) WHERE b.id = book
WITH verse, start, stop, lemma, beside, variants, marks, collect({sigla: [coalesce(w.id, '')], layer: 'text',
  rank: CASE WHEN w.id IN lacking THEN 7 ELSE 6 END, reading: '', sure: 0, evidence: c.evidence}) AS collated
UNWIND beside + variants + marks + collated AS one
UNWIND one.sigla AS siglum
WITH verse, start, stop, lemma, siglum, one.layer AS layer, min(one.rank) AS rank, sum(one.sure) AS words,
  collect({rank: one.rank, reading: one.reading}) AS said, collect(coalesce(one.evidence, '')) AS marks
WITH verse, start, stop, lemma, siglum, layer, rank, said, marks, words >= stop - start AS sure
WITH verse, start, stop, lemma, siglum, rank, said,
  CASE rank WHEN 0 THEN layer WHEN 1 THEN 'omits' WHEN 2 THEN 'differs' WHEN 4 THEN 'overlaps'
    ELSE CASE WHEN rank = 6 OR (rank = 7 AND sure) THEN 'agrees' ELSE 'unknown' END END AS status,
  CASE WHEN rank = 3 OR (rank = 7 AND NOT sure) THEN NULL WHEN 'doubtful' IN marks OR 'unknown' IN marks THEN 'doubtful'
    WHEN 'inferred' IN marks THEN 'inferred' WHEN rank = 6 AND NOT sure AND 'silent' IN marks THEN 'silent'
    ELSE 'attested' END AS evidence
UNWIND said AS one
MATCH (w:Witness) WHERE w.id = siglum AND one.rank = rank AND NOT w.id IN $left_out
WITH DISTINCT verse, start, stop, lemma, status, evidence, siglum, w.sort_key AS key,
  CASE WHEN status = 'agrees' THEN lemma WHEN rank <= 2 THEN one.reading END AS reading ORDER BY key SKIP 0
WITH verse, start, stop, lemma, status, reading, evidence, collect(siglum) AS witnesses
RETURN verse, start % 1000 AS word, lemma, status, reading, evidence, size(witnesses) AS number, witnesses
ORDER BY start, stop, status IN ['margin', 'qere'], status, coalesce(reading, ''), coalesce(evidence, 'z')
