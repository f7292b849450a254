"""Small tables whose kappa can be worked out by hand, and simulated ones."""

import random

from pycore.api.analyze import open_study

ONE_CATEGORY = "Subject,A,B,C\n" + "".join(f"s{i},no,no,no\n" for i in range(9))
AWKWARD_LABELS = ["<b>x</b>", "=1+1", "50% & up", "it's", 'say "no"', "a_b\\c {d} #1 $2 ~^ *e* [f](g) `h`"]


def findings_of(table, **settings):
    return open_study(table, settings).findings()


def two_raters(both_yes, both_no, split):
    """Splits alternate in direction. With as many yes as no, chance is 1/2 and kappa is 2 × observed − 1."""
    return listed(["yes,yes"] * both_yes + ["no,no"] * both_no + (["yes,no", "no,yes"] * split)[:split])


def listed(rows):
    """Rows such as "yes,no", under the raters A, B and so on."""
    raters = ",".join("ABCDEF"[: rows[0].count(",") + 1])
    return f"Subject,{raters}\n" + "".join(f"s{i},{row}\n" for i, row in enumerate(rows, 1))


def simulated(subjects, raters, labels, *, missing=0.0):
    """A quarter of the ratings are one category off."""
    draw, rows = random.Random(7), []
    for _ in range(subjects):
        truth = draw.randrange(len(labels))
        places = [min(max(truth + draw.choice([-1, 1, *[0] * 6]), 0), len(labels) - 1) for _ in range(raters)]
        rows.append(["" if draw.random() < missing else labels[place] for place in places])
    return [["Subject", *"ABCDEF"[:raters]], *([f"s{i}", *row] for i, row in enumerate(rows, 1))]


def awkward():
    """Awkward text as categories, as raters' names and as a subject's name."""
    labels = AWKWARD_LABELS
    rows = [[f"s{i}", labels[i % 6], labels[i % 6], labels[(i + (i % 5 == 0)) % 6]] for i in range(30)]
    rows[0][0] = "=SUM(A1)"
    return [["Subject", "<i>r</i>", "@r & 2", "r's"], *rows]
