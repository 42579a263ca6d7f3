"""The public Python API."""

from spolia.verbs.attributing import Attributing
from spolia.verbs.evaluating import Evaluating
from spolia.verbs.exporting import Exporting
from spolia.verbs.ingesting import Ingesting
from spolia.verbs.keeping import Keeping
from spolia.verbs.querying import Querying
from spolia.verbs.reviewing import Reviewing
from spolia.verbs.searching import Searching
from spolia.verbs.subtyping import Subtyping


class Library(
    Ingesting,
    Searching,
    Reviewing,
    Evaluating,
    Subtyping,
    Attributing,
    Querying,
    Exporting,
    Keeping,
):
    """A folder of pictures and features, and the graph that goes with it.

    It may be shared between threads. Close it, or use it in `with`, to let an idle server stop.
    """
