// The books in which each witness is collated, whether that is inferred, and whether it lacks some of their verses.
MATCH (w:Witness)-[c:COLLATED_IN]->(b:Book)
RETURN w.id, c.inferred, c.unknown_verses > 0, collect(b.id)
