// How many lines of each page of one transcription have each status.
MATCH (l:Line)
WHERE l.witness = $witness AND l.engine = $engine
RETURN l.page, l.status, count(*)
