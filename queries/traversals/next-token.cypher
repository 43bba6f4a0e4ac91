MATCH (:Token {id: $token})-[:NEXT]->(t:Token)
RETURN t.id
