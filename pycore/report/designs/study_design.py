"""All that the report, the page and the files ask of a study's design."""

from collections.abc import Iterator

from pycore.report.designs.accuracy import Accuracy
from pycore.report.designs.between import BetweenGroups
from pycore.report.designs.clusters import Clusters
from pycore.report.designs.comparisons import Comparisons
from pycore.report.designs.concordance import Concordance
from pycore.report.designs.diagnoses import Diagnoses
from pycore.report.designs.groups import RaterGroups, Subgroups
from pycore.report.designs.occasions import Occasions
from pycore.report.designs.topic import Topic
from pycore.report.document import Block, Figure, Table
from pycore.report.findings import Findings
from pycore.report.options import ReportOptions
from pycore.report.text import Text, plain
from pycore.stats.designs.breakdown import Breakdown
from pycore.stats.designs.comparisons import Contrast
from pycore.stats.designs.parts import Part


class StudyDesign:
    def __init__(self, breakdown: Breakdown, options: ReportOptions) -> None:
        self.breakdown = breakdown
        self.comparisons = Comparisons(breakdown, options)
        ratings = breakdown.parts.ratings
        called_for: list[tuple[object, list[type[Topic]]]] = [
            (ratings.cluster, [Clusters]),
            (ratings.reference, [Concordance] if ratings.continuous else [Accuracy, Diagnoses]),
            (ratings.occasions, [Occasions]),
            (ratings.subgroup, [Subgroups]),
            (ratings.rater_groups, [RaterGroups, BetweenGroups]),
        ]
        topics = [topic(breakdown, options) for role, topics in called_for if role for topic in topics]
        self._topics = [*topics, self.comparisons]
        self._options = options

    @property
    def headline(self) -> Findings:
        """The findings that lead the result, and lead back here."""
        part = self.comparisons.headline
        return Findings(part.analysis, part.options, part.scope, self)

    def findings(self, part: Part) -> Findings:
        return self.comparisons.findings(part)

    def summary(self) -> list[Block]:
        """What stands under the result."""
        return [block for topic in self._topics for block in topic.summary()]

    def details(self) -> list[Block]:
        """Every table and figure, for the screen."""
        blocks = (block for topic in self._topics for block in (*topic.tables(None), topic.figure()))
        return [block for block in blocks if block]

    def sentences(self) -> list[Text]:
        """What ends the paragraph."""
        return [sentence for topic in self._topics for sentence in topic.sentences() if sentence]

    def tables(self) -> list[Table]:
        """The APA tables, without their numbers."""
        return [table for topic in self._topics for table in topic.tables(self._options.places)]

    def figures(self) -> dict[str, Figure]:
        return {topic.name: figure for topic in self._topics if (figure := topic.figure())}

    def contrasts(self) -> dict[str, Contrast]:
        """Every comparison and gap, by its name in a table."""
        found = (each for topic in self._topics for each in topic.differences())
        return {plain(each.name, "en"): each.contrast for each in found}

    def steps(self, *, summary_only: bool = False) -> Iterator[float]:
        """Does the resampling for all of the above in short batches, yielding the fraction done."""
        pending = [each for topic in self._topics for each in topic.pending(summary_only)]
        for done, each in enumerate(pending):
            for fraction in each.resampling():
                yield (done + fraction) / len(pending)
