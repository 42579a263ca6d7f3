"""What linking, searching and evaluating share: the library's pictures, and a method over them."""

from typing import TYPE_CHECKING

from spolia.verbs.base import Base

if TYPE_CHECKING:
    from linker.holdings import Holdings
    from linker.matches import Method, Spread


class Matching(Base):
    def _holdings(self) -> "Holdings":
        from linker.holdings import Holding, Holdings

        [found] = self.database.read("relations/pictures")
        return Holdings(map(Holding._make, found["pictures"]))

    def _method(self, name: str, holdings: "Holdings", spread: "Spread | None" = None) -> "Method":
        from graph.analyses import require_current
        from ingest.vision.version import MODEL_VERSION
        from linker.matches import Corpus
        from linker.methods import make_method

        require_current(holdings.keys, MODEL_VERSION)
        memo = self.cache(f"memo/{name}")
        corpus = Corpus(holdings.keys, holdings.collections, self.analyses.get, memo, spread)
        return make_method(name, corpus)
