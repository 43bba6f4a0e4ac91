// Those of some witnesses that are cited anywhere, with the books that each has from a full transcription.
MATCH (w:Witness)
WHERE w.id IN $sigla AND EXISTS { MATCH (w)-[:ATTESTS]->(:Reading) }
RETURN w.id, w.collated
