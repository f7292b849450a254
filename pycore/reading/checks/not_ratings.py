"""Tables that seem to hold something other than several raters' ratings."""

import numpy as np

from pycore.common.errors import Choice, InputError
from pycore.common.messages import _
from pycore.reading import explain, weights
from pycore.reading.candidates import Candidate
from pycore.reading.evidence import stock
from pycore.reading.evidence.agreement import among, some
from pycore.reading.hints import names_quality, own_parts, plain_words, words_of
from pycore.reading.labels.spelling import fold
from pycore.reading.profile import KEY_COLUMNS
from pycore.reading.results import Question
from pycore.reading.wording import brief, columns_choice, listing

_OFFSETS = ({"start", "end"}, {"begin", "end"}, {"start_offset", "end_offset"}, {"start_char", "end_char"})
_COEFFICIENTS = {"kappa", "krippendorff", "icc"}


def no_labels(best: Candidate) -> InputError | None:
    """Even the likeliest column may be no ratings."""
    rated, profile = best.having("rating"), best.profile
    if rated[0] in profile.chosen or len(profile.columns) <= len(best.roles):
        return None
    if not best.has_raters and list(profile.unfit.values()).count(explain.TEXT) > 1:
        return InputError(explain.NO_LABELS)
    odds = best.model.roles(best.sketch).rating[rated].max()
    if best.sketch.format != "long" or odds > weights.SAYS_NO_VARIABLE:
        return None
    label = _("Column {name} holds the ratings", name=brief(best.table.name(rated[0])))
    return Question(explain.NO_LABELS, [columns_choice(label, best.options, rated, "rating")])


def results(best: Candidate) -> InputError | None:
    profile, rated = best.profile, best.having("rating")
    if profile.hints_at("rater", "given_name")[rated].any() or {*rated} & {*profile.chosen}:
        return None
    for at in np.flatnonzero(profile.sample.mostly(profile.sample.is_fraction))[:KEY_COLUMNS].tolist():
        is_coefficient = 2 * np.count_nonzero(abs(profile.sample.number[:, at]) <= 1) > len(profile.sample)
        if is_coefficient and _COEFFICIENTS & {*plain_words(profile.names[at])}:
            message = _(
                "Column {name} seems to hold results. Agreement is computed from the ratings themselves.",
                name=brief(best.table.name(at)),
            )
            return InputError(
                message, [columns_choice(_("Read it as ratings"), best.options, rated, "rating")]
            )
    return None


def one_raters_variables(best: Candidate) -> InputError | None:
    """Columns that are not named like raters, beside a lone rater's name or about different things."""
    profile, sample, rated = best.profile, best.profile.sample, best.having("rating")
    is_plain = best.sketch.format == "ratings" and not best.sketch.parts and best.table.has_header
    if not is_plain or len(rated) < 2 or {*rated} & {*profile.chosen} or best.options.raters_in != "auto":
        return None
    names = own_parts([profile.names[at] for at in some(rated)])
    are_slots = profile.says("label")[rated].all() and stock.are_slots(sample, [rated])
    in_series = len({profile.stems[at] for at in rated}) < len(rated)
    if (in_series and not are_slots) or any(words_of(it).hints & {"rater", "given_name"} for it in names):
        return None
    choices = [Choice(_("Each column is a rater"), {"raters_in": "columns"})]
    headers = listing(list(map(best.table.name, rated)))
    lone = profile.says("rater") & (sample.variety == 1) & ~best.model.roles(best.sketch).holds_labels
    may_rate = profile.hints_at("label", "person", "rater")[rated].any() or max(map(len, names)) <= 3
    if are_slots or (lone.any() and not may_rate):
        message = _(
            "These columns seem to be one rater's: {names}. "
            "Add the other raters' rows, or open their files together with this one.",
            names=headers,
        )
        return InputError(message, choices)
    if best.sketch.raters_in == "rows" or not _are_different_things(best, names):
        return None
    message = _(
        "These columns seem to measure different things: {names}. "
        "Agreement compares raters who measure the same thing.",
        names=headers,
    )
    return Question(message, choices)


def _are_different_things(best: Candidate, names: list[str]) -> bool:
    """Qualities are. Other nouns, and measurements that lie apart, may be methods if they go together."""
    sample, rated = best.profile.sample, best.having("rating")
    if 2 * sum(map(names_quality, names)) > len(names):
        return True
    if sum("noun" in words_of(name).hints or names_quality(name) for name in names) > 1:
        return among(sample, rated).mean() <= weights.GO_TOGETHER
    are_measured = sample.numeric[rated].all() and sample.variety[rated].min() > weights.SHORT_SCALE
    if not are_measured or best.profile.hints_at("rater")[rated].any():
        return False
    numbers = sample.number[:, rated]
    are_apart = np.nanmean(numbers, axis=0).var() > np.nanvar(numbers, axis=0).min()
    return bool(are_apart and among(sample, rated).kappa.min() <= weights.GO_TOGETHER)


def spans(best: Candidate) -> InputError | None:
    """Offsets that differ between the raters of one text are stretches that they marked."""
    if best.sketch.format != "long" or best.profile.chosen:
        return None
    names, keys = {fold(name): at for at, name in enumerate(best.table.names)}, best.model.keys
    for columns in ([names[name] for name in offsets] for offsets in _OFFSETS if offsets <= names.keys()):
        text = [at for at in best.sketch.having("subject") if at not in columns]
        rows = np.bincount(keys.groups([*text, *columns]))
        # Stretches that were marked beforehand are subjects, which everybody labels.
        were_given = rows.min() == rows.max() > 1
        if best.profile.sample.numeric[columns].all() and len(rows) > keys.size(text) and not were_given:
            return InputError(explain.SPANS)
    return None


def several_cross_tables(best: Candidate) -> InputError | None:
    """The names down the side come again in the headers, once for each table."""
    sketch, profile = best.sketch, best.profile
    side = {fold(name) for at in best.having("subject") for name in profile.key_names(at)}
    is_repeated = side in ({*map(fold, sketch.named(field))} for field in ("variable", "rater"))
    if not (side and is_repeated and sketch.named("variable")) or {*sketch.core} & {*profile.chosen}:
        return None
    message = _("These seem to be several cross-tables side by side. Analyse one table at a time.")
    return Question(message, [columns_choice(_("Read it as ratings"), best.options, sketch.core, "rating")])
