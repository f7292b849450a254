"""Scripts in base R and plain Python that get the reported result from the user's table again.

They use plain resampling and share no code with `stats`, so they check it as well.
"""

from typing import Literal

from pycore.common.messages import _
from pycore.render.scripts import in_python, in_r
from pycore.report.findings import Findings
from pycore.report.reproduction import Figure, Row, Side, comparisons, reported
from pycore.report.text import plain

# A limit's Monte Carlo error is this many standard errors, over the root of the number of draws.
_ERROR_OF_LIMIT = 2.67
_WANTED_ERROR = 0.0015
_FEWEST_DRAWS, _MOST_DRAWS = 1_000, 50_000
#: What each distance is worked out from, where a language has no shorter way to it.
_ITEMS = {"linear": "positions", "ratio": "values", "masi": "sets", "jaccard": "sets"}


def script(findings: Findings, language: Literal["r", "py"]) -> str:
    return _Script(findings, language).text()


class _Script:
    """Holds only the pieces that its figures need, each once."""

    def __init__(self, findings: Findings, language: Literal["r", "py"]) -> None:
        self._findings, self._syntax = findings, in_r.SYNTAX if language == "r" else in_python.SYNTAX
        self._piece = self._syntax.piece
        self._is_counts = findings.ratings.count is not None
        #: Each table's or list's name, by its text.
        self._data: dict[tuple[str, str], str] = {}
        self._functions: dict[str, str] = {}

    def text(self) -> str:
        findings, piece = self._findings, self._piece
        self._need("tools", "counts" if self._is_counts else "labels", "percentiles")
        results = [self._reported(reported(findings)), *map(self._comparison, comparisons(findings))]
        data = [piece(kind, name=name, rows=text, value=text) for (kind, text), name in self._data.items()]
        purpose = _(
            "{measure} and its interval, computed again. The data has one line for each subject.",
            measure=findings.description.symbol,
        )
        start = f"# {plain(purpose, findings.options.lang)}\n{self._start()}"
        return self._syntax.gap.join([start, *data, *self._functions.values(), *results])

    def _start(self) -> str:
        ratings, options, syntax = self._findings.ratings, self._findings.analysis.options, self._syntax
        tail = f"{(1 - options.confidence) / 2:g}"
        start = self._piece(
            "start", seed=options.seed, tail=tail, categories=syntax.listed(ratings.categories)
        )
        if ratings.values:
            start += self._piece("values", values=syntax.listed(ratings.values))
        if sets := ratings.sets:
            members = (syntax.listed(sets.labels[place] for place in each) for each in sets.members)
            start += self._piece("sets", sets=syntax.nested.format(", ".join(members)))
        return start

    def _reported(self, figure: Figure) -> str:
        (side,), piece, draws = figure.sides, self._piece, _draws(figure)
        prior, definition = side.prior, side.definition
        if figure.method == "f":
            lines = [self._f_interval(side)]
        else:
            lines = [piece("estimate", side=self._side(side), method=self._method(figure), draws=draws)]
        if figure.method == "analytic":
            lines.append(piece("within_range", lowest=f"{side.lowest:g}"))
        elif figure.method == "bayesian" and (prior.below or prior.above):
            self._need("standard_error")
            extent = {"below": prior.below, "above": prior.above, "lowest": f"{side.lowest:g}"}
            lines.append(piece("least_extent", draws=draws, **extent))
        elif figure.method == "bayesian":
            lines.append(piece("hold_estimate"))
        lines.append(piece("print_estimate", name=figure.name))
        if self._findings.point.z is not None:
            lines.append(piece(f"z_{definition.chance}", distance=definition.weighting))
        return "".join([*lines, piece("print_interval")])

    def _comparison(self, figure: Figure) -> str:
        first, second = map(self._side, figure.sides)
        self._need("compare")
        name, method = self._syntax.text(figure.name), self._method(figure)
        return self._piece(
            "comparison", name=name, method=method, draws=_draws(figure), first=first, second=second
        )

    def _method(self, figure: Figure) -> str:
        self._need(figure.method, *(["standard_error"] if figure.method == "analytic" else []))
        return figure.method

    def _side(self, side: Side) -> str:
        measure, table = self._measure(side), self._table(side.rows)
        self._need(side.keep, "weighted")
        units = self._named("assign", self._syntax.listed(side.units), "units") if side.units else None
        return self._piece(
            "side",
            measure=measure,
            keep=side.keep,
            table=table,
            units=units or self._piece("subjects", table=table),
            unanimous=side.prior.unanimous,
            split=side.prior.split,
            disagreement=f"{side.split_disagreement:.6g}",
        )

    def _measure(self, side: Side) -> str:
        """Defines the side's measure, and gives its name."""
        definition, piece, first = side.definition, self._piece, side.first_raters
        name = f"between_{first}_raters_and_the_rest" if first else definition.key
        if definition.chance == "variance":
            code = piece("variance", name=name, **self._intraclass(side))
        elif definition.chance == "ranks":
            self._need("midranks", "margin")
            code = piece("ranks", name=name)
        elif definition.chance in ("raters", "pairs"):
            self._need("margin")
            pairs = piece("pairs_across", first=first) if first else piece("all_pairs")
            code = piece(
                definition.chance, name=name, pairs=pairs, distance=self._distance(definition.weighting)
            )
        else:
            code = self._from_counts(side)
        self._functions.setdefault(name, code)
        return name

    def _from_counts(self, side: Side) -> str:
        definition, piece = side.definition, self._piece
        reranks = definition.weighting == "ranks"
        self._need(*(["midranks"] if reranks else []))
        distance = self._distance("quadratic" if reranks else definition.weighting)
        before = "" if reranks else piece("within", distance=distance)
        if definition.chance in ("gwet", "uniform"):
            before += piece("even_scale", distance=distance)
        return piece(
            "from_counts",
            name=definition.key,
            divisors=piece("by_rating" if definition.chance == "ratings" else "by_subject"),
            before=before,
            within=piece("within_ranks") if reranks else "",
            chance=piece(f"chance_{'ranks' if reranks else definition.chance}", distance=distance),
        )

    def _distance(self, weighting: str) -> str:
        code = self._piece(weighting)
        if weighting in _ITEMS:
            code = self._piece("matrix", name=weighting, distance=code, items=_ITEMS[weighting])
        self._functions.setdefault(weighting, code)
        return weighting

    def _intraclass(self, side: Side) -> dict[str, str]:
        """The error's mean square and the correlation, which read alike in both languages."""
        self._need("count_scores" if self._is_counts else "label_scores")
        _icc, model, unit = side.definition.key.split("_")
        others, times = ("", "") if unit == "k" else (" + (m - 1) * error", "m * ")
        of_raters = f" + {times}(raters - error) / n" if model == "2" else ""
        return {
            "error": "within" if model == "1" else "(n * within - raters) / (n - 1)",
            "icc": f"(between - error) / (between{others}{of_raters})",
        }

    def _f_interval(self, side: Side) -> str:
        self._table(side.rows)
        keep, model = side.keep, side.definition.key.split("_")[1]
        self._need(keep)
        freedom = self._piece(
            "satterthwaite" if model == "2" else "freedom", subjects="n" if model == "1" else "(n - 1)"
        )
        return self._piece("f_interval", keep=keep, freedom=freedom, **self._intraclass(side))

    def _table(self, rows: list[Row]) -> str:
        lines = (self._syntax.indent + self._syntax.listed(row) for row in rows)
        return self._named("table", ",\n".join(lines), "ratings")

    def _named(self, kind: str, text: str, stem: str) -> str:
        earlier = sum(each == kind for each, _text in self._data)
        return self._data.setdefault((kind, text), f"{stem}_{earlier + 1}" if earlier else stem)

    def _need(self, *keys: str) -> None:
        for key in keys:
            self._functions.setdefault(key, self._piece(key))


def _draws(figure: Figure) -> int:
    wanted = round((_ERROR_OF_LIMIT * figure.se / _WANTED_ERROR) ** 2, -3)
    return int(min(max(wanted, _FEWEST_DRAWS), _MOST_DRAWS))
