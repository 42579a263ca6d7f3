// The transaction of a typed query, and the memory that it holds.
SHOW TRANSACTIONS YIELD transactionId, metaData, estimatedUsedHeapMemory
WHERE metaData.spolia = $tag
RETURN transactionId AS id, estimatedUsedHeapMemory AS bytes
