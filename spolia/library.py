"""The public Python API."""

import importlib
import pkgutil
from typing import Any

import spolia.verbs
from spolia.verbs.base import Base

_found: list[Any] = []
for _module in pkgutil.iter_modules(spolia.verbs.__path__, "spolia.verbs."):
    try:
        _members = vars(importlib.import_module(_module.name)).values()
    except ImportError as _error:
        print(f"{_module.name}: {_error}", file=__import__("sys").stderr)
        continue
    _found += [
        member
        for member in _members
        if isinstance(member, type)
        and issubclass(member, Base)
        and member.__module__ == _module.name
    ]
_areas = [a for a in _found if not any(b is not a and issubclass(b, a) for b in _found)]


class Library(*_areas):  # type: ignore[misc]
    """A folder of pictures and features, and the graph that goes with it."""
