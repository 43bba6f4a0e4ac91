// Those that are lost or were not collated at $verse.
MATCH (w:Witness)-[:LACKS]->(:Verse {id: $verse})
RETURN w.id
