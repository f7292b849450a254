"""Which of a table's two sides lists the subjects and which the raters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pycore.reading.hints import hints, share_with

#: With less evidence than this either way, the user is asked.
CLEAR = 1.0


class Side(NamedTuple):
    #: The name of the column that lists this side, if there is one.
    title: str
    #: Some of its members' names.
    names: Sequence[str]
    size: int
    #: How alike the ratings of one member are.
    cohesion: float


def evidence_for_subjects(first: Side, second: Side) -> float:
    """A log-odds that the first side lists the subjects and the second the raters.

    Words count most. Subjects tend to outnumber raters, and the ratings of one subject are more alike than
    those by one rater.
    """
    numbers = max(-5.0, min(3.0, 1.3 * math.log2(max(first.size, 1) / max(second.size, 1))))
    weight = min(12.0, 1.2 * math.sqrt(first.size * second.size))
    likeness = max(-4.0, min(4.0, weight * (first.cohesion - second.cohesion)))
    if min(first.cohesion, second.cohesion) > 0.1:
        likeness /= 2  # raters who differ in severity make both sides hang together
    return _words(first) - _words(second) + numbers + likeness


def _words(side: Side) -> float:
    title = hints(side.title)
    titled = -5 if "rater" in title else 4 if "subject" in title else -1 if "person" in title else 0
    if titled > 0 and list(side.names[:2]) == ["A", "B"]:
        titled = 1  # over lettered rows, a corner that says "Units" may well mean the columns
    raters, subjects = share_with("rater", side.names) > 0.5, share_with("subject", side.names) > 0.5
    addresses = bool(side.names) and all("@" in name for name in side.names[:5])
    return titled + (-6 if raters or addresses else 3 if subjects else 0)
