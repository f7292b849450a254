"""Which columns of a long table hold ratings, and not facts about the subject, the rater or the work."""

import re

import numpy as np

from pycore.common.messages import Message, _
from pycore.reading.columns import by_header, unlike
from pycore.reading.hints import hints, tokens
from pycore.reading.sample import Indices, Sample
from pycore.reading.table import Table

#: How fit a column is. All that are surely ratings are taken; failing those, the best of the rest.
_UNFIT, _POOR, _POSSIBLE, _SURE = range(4)
_NO_RATING = {"aside", "computed", "id"}
_KIND_OF_THING = re.compile(r"[ck]ategor|class", re.IGNORECASE)


def rating_columns(
    table: Table, sample: Sample, columns: list[int], subjects: Indices, raters: Indices | None, last_key: int
) -> tuple[list[int], dict[int, Message]]:
    """The columns, and why the others are left out. `subjects` and `raters` group the sample's rows."""
    labelled = [at for at in columns if _is_the_label(table.names[at])]
    plain = [at for at in columns if not table.hints(at) & _NO_RATING and sample.variety[at] > 1]
    # A codebook's variables can have any name and poor agreement. Beside a column called "label", few are.
    codebook = not labelled and len(plain) > 1

    def judge(at: int) -> tuple[int, Message]:
        words, filled, variety = table.hints(at), max(int(sample.filled[at]), 1), sample.variety[at]
        cohesion = sample.cohesion(subjects[:, None], [at])
        agrees = cohesion > max(0.15, 2.5 / filled**0.5)
        scattered = variety > max(12, (0.3 if sample.numeric[at] else 0.7) * filled) or variety == filled > 3
        # A text that differs from subject to subject still describes it if one copy has been edited.
        own_text = cohesion > 0.9 and variety > max(9, 0.8 * subjects.max()) and not sample.numeric[at]
        fixed = own_text or _follows(sample, at, subjects)
        if "id" in words or (words & _NO_RATING and (fixed or labelled or not agrees)):
            return _UNFIT, by_header()
        if variety == 1 and codebook and not words and at > last_key:
            return _SURE, unlike()  # a code that never applied
        if variety == 1 or (raters is not None and _follows(sample, at, raters)):
            return _POSSIBLE if at in labelled else _POOR, _("It says the same in all of a rater's rows.")
        if at in labelled:
            return _SURE, unlike()
        if fixed:
            # Among a codebook's variables, it is one on which the coders always agreed.
            describes = own_text or variety > max(3, subjects.max()) or sample.length[at] > 30
            among = at > last_key and not (labelled or scattered or describes or "trait" in words)
            return _SURE if among else _POSSIBLE, _("It says the same in all of a subject's rows.")
        if scattered and _counts_rows(sample, at):
            return _POOR, unlike()
        if not agrees and (scattered or (sample.numeric[at] and variety > 12)):
            return _POSSIBLE if sample.numeric[at] else _POOR, unlike()
        incidental = "occasion" in words or ("trait" in words and not (codebook and len(plain) > 2))
        sparse_text = filled < len(sample) / 4 and not sample.numeric[at]
        return _POSSIBLE if not agrees and (labelled or incidental or sparse_text) else _SURE, unlike()

    judged = {at: judge(at) for at in columns}
    top = max((fitness for fitness, _reason in judged.values()), default=_UNFIT)
    best = [at for at in columns if judged[at][0] == top]
    chosen = table.chosen("rating")
    found = sorted({*chosen, *(best if top == _SURE else [] if chosen else best[-1:])})
    return found, {at: reason for at, (_fitness, reason) in judged.items() if at not in found}


def _is_the_label(name: str) -> bool:
    """Whether a header says just "the rating", as "label" does and "quality score" or "category" do not."""
    words = [token[0] for token in tokens(name)]
    return hints(name) == {"label"} and "label" in hints(words[0]) and not _KIND_OF_THING.match(name)


def _follows(sample: Sample, column: int, groups: Indices) -> bool:
    """Whether a column has one value in each group, although groups have several rows."""
    rated = sample.present[:, column]
    group, label = groups[rated], sample.label[rated, column]
    last = np.zeros(len(groups), np.int32)
    last[group] = label
    return bool((last[group] == label).all() and np.count_nonzero(last) < len(group))


def _counts_rows(sample: Sample, column: int) -> bool:
    return bool(len(sample) > 5 and (np.diff(sample.number[:, column]) > 0).all())
