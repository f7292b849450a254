"""Which measure is reported, why, and which others can be chosen."""

from pycore.common.errors import Choice
from pycore.report.document import Remark
from pycore.report.findings import Findings
from pycore.report.measures import DESCRIPTIONS
from pycore.report.text import as_message


def measure_choices(findings: Findings) -> dict[str, Choice]:
    """By key. The choice of a measure for ordered data holds a level too, where these ratings have none."""
    return {
        key: Choice(as_message(DESCRIPTIONS[key].symbol), {"measure": key}) for key in findings.analysis.keys
    }


def why_this_measure(findings: Findings) -> Remark:
    return Remark(findings.description.use)
