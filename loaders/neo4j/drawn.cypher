// One of the matching nodes that has a relationship which is not ours, and the type of that.
<match>
MATCH (n)-[r]-(other)
WHERE other.rek IS NULL OR NOT type(r) IN $ours
RETURN n.id, type(r)
LIMIT 1
