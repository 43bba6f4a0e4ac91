// The books in which each witness is collated.
MATCH (w:Witness)-[:COLLATED_IN]->(b:Book)
RETURN w.id, collect(b.id)
