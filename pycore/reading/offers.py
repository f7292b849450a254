"""What more a table could be analysed for. A plain table has nothing on offer."""

from collections.abc import Iterator

from pycore.common.errors import Choice
from pycore.common.messages import Message, _
from pycore.reading import weights
from pycore.reading.candidates import Candidate
from pycore.reading.options import ColumnRole
from pycore.reading.results import Note
from pycore.reading.wording import brief, columns_choice


def offers(best: Candidate) -> Iterator[Note]:
    profile = best.profile
    unused = [
        at
        for at in profile.columns
        if at not in best.roles and at not in profile.told and profile.sample.filled[at]
    ]

    def offer(message: Message, label: Message, column: int, role: ColumnRole) -> Note:
        return Note("offer", message, (columns_choice(label, best.options, [column], role),))

    for at in _references(best, unused)[-1:]:
        message = _("Column {name} could serve as the reference standard.", name=brief(best.table.name(at)))
        yield offer(message, _("Use it as the reference"), at, "reference")
    for at in _subgroups(best, unused)[:1]:
        message = _(
            "Column {name} could divide the subjects into subgroups.", name=brief(best.table.name(at))
        )
        yield offer(message, _("Compare the subgroups"), at, "subgroup")
    for at in _clusters(best, unused)[:1]:
        message = _(
            "Several subjects share a value of {name}, so they may not be independent.",
            name=brief(best.table.name(at)),
        )
        yield offer(message, _("Treat them as clusters"), at, "cluster")
    for at in (at for at in best.having("subgroup") if at in best.sketch.keys):
        message = _(
            "The same names stand in several subgroups of {name}, and were read as different subjects.",
            name=brief(best.table.name(at)),
        )
        yield offer(
            message, _("They are the same subjects, on different occasions"), at, "occasion"
        )._replace(kind="doubt")
    if best.are_checkboxes and not best.are_ticks and not best.options.labels.level:
        message = _("These variables could be checkboxes, which together give each subject a set of labels.")
        yield Note("offer", message, (Choice(_("Read them as sets"), {"level": "sets"}),))


def _references(best: Candidate, unused: list[int]) -> list[int]:
    profile = best.profile
    if "reference" in profile.told.values() or best.options.reference:
        return []
    if profile.consensus:
        return [at for at in unused if at == profile.consensus["decision"]]
    holds_labels = best.model.roles(best.sketch).holds_labels & (best.sketch.format == "long")
    return [at for at in unused if profile.says("verdict", "reference")[at]] or [
        at for at in unused if holds_labels[at]
    ]


def _subjects(best: Candidate) -> int:
    if best.sketch.raters_in == "rows" or best.having("subgroup") or best.having("cluster"):
        return 0
    return (
        best.model.keys.size(best.having("subject"))
        if best.sketch.format == "long"
        else len(best.profile.sample)
    )


def _subgroups(best: Candidate, unused: list[int]) -> list[int]:
    """Facts that put enough subjects in each of a few classes."""
    profile, subjects = best.profile, _subjects(best)
    most = min(weights.SHORT_SCALE // 2, subjects // weights.SHORT_SCALE)
    few = [
        at for at in unused if profile.words[at].sure == "trait" and 1 < profile.sample.variety[at] <= most
    ]
    return [
        at
        for at in few
        if best.sketch.format != "long" or best.model.keys.size([*best.having("subject"), at]) == subjects
    ]


def _clusters(best: Candidate, unused: list[int]) -> list[int]:
    """A patient beside a lesion, or the first part of a subject's name."""
    profile, most = best.profile, weights.NEARLY_ALL * _subjects(best)
    outer = best.having("subject")[:-1] + [
        at for at in unused if profile.words[at].sure == "subject" and not profile.tool[at]
    ]
    return [
        at
        for at in outer
        if weights.SHORT_SCALE / 2 < profile.sample.variety[at] < most and at not in profile.told
    ]
