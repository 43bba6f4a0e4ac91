// The most citations that one witness has, and the most verses that one lacks.
MATCH (w:Witness)-[:ATTESTS]->(:Reading) WITH w, count(*) AS n RETURN coalesce(max(n), 0) AS most
UNION ALL
MATCH (w:Witness)-[:LACKS]->(:Verse) WITH w, count(*) AS n RETURN coalesce(max(n), 0) AS most
