"""All that the report, the page and the files ask of a study's design."""

from collections.abc import Iterator

from pycore.report.designs.scope import Scope
from pycore.report.document import Block, Figure, Table
from pycore.report.findings import Findings
from pycore.report.options import ReportOptions
from pycore.report.text import Text
from pycore.stats.designs.parts import Parts


class StudyDesign:
    def __init__(self, parts: Parts, options: ReportOptions) -> None:
        self.parts = parts
        #: The findings that lead the result.
        self.headline = Findings(parts.analysis(parts.headline), options)
        scope = None if parts.headline.kind == "whole" else Scope(parts.headline, parts.ratings)
        vars(self.headline).update(scope=scope, design=self)

    def summary(self) -> list[Block]:
        """What stands under the result."""
        return []

    def details(self) -> list[Block]:
        """Every table and figure, for the screen."""
        return []

    def sentences(self) -> list[Text]:
        """What ends the paragraph."""
        return []

    def tables(self) -> list[Table]:
        """The APA tables, without their numbers."""
        return []

    def figures(self) -> dict[str, Figure]:
        return {}

    def steps(self, *, summary_only: bool = False) -> Iterator[float]:
        """Does the resampling for all of the above in short batches, yielding the fraction done."""
        yield from ()
