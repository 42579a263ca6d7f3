// Stop a typed query that passed a limit.
TERMINATE TRANSACTIONS $ids
