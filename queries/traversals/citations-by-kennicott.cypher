// How often the printed apparatus cites a witness.
MATCH (:Witness {id: $siglum})-[:ATTESTS]->(reading:Reading)
WHERE reading.origin = ''
RETURN count(*)
