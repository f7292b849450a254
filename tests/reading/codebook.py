"""A simulated codebook of three variables by three coders."""

from tests.reading.studies import PEOPLE, problem_of, simulate, tallies_of

CODERS = PEOPLE[:3]


class Codebook:
    def __init__(self, label_sets=("words", "likert", "binary")):
        named = enumerate(zip(["topic", "tone", "main actor"], label_sets, strict=True))
        self.studies = {name: simulate(30, 3, labels, seed=seed) for seed, (name, labels) in named}
        self.subjects = self.studies["topic"].subjects

    def by_variable(self):
        return [
            [name, *(label for it in self.studies.values() for label in it.ratings[at])]
            for at, name in enumerate(self.subjects)
        ]

    def of_coder(self, coder):
        return [
            [name, *(it.ratings[at][coder] for it in self.studies.values())]
            for at, name in enumerate(self.subjects)
        ]

    def by_coder(self):
        return [
            first + second[1:] + third[1:]
            for first, second, third in zip(*map(self.of_coder, range(3)), strict=True)
        ]

    def check(self, reading):
        assert problem_of(reading) is None
        assert [variable.name for variable in reading.variables] == list(self.studies)
        for variable, study in zip(reading.variables, self.studies.values(), strict=True):
            found = dict(zip(variable.ratings.subjects, tallies_of(variable.ratings), strict=True))
            assert found == dict(zip(study.subjects, study.tallies(), strict=True))
