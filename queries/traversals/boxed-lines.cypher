// The lines of one transcription that were aligned to their image, on all its pages or on some.
MATCH (line:Line)
WHERE line.witness = $witness AND line.engine = $engine AND line.boxed IS NOT NULL AND ($every OR line.page IN $pages)
RETURN line.page, line.name, line.boxed, line.fit, line.boxes
