"""Bring the graph's links, descent and themes into line with evidence and verdicts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from graph.database import Session
from graph.progress import Progress, silent
from graph.relations import Pair, Standing, read_standing, write_edges_and_themes, write_links
from graph.verdicts import Verdict, read_verdicts
from linker.relations.settle import settle


@dataclass(frozen=True)
class LinkReport:
    copies: int
    transfers: int
    themes: int
    added: int  # links, by this run
    changed: int
    removed: int


class Update:
    """Made within a transaction. Any other update waits for that to end, and no longer."""

    def __init__(self, transaction: Session) -> None:
        transaction.write("relations/take-turn")
        self.transaction = transaction
        self.verdicts: list[Verdict] = read_verdicts(transaction)

    def around(self, artworks: Iterable[str], evidence: bool = True) -> Standing:
        ties = (verdict.artworks for verdict in self.verdicts)
        return read_standing(self.transaction, artworks, ties, evidence)

    def everything(
        self, evidence: Mapping[Pair, str] | None, progress: Progress = silent
    ) -> LinkReport:
        """With no new evidence, that of the links stands."""
        progress("Tracing descent and themes", 0, 1)
        self.transaction.write("relations/delete-empty-themes")
        [related] = self.transaction.read("relations/related")
        groups = (related["ids"], *(evidence or ()), *(v.artworks for v in self.verdicts))
        standing = self.around({id for ids in groups for id in ids}, evidence is None)
        return self.apply(standing, standing.evidence() if evidence is None else evidence, progress)

    def apply(
        self, standing: Standing, evidence: Mapping[Pair, str], progress: Progress = silent
    ) -> LinkReport:
        new = settle(standing, evidence, self.verdicts)
        progress("Tracing descent and themes", 1, 1)
        counts = write_links(
            self.transaction,
            standing,
            {pair: link.digest() for pair, link in new.links.items()},
            lambda pair: new.links[pair].row(),
            partial(progress, "Writing links"),
        )
        write_edges_and_themes(self.transaction, standing, new.edges, new.themes, new.dormant_names)
        copies = sum(link.is_copy for link in new.links.values())
        return LinkReport(copies, len(new.links) - copies, len(new.themes), *counts)
