// Neo4j lets others see a commit while it is being applied. Readers look for this mark, and wait.
CALL tx.setMetaData({rek: 'committing'})
