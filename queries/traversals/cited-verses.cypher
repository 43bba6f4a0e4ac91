// The verses of some books in which a witness is cited.
MATCH (w:Witness {id: $siglum})-[:ATTESTS]->(r:Reading)
WHERE r.book IN $books
RETURN DISTINCT r.start - r.start % 1000
