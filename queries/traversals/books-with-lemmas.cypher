// The books that have an apparatus, or readings from a transcription.
MATCH (:Verse)-[:HAS_LEMMA]->(l:Lemma)
RETURN DISTINCT l.book
