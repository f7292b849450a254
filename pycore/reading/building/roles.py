"""References, subgroups and clusters, and the raters who are set apart."""

import numpy as np

from pycore.common.errors import InputError
from pycore.common.ratings import Codes, Factor, Reference
from pycore.reading import explain
from pycore.reading.building.rows import Rows
from pycore.reading.design import Design
from pycore.reading.labels.entries import Entries
from pycore.reading.labels.spelling import MISSING_MARKS, fold, meaning
from pycore.reading.names import identify, of_names
from pycore.reading.options import ColumnRole, ReadingOptions


def add_facts(rows: Rows, entries: Entries, variable: str, subject: Codes) -> None:
    """The reference, the subgroup and the cluster, of each of which a subject has one."""

    def by_subject(column: int, values: Codes) -> Codes:
        whose, given = (it.ravel() for it in np.broadcast_arrays(subject, values[:, None]))
        whose, given = whose[given >= 0], given[given >= 0]
        found = np.full(len(entries.subjects), -1, np.int32)
        found[whose] = given
        for at in whose[found[whose] != given][:1].tolist():
            entries.problem = entries.problem or explain.not_one_value(
                rows.table, column, entries.subjects[at], rows.options
            )
        return found

    def factor(role: ColumnRole) -> Factor | None:
        if not (classes := rows.named(role)):
            return None
        real = np.array([fold(name) not in MISSING_MARKS for name in classes.names])
        codes = np.where(real, np.cumsum(real) - 1, -1).astype(np.int32)[classes.codes]
        names = [name for name, kept in zip(classes.names, real.tolist(), strict=True) if kept]
        return Factor(names, by_subject(rows.keys(role)[-1], codes))

    entries.subgroup, entries.cluster = factor("subgroup"), factor("cluster")
    references = [
        at for at in rows.design.having("reference") if rows.design.columns[at].variable == variable
    ]
    if len(references) + bool(rows.design.reference) > 1:
        entries.problem = entries.problem or InputError(explain.TWO_REFERENCES)
    for at in references[:1]:
        labels = identify(rows.grid, rows.grid.cells[rows.rows, at])
        places = np.array(
            [len(entries.spellings) + place if name else -1 for place, name in enumerate(labels.names)]
        )
        entries.spellings = [*entries.spellings, *labels.names]
        entries.reference = Reference(
            rows.table.name(at), by_subject(at, places.astype(np.int32)[labels.codes])
        )


def set_raters_apart(entries: Entries, design: Design, options: ReadingOptions) -> None:
    """Merges raters who were renamed, and takes out the reference and those who are ignored."""
    if entries.raters is None or entries.rater is None:
        return
    if options.rater_names:
        renamed = {fold(old): new for old, new in options.rater_names.items()}
        merged = of_names([renamed.get(fold(name), name) for name in entries.raters])
        entries.raters, entries.rater = merged.names, merged.codes[entries.rater]
    folded = list(map(fold, entries.raters))
    if design.reference and fold(design.reference) in folded:
        place = folded.index(fold(design.reference))
        own = np.flatnonzero(entries.rater == place)
        spelling = np.full(len(entries.subjects), -1, np.int32)
        spelling[entries.subject[own]] = entries.spelling[own]
        entries.reference = Reference(entries.raters[place], spelling)
        meant = of_names([str(meaning(text)) for text in entries.spellings]).codes
        for entry in own[meant[spelling[entries.subject[own]]] != meant[entries.spelling[own]]][:1]:
            entries.problem = entries.problem or explain.two_truths(
                design.reference, entries.subjects[entries.subject[entry]]
            )
    apart = set(map(fold, (design.reference, *design.ignored_raters)))
    if not apart.isdisjoint(folded):
        kept = np.array([name not in apart for name in folded])[entries.rater]
        for field in ("subject", "spelling", "rater", "count", "entry_lines", "occasion"):
            if (values := getattr(entries, field)) is not None:
                setattr(entries, field, values[kept])


def turn_rounds_into_subgroups(entries: Entries) -> None:
    """Rounds on different subjects are no repeated readings."""
    if (
        entries.occasions is None
        or entries.occasion is None
        or entries.subgroup
        or len(entries.occasions) < 2
    ):
        return
    round_of = np.full(len(entries.subjects), -1, np.int32)
    round_of[entries.subject] = entries.occasion
    if (round_of[entries.subject] == entries.occasion).all():
        entries.subgroup = Factor(entries.occasions, round_of)
        entries.occasions = entries.occasion = None
