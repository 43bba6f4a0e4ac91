// The books that have an apparatus, or readings from a transcription.
MATCH (l:Lemma)
RETURN DISTINCT l.book
