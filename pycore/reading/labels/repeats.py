"""Several entries of one rater for one subject."""

from collections.abc import Callable

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _, ngettext
from pycore.common.ratings import Codes
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.faults import first_of, sets_choice
from pycore.reading.load.grid import Indices, Mask
from pycore.reading.options import ReadingOptions
from pycore.reading.results import Note, Question
from pycore.reading.wording import brief


def repeats(entries: Entries, kept: Mask) -> tuple[Indices, Indices]:
    """Each kept entry that its rater followed with another for that subject and occasion, and the other."""
    none = np.zeros(0, np.intp)
    if entries.rater is None or entries.raters is None or (entries.entry_lines is None and not entries.sets):
        return none, none
    keys = entries.subject.astype(np.int64) * len(entries.raters) + entries.rater
    if entries.occasions is not None and entries.occasion is not None:
        keys = keys * len(entries.occasions) + entries.occasion
    keys = keys[kept]
    ordered = np.sort(keys)
    repeated = ordered[1:] == ordered[:-1]
    if not repeated.any():
        return none, none
    order = np.flatnonzero(kept)[np.argsort(keys, kind="stable")]
    return order[:-1][repeated], order[1:][repeated]


def drop_repeats(
    entries: Entries, category: Codes, kept: Mask, name: Callable[[int], str], options: ReadingOptions
) -> InputError | None:
    """Leave in `kept` one rating for each rater and subject, and ask if their labels differ."""
    earlier, later = repeats(entries, kept)
    if not len(later):
        return None
    assert entries.rater is not None and entries.raters is not None and entries.entry_lines is not None
    kept[earlier if options.duplicates == "last" else later] = False
    differ = category[earlier] != category[later]
    if options.duplicates != "ask" or not differ.any():
        message = ngettext(
            "{n} repeated rating was left out.", "{n} repeated ratings were left out.", len(later)
        )
        entries.notes.append(Note("ignored", message))
        return None
    subjects, firsts = np.unique(entries.subject[later[differ]], return_index=True)
    for subject, one, other in zip(
        subjects.tolist(), earlier[differ][firsts], later[differ][firsts], strict=True
    ):
        entries.bad_rows[subject] = _two_labels(
            entries.raters[entries.rater[one]],
            [name(category[entry]) for entry in (one, other)],
            [str(entries.entry_lines[entry]) for entry in (one, other)],
        )
    choices = [
        Choice(_("Use the first"), {"duplicates": "first"}),
        Choice(_("Use the last"), {"duplicates": "last"}),
    ]
    # Whoever lists several labels gives none twice, and does it often.
    listed = differ.all() and len(later) > np.count_nonzero(kept) / 10
    choices.insert(0 if listed else len(choices), sets_choice())
    line = int(entries.entry_lines[later[differ][0]])
    return Question(first_of(entries, subjects.tolist(), line), choices)


def _two_labels(rater: str, labels: list[str], lines: list[str]) -> Message:
    named = {"rater": brief(rater), "first": brief(labels[0]), "second": brief(labels[1])}
    if lines[0] == lines[1]:
        return _("{rater} gave this subject two labels: {first} and {second}.", **named)
    return _(
        "{rater} gave this subject two labels: "
        "{first} on line {first_line} and {second} on line {second_line}.",
        first_line=lines[0],
        second_line=lines[1],
        **named,
    )
