"""Python's memory in the page over fifty large pastes, each in place of the last."""

from tools.bench import tables
from tools.bench.browsing import calculators, paste, python_memory
from tools.bench.measuring import megabytes, print_table

_SHOWN = (1, 2, 10, 50)


def main(_argv: list[str]) -> None:
    texts = [tables.survey(subjects, 9, tables.DIAGNOSES) for subjects in (30_000, 30_001)]
    sizes = []
    with calculators() as open_page, open_page() as page:
        for number in range(max(_SHOWN)):
            paste(page, texts[number % 2])
            sizes.append(python_memory(page))
    print_table(
        ["Pastes of 30,000 × 9", *map(str, _SHOWN)],
        ["Python's memory", *(megabytes(sizes[count - 1]) for count in _SHOWN)],
    )
