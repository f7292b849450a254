"""One record for each measure, and the rule that says which is reported unless the user chooses."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pycore.stats import recipes
from pycore.stats.recipes import Statistic
from pycore.stats.views import Subjects, Views, Weighting

#: What agreement is set against: nothing; the shares of all raters together, with subjects or with ratings
#: counting alike; Gwet's; equal shares; each rater's own; each pair's; the variance of ranks, or of scores.
Chance = Literal["none", "pooled", "ratings", "gwet", "uniform", "raters", "pairs", "ranks", "variance"]
DefaultReason = Literal[
    "panel",
    "counts",
    "many_gaps",
    "two_raters",
    "two_ordinal",
    "ordinal",
    "scores",
    "scores_with_gaps",
    "sets",
]


class Definition(NamedTuple):
    key: str
    chance: Chance
    weighting: Weighting
    make: Callable[[Views, Weighting], Statistic]
    #: The least level that it needs. Ordered categories count as scores one step apart.
    level: Literal["nominal", "ordinal", "sets"] = "nominal"
    #: Those that its observed agreement rests on.
    subjects: Subjects = "pairable"
    test: Literal["z", "f", "chi2"] | None = None
    #: Whether it needs exactly two raters.
    two_raters: bool = False
    #: Whether it suits continuous scores, and sets of labels.
    scores: bool = False
    sets: bool = False
    #: What stands in for it in a comparison, where one side lacks it or it has no draws.
    nearest: str | None = None

    def suits(self, views: Views) -> bool:
        if views.ratings.sets:
            return self.sets
        levels = ("nominal",) if views.ratings.level == "nominal" else ("nominal", "ordinal")
        return self.level in levels and (views.has_two_raters or not self.two_raters)


def _weighted(plain: Definition, stem: str | None = None) -> list[Definition]:
    weightings: tuple[Weighting, ...] = ("linear", "quadratic")
    return [
        plain._replace(
            key=f"{stem or plain.key}_{weighting}",
            weighting=weighting,
            level="ordinal",
            nearest=plain.nearest and f"{plain.nearest}_{weighting}",
        )
        for weighting in weightings
    ]


def _alpha(name: str, weighting: Weighting, make: Callable[[Views, Weighting], Statistic]) -> Definition:
    return Definition(f"krippendorff_{name}", "ratings", weighting, make, "ordinal", scores=True)


_COHEN = Definition("cohen", "raters", "nominal", recipes.cohen, test="z", two_raters=True, nearest="conger")
_GENERALIZED = Definition("fleiss_generalized", "pooled", "nominal", recipes.generalized)
_GWET = Definition("gwet_ac1", "gwet", "nominal", recipes.gwet)
_UNIFORM = Definition("brennan_prediger", "uniform", "nominal", recipes.brennan_prediger)
_CONGER = Definition("conger", "raters", "nominal", recipes.conger)
_OF_SCORES = Definition(
    "", "variance", "quadratic", recipes.kendall, "ordinal", "complete", "f", scores=True
)._replace(nearest="krippendorff_interval")
_SET_WEIGHTINGS: tuple[Weighting, ...] = ("masi", "jaccard")

_DEFINITIONS = [
    *(
        Definition(f"krippendorff_{name}", "ratings", name, recipes.of_sets, "sets", sets=True)
        for name in _SET_WEIGHTINGS
    ),
    _COHEN,
    Definition(
        "fleiss",
        "pooled",
        "nominal",
        recipes.fleiss,
        "nominal",
        "usual",
        "z",
        sets=True,
        nearest=_GENERALIZED.key,
    ),
    Definition("percent_agreement", "none", "nominal", recipes.percent_agreement, sets=True),
    _GENERALIZED,
    Definition("krippendorff_nominal", "ratings", "nominal", recipes.alpha, sets=True),
    _GWET,
    _UNIFORM,
    _CONGER,
    Definition("light", "pairs", "nominal", recipes.light, nearest="conger"),
    *_weighted(_COHEN),
    _alpha("ordinal", "ranks", recipes.ordinal_alpha),
    _alpha("interval", "quadratic", recipes.alpha),
    _alpha("ratio", "ratio", recipes.ratio_alpha),
    *_weighted(_GENERALIZED, "fleiss"),
    *_weighted(_GWET, "gwet_ac2"),
    *_weighted(_UNIFORM),
    *_weighted(_CONGER),
    _OF_SCORES._replace(
        key="kendall_w", chance="ranks", weighting="ranks", test="chi2", nearest="krippendorff_ordinal"
    ),
    *(
        _OF_SCORES._replace(key=f"icc_{model}_{unit}", make=recipes.intraclass(model, average=unit == "k"))
        for unit in "1k"
        for model in (1, 2, 3)
    ),
]
#: In the order in which to show them.
MEASURES = {definition.key: definition for definition in _DEFINITIONS}

# The share of the subjects that a default measure may leave out.
_MOST_LEFT_OUT = 0.1


def default_measure(views: Views, is_defined: Callable[[str], bool]) -> tuple[str, DefaultReason]:
    ratings = views.ratings

    def keeps_most(kept: Subjects, of: Subjects) -> bool:
        subjects = int(views.mask(of).sum())
        return subjects - int(views.mask(kept).sum()) <= _MOST_LEFT_OUT * subjects

    if ratings.sets:
        return "krippendorff_masi", "sets"
    if ratings.level == "nominal":
        if views.has_two_raters:
            return "cohen", "two_raters"
        if not keeps_most("usual", of="pairable"):
            return "fleiss_generalized", "many_gaps"
        return "fleiss", "counts" if ratings.rater is None else "panel"
    if ratings.level == "ordinal":
        if views.has_two_raters and not ratings.continuous:
            return "cohen_quadratic", "two_ordinal"
        return "krippendorff_ordinal", "ordinal"
    alphas = (f"krippendorff_{ratings.level}", "krippendorff_interval")
    alpha = next(filter(is_defined, alphas), None)
    if (
        ratings.rater is not None
        and keeps_most("complete", of="rated")
        and (is_defined("icc_2_1") or not alpha)
    ):
        return "icc_2_1", "scores"
    return alpha or alphas[0], "scores_with_gaps"
