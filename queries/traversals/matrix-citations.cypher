// The readings in each witness's main text, by hand.
MATCH (w:Witness)-[a:ATTESTS]->(r:Reading)
WHERE r.book IN $books AND a.place = 'text'
WITH w, a.hand AS hand, collect(r.id) AS readings
RETURN w.id, hand, readings
