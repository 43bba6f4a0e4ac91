// The verses of those books where it does not.
MATCH (w:Witness)-[l:LACKS]->(v:Verse)
WHERE w.id IN $sigla AND v.book IN $books
RETURN w.id, v.book, l.inferred, collect(v.position)
