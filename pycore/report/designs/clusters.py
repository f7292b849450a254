"""What the write-up says of subjects that come in clusters."""

from pycore.common.messages import _, ngettext
from pycore.report.designs.topic import Topic
from pycore.report.document import Block, Paragraph
from pycore.report.text import Text

#: Coverage was simulated from this many clusters up.
_FEW = 10


class Clusters(Topic):
    def summary(self) -> list[Block]:
        count = self.headline.sample.clusters
        text = ngettext(
            "With only {n} cluster, the intervals are rough.",
            "With only {n} clusters, the intervals are rough.",
            count,
        )
        return [Paragraph(text, "aside")] if count < _FEW else []

    def sentences(self) -> list[Text]:
        text = _(
            "Because ratings in one cluster may be alike, intervals and standard errors took the cluster as "
            "the unit, and tests that assume independence were left out; the estimates are unaffected."
        )
        return [text]
