// How much of each witness's HTR is aligned, and its character error rate.
// `coverage` is the percentage of lines that are accepted. `error_rate` is the edits for each 100 characters of the
// text that the lines are aligned to, review included, so a scribe's own variant counts too. `accepted_error_rate` is
// that of the accepted lines, against their truth. `waiting` lines are not aligned yet, or stale.
// $witness (witness, optional): only this one
// chart: coverage by witness, engine
MATCH (:Page)-[:HAS_LINE]->(n:Line)
WHERE $witness = '' OR n.witness = $witness
WITH n, CASE WHEN n.status IS NULL OR n.stale THEN 'waiting' ELSE n.status END AS status,
  coalesce(n.edits, 0) AS edits, coalesce(n.length, 0) AS letters
WITH n.witness AS witness, n.engine AS engine, n.page AS page, count(*) AS lines,
  sum(CASE WHEN status = 'accepted' THEN 1 ELSE 0 END) AS accepted,
  sum(CASE WHEN status = 'review' THEN 1 ELSE 0 END) AS review,
  sum(CASE WHEN status = 'unplaced' THEN 1 ELSE 0 END) AS unplaced,
  sum(CASE WHEN status = 'waiting' THEN 1 ELSE 0 END) AS waiting, sum(edits) AS edits, sum(letters) AS letters,
  sum(CASE WHEN status = 'accepted' THEN edits ELSE 0 END) AS accepted_edits,
  sum(CASE WHEN status = 'accepted' THEN letters ELSE 0 END) AS accepted_letters
WITH witness, engine, count(*) AS pages, sum(lines) AS lines, sum(accepted) AS accepted, sum(review) AS review,
  sum(unplaced) AS unplaced, sum(waiting) AS waiting, sum(edits) AS edits, sum(letters) AS letters,
  sum(accepted_edits) AS accepted_edits, sum(accepted_letters) AS accepted_letters
RETURN witness, engine, pages, lines, accepted, review, unplaced, waiting,
  CASE WHEN waiting < lines THEN 100.0 * accepted / lines END AS coverage,
  CASE WHEN letters > 0 THEN 100.0 * edits / letters END AS error_rate,
  CASE WHEN accepted_letters > 0 THEN 100.0 * accepted_edits / accepted_letters END AS accepted_error_rate
ORDER BY CASE WHEN witness =~ '[0-9]+' THEN size(witness)
  WHEN witness =~ '[0-9]+[A-Z]' THEN size(witness) - 1 ELSE 99 END, witness, engine
