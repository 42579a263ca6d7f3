"""What linking and reviewing share: one change at a time to links, descent and themes."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from graph.progress import Progress, silent
from spolia.verbs.base import Base

if TYPE_CHECKING:
    from linker.relations.update import Update

T = TypeVar("T")


class Updating(Base):
    def _update(self, change: Callable[["Update"], T], progress: Progress = silent) -> T:
        from graph.turns import in_turn
        from linker.relations.update import Update

        return in_turn(self.database, self.path, lambda tx: change(Update(tx, self.path)), progress)
