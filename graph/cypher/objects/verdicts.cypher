// The verdicts on objects and attributions, oldest first.
MATCH (v:Spolia:Verdict {subject: 'object'})
RETURN properties(v) AS verdict
ORDER BY v.when, v.id
