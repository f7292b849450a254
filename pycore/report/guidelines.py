"""What the GRRAS guideline asks a paper to report, and no table of ratings can tell."""

from pycore.common.messages import _
from pycore.report.document import Block, Paragraph
from pycore.report.references import cite

TITLE = _("What else to report (GRRAS)")

_ITEMS = (
    _("What was rated, and with which instrument, codebook or criteria."),
    _("The population that the subjects stand for, and how they were sampled."),
    _("Who the raters were, their training and experience, and how they were chosen."),
    _("Why this many subjects, raters and repeated ratings were used."),
    _("How the rating was done: what the raters knew of the subjects, and the time between ratings."),
    _("Whether the raters worked independently, blind to each other's ratings."),
    _("What is already known of this instrument's reliability, and what this result means in practice."),
)


def guidelines() -> list[Block]:
    opening = _(
        "The guidelines for reporting reliability and agreement studies ({source}) also ask for these, "
        "which your table cannot tell:",
        source=cite("kottner2011"),
    )
    return [Paragraph(opening), *(Paragraph(item, "item") for item in _ITEMS)]
