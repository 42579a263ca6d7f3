// Records a verdict.
CREATE (v:Spolia:Verdict)
SET v = $verdict
