// The labels and the types of relationship that are in use.
RETURN COLLECT { CALL db.labels() YIELD label RETURN label }
  + COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType }
