// How much of each page's HTR is aligned, and its character error rate.
// `coverage` is the percentage of lines accepted; `waiting` ones are stale or not aligned. `error_rate` is the edits in
// 100 aligned characters, so a scribe's variants count too; `accepted_error_rate` is that of accepted lines alone.
// $witness (witness, optional): only this one
// chart: coverage by witness, engine, page: Percentage of each page's lines that are accepted
MATCH (w:Witness)-[:HAS_PAGE]->(:Page)-[:HAS_LINE]->(n:Line) WHERE $witness IN ['', w.id]
WITH w, n, CASE WHEN n.status IS NULL OR n.stale THEN 'waiting' ELSE n.status END AS status
WITH w, n.engine AS engine, count(*) AS lines, count(CASE status WHEN 'accepted' THEN 1 END) AS accepted,
  count(CASE status WHEN 'review' THEN 1 END) AS review, count(CASE status WHEN 'unplaced' THEN 1 END) AS unplaced,
  sum(n.edits) AS edits, sum(n.length) AS letters, sum(CASE status WHEN 'accepted' THEN n.edits END) AS accepted_edits,
  sum(CASE status WHEN 'accepted' THEN n.length END) AS accepted_letters, n.page AS page
RETURN w.id AS witness, engine, page, lines, accepted, review, unplaced,
  lines - accepted - review - unplaced AS waiting,
  CASE WHEN accepted + review + unplaced > 0 THEN 100.0 * accepted / lines END AS coverage,
  CASE WHEN letters > 0 THEN 100.0 * edits / letters END AS error_rate,
  CASE WHEN accepted_letters > 0 THEN 100.0 * accepted_edits / accepted_letters END AS accepted_error_rate
ORDER BY w.sort_key, engine, size(page), page
