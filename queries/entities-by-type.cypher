// How many entities of each type are mentioned, and how often.
// $passage (passage, optional): count only here
// $annotation (annotation = treebank): a loaded annotation, or an annotator
// chart: mentions by type: How often entities of each type are mentioned
MATCH (m:Mention)-[:REFERS_TO]->(e:Entity)
WHERE m.annotation = $annotation AND m.start >= $passage.start AND m.start < $passage.stop
WITH e, count(*) AS mentioned
RETURN e.type AS type, count(*) AS entities, sum(mentioned) AS mentions
ORDER BY mentions DESC, type
