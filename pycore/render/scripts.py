"""Scripts in base R and plain Python that get Fleiss' kappa and z from the user's table again."""

from collections.abc import Callable, Iterator

import numpy as np

from pycore.common.messages import Language, _
from pycore.common.ratings import Ratings

_R = """\
# {purpose}
categories <- c({categories})
{data_name} <- list(
{rows}
)
counts <- do.call(rbind, {to_counts})

# {rule}
totals <- rowSums(counts)
frequency <- table(totals[totals >= 2])
n <- max(as.numeric(names(frequency)[frequency == max(frequency)]))
counts <- counts[totals == n, , drop = FALSE]
N <- nrow(counts)

p <- colSums(counts) / (N * n)
q <- 1 - p
observed <- mean((rowSums(counts^2) - n) / (n * (n - 1)))
expected <- sum(p^2)
if (expected == 1) stop({undefined})
kappa <- (observed - expected) / (1 - expected)
se_null <- sqrt(2 * (sum(p * q)^2 - sum(p * q * (q - p))) / (sum(p * q)^2 * N * n * (n - 1)))
z <- kappa / se_null
cat(sprintf("kappa = %.10f\\nz = %.10f\\n", kappa, z))
"""

_PYTHON = """\
# {purpose}
from collections import Counter
from math import sqrt

categories = [{categories}]
{data_name} = [
{rows}
]
counts = {to_counts}

# {rule}
frequency = Counter(sum(row) for row in counts if sum(row) >= 2)
n = max(frequency, key=lambda total: (frequency[total], total))
counts = [row for row in counts if sum(row) == n]
N = len(counts)

shares = [sum(column) / (N * n) for column in zip(*counts)]
observed = sum((sum(x * x for x in row) - n) / (n * (n - 1)) for row in counts) / N
expected = sum(p * p for p in shares)
if expected == 1:
    raise SystemExit({undefined})
kappa = (observed - expected) / (1 - expected)
spread = sum(p * (1 - p) for p in shares)
skew = sum(p * (1 - p) * (1 - 2 * p) for p in shares)
se_null = sqrt(2 * (spread**2 - skew) / (spread**2 * N * n * (n - 1)))
z = kappa / se_null
print(f"kappa = {{kappa:.10f}}\\nz = {{z:.10f}}")
"""


def r_script(ratings: Ratings, language: Language) -> str:
    tallied = "lapply(ratings, function(x) tabulate(match(x, categories), length(categories)))"
    return _script(_R, ratings, language, _r_string, "  c({})", tallied)


def python_script(ratings: Ratings, language: Language) -> str:
    tallied = "[[row.count(category) for category in categories] for row in ratings]"
    return _script(_PYTHON, ratings, language, repr, "    [{}]", tallied)


def _script(
    template: str, ratings: Ratings, language: Language, quote: Callable[[str], str], row: str, tallied: str
) -> str:
    labels = [quote(label) for label in ratings.categories]
    is_counts = ratings.count is not None
    rows = _count_rows(ratings) if is_counts else _rating_rows(ratings, labels)
    return template.format(
        purpose=_("Fleiss' kappa and its z test. The data has one line for each rated subject.").say(
            language
        ),
        rule=_("Keep the subjects with the most common number of ratings.").say(language),
        undefined=quote(_("Kappa is undefined because all ratings fall in one category.").say(language)),
        categories=", ".join(labels),
        data_name="tallies" if is_counts else "ratings",
        rows=",\n".join(row.format(", ".join(cells)) for cells in rows if cells),
        to_counts="tallies" if is_counts else tallied,
    )


def _count_rows(ratings: Ratings) -> Iterator[list[str]]:
    for counts in ratings.counts(np.flatnonzero(ratings.per_subject)).tolist():
        yield [f"{count:.0f}" for count in counts]


def _rating_rows(ratings: Ratings, labels: list[str]) -> Iterator[list[str]]:
    order = np.lexsort((ratings.subject,) if ratings.rater is None else (ratings.rater, ratings.subject))
    cells = [labels[category] for category in ratings.category[order].tolist()]
    start = 0
    for end in np.cumsum(ratings.per_subject).tolist():
        yield cells[start : int(end)]
        start = int(end)


def _r_string(text: str) -> str:
    def escaped(letter: str) -> str:
        if letter in '\\"':
            return f"\\{letter}"
        # An R string cannot hold NUL, so it gets the symbol for it.
        return letter if letter.isprintable() else f"\\U{{{ord(letter) or 0x2400:x}}}"

    return f'"{"".join(map(escaped, text))}"'
