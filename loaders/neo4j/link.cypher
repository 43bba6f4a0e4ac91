UNWIND range(0, size($c0) - 1) AS i
MATCH (a:<source> {id: $c0[i], rek: true})
MATCH (b:<target> {id: $c1[i], rek: true})
CREATE (a)-[:<name> {<properties>}]->(b)
RETURN count(*)
