"""What linking, searching and evaluating share: the library's pictures, and a method over them."""

from functools import partial
from typing import TYPE_CHECKING

from spolia.verbs.base import Base

if TYPE_CHECKING:
    from linker.holdings import Holdings
    from linker.matches import Method


class Matching(Base):
    def _holdings(self) -> "Holdings":
        from linker.holdings import Holding, Holdings

        [found] = self.database.read("relations/pictures")
        return Holdings(map(Holding._make, found["pictures"]))

    def _method(self, name: str, holdings: "Holdings", cluster: str | None = None) -> "Method":
        from graph.analyses import require_current
        from ingest.cluster import open_workers
        from ingest.vision.version import MODEL_VERSION
        from linker.matches import Corpus
        from linker.methods import make_method

        require_current(holdings.keys, MODEL_VERSION)
        memo = self.cache(f"memo/{name}")
        workers = partial(open_workers, cluster)
        corpus = Corpus(holdings.keys, holdings.collections, self.analyses.get, memo, workers)
        return make_method(name, corpus)
