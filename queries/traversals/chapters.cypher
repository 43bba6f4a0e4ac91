// The numbers of each book's chapters.
MATCH (v:Verse)
RETURN v.book, collect(DISTINCT v.chapter)
