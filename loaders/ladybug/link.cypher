// Without the WITH, Ladybug would pair all the nodes of both labels.
LOAD FROM $rows MATCH (a:<source> {id: c0})
WITH * MATCH (b:<target> {id: c1})
CREATE (a)-[:<name> {<properties>}]->(b)
RETURN count(*)
