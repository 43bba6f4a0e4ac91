// One witness's corrections, toward or away from the reference text.
// `toward`: it now has the reference text, which is inferred after *primo* and *forte*, and stands over an erasure
// otherwise. `away`: it now has a variant. `between`: it had one variant and now has another.
// `first_hand` is empty where that is lost, `*` is a lost letter, and ‸ is an omission.
// $witness (witness): whose
// $passage (passage, optional): only here
// $spelling (flag = true): count variants that only add or drop a vowel letter
MATCH (w:Witness {id: $witness})-[a:ATTESTS]->(r:Reading)
WHERE r.start >= $passage.start AND r.start < $passage.stop AND a.place = 'text'
  AND NOT r.kind IN ['insertion', 'note', 'unresolved']
WITH DISTINCT r, a.hand AS hand, a.certainty AS certainty
MATCH (r)<-[:HAS_READING]-(:Lemma)<-[:HAS_LEMMA]-(v:Verse)
WITH v, r, hand, certainty, r.replaces AS lemma, CASE WHEN r.text = '' THEN '‸' ELSE r.text END AS reading
WITH v, lemma, r.start AS start, r.stop AS stop,
  max(CASE WHEN r.suspect THEN 'doubtful' ELSE certainty END) AS certainty,
  min(CASE WHEN r.before <> '' THEN r.before WHEN hand = 'first' AND r.kind <> 'erasure' THEN reading END) AS earlier,
  min(CASE WHEN hand <> 'first' AND r.kind <> 'erasure' THEN reading END) AS later,
  sum(CASE WHEN hand <> 'both' OR r.kind = 'erasure' OR r.before <> '' THEN 1 ELSE 0 END) AS alterations,
  sum(CASE WHEN r.kind IN ['vowel-letter', 'erasure'] THEN 0 ELSE 1 END) AS substantive,
  sum(CASE WHEN r.kind = 'vowel-letter' THEN 1 ELSE 0 END) AS orthographic
WHERE alterations > 0 AND coalesce(earlier, '') <> coalesce(later, lemma)
  AND ($spelling OR substantive > 0 OR orthographic = 0)
RETURN v.id AS verse, start % 1000 AS word, lemma, earlier AS first_hand, coalesce(later, lemma) AS present,
  CASE WHEN later IS NULL THEN 'toward' WHEN earlier IS NULL OR earlier = lemma OR earlier CONTAINS '*' THEN 'away'
    ELSE 'between' END AS direction, certainty
ORDER BY start, stop
