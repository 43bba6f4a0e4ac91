UNWIND range(0, size($c0) - 1) AS i
CREATE (n:<name> {<properties>, rek: true})
RETURN collect($c0[i]), collect(elementId(n))
