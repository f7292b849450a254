"""One flat set of named settings for the page, the command and the API, checked once and sorted by stage."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pycore.common.errors import Choice, InputError
from pycore.common.interval_options import IntervalOptions
from pycore.common.messages import _
from pycore.common.ratings import Level
from pycore.common.setting import Setting
from pycore.reading.labels.options import LabelOptions
from pycore.reading.options import ReadingOptions
from pycore.report.measures import DESCRIPTIONS
from pycore.report.options import ReportOptions
from pycore.study.declarations import checked_values, declared_in, is_set


class Settings(NamedTuple):
    #: As they were given, without those left at "not set".
    given: dict[str, Any]
    reading: ReadingOptions
    interval: IntervalOptions
    report: ReportOptions
    variable: Annotated[
        str | None, Setting(_("Variable"), "give the full result of this variable", "NAME")
    ] = None

    def report_for(self, variable: str) -> ReportOptions:
        """The write-up's options, with those that one variable of a codebook has for itself."""
        report: ReportOptions = _stage(
            ReportOptions, self.given | self.given.get("variables", {}).get(variable, {})
        )
        return report


SETTINGS = {
    name: declared
    for options in (ReadingOptions, LabelOptions, IntervalOptions, ReportOptions, Settings)
    for name, declared in declared_in(options).items()
}
#: The settings that each variable of a codebook can have for itself, under `variables`.
OWN_SETTINGS = {name: SETTINGS[name] for name in (*LabelOptions._fields, "measure")}
#: The settings that say what rows and columns are, and so decide the Design.
LAYOUT_SETTINGS = tuple(
    declared_in(ReadingOptions).keys()
    - {"separator", "encoding", "allow_uneven", "duplicates", "rater_groups"}
)
#: A variable adds its own entries to these, where it replaces the other shared settings.
_CUMULATIVE = ("missing", "keep")


def checked(given: Mapping[str, Any]) -> Settings:
    """Values may be text, as they come from a form or a flag. None and "" mean "not set"."""
    values = checked_values({name: value for name, value in given.items() if name != "variables"}, SETTINGS)
    if is_set(given.get("variables")):
        values["variables"] = _own_values(given["variables"])
    variables = {name: _labels(values, own) for name, own in values.get("variables", {}).items()}
    return Settings(
        values,
        _stage(ReadingOptions, values | {"labels": _labels(values, {}), "variables": variables}),
        _stage(IntervalOptions, values),
        _stage(ReportOptions, values),
        values.get("variable"),
    )


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Both sets of settings. Where they clash the second wins, and mappings are joined entry by entry."""
    both = {**under, **over}
    for name, value in over.items():
        if isinstance(value, Mapping) and name in under:
            both[name] = overlaid(under[name], value)
    return both


def for_variable(choice: Choice, variable: str, given: Mapping[str, Any]) -> Choice:
    """The same choice, with its label settings and measure confined to one variable of a codebook."""
    own = {name: value for name, value in choice.settings.items() if name in OWN_SETTINGS}
    if not variable or not own:
        return choice
    variables = given.get("variables", {})
    shared = {name: value for name, value in choice.settings.items() if name not in own}
    return Choice(
        choice.label, shared | {"variables": variables | {variable: variables.get(variable, {}) | own}}
    )


def _own_values(variables: object) -> dict[str, dict[str, Any]]:
    if not isinstance(variables, Mapping) or not all(isinstance(own, Mapping) for own in variables.values()):
        raise InputError(
            _("“{value}” is not possible for {name}.", value=str(variables)[:80], name="variables")
        )
    return {str(name): checked_values(own, OWN_SETTINGS) for name, own in variables.items()}


def _labels(shared: Mapping[str, Any], own: Mapping[str, Any]) -> LabelOptions:
    lists = {name: tuple(dict.fromkeys((*shared.get(name, ()), *own.get(name, ())))) for name in _CUMULATIVE}
    renamed = shared.get("rename", {}) | own.get("rename", {})
    labels: LabelOptions = _stage(LabelOptions, {**shared, **own, **lists, "rename": renamed})
    return labels._replace(level=own.get("level") or _level(shared, own))


def _level(shared: Mapping[str, Any], own: Mapping[str, Any]) -> Level | None:
    """A measure for ordered data sets the level, where the user has not said which variables have one."""
    level: Level | None = shared.get("level")
    if "measure" in own:
        measure = own["measure"] if level in (None, "nominal") else None
    else:
        some_have_one = any("level" in each for each in shared.get("variables", {}).values())
        measure = None if level or some_have_one else shared.get("measure")
    implied = DESCRIPTIONS[measure].level if measure else "nominal"
    return level if implied == "nominal" else implied


def _stage(options: Any, values: Mapping[str, Any]) -> Any:
    return options(**{name: value for name, value in values.items() if name in options._fields})
