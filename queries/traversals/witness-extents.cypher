// The books in which some witnesses' silence means agreement.
MATCH (w:Witness)-[c:COLLATED_IN]->(b:Book)
WHERE w.id IN $sigla AND b.id IN $books
RETURN w.id, b.id, c.inferred, w.collated
