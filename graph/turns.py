"""Changes to links, descent and themes happen one at a time, and apart from the job lock."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from graph import journal
from graph.database import DEADLOCK, DEADLOCK_RETRIES, Database, RefusedError, Session
from graph.progress import Progress, silent

T = TypeVar("T")


def in_turn(
    database: Database, folder: Path, change: Callable[[Session], T], progress: Progress = silent
) -> T:
    """Make a change in a transaction that waits for earlier ones, and that readers see whole."""
    retries = count()
    while True:
        try:
            with database.transaction(isolated=True) as transaction:
                unfinished = journal.take_turn(transaction) is not None
                if unfinished and not (folder / journal.FILE).exists():  # someone deleted it
                    transaction.write("journal/set-place", place=None)
                results = [] if unfinished else [change(transaction)]
        except RefusedError as refusal:  # an ingest may be writing to the same artworks
            if refusal.code != DEADLOCK or next(retries) == DEADLOCK_RETRIES:
                raise
            continue
        journal.finish(database, folder, progress)
        if results:
            return results[0]
