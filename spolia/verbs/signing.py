"""Who gives a verdict, and why."""

import getpass
from contextlib import suppress
from typing import TypedDict


class Signature(TypedDict, total=False):
    who: str | None  # by default, the name that the user is logged in with
    note: str | None
    reference: str | None


def signer(who: str | None) -> str | None:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return who or getpass.getuser()
    return None
