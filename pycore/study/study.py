"""A table that has been read, with an analysis for each of its variables."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pycore.common.errors import Choice, InputError
from pycore.common.messages import Message, _
from pycore.reading.results import Note, Reading, Variable
from pycore.report.choice import unsuited
from pycore.report.codebook import Codebook
from pycore.report.findings import Findings
from pycore.report.reading import reading_summary
from pycore.report.text import Text
from pycore.stats import Analysis
from pycore.study.settings import Settings, checked, for_variable
from pycore.version import __version__

if TYPE_CHECKING:
    from pycore.stats.designs.breakdown import Breakdown


class Study:
    def __init__(self, reading: Reading, settings: Settings, earlier: "Study | None" = None) -> None:
        """Takes over the analyses of an `earlier` study, where only the write-up has changed."""
        self.reading = reading
        self.settings = settings
        self.is_codebook = len(reading.variables) > 1
        reusable = earlier and earlier.reading is reading and earlier.settings.interval == settings.interval
        self._analyses: dict[str, Analysis] = earlier._analyses if earlier and reusable else {}
        self._breakdowns: dict[str, Breakdown] = earlier._breakdowns if earlier and reusable else {}

    @property
    def chosen(self) -> Variable | None:
        """The variable to report on. None for a codebook as a whole."""
        variables = self.reading.variables
        if not self.is_codebook:
            return variables[0] if variables else None
        return next((each for each in variables if each.name == self.settings.variable), None)

    @property
    def problem(self) -> InputError | None:
        """What stands in the way of any result at all."""
        if self.reading.problem:
            return self.reading.problem
        problems = [self.problem_of(variable) for variable in self.reading.variables]
        return problems[0] if all(problems) else None

    @property
    def notes(self) -> tuple[Note, ...]:
        """The reader's notes on the table and on the chosen variable, or on every variable."""
        variables = [self.chosen] if self.chosen else self.reading.variables
        shared: dict[tuple[str, str], tuple[Note, list[Variable]]] = {}
        for variable in variables:
            for note in variable.notes:
                shared.setdefault((note.kind, note.message.say()), (note, []))[1].append(variable)
        notes = [
            note
            if len(holders) == len(self.reading.variables)
            else Note(note.kind, *self._about(holders, note.message, note.choices))
            for note, holders in shared.values()
        ]
        return (*self.reading.notes, *notes)

    def problem_of(self, variable: Variable) -> InputError | None:
        problem = variable.problem
        if problem is None and variable.ratings and variable.ratings.has_design:
            from pycore.report.designs.faults import fault_in

            problem = fault_in(self._breakdown(variable).parts)
        return problem and type(problem)(*self._about([variable], problem.message, problem.choices))

    def findings(self, variable: Variable | None = None) -> Findings:
        """Of the chosen variable unless another is named. With a design, of the part that leads it."""
        variable = variable or self.chosen
        if variable is None:
            names = [each.name for each in self.reading.variables]
            raise InputError(
                _("This table has several variables. Choose one of: {variables}.", variables=names)
            )
        if problem := self.problem_of(variable):
            raise problem
        assert variable.ratings is not None
        options = self.settings.report_for(variable.name)
        if variable.ratings.has_design:
            from pycore.report.designs.study_design import StudyDesign

            return StudyDesign(self._breakdown(variable), options).headline
        if variable.name not in self._analyses:
            self._analyses[variable.name] = Analysis(variable.ratings, self.settings.interval)
        return Findings(self._analyses[variable.name], options)

    def codebook(self) -> Codebook:
        return {each.name: self.problem_of(each) or self.findings(each) for each in self.reading.variables}

    def changed(self, **settings: object) -> "Study":
        """The same reading under other settings for the write-up."""
        return Study(self.reading, checked(self.settings.given | settings), self)

    def check_choices(self) -> None:
        """Refuses a variable that this table lacks, or a measure that suits none. The page offers neither."""
        names = [variable.name for variable in self.reading.variables]
        for name in (self.settings.variable, *self.settings.reading.variables):
            if name is not None and name not in names:
                raise InputError(_("This table has no variable called “{name}”.", name=name))
        variables = [self.chosen] if self.chosen else self.reading.variables
        errors = [unsuited(self.findings(each)) for each in variables if not self.problem_of(each)]
        if all(errors) and (error := next(iter(errors), None)):
            choices = self.confined(self.chosen, error.choices) if self.chosen else error.choices
            raise InputError(error.message, choices)

    def record(self) -> dict[str, object]:
        """The settings that would give this result again."""
        always = {"format": "auto", **self.settings.interval._asdict(), "lang": "en"}
        return always | self.settings.given

    def provenance(self) -> list[Text]:
        from pycore.study.flags import as_flags

        return [
            reading_summary(self.reading, self.chosen),
            *(note.message for note in self.notes),
            _(
                "Computed with the Fleiss' kappa calculator, version {version}. Settings: {flags}",
                version=__version__,
                flags=as_flags(self.record()),
            ),
        ]

    def confined(self, variable: Variable, choices: Sequence[Choice]) -> tuple[Choice, ...]:
        """The same choices, made to touch no other variable of a codebook."""
        name = variable.name if self.is_codebook else ""
        return tuple(for_variable(choice, name, self.settings.given) for choice in choices)

    def _breakdown(self, variable: Variable) -> "Breakdown":
        from pycore.stats.designs.breakdown import Breakdown

        assert variable.ratings is not None
        if variable.name not in self._breakdowns:
            self._breakdowns[variable.name] = Breakdown(variable.ratings, self.settings.interval)
        return self._breakdowns[variable.name]

    def _about(
        self, variables: Sequence[Variable], message: Message, choices: tuple[Choice, ...]
    ) -> tuple[Message, tuple[Choice, ...]]:
        """In a codebook, a message names its variables, and its choices touch no others."""
        if not self.is_codebook:
            return message, choices
        names = [variable.name for variable in variables]

        def confined(choice: Choice) -> Choice:
            narrowed = Choice(choice.label, {})
            for name in names:
                narrowed = for_variable(choice, name, self.settings.given | dict(narrowed.settings))
            return narrowed

        return _("{variable}: {message}", variable=names, message=message), tuple(map(confined, choices))
