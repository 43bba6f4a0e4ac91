UNWIND range(0, size($c0) - 1) AS i
MATCH (n) WHERE elementId(n) = $c0[i]
SET n += {<properties>}
