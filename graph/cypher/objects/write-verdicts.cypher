// Records verdicts on objects.
UNWIND $rows AS verdict
CREATE (v:Spolia:Verdict)
SET v = verdict, v.subject = 'object'
