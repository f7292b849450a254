"""What each measure is called, where it comes from, when to use it, and why it may be missing."""

from typing import NamedTuple

from pycore.common.messages import Message, _
from pycore.report.text import Text, italic, subscript
from pycore.stats.results import Reason


class Description(NamedTuple):
    #: As it stands before "=" and in tables.
    symbol: Text
    #: As it stands after "Agreement was assessed with".
    in_sentence: Message
    work: str | None
    use: Message


def _alpha(level: Message, use: Message) -> Description:
    return Description(
        _("Krippendorff's α ({level})", level=level),
        _("Krippendorff's alpha ({level})", level=level),
        "krippendorff2004",
        use,
    )


def _weighted(name: str, weights: Message, use: Message) -> dict[str, Description]:
    return {
        f"fleiss_{name}": Description(
            _("Fleiss' κ ({weights})", weights=weights, F=subscript("F")),
            _("weighted Fleiss' kappa ({weights})", weights=weights),
            "gwet2014",
            use,
        ),
        f"gwet_ac2_{name}": Description(
            _("Gwet's AC2 ({weights})", weights=weights),
            _("Gwet's AC2 coefficient ({weights})", weights=weights),
            "gwet2014",
            _("Like AC1, but with partial credit for near misses on an ordered scale."),
        ),
    }


def _iccs(model: int, design: Message) -> dict[str, Description]:
    units = {"1": _("single ratings"), "k": _("the mean of all raters")}
    return {
        f"icc_{model}_{unit}": Description(
            f"ICC({model},{unit})",
            _("the intraclass correlation {icc}", icc=f"ICC({model},{unit})"),
            "shrout1979",
            _("Reliability of {unit}, when {design}.", unit=words, design=design),
        )
        for unit, words in units.items()
    }


LEVELS = {"nominal": _("nominal"), "ordinal": _("ordinal"), "interval": _("interval"), "ratio": _("ratio")}
LINEAR, QUADRATIC = _("linear weights"), _("quadratic weights")
COHEN = _("Cohen's κ")

DESCRIPTIONS = {
    "fleiss": Description(
        _("Fleiss' κ", F=subscript("F")),
        _("Fleiss' kappa"),
        "fleiss1971",
        _("Unordered categories, with the same number of ratings for every subject."),
    ),
    "percent_agreement": Description(
        _("percent agreement"),
        _("the percentage of agreeing pairs of ratings"),
        None,
        _("Easy to read, but not corrected for chance. Report it beside a coefficient."),
    ),
    "fleiss_generalized": Description(
        _("Fleiss' κ (all ratings)", F=subscript("F")),
        _("Fleiss' kappa generalised to unequal numbers of ratings"),
        "gwet2014",
        _("Keeps the subjects whose number of ratings differs from the rest."),
    ),
    "krippendorff_nominal": _alpha(
        LEVELS["nominal"], _("Made for missing ratings, and the standard in content analysis.")
    ),
    "krippendorff_ordinal": _alpha(LEVELS["ordinal"], _("Ordered categories whose spacing is unknown.")),
    "krippendorff_interval": _alpha(LEVELS["interval"], _("Scores on which equal steps mean the same.")),
    "krippendorff_ratio": _alpha(LEVELS["ratio"], _("Amounts with a true zero, such as counts or times.")),
    "gwet_ac1": Description(
        _("Gwet's AC1"),
        _("Gwet's AC1 coefficient"),
        "gwet2008",
        _("Stays high when one category dominates. It defines chance differently, so it is no kappa."),
    ),
    "brennan_prediger": Description(
        _("Brennan–Prediger κ"),
        _("the Brennan–Prediger coefficient"),
        "brennan1981",
        _("Takes every category as equally likely by chance. Also known as Randolph's free-marginal kappa."),
    ),
    "conger": Description(
        _("Conger's κ"),
        _("Conger's kappa"),
        "conger1980",
        _("One fixed panel of raters, each with their own habits. Equals Cohen's kappa for two raters."),
    ),
    "light": Description(
        _("Light's κ"),
        _("Light's kappa"),
        "light1971",
        _("The mean of Cohen's kappa over all pairs of a fixed panel."),
    ),
    **_weighted("linear", LINEAR, _("Ordered categories, where a miss counts by its distance.")),
    **_weighted("quadratic", QUADRATIC, _("Ordered categories, where large misses matter most.")),
    "kendall_w": Description(
        _("Kendall's {W}", W=italic("W")),
        _("Kendall's coefficient of concordance"),
        "kendall1939",
        _("Whether raters rank the subjects alike, however strict or lenient each is."),
    ),
    **_iccs(1, _("each subject has its own raters")),
    **_iccs(2, _("the same raters rate all subjects and their scores should match")),
    **_iccs(3, _("the same raters rate all subjects and only consistency matters")),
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
    "too_large": _("the table is too large for it"),
}


def why_missing(name: Text, reason: Reason | None) -> Message:
    return _(
        "{name} cannot be calculated because {reason}.", name=name, reason=REASONS[reason or "no_variance"]
    )
