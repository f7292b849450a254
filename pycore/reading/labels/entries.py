"""What a layout hands over for each variable."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pycore.common.errors import InputError
from pycore.common.messages import Message
from pycore.common.ratings import Codes, Factor, Floats, Reference
from pycore.reading.results import Note

#: What already shows in this many entries is not looked for in millions.
FEW_ENTRIES = 10_000


@dataclass
class Entries:
    """Parallel arrays, as in `Ratings`, whose labels are still spellings."""

    subjects: Sequence[str]
    #: The line on which each subject first stands.
    lines: Codes
    spellings: list[str]
    subject: Codes
    spelling: Codes
    raters: Sequence[str] | None = None
    rater: Codes | None = None
    count: Floats | None = None
    #: Whether the spellings are a header's categories.
    declared: bool = False
    #: Each entry's line, where a rater may have rated a subject twice.
    entry_lines: Codes | None = None
    occasions: Sequence[str] | None = None
    occasion: Codes | None = None
    #: Its codes are spellings too.
    reference: Reference | None = None
    subgroup: Factor | None = None
    cluster: Factor | None = None
    #: Whether one rater's entries for a subject are one set. The spelling "" then says that no code applies.
    sets: bool = False
    bad_rows: dict[int, Message] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    problem: InputError | None = None
