MATCH (:Page)-[:HAS_LINE]->(l:Line)
RETURN l.witness, l.engine, l.status, l.stale, count(*)
