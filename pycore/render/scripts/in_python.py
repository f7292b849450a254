"""The pieces of a script in plain Python. Each `$name` is filled in; the keys match those of `in_r`."""

from pycore.render.scripts.syntax import Syntax

_PIECES = {
    "start": """\
from collections import Counter
from contextlib import suppress
from itertools import accumulate, combinations, product
from math import sqrt
from operator import mul
from random import choices, expovariate, gammavariate, gauss, seed
from statistics import NormalDist, fmean

seed($seed)
tail = $tail  # of the interval, on each side
categories = $categories
""",
    "values": """\
values = $values
positions = [(x - values[0]) / (values[-1] - values[0]) for x in values]
""",
    "sets": "sets = [set(labels) for labels in $sets]\n",
    "table": "$name = [\n$rows,\n]\n",
    "assign": "$name = $value\n",
    "tools": """\
def dot(a, b):
    return sum(map(mul, a, b))


def shares(totals):
    total = sum(totals)
    return [x / total for x in totals]
""",
    "labels": """\
def tally(row):
    return [row.count(category) for category in categories]
""",
    "counts": "tally = list  # the rows are counts already\n",
    "label_scores": """\
def scores(row):
    return [positions[categories.index(label)] for label in row]
""",
    "count_scores": """\
def scores(row):
    return [x for x, count in zip(positions, row) for _ in range(count)]
""",
    "midranks": """\
def midranks(p):
    return [below - own / 2 - 0.5 for below, own in zip(accumulate(p), p)]
""",
    # Which subjects count.
    "rated": """\
def rated(sizes):
    return [n >= 1 for n in sizes]
""",
    "pairable": """\
def pairable(sizes):
    return [n >= 2 for n in sizes]
""",
    "usual": '''\
def usual(sizes):
    """The subjects with the most common number of ratings."""
    frequency = Counter(n for n in sizes if n >= 2)
    most_common = max(frequency, key=lambda n: (frequency[n], n))
    return [n == most_common for n in sizes]
''',
    "complete": """\
def complete(sizes):
    most = max(sizes)
    return [n == most for n in sizes]
""",
    # Distances.
    "nominal": '''\
def nominal(p, q):
    """The summed distance between the ratings of two tallies."""
    return sum(p) * sum(q) - dot(p, q)
''',
    "quadratic": '''\
def quadratic(p, q, x=positions):
    """The summed squared difference between the ratings of two tallies."""
    squares = list(map(mul, x, x))
    return dot(p, squares) * sum(q) + dot(q, squares) * sum(p) - 2 * dot(p, x) * dot(q, x)
''',
    "matrix": '''\
${name}_matrix = [[$distance for b in $items] for a in $items]


def $name(p, q):
    """The summed distance between the ratings of two tallies."""
    return sum(x * dot(row, q) for x, row in zip(p, ${name}_matrix) if x)
''',
    "linear": "abs(a - b)",
    "ratio": "((a - b) / (a + b or 1)) ** 2",
    "jaccard": "0 if a == b else 1 - len(a & b) / len(a | b)",
    "masi": "0 if a == b else 1 - len(a & b) / len(a | b) * (2 if a < b or a > b else 1) / 3",
    # Measures.
    "from_counts": """\
def $name(rows, even, split_disagreement):
    counts = [tally(row) for row in rows]
    sizes = [sum(c) for c in counts]
    divisors = $divisors
    say = [n / d * (n >= 2) for n, d in zip(sizes, divisors)]
    columns = list(zip(*([x / d for x in c] for c, d in zip(counts, divisors))))
    per_pair = [s / max(n * (n - 1), 1) for s, n in zip(say, sizes)]
$before
    def statistic(w, unanimous, split):
        p = shares([dot(w, column) + u + split * e for column, u, e in zip(columns, unanimous, even)])
$within\
        observed = (dot(w, within) + split * split_disagreement) / (dot(w, say) + sum(unanimous) + split)
        chance = $chance
        return 1 - observed / chance

    return statistic
""",
    "by_subject": "sizes  # each subject counts alike",
    "by_rating": "[fmean(sizes)] * len(sizes)  # each rating counts alike",
    "within": "    within = [f * $distance(c, c) for f, c in zip(per_pair, counts)]\n",
    "within_ranks": """\
        ranks = midranks(p)
        within = [f * quadratic(c, c, ranks) for f, c in zip(per_pair, counts)]
""",
    "even_scale": "    k = len(categories)\n    all_pairs = $distance([1] * k, [1] * k)\n",
    "chance_none": "1",
    "chance_pooled": "$distance(p, p)",
    "chance_ratings": "$distance(p, p) / (1 - 1 / sum(sizes))",
    "chance_ranks": "quadratic(p, p, ranks) / (1 - 1 / sum(sizes))",
    "chance_gwet": "1 - (k * k - all_pairs) / (k * (k - 1)) * (1 - dot(p, p))",
    "chance_uniform": "all_pairs / (k * k)",
    "margin": '''\
def margin(labels, even):
    """A rater's weighted category shares. The pseudo-subjects count as far as the rater saw the subjects."""
    columns = list(zip(*(tally([label]) for label in labels)))
    seen = fmean(label is not None for label in labels)
    return lambda w, unanimous, split: shares(
        [dot(w, column) + seen * (u + split * e) for column, u, e in zip(columns, unanimous, even)]
    )
''',
    "raters": """\
def $name(rows, even, split_disagreement):
    margins = [margin(labels, even) for labels in zip(*rows)]
    pairs = list($pairs)
    met = [[(row[g], row[h]) for g, h in pairs if None not in (row[g], row[h])] for row in rows]
    say = [bool(both) for both in met]
    within = [fmean([$distance(tally([a]), tally([b])) for a, b in both] or [0]) for both in met]

    def statistic(w, unanimous, split):
        p = [own(w, unanimous, split) for own in margins]
        observed = (dot(w, within) + split * split_disagreement) / (dot(w, say) + sum(unanimous) + split)
        chance = fmean([$distance(p[g], p[h]) for g, h in pairs])
        return 1 - observed / chance

    return statistic
""",
    "all_pairs": "combinations(range(len(margins)), 2)",
    "pairs_across": "product(range($first), range($first, len(margins)))",
    "pairs": """\
def $name(rows, even, split_disagreement):
    def cohen(pair):
        shared = [(a, b) if None not in (a, b) else (None, None) for a, b in zip(*pair)]
        say = [a is not None for a, _ in shared]
        if sum(say) < 2 or len(set(sum(shared, ())) - {None}) < 2:
            return None
        first, second = (margin(labels, even) for labels in zip(*shared))
        differ, seen = [a != b for a, b in shared], fmean(say)

        def kappa(w, unanimous, split):
            total = dot(w, say) + seen * (sum(unanimous) + split)
            observed = (dot(w, differ) + seen * split * split_disagreement) / total
            return 1 - observed / nominal(first(w, unanimous, split), second(w, unanimous, split))

        return kappa

    kappas = list(filter(None, map(cohen, combinations(zip(*rows), 2))))
    return lambda *weights: fmean([kappa(*weights) for kappa in kappas])
""",
    "ranks": '''\
def $name(rows, even, split_disagreement):
    """The share of the ranks' variance that lies between subjects."""
    m, codes = len(rows[0]), [[categories.index(label) for label in row] for row in rows]
    margins = [margin(labels, even) for labels in zip(*rows)]
    pooled = midranks(shares([sum(column) for column in zip(*map(tally, rows))]))

    def statistic(w, unanimous, split):
        ranks = [midranks(own(w, [0] * len(even), 0)) for own in margins]
        given = [[own[code] for own, code in zip(ranks, row)] for row in codes]
        pseudo = dot(unanimous, map(mul, pooled, pooled)) + split * dot(even, pooled) ** 2
        between = dot(w, [(sum(row) / m) ** 2 for row in given]) + pseudo
        total = dot(w, [dot(row, row) / m for row in given]) + pseudo
        return between / (total + split * split_disagreement * (1 - 1 / m) / 2)

    return statistic
''',
    "variance": '''\
def $name(rows, even, split_disagreement):
    """From mean squares, which come from weighted moments."""
    x = [scores(row) for row in rows]
    n, m, centre = len(x), len(x[0]), dot(even, positions)
    means = [fmean(row) for row in x] + positions + [centre]
    residuals = [[score - mean for score in row] for row, mean in zip(x, means)]
    squares, by_rater = [dot(row, row) for row in residuals], list(zip(*residuals))

    def statistic(w, unanimous, split):
        every = shares([*w, *unanimous, split])
        between = m * (dot(every, map(mul, means, means)) - dot(every, means) ** 2) * n / (n - 1)
        within = (dot(every, squares) + every[-1] * split_disagreement * (m - 1) / 2) / (m - 1)
        raters = n * sum(dot(every, own) ** 2 for own in by_rater) / sum(every[:n]) / (m - 1)
        error = $error
        return $icc

    return statistic
''',
    # Intervals.
    "weighted": '''\
def weighted(measure, keep, table, units, unanimous, split, split_disagreement):
    """The measure as a function of the units' weights. A unit is a subject, or a cluster of them.

    The prior has a unanimous pseudo-subject for each observed category, and one whose ratings are split.
    """
    kept = keep([sum(tally(row)) for row in table])
    rows, units = ([x for x, used in zip(each, kept) if used] for each in (table, units))
    even = shares([any(column) for column in zip(*map(tally, rows))])
    statistic, size = measure(rows, even, split_disagreement), len(units) / len(set(units))

    def value(weights, with_prior):
        def pseudo(shape):
            return size * gammavariate(shape, 1) if with_prior and shape else 0

        return statistic([weights[u] for u in units], [pseudo(unanimous * e) for e in even], pseudo(split))

    return value, units


def combined(*sides):
    """One measure, or the first less the second; and the number of units whose weights it takes."""
    units = sorted({unit for _, own in sides for unit in own})

    def value(weights, with_prior=False):
        weights = dict(zip(units, weights))
        return sum(sign * side(weights, with_prior) for sign, (side, _) in zip((1, -1), sides))

    return value, len(units)
''',
    "percentiles": """\
def percentiles(drawn):
    drawn = sorted(drawn)
    return drawn[int(tail * len(drawn))], drawn[int((1 - tail) * len(drawn))]
""",
    "standard_error": '''\
def standard_error(value, n, draws):
    """By the delta method, from the slope in random directions."""
    estimate, step = value([1] * n), 1e-6
    moved = [value([1 + step * gauss(0, 1) for _ in range(n)]) for _ in range(draws // 4)]
    return sqrt(fmean([((x - estimate) / step) ** 2 for x in moved]) * n / (n - 1))
''',
    "bayesian": """\
def bayesian(value, n, draws):
    return [value([expovariate(1) for _ in range(n)], with_prior=True) for _ in range(draws)]
""",
    "percentile": """\
def percentile(value, n, draws):
    drawn = []
    for _ in range(draws):
        chosen = Counter(choices(range(n), k=n))
        with suppress(ZeroDivisionError):  # undefined in this resample
            drawn.append(value([chosen[unit] for unit in range(n)]))
    return drawn
""",
    "analytic": '''\
def analytic(value, n, draws):
    """The estimate plus its standard error times draws from Student's t."""
    estimate, se = value([1] * n), standard_error(value, n, draws)
    t = (gauss(0, 1) / sqrt(gammavariate((n - 1) / 2, 2 / (n - 1))) for _ in range(200_000))
    return [estimate + se * each for each in t]
''',
    "side": (
        "weighted(\n    $measure, $keep, $table, $units,\n"
        "    unanimous=$unanimous, split=$split, split_disagreement=$disagreement,\n)"
    ),
    "subjects": "range(len($table))",
    "estimate": """\
value, n = combined($side)
estimate = value([1] * n)
low, high = percentiles($method(value, n, draws=$draws))
""",
    "hold_estimate": "low, high = min(low, estimate), max(high, estimate)\n",
    "least_extent": """\
# The interval extends at least this share of the normal margin of error below the estimate, and above.
error = NormalDist().inv_cdf(1 - tail) * standard_error(value, n, draws=$draws)
low, high = min(low, max(estimate - $below * error, $lowest)), max(high, min(estimate + $above * error, 1))
""",
    "within_range": "low, high = max(low, $lowest), min(high, 1)\n",
    "f_interval": """\
# The analysis of variance, and the F interval of Shrout and Fleiss (1979).
x = [scores(row) for row, used in zip(ratings, $keep([sum(tally(row)) for row in ratings])) if used]
n, m, grand = len(x), len(x[0]), fmean(map(fmean, x))
between = m * sum((fmean(row) - grand) ** 2 for row in x) / (n - 1)
within = sum((score - fmean(row)) ** 2 for row in x for score in row) / (n * (m - 1))
raters = n * sum((fmean(own) - grand) ** 2 for own in zip(*x)) / (m - 1)
error = $error
$freedom
# Draws from F, since the standard library has no quantiles of it.
ratios = [
    gammavariate((n - 1) / 2, 2 / (n - 1)) / (gammavariate(freedom / 2, 2 / freedom) or 1e-300)
    for _ in range(400_000)
]
least, most = percentiles(ratios)
estimate, low, high = ($icc for between in (between, between / max(most, 1), between / min(least, 1)))
""",
    "freedom": "freedom = $subjects * (m - 1)",
    "satterthwaite": """\
a, b = (between - error) * raters, (raters + (n - 1) * between) * error  # Satterthwaite's degrees of freedom
freedom = (a + b) ** 2 / (a * a / (m - 1) + b * b / ((n - 1) * (m - 1))) if a or b else (n - 1) * (m - 1)""",
    "print_estimate": 'print(f"$name = {estimate:.10f}")\n',
    "z_pooled": """\
# The z test, with the standard error of Fleiss, Nee and Landis (1979).
counts = [tally(row) for row in ratings]
counts = [row for row, used in zip(counts, usual([sum(row) for row in counts])) if used]
m, p = sum(counts[0]), shares([sum(column) for column in zip(*counts)])
spread, skew = sum(x * (1 - x) for x in p), sum(x * (1 - x) * (1 - 2 * x) for x in p)
print(f"z = {estimate / sqrt(2 * (1 - skew / spread**2) / (n * m * (m - 1))):.10f}")
""",
    "z_raters": """\
# The z test, with the standard error of Fleiss, Cohen and Everitt (1969).
both = [row for row in ratings if None not in row]
p, q = (shares(tally(labels)) for labels in zip(*both))
chance, each = $distance(p, q), [tally([category]) for category in categories]
variance = sum(
    x * y * ($distance(a, b) - $distance(a, q) - $distance(p, b) + chance) ** 2
    for (a, x), (b, y) in product(zip(each, p), zip(each, q))
)
print(f"z = {estimate * chance / sqrt(variance / n):.10f}")
""",
    "print_interval": 'print(f"low = {low:.4f}\\nhigh = {high:.4f}")\n',
    "compare": """\
def compare(name, method, draws, first, second):
    value, n = combined(first, second)
    difference, drawn = value([1] * n), method(value, n, draws)
    low, high = percentiles(drawn)
    p = min(2 * fmean([x * difference <= 0 for x in drawn]), 1)
    print(f"{name} = {difference:.10f}")
    print(f"low = {min(low, difference):.4f}\\nhigh = {max(high, difference):.4f}\\np = {p:.4f}")
""",
    "comparison": "compare($name, $method, $draws, $first, $second)\n",
}

SYNTAX = Syntax(_PIECES, text=repr, missing="None", vector="[{}]", nested="[{}]", indent="    ", gap="\n\n")
