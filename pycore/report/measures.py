"""One record for each measure, which every part of the report reads. `stats` has the numbers, by key."""

from typing import NamedTuple

from pycore.common.messages import Message, _
from pycore.common.ratings import Level
from pycore.report import numbers
from pycore.report.benchmarks import FOR_ALPHA, FOR_ICC, FOR_KAPPA
from pycore.report.references import cite
from pycore.report.text import Text, italic, joined, span, subscript
from pycore.stats.results import Interval, Reason


class Description(NamedTuple):
    #: As it stands before "=" and in tables.
    symbol: Text
    #: As it stands in a formula and at the head of a column.
    letter: str
    #: As it stands after "Agreement was assessed with".
    in_sentence: Message
    works: tuple[str, ...]
    use: Message
    #: The benchmarks that were made for this kind of measure, the customary one first.
    scales: tuple[str, ...] = FOR_KAPPA
    #: The level of measurement that choosing it sets, where the ratings have none.
    level: Level = "nominal"
    #: What the paragraph says of its test.
    test: Message | None = None
    #: What else a reader must be told of this form of the measure.
    form: Message | None = None
    is_percentage: bool = False

    @property
    def sources(self) -> Text:
        return joined("; ", [cite(work) for work in self.works])

    @property
    def with_sources(self) -> Text:
        about = joined("; ", [*([self.form] if self.form else []), self.sources])
        return span(self.in_sentence, " (", about, ")") if self.works else self.in_sentence

    def printed(self, value: float | None, places: int | None = None) -> Text:
        return numbers.percent(value) if self.is_percentage else numbers.coefficient(value, places)

    def limits(self, interval: Interval | None, places: int | None = None) -> Text:
        return numbers.limits(interval, places, as_percent=self.is_percentage)


LEVELS = {
    "nominal": _("nominal"),
    "ordinal": _("ordinal"),
    "interval": _("interval"),
    "ratio": _("ratio"),
}
# Whole phrases, since Polish inflects the level and the distance.
_ALPHAS = {
    "nominal": _("Krippendorff's alpha at the nominal level"),
    "ordinal": _("Krippendorff's alpha at the ordinal level"),
    "interval": _("Krippendorff's alpha at the interval level"),
    "ratio": _("Krippendorff's alpha at the ratio level"),
    "MASI": _("Krippendorff's alpha with the MASI distance"),
    "Jaccard": _("Krippendorff's alpha with the Jaccard distance"),
}
LINEAR, QUADRATIC = _("linear weights"), _("quadratic weights")


def _z_test(work: str) -> Message:
    return _(
        "The {z} test used the standard error under the null hypothesis ({source}).",
        z=italic("z"),
        source=cite(work),
    )


def _alpha(name: Level, use: Message) -> Description:
    return Description(
        _("Krippendorff's α ({level})", level=LEVELS[name]),
        "α",
        _ALPHAS[name],
        ("krippendorff2004",),
        use,
        FOR_ALPHA,
        name,
    )


def _set_alpha(distance: str, work: str, use: Message) -> Description:
    return Description(
        _("Krippendorff's α ({level})", level=distance),
        "α",
        _ALPHAS[distance],
        tuple(sorted(("krippendorff2004", work))),
        use,
        FOR_ALPHA,
        "sets",
    )


def _weighted(name: str, weights: Message, use: Message) -> dict[str, Description]:
    forms = {
        "cohen": Description(
            _("Cohen's κ ({weights})", weights=weights),
            "κ",
            _("weighted Cohen's kappa with {weights}", weights=weights),
            ("cohen1968",),
            use,
            test=_z_test("fleiss1969"),
        ),
        "fleiss": Description(
            _("Fleiss' κ ({weights})", weights=weights, F=subscript("F")),
            "κ",
            _("weighted Fleiss' kappa with {weights}", weights=weights),
            ("gwet2014",),
            use,
        ),
        "conger": Description(
            _("Conger's κ ({weights})", weights=weights),
            "κ",
            _("weighted Conger's kappa with {weights}", weights=weights),
            ("conger1980", "gwet2014"),
            _("Like Conger's kappa, but with partial credit for near misses on an ordered scale."),
        ),
        "gwet_ac2": Description(
            _("Gwet's AC2 ({weights})", weights=weights),
            "AC2",
            _("Gwet's AC2 coefficient with {weights}", weights=weights),
            ("gwet2014",),
            _("Like AC1, but with partial credit for near misses on an ordered scale."),
        ),
        "brennan_prediger": Description(
            _("Brennan–Prediger κ ({weights})", weights=weights),
            "κ",
            _("the Brennan–Prediger coefficient with {weights}", weights=weights),
            ("brennan1981", "gwet2014"),
            _("Like Brennan–Prediger, but with partial credit for near misses on an ordered scale."),
        ),
    }
    return {f"{key}_{name}": form._replace(level="ordinal") for key, form in forms.items()}


def _iccs(number: int, model: Message, kind: Message, design: Message) -> dict[str, Description]:
    units = {"1": _("single ratings"), "k": _("the mean of all raters")}
    return {
        f"icc_{number}_{unit}": Description(
            f"ICC({number},{unit})",
            "ICC",
            _("the intraclass correlation {icc}", icc=f"ICC({number},{unit})"),
            ("shrout1979",),
            _("Reliability of {unit}, when {design}.", unit=words, design=design),
            FOR_ICC,
            "interval",
            form=_("{model}, {kind}, {unit}", model=model, kind=kind, unit=measures),
        )
        for (unit, words), measures in zip(
            units.items(), (_("single measures"), _("average measures")), strict=True
        )
    }


_ABSOLUTE = _("absolute agreement")

DESCRIPTIONS = {
    "fleiss": Description(
        _("Fleiss' κ", F=subscript("F")),
        "κ",
        _("Fleiss' kappa"),
        ("fleiss1971",),
        _("Unordered categories, with the same number of ratings for every subject."),
        test=_z_test("fleiss1979"),
    ),
    "cohen": Description(
        _("Cohen's κ"),
        "κ",
        _("Cohen's kappa"),
        ("cohen1960",),
        _("Two raters and unordered categories. Allows for each rater's own use of the categories."),
        test=_z_test("fleiss1969"),
    ),
    "percent_agreement": Description(
        _("percent agreement"),
        "%",
        _("the percentage of agreeing pairs of ratings"),
        (),
        _("Easy to read, but not corrected for chance. Report it beside a coefficient."),
        scales=(),
        is_percentage=True,
    ),
    "fleiss_generalized": Description(
        _("Fleiss' κ (all ratings)", F=subscript("F")),
        "κ",
        _("Fleiss' kappa generalised to unequal numbers of ratings"),
        ("gwet2014",),
        _("Keeps the subjects whose number of ratings differs from the rest."),
    ),
    "krippendorff_nominal": _alpha(
        "nominal", _("Made for missing ratings, and the standard in content analysis.")
    ),
    "krippendorff_ordinal": _alpha(
        "ordinal",
        _("Ordered categories whose spacing is unknown."),
    ),
    "krippendorff_interval": _alpha("interval", _("Scores on which equal steps mean the same.")),
    "krippendorff_ratio": _alpha(
        "ratio",
        _("Amounts with a true zero, such as counts or times."),
    ),
    "krippendorff_masi": _set_alpha(
        "MASI", "passonneau2006", _("Sets of labels, where one set inside another is a near miss.")
    ),
    "krippendorff_jaccard": _set_alpha(
        "Jaccard",
        "jaccard1912",
        _("Sets of labels, credited by the share of labels that they have in common."),
    ),
    "gwet_ac1": Description(
        _("Gwet's AC1"),
        "AC1",
        _("Gwet's AC1 coefficient"),
        ("gwet2008",),
        _("Stays high when one category dominates. It defines chance differently, so it is no kappa."),
    ),
    "brennan_prediger": Description(
        _("Brennan–Prediger κ"),
        "κ",
        _("the Brennan–Prediger coefficient"),
        ("brennan1981",),
        _("Takes every category as equally likely by chance. Also known as Randolph's free-marginal kappa."),
    ),
    "conger": Description(
        _("Conger's κ"),
        "κ",
        _("Conger's kappa"),
        ("conger1980",),
        _("One fixed panel of raters, each with their own habits. Equals Cohen's kappa for two raters."),
    ),
    "light": Description(
        _("Light's κ"),
        "κ",
        _("Light's kappa"),
        ("light1971",),
        _("The mean of Cohen's kappa over all pairs of a fixed panel."),
    ),
    **_weighted("linear", LINEAR, _("Ordered categories, where a miss counts by its distance.")),
    **_weighted("quadratic", QUADRATIC, _("Ordered categories, where large misses matter most.")),
    "kendall_w": Description(
        _("Kendall's {W}", W=italic("W")),
        "W",
        _("Kendall's coefficient of concordance"),
        ("kendall1939",),
        _("Whether raters rank the subjects alike, however strict or lenient each is."),
        scales=(),
        level="ordinal",
        test=_("The coefficient and its test were corrected for ties."),
    ),
    **_iccs(1, _("one-way random effects"), _ABSOLUTE, _("each subject has its own raters")),
    **_iccs(
        2,
        _("two-way random effects"),
        _ABSOLUTE,
        _("the same raters rate all subjects and their scores should match"),
    ),
    **_iccs(
        3,
        _("two-way mixed effects"),
        _("consistency"),
        _("the same raters rate all subjects and only consistency matters"),
    ),
}

#: Each completes "... cannot be calculated because".
REASONS: dict[Reason, Message] = {
    "one_category": _("all ratings fall in one category"),
    "unused_category": _("nobody chose this category"),
    "no_rater_identity": _("the table does not say which rater gave which rating"),
    "too_few_subjects": _("too few subjects have the ratings it needs"),
    "no_variance": _("the scores do not vary"),
    "negative_values": _("a ratio scale has no negative values"),
    "continuous": _("the scores are measurements, not categories"),
    "sets": _("each rating is a set of labels"),
    "too_large": _("the table is too large for it"),
}


def why_missing(name: Text, reason: Reason | None) -> Message:
    return _(
        "{name} cannot be calculated because {reason}.", name=name, reason=REASONS[reason or "no_variance"]
    )
