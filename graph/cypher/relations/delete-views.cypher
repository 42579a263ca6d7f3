// Deletes the views whose verdicts no longer stand: [view, work, kind].
UNWIND $rows AS row
MATCH (:Spolia {id: row[0]})-[edge:VIEW_OF {origin: 'verdict'}]->(work) WHERE work.id = row[1]
DELETE edge
