"""The subjects of a table that the reported measure did not use, and what to call them."""

from typing import NamedTuple

import numpy as np

from pycore.common.messages import _, ngettext
from pycore.report import numbers
from pycore.report.findings import Findings
from pycore.report.text import Text

#: Where this share of the rated subjects has one rating, that was the plan and no mishap.
_SUBSAMPLE_SINGLES = 0.25


class LeftOut(NamedTuple):
    #: All rated subjects, where those with several ratings are a reliability subsample of them. Otherwise 0.
    corpus: int
    #: Those with several ratings.
    comparable: int
    excluded: int


def left_out(findings: Findings) -> LeftOut:
    sizes, used = findings.ratings.per_subject, findings.sample.subjects
    rated, comparable = int(np.count_nonzero(sizes)), int(np.count_nonzero(sizes >= 2))
    if comparable and rated - comparable >= max(_SUBSAMPLE_SINGLES * rated, 3):
        return LeftOut(rated, comparable, comparable - used)
    # A single rating that enters chance agreement is not excluded.
    return LeftOut(0, comparable, len(sizes) - used - findings.sample.single)


def in_line(findings: Findings) -> list[Text]:
    corpus, _comparable, excluded = left_out(findings)
    found: list[Text] = []
    if corpus:
        subjects = findings.nouns.subjects
        found.append(_("a reliability subsample of the {total} {subjects}", total=corpus, subjects=subjects))
    if excluded and findings.nouns.subjects_called:
        found.append(ngettext("{n} more was excluded", "{n} more were excluded", excluded))
    elif excluded and _needs_usual_number(findings):
        found.append(
            ngettext(
                "{n} subject with a different number of ratings was excluded",
                "{n} subjects with a different number of ratings were excluded",
                excluded,
            )
        )
    elif excluded:
        found.append(
            ngettext(
                "{n} subject with too few ratings was excluded",
                "{n} subjects with too few ratings were excluded",
                excluded,
            )
        )
    return found


def in_paragraph(findings: Findings) -> list[Text]:
    corpus, comparable, excluded = left_out(findings)
    subjects, single = findings.nouns.subjects, findings.sample.single
    found: list[Text] = []
    if corpus:
        found.append(
            ngettext(
                "A reliability subsample of {n} of the {total} {subjects} ({share}) was rated more than "
                "once.",
                "A reliability subsample of {n} of the {total} {subjects} ({share}) was rated more than "
                "once.",
                comparable,
                total=corpus,
                subjects=subjects,
                share=numbers.percent(comparable / corpus),
            )
        )
    if excluded:
        found.append(
            ngettext(
                "Of the {total} {subjects}, {n} was excluded for {cause}.",
                "Of the {total} {subjects}, {n} were excluded for {cause}.",
                excluded,
                total=comparable if corpus else len(findings.ratings.subjects),
                subjects=subjects,
                cause=_cause(findings),
            )
        )
    if single:
        found.append(
            ngettext(
                "Chance agreement also drew on {n} further rating that had none to be compared with.",
                "Chance agreement also drew on {n} further ratings that had none to be compared with.",
                single,
            )
        )
    return found


def _needs_usual_number(findings: Findings) -> bool:
    needed = findings.definition.subjects
    return needed == "usual" or (needed == "complete" and findings.ratings.rater is None)


def _cause(findings: Findings) -> Text:
    if _needs_usual_number(findings):
        return ngettext(
            "not having exactly {n} rating", "not having exactly {n} ratings", findings.ratings.usual_number
        )
    if findings.definition.subjects == "complete":
        return _("lacking one or more of the ratings")
    return _("having fewer than two ratings")
