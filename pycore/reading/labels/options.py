"""What the user can say about labels. Each variable of a codebook can have these options for itself."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pycore.common.messages import _
from pycore.common.ratings import Level
from pycore.common.setting import Setting

LEVELS = {
    "nominal": _("nominal"),
    "ordinal": _("ordinal"),
    "interval": _("interval"),
    "ratio": _("ratio"),
    "sets": _("sets of labels"),
}


class LabelOptions(NamedTuple):
    #: None leaves it to the labels: nominal, unless they are measurements or sets.
    level: Annotated[
        Level | None,
        Setting(
            _("Level of measurement"),
            "level of measurement (default: nominal, unless the cells hold measurements or sets)",
            names=LEVELS,
        ),
    ] = None
    #: A category that nobody used is declared by standing here.
    order: Annotated[
        tuple[str, ...], Setting(_("Order, lowest first"), "the categories from lowest to highest", "A,B,C")
    ] = ()
    categories: Annotated[
        tuple[str, ...],
        Setting(_("Categories that nobody used"), "categories that were on offer, even if unused", "A,B"),
    ] = ()
    missing: Annotated[
        tuple[str, ...], Setting(_("Codes that mean no rating"), "further labels that mean no rating", "A,B")
    ] = ()
    #: Neither merged nor taken for missing.
    keep: Annotated[
        tuple[str, ...],
        Setting(_("Spellings to keep apart"), "spellings to leave as categories of their own", "A,B"),
    ] = ()
    rename: Annotated[
        Mapping[str, str], Setting(_("New name"), "rename a label; labels given one name merge", "OLD=NEW")
    ] = {}
