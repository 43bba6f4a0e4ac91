// Our transactions that Neo4j is applying now.
SHOW TRANSACTIONS YIELD transactionId, metaData
WHERE metaData.rek = 'committing'
RETURN transactionId
