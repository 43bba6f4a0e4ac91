MATCH (m:Mention)-[:REFERS_TO]->(:Entity)
RETURN m.book, count(*)
