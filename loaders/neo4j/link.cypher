UNWIND range(0, size($c0) - 1) AS i
MATCH (a) WHERE elementId(a) = $c0[i]
MATCH (b) WHERE elementId(b) = $c1[i]
CREATE (a)-[:<name> {<properties>}]->(b)
