// How many lines of each page of one transcription have each status, by a person or by the program.
MATCH (l:Line)
WHERE l.witness = $witness AND l.engine = $engine
RETURN l.page, l.status, l.corrected, count(*)
