// How often some witnesses are cited in each book.
MATCH (w:Witness)-[:ATTESTS]->(r:Reading)
WHERE w.id IN $sigla
RETURN w.id, r.book, count(*)
