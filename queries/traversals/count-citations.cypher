MATCH (w:Witness)-[:ATTESTS]->(r:Reading)
WITH r.book AS book, w.id AS witness, count(*) AS citations
RETURN book, count(*), sum(citations)
