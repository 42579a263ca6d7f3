"""How much Spolia asks of a server, and how long it waits."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 4  # to one host; a browser opens six
    interval: float = 0.05  # seconds between two requests to one host
    patience: float = 15.0  # seconds of silence; an image server may need 10 to scale a scan
    slowest: int = 10_000  # bytes a second, on average; below that a server only pretends
    attempts: int = 3
    backoff: float = 1.0  # seconds before the second attempt, doubled each time
    longest_hold: float = 120.0  # a longer Retry-After fails now, for a later run to pick up
    redirects: int = 10
    picture_bytes: int = 500_000_000  # the largest TIFFs that museums serve have about 300 MB
    source_bytes: int = 1_000_000_000  # of what the user names: the Met's table has 320 MB
    document_bytes: int = 100_000_000  # of what a document names: 5,000 canvases take 10 MB
