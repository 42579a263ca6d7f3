"""Judge typed Cypher by the plan that the server makes of it.

The text can't be judged: a clause has endless spellings, and a title may hold any word.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

Plan = Mapping[str, Any]

ALLOWED_SHOWS = {"ShowIndexes", "ShowConstraints", "ShowFunctions", "ShowProcedures"}
ALLOWED_PROCEDURES = {
    "db.labels",
    "db.relationshipTypes",
    "db.propertyKeys",
    "db.schema.visualization",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.fulltext.listAvailableAnalyzers",
}


def steps(plan: Plan, depth: int = 0) -> Iterator[dict[str, Any]]:
    """The plan's operators, from the result down to the scans."""
    arguments = plan.get("args", {})
    yield {
        "depth": depth,
        "operator": plan["operatorType"].partition("@")[0],
        "details": arguments.get("Details", ""),
        "estimated_rows": round(arguments.get("EstimatedRows", 0)),
    }
    for child in plan.get("children", ()):
        yield from steps(child, depth + 1)


def objection(query_type: str | None, plan: Plan | None, plugins: Collection[str]) -> str | None:
    """Why the query may not run. `plugins` names the server's functions that aren't built in."""
    for step in steps(plan) if plan else ():
        operator, details = step["operator"], step["details"]
        # A subquery in a CASE or a list comprehension has no operator, and shows only in details.
        if operator == "LoadCSV" or "LOAD CSV" in details:
            return "LOAD CSV would read the server's files or network"
        if "ResolvedCall(" in details:
            return "it calls a procedure from inside an expression"
        if operator == "ProcedureCall" and (name := details.partition("(")[0]) not in (
            ALLOWED_PROCEDURES
        ):
            return f"{name} is not one of the schema and full-text look-ups"
        if re.match("Show|Terminate|Administration", operator) and operator not in ALLOWED_SHOWS:
            return "it is an administration command"
        spelled = details.replace("`", "").lower()
        for function in plugins:
            if f"{function.lower()}(" in spelled:
                return f"{function} is not a built-in function"
    if query_type != "r" or not plan:
        return "it would change or administer the database"
    return None
