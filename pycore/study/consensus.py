"""The consensus file of a study."""

from pycore.common.messages import Language
from pycore.render.spreadsheet import csv_file
from pycore.report.consensus import consensus_sheet
from pycore.study.study import Study


def consensus_file(study: Study, language: Language) -> bytes:
    """Of the chosen variable, or of all. None is left out in silence."""
    variables = {}
    for variable in [study.chosen] if study.chosen else study.reading.variables:
        if problem := study.problem_of(variable):
            raise problem
        assert variable.ratings is not None
        variables[variable.name] = variable.ratings
    return csv_file(consensus_sheet(variables, language), language)
