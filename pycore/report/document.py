"""The blocks that the screen, the clipboard, the downloads and the command are all rendered from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pycore.common.errors import Choice
from pycore.report.text import Text


class Heading(NamedTuple):
    text: Text
    level: Literal[1, 2] = 2


class Paragraph(NamedTuple):
    text: Text
    kind: Literal["body", "aside", "item", "reference"] = "body"


class Remark(NamedTuple):
    """Something that this data calls for, and the settings that would act on it."""

    text: Text
    choices: Sequence[Choice] = ()


class Fact(NamedTuple):
    name: Text
    value: Text
    detail: Text = ""


class Facts(NamedTuple):
    facts: Sequence[Fact]


class Table(NamedTuple):
    title: Text
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    note: Text = ""
    #: Columns of words, which are set flush left. The others hold numbers.
    word_columns: Sequence[int] = (0,)
    #: Given to the tables of a write-up, as APA style asks.
    number: int | None = None
    #: For the screen: a line of advice under each row's name.
    hints: Sequence[Text] = ()


class Symbol(NamedTuple):
    letter: str
    below: str = ""
    power: str = ""
    bar: bool = False


class Fraction(NamedTuple):
    top: "Terms"
    bottom: "Terms"


class Root(NamedTuple):
    body: "Terms"


#: A string is an operator or a bracket; any other text is a number.
Terms: TypeAlias = Sequence[Symbol | Fraction | Root | Text]


class Formula(NamedTuple):
    """Expressions that are equal to one another."""

    sides: Sequence[Terms]


class Mark(NamedTuple):
    """An estimate to be drawn, with its interval where it has one."""

    label: Text
    value: Text
    estimate: float
    low: float | None = None
    high: float | None = None


class Band(NamedTuple):
    label: Text
    low: float
    high: float


class Tick(NamedTuple):
    label: Text
    at: float


class ScaleFigure(NamedTuple):
    title: Text
    mark: Mark
    bands: Sequence[Band]
    ticks: Sequence[Tick]


class ForestFigure(NamedTuple):
    title: Text
    marks: Sequence[Mark]
    #: The axis runs from the first to the last.
    ticks: Sequence[Tick]


class Shade(NamedTuple):
    label: Text
    #: From 0 to 1.
    depth: float


class GridFigure(NamedTuple):
    title: Text
    labels: Sequence[str]
    cells: Sequence[Sequence[Shade | None]]


Point: TypeAlias = tuple[float, float]


class Axis(NamedTuple):
    """It runs from its first tick to its last."""

    title: Text
    ticks: Sequence[Tick]


class Curve(NamedTuple):
    """A line through its points, with its label at the last one."""

    label: Text
    points: Sequence[Point]
    emphasised: bool = False


class PlotFigure(NamedTuple):
    title: Text
    across: Axis
    up: Axis
    curves: Sequence[Curve] = ()
    dots: Sequence[Point] = ()


Figure: TypeAlias = ScaleFigure | ForestFigure | GridFigure | PlotFigure
Block: TypeAlias = Heading | Paragraph | Remark | Facts | Table | Formula | Figure
