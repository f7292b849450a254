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
        # Raters who were given one name are one rater, and each old name keeps its field.
        olds = [old for old, new in options.rater_names.items() if new == rater] or [rater]
        new_names = (
            controls.entry(
                ("rater_names", old),
                placeholder=old,
                aria_label=controls.plain(_("New name for {label}", label=old)),
            )
            for old in olds
        )
        return [rater, new_names, role, group]

    raters = [*dict.fromkeys((*study.reading.raters[:_MOST_RATERS], *options.raters, *group_of))]
    header = [_("Rater"), _("New name"), _("Role"), _("Group")]
    return markup(
        controls.listing(_("Name groups of raters to compare them"), header, map(row, raters)),
        tag("datalist", (tag("option", value=group) for group in options.rater_groups), id="group-names"),
    )
