// The testimonies of $book that touch the positions from $start up to $stop.
// Their ids are found first, or Ladybug would read every testimony's lists, which takes seven times as long.
MATCH (k:Testimony)
WHERE k.book = $book AND k.stop > $start AND k.start < $stop
WITH k.id AS id
MATCH (t:Testimony {id: id})
RETURN t.start, t.stop, t.text, t.kind, t.hand, t.evidence, t.collated, t.replaces, t.reading, t.witnesses, t.sources
