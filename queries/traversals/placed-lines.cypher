// The placed lines that touch the verses from $start up to $stop, with the tokens that each is linked to.
MATCH (l:Line)
WHERE l.verse > 0 AND l.verse < $stop AND l.last_verse >= $start AND l.basis IS NOT NULL
OPTIONAL MATCH (l)-[:ALIGNS_TO]->(t:Token)
WITH l, collect(t.position) AS tokens
RETURN l.id, l.last_verse, tokens,
  l.witness, l.engine, l.number, l.baseline, l.basis, l.last_verse, l.page, l.name, l.htr, l.verse, l.offset,
  l.aligned, l.reason, l.objection, l.extended_polygon, l.extended_baseline, l.stale, l.corrected, l.edits,
  l.risk, l.place_sureness, l.start_sureness, l.end_sureness, l.best, l.customs
