"""The raters, each with a role and a group."""

from pycore.common.messages import _
from pycore.page.changes import GROUP_OF
from pycore.page.controls import Controls, names
from pycore.render.markup import Content, Markup, markup, tag
from pycore.study.study import Study

_MOST_RATERS = 200


def raters_editor(study: Study, controls: Controls) -> Markup:
    options = study.settings.reading
    group_of = {rater: group for group, members in options.rater_groups.items() for rater in members}

    def row(rater: str) -> list[Content]:
        role = controls.select(
            ("raters", rater),
            names("raters"),
            options.raters.get(rater, "rater"),
            aria_label=controls.plain(_("Role of {rater}", rater=rater)),
        )
        group = controls.entry(
            (GROUP_OF, rater),
            group_of.get(rater, ""),
            list="group-names",
            aria_label=controls.plain(_("Group of {rater}", rater=rater)),
        )
        return [rater, role, group]

    raters = [*dict.fromkeys((*study.reading.raters[:_MOST_RATERS], *options.raters, *group_of))]
    header = [_("Rater"), _("Role"), _("Group")]
    return markup(
        controls.listing(_("Name groups of raters to compare them"), header, map(row, raters)),
        tag("datalist", (tag("option", value=group) for group in options.rater_groups), id="group-names"),
    )
