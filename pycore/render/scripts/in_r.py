"""The pieces of a script in base R. Each `$name` is filled in; the keys match those of `in_python`."""

from pycore.render.scripts.syntax import Syntax

_PIECES = {
    "start": """\
set.seed($seed)
tail <- $tail  # of the interval, on each side
categories <- $categories
""",
    "values": """\
values <- $values
positions <- (values - min(values)) / diff(range(values))
""",
    "sets": "sets <- $sets\n",
    "table": "$name <- list(\n$rows\n)\n",
    "assign": "$name <- $value\n",
    "tools": """\
shares <- function(totals) totals / sum(totals)
stack <- function(rows, f) do.call(rbind, lapply(rows, f))
# The summed distance between the ratings of two tallies, row by row.
apart <- function(p, q, distance) rowSums((rbind(p) %*% distance) * rbind(q))
""",
    "labels": "tally <- function(row) tabulate(match(row, categories), length(categories))\n",
    "counts": "tally <- identity  # the rows are counts already\n",
    "label_scores": "scores <- function(row) positions[match(row, categories)]\n",
    "count_scores": "scores <- function(row) rep(positions, row)\n",
    "midranks": "midranks <- function(p) cumsum(p) - p / 2 - 0.5\n",
    # Which subjects count.
    "rated": "rated <- function(sizes) sizes >= 1\n",
    "pairable": "pairable <- function(sizes) sizes >= 2\n",
    "usual": """\
# The subjects with the most common number of ratings.
usual <- function(sizes) {
  frequency <- table(sizes[sizes >= 2])
  sizes == max(as.numeric(names(frequency)[frequency == max(frequency)]))
}
""",
    "complete": "complete <- function(sizes) sizes == max(sizes)\n",
    # Distances.
    "nominal": "nominal <- 1 - diag(length(categories))\n",
    "quadratic": 'quadratic <- outer(positions, positions, "-")^2\n',
    "matrix": "$name <- outer($items, $items, Vectorize(function(a, b) $distance))\n",
    "linear": "abs(a - b)",
    "ratio": "if (a == b) 0 else ((a - b) / (a + b))^2",
    "jaccard": "if (setequal(a, b)) 0 else\n  1 - length(intersect(a, b)) / length(union(a, b))",
    "masi": """if (setequal(a, b)) 0 else
  1 - length(intersect(a, b)) / length(union(a, b)) * (1 + (all(a %in% b) || all(b %in% a))) / 3""",
    # Measures.
    "from_counts": """\
$name <- function(rows, even, split_disagreement) {
  counts <- stack(rows, tally)
  sizes <- rowSums(counts)
  divisors <- $divisors
  say <- sizes / divisors * (sizes >= 2)
  per_pair <- say / pmax(sizes * (sizes - 1), 1)
$before\
  function(w, unanimous, split) {
    p <- shares(drop((w / divisors) %*% counts) + unanimous + split * even)
$within\
    observed <- (sum(w * within) + split * split_disagreement) / (sum(w * say) + sum(unanimous) + split)
    chance <- $chance
    1 - observed / chance
  }
}
""",
    "by_subject": "sizes  # each subject counts alike",
    "by_rating": "mean(sizes)  # each rating counts alike",
    "within": "  within <- per_pair * apart(counts, counts, $distance)\n",
    "within_ranks": """\
    ranks <- outer(midranks(p), midranks(p), "-")^2
    within <- per_pair * apart(counts, counts, ranks)
""",
    "even_scale": "  k <- length(categories)\n",
    "chance_none": "1",
    "chance_pooled": "apart(p, p, $distance)",
    "chance_ratings": "apart(p, p, $distance) / (1 - 1 / sum(sizes))",
    "chance_ranks": "apart(p, p, ranks) / (1 - 1 / sum(sizes))",
    "chance_gwet": "1 - sum(1 - $distance) / (k * (k - 1)) * (1 - sum(p^2))",
    "chance_uniform": "sum($distance) / k^2",
    "margin": """\
coded <- function(rows) stack(rows, function(row) match(row, categories))
# A rater's weighted category shares. The pseudo-subjects count as far as the rater saw the subjects.
margin <- function(codes, even) {
  chosen <- outer(codes, seq_along(categories), "==") & !is.na(codes)
  seen <- mean(!is.na(codes))
  function(w, unanimous, split) shares(drop(w %*% chosen) + seen * (unanimous + split * even))
}
""",
    "raters": """\
$name <- function(rows, even, split_disagreement) {
  codes <- coded(rows)
  margins <- apply(codes, 2, margin, even)
  pairs <- $pairs
  within <- rowMeans(apply(pairs, 1, function(pair) $distance[codes[, pair]]), na.rm = TRUE)
  say <- !is.na(within)
  function(w, unanimous, split) {
    p <- stack(margins, function(own) own(w, unanimous, split))
    observed <- (sum((w * within)[say]) + split * split_disagreement) / (sum(w[say]) + sum(unanimous) + split)
    chance <- mean(apart(p[pairs[, 1], ], p[pairs[, 2], ], $distance))
    1 - observed / chance
  }
}
""",
    "all_pairs": "t(combn(ncol(codes), 2))",
    "pairs_across": "as.matrix(expand.grid(1:$first, ($first + 1):ncol(codes)))",
    "pairs": """\
$name <- function(rows, even, split_disagreement) {
  codes <- coded(rows)
  cohen <- function(pair) {
    shared <- codes[, pair]
    say <- complete.cases(shared)
    if (sum(say) < 2 || length(unique(c(shared[say, ]))) < 2) return(NULL)
    shared[!say, ] <- NA
    first <- margin(shared[, 1], even)
    second <- margin(shared[, 2], even)
    differ <- say & shared[, 1] != shared[, 2]
    function(w, unanimous, split) {
      total <- sum(w[say]) + mean(say) * (sum(unanimous) + split)
      observed <- (sum(w[differ]) + mean(say) * split * split_disagreement) / total
      1 - observed / apart(first(w, unanimous, split), second(w, unanimous, split), nominal)
    }
  }
  kappas <- unlist(combn(ncol(codes), 2, function(pair) list(cohen(pair)), simplify = FALSE))
  function(...) mean(sapply(kappas, function(kappa) kappa(...)), na.rm = TRUE)
}
""",
    "ranks": """\
# The share of the ranks' variance that lies between subjects.
$name <- function(rows, even, split_disagreement) {
  codes <- coded(rows)
  m <- ncol(codes)
  margins <- apply(codes, 2, margin, even)
  pooled <- midranks(shares(colSums(stack(rows, tally))))
  function(w, unanimous, split) {
    given <- sapply(1:m, function(g) midranks(margins[[g]](w, 0, 0))[codes[, g]])
    pseudo <- sum(unanimous * pooled^2) + split * sum(even * pooled)^2
    between <- sum(w * rowMeans(given)^2) + pseudo
    total <- sum(w * rowMeans(given^2)) + pseudo
    between / (total + split * split_disagreement * (1 - 1 / m) / 2)
  }
}
""",
    "variance": """\
# From mean squares, which come from weighted moments.
$name <- function(rows, even, split_disagreement) {
  x <- stack(rows, scores)
  n <- nrow(x)
  m <- ncol(x)
  means <- c(rowMeans(x), positions, sum(even * positions))
  residuals <- x - rowMeans(x)
  function(w, unanimous, split) {
    every <- shares(c(w, unanimous, split))
    real <- every[1:n]
    between <- m * (sum(every * means^2) - sum(every * means)^2) * n / (n - 1)
    within <- (sum(real * residuals^2) + every[length(every)] * split_disagreement * (m - 1) / 2) / (m - 1)
    raters <- n * sum((real %*% residuals)^2) / sum(real) / (m - 1)
    error <- $error
    $icc
  }
}
""",
    # Intervals.
    "weighted": """\
# The measure as a function of the units' weights. A unit is a subject, or a cluster of them.
# The prior has a unanimous pseudo-subject for each observed category, and one whose ratings are split.
weighted <- function(measure, keep, table, units, unanimous, split, split_disagreement) {
  kept <- keep(rowSums(stack(table, tally)))
  units <- units[kept]
  even <- shares(colSums(stack(table[kept], tally)) > 0)
  statistic <- measure(table[kept], even, split_disagreement)
  size <- length(units) / length(unique(units))
  list(units = units, value = function(weights, with_prior) {
    pseudo <- function(shape) size * with_prior * rgamma(length(shape), shape)
    statistic(weights[units], pseudo(unanimous * even), pseudo(split))
  })
}

# One measure, or the first less the second; and the number of units whose weights it takes.
combined <- function(first, second = list(value = function(...) 0)) {
  units <- unique(c(first$$units, second$$units))
  list(n = length(units), value = function(weights, with_prior = FALSE) {
    weights <- replace(numeric(max(units)), units, weights)
    unname(first$$value(weights, with_prior) - second$$value(weights, with_prior))
  })
}
""",
    "percentiles": "percentiles <- function(drawn) unname(quantile(drawn, c(tail, 1 - tail)))\n",
    "standard_error": """\
# By the delta method, from the slope in random directions.
standard_error <- function(value, n, draws) {
  slopes <- (replicate(draws %/% 4, value(1 + 1e-6 * rnorm(n))) - value(1)) / 1e-6
  sqrt(mean(slopes^2) * n / (n - 1))
}
""",
    "bayesian": "bayesian <- function(value, n, draws) replicate(draws, value(rexp(n), with_prior = TRUE))\n",
    "percentile": """\
percentile <- function(value, n, draws) {
  drawn <- replicate(draws, value(tabulate(sample(n, replace = TRUE), n)))
  drawn[is.finite(drawn)]  # without the resamples in which it is undefined
}
""",
    "analytic": """\
# The estimate plus its standard error times the quantiles of Student's t.
analytic <- function(value, n, draws) value(1) + standard_error(value, n, draws) * qt(ppoints(1e5), n - 1)
""",
    "side": (
        "weighted(\n  $measure, $keep, $table, $units,\n"
        "  unanimous = $unanimous, split = $split, split_disagreement = $disagreement\n)"
    ),
    "subjects": "seq_along($table)",
    "estimate": """\
measure <- combined($side)
n <- measure$$n
estimate <- measure$$value(1)
limits <- percentiles($method(measure$$value, n, draws = $draws))
""",
    "hold_estimate": "limits <- range(limits, estimate)\n",
    "least_extent": """\
# The interval extends at least this share of the normal margin of error below the estimate, and above.
error <- qnorm(1 - tail) * standard_error(measure$$value, n, draws = $draws)
limits <- range(limits, max(estimate - $below * error, $lowest), min(estimate + $above * error, 1))
""",
    "within_range": "limits <- pmin(pmax(limits, $lowest), 1)\n",
    "f_interval": """\
# The analysis of variance, and the F interval of Shrout and Fleiss (1979).
x <- stack(ratings[$keep(rowSums(stack(ratings, tally)))], scores)
n <- nrow(x)
m <- ncol(x)
between <- m * var(rowMeans(x))
within <- mean(apply(x, 1, var))
raters <- n * var(colMeans(x))
error <- $error
$freedom
icc <- function(between) $icc
estimate <- icc(between)
limits <- icc(between / c(max(qf(1 - tail, n - 1, freedom), 1), min(qf(tail, n - 1, freedom), 1)))
""",
    "freedom": "freedom <- $subjects * (m - 1)",
    "satterthwaite": """\
a <- (between - error) * raters  # Satterthwaite's degrees of freedom
b <- (raters + (n - 1) * between) * error
freedom <- if (a || b) (a + b)^2 / (a^2 / (m - 1) + b^2 / ((n - 1) * (m - 1))) else (n - 1) * (m - 1)""",
    "print_estimate": 'cat(sprintf("$name = %.10f\\n", estimate))\n',
    "z_pooled": """\
# The z test, with the standard error of Fleiss, Nee and Landis (1979).
counts <- stack(ratings, tally)
counts <- counts[usual(rowSums(counts)), ]
m <- sum(counts[1, ])
p <- shares(colSums(counts))
se_null <- sqrt(2 * (1 - sum(p * (1 - p) * (1 - 2 * p)) / sum(p * (1 - p))^2) / (n * m * (m - 1)))
cat(sprintf("z = %.10f\\n", estimate / se_null))
""",
    "z_raters": """\
# The z test, with the standard error of Fleiss, Cohen and Everitt (1969).
both <- na.omit(stack(ratings, identity))
p <- shares(tally(both[, 1]))
q <- shares(tally(both[, 2]))
chance <- apart(p, q, $distance)
left <- $distance - outer(drop($distance %*% q), drop(p %*% $distance), "+") + chance
cat(sprintf("z = %.10f\\n", estimate * chance / sqrt(sum(outer(p, q) * left^2) / n)))
""",
    "print_interval": 'cat(sprintf("low = %.4f\\nhigh = %.4f\\n", limits[1], limits[2]))\n',
    "compare": """\
compare <- function(name, method, draws, first, second) {
  both <- combined(first, second)
  difference <- both$$value(1)
  drawn <- method(both$$value, both$$n, draws)
  limits <- range(percentiles(drawn), difference)
  p <- min(2 * mean(drawn * difference <= 0), 1)
  cat(sprintf("%s = %.10f\\nlow = %.4f\\nhigh = %.4f\\n", name, difference, limits[1], limits[2]))
  cat(sprintf("p = %.4f\\n", p))
}
""",
    "comparison": "compare($name, $method, $draws, $first, $second)\n",
}


def _string(text: str) -> str:
    def escaped(letter: str) -> str:
        if letter in '\\"':
            return f"\\{letter}"
        # An R string cannot hold NUL, so it gets the symbol for it.
        return letter if letter.isprintable() else f"\\U{{{ord(letter) or 0x2400:x}}}"

    return f'"{"".join(map(escaped, text))}"'


SYNTAX = Syntax(_PIECES, text=_string, missing="NA", vector="c({})", nested="list({})", indent="  ", gap="\n")
