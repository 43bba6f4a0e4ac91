// The transcriptions of a witness that have been aligned.
MATCH (l:Line)
WHERE l.witness = $witness AND l.status IS NOT NULL
RETURN DISTINCT l.engine
