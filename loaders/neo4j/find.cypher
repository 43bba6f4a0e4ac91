UNWIND $ids AS id
MATCH (n:<name> {id: id, rek: true})
RETURN collect(id), collect(elementId(n))
