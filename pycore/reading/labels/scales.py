"""Whether labels lie on a scale: ordered words, grades and measurements."""

import re
from collections.abc import Sequence

import numpy as np

from pycore.common.ratings import Codes, Floats
from pycore.reading.labels.spelling import fold, without_accents

#: Steps from lowest to highest, divided by `<`; the words of one step by `,`. Written without accents.
_SCALES = (
    """none, no, absent, normal, nessuno, assente, brak, keine, ninguno, ausente < minimal, trace, minimo,
    minimalny < mild, slight, lieve, lagodny, lekki, leicht, leve, leger < moderate, moderato, umiarkowany,
    mittel, massig, moderado, modere < marked < severe, grave, severo, ciezki, powazny, schwer < very
    severe, extreme, profound, critical, molto grave""",
    """none, brak < very low, molto basso, bardzo niski, sehr niedrig, muy bajo < low, lo, basso, niski,
    niedrig, gering, bajo, faible, baixo < medium, med, mid, middle, moderate, intermediate, average, medio,
    sredni, umiarkowany, mittel, moyen < high, hi, alto, wysoki, hoch, eleve < very high, critical, molto
    alto, bardzo wysoki, sehr hoch, muy alto""",
    """strongly disagree, completely disagree, totally disagree, fortemente in disaccordo, per niente
    d'accordo, zdecydowanie sie nie zgadzam, zdecydowanie nie, stimme gar nicht zu, totalmente en desacuerdo
    < disagree, in disaccordo, nie zgadzam sie, nie, stimme nicht zu, en desacuerdo < somewhat disagree,
    slightly disagree, raczej sie nie zgadzam, raczej nie, stimme eher nicht zu < neutral, undecided,
    neither agree nor disagree, neutrale, neutro, nie mam zdania, trudno powiedziec, teils teils < somewhat
    agree, slightly agree, raczej sie zgadzam, raczej tak, stimme eher zu < agree, d'accordo, zgadzam sie,
    tak, stimme zu, de acuerdo < strongly agree, completely agree, totally agree, fortemente d'accordo,
    molto d'accordo, zdecydowanie sie zgadzam, zdecydowanie tak, stimme voll zu, totalmente de acuerdo""",
    """never, mai, nigdy, nie, nunca, jamais < rarely, seldom, raramente, rzadko, selten, rarement <
    sometimes, occasionally, a volte, talvolta, czasami, czasem, manchmal, a veces, parfois < often,
    frequently, spesso, czesto, oft, a menudo, souvent < very often, usually, bardzo czesto < always,
    sempre, zawsze, immer, siempre, toujours""",
    """very poor, very bad, terrible, pessimo, bardzo zly, sehr schlecht, muy malo < poor, bad, scarso,
    insufficiente, zly, slaby, niedostateczny, schlecht, malo, mauvais < fair, average, ok, acceptable,
    satisfactory, sufficiente, przecietny, dostateczny, mittel, befriedigend, regular < good, buono, dobry,
    gut, bueno, bon < very good, molto buono, bardzo dobry, sehr gut, muy bueno < excellent, ottimo,
    eccellente, doskonaly, celujacy, ausgezeichnet, excelente""",
    """very negative, molto negativo, bardzo negatywny < negative, neg, negativo, negatywny, negativ,
    negatif < neutral, neu, neutro, neutrale, neutralny, neutre < positive, pos, positivo, pozytywny,
    positiv, positif < very positive, molto positivo, bardzo pozytywny""",
    """no, nie, nein, non, false, fail < maybe, partly, partial, partially, forse, in parte, moze,
    czesciowo, teilweise, vielleicht < yes, si, tak, ja, oui, true, pass""",
    """small, piccolo, maly, klein, pequeno < medium, medio, sredni, mittel, mediano < large, big, grande,
    duzy, gross""",
    """reject < major revision < revise < minor revision < accept""",
    """i < ii < iii < iv < v < vi < vii""",
)
#: Italian, Polish and Spanish adjectives change their last letter with the noun.
_ENDING = re.compile(r"(?<=\w{3})[aeiouy]+$")
_NUMBERED = re.compile(r"(-?\d+)\s*[-–=:.) ]\s*\D|\D+[(\[](-?\d+)[)\]]$")
_MOST_CATEGORIES = 20


def _root(label: str) -> str:
    return _ENDING.sub("", without_accents(fold(label.replace("_", " "))))


_STEPS = [
    {
        _ENDING.sub("", " ".join(word.split())): rank
        for rank, step in enumerate(scale.split("<"))
        for word in step.split(",")
    }
    for scale in _SCALES
]


def is_scale_word(label: str) -> bool:
    root = _root(label)
    return any(root in steps for steps in _STEPS[:-1])


def known_order(labels: Sequence[str]) -> tuple[str, ...]:
    """The labels from lowest to highest, if they are the words of a known scale or each carries a number."""
    if len(labels) > _MOST_CATEGORIES:
        return ()
    roots = [_root(label) for label in labels]
    rankings = [[steps[root] for root in roots if root in steps] for steps in _STEPS]
    numbered = [match for label in labels if (match := _NUMBERED.match(label[:100]))]
    for ranks in ([int(match[1] or match[2]) for match in numbered], *rankings):
        if len(set(ranks)) == len(labels):
            return tuple(label for _rank, label in sorted(zip(ranks, labels, strict=True)))
    return ()


def are_measurements(values: Floats, subject: Codes, category: Codes) -> bool:
    """Whether many different numbers are scores, which raters miss narrowly, rather than codes."""
    has_halves, fractional = bool((values % 1).any()), bool((values * 2 % 1).any())
    fewest, most = (5, 15) if fractional else (12, 12 if has_halves else _MOST_CATEGORIES)
    if len(values) <= min(most, max(fewest, len(category) // 2)):
        return False
    some = np.flatnonzero(subject < 2000)[:50_000]
    some = some[np.argsort(subject[some], kind="stable")]
    scores = values[category[some]]
    gaps = abs(np.diff(scores))[np.diff(subject[some]) == 0]
    if not len(gaps) or (gaps == 0).mean() > 0.5:
        return False
    # In standard deviations, by which two unrelated numbers differ about 1.15 times.
    miss = gaps[gaps > 0].mean() / scores.std()
    seldom_agree = (gaps == 0).mean() < 0.15
    return bool(miss < 0.8 or (seldom_agree and (fractional or miss < 1)))
