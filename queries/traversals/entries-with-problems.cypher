MATCH (l:Lemma)-[:HAS_PROBLEM]->(p:Problem)
WHERE p.book IN $books
RETURN DISTINCT l.id, l.printed, l.file, l.line
