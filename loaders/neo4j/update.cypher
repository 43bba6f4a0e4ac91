UNWIND range(0, size($c0) - 1) AS i
MATCH (n:<name> {id: $c0[i], rek: true})
SET n += {<properties>}
