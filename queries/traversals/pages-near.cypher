// The pages of a witness on which a line reaches into the positions from $start up to $stop.
MATCH (l:Line)
WHERE l.witness = $witness AND l.last_verse >= $start AND l.verse < $stop
RETURN DISTINCT l.page
