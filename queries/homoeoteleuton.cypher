// Omissions between like words, where the scribe's eye may have jumped.
// Either the last word omitted ends like the word before the omission (`homoeoteleuton`), or the first begins like
// the word after it (`homoeoarcton`). The eye went from `skipped_from` to `skipped_to`.
// $passage (passage, optional): only here
// $letters (integer = 3): how many letters the two words must share, unless they are the same word
// $hand (present|first = present): the witnesses as they stand, or as they were first written
// $leningrad (flag = false): count L, which Kennicott does not cite
MATCH (v:Verse)-[:HAS_LEMMA]->(l:Lemma)-[:HAS_READING]->(r:Reading)
WHERE r.kind = 'omission' AND r.text = '' AND r.start >= $passage.start AND r.start < $passage.stop
WITH v.id AS verse, l, r
MATCH (l)-[:COVERS]->(opening:Token)
WHERE opening.position = r.start
OPTIONAL MATCH (before:Token)-[:NEXT]->(opening)
WITH verse, l, r, opening.text AS opening, before.text AS before
MATCH (l)-[:COVERS]->(closing:Token)
WHERE closing.position = r.stop - 1
OPTIONAL MATCH (closing)-[:NEXT]->(after:Token)
WITH verse, r.replaces AS omitted, r, before, opening, closing.text AS closing, after.text AS after
WITH verse, omitted, r, before, opening, closing, after,
  coalesce(right(before, $letters) = right(closing, $letters), false) AS same_end
WHERE same_end OR left(opening, $letters) = left(after, $letters)
OPTIONAL MATCH (r)<-[a:ATTESTS]-(w:Witness)
WHERE a.place = 'text' AND a.hand IN ['both', $hand] AND ($leningrad OR w.id <> 'L')
WITH DISTINCT verse, r.start AS start, r.stop AS stop, omitted, w.id AS siglum,
  CASE WHEN same_end THEN 'homoeoteleuton' ELSE 'homoeoarcton' END AS likeness,
  CASE WHEN same_end THEN before ELSE opening END AS skipped_from,
  CASE WHEN same_end THEN closing ELSE after END AS skipped_to
ORDER BY CASE WHEN siglum =~ '[0-9]+' THEN size(siglum)
  WHEN siglum =~ '[0-9]+[A-Z]' THEN size(siglum) - 1 ELSE 99 END, siglum SKIP 0
WITH verse, start, stop, omitted, likeness, skipped_from, skipped_to, collect(siglum) AS witnesses
WHERE size(witnesses) > 0
RETURN verse, start % 1000 AS word, omitted, likeness, skipped_from, skipped_to, size(witnesses) AS number, witnesses
ORDER BY start, stop
