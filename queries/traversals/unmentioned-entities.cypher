// The entities that no mention refers to. Another program's nodes have no annotation.
MATCH (e:Entity)
WHERE e.annotation IS NOT NULL AND e.key IS NOT NULL AND NOT EXISTS { MATCH (:Mention)-[:REFERS_TO]->(e) }
RETURN e.id
