// The witnesses that have no citation, page or extent.
MATCH (w:Witness)
WHERE NOT EXISTS { MATCH (w)-[]->() }
RETURN w.id
