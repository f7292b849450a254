"""Simulated tables for the benchmarks, as text."""

import io
from collections.abc import Iterable, Sequence

import numpy as np
import openpyxl
from numpy.typing import NDArray

DIAGNOSES = ("healthy", "depression", "anxiety disorder", "schizophrenia", "personality disorder", "other")


def codes(subjects: int, raters: int, categories: int, seed: int = 0) -> NDArray[np.int64]:
    """Each rater gives the subject's true category seven times in ten, and otherwise guesses."""
    generator = np.random.default_rng([seed, subjects, raters, categories])
    truth = generator.integers(categories, size=(subjects, 1))
    guesses = generator.integers(categories, size=(subjects, raters))
    return np.where(generator.random((subjects, raters)) < 0.7, truth, guesses)


def wide(subjects: int, raters: int, categories: int, label: str = "code{}") -> str:
    labels = np.array([label.format(code + 1) for code in range(categories)])[
        codes(subjects, raters, categories)
    ]
    return _text([f"rater{number + 1}" for number in range(raters)], labels.tolist())


def survey(subjects: int, raters: int, labels: Sequence[str], missing: float = 0) -> str:
    """Less even than `wide`: each label is 0.6 times as common as the last, and raters differ in skill."""
    generator = np.random.default_rng([subjects, raters, len(labels)])
    shares = 0.6 ** np.arange(len(labels))
    drawn = generator.choice(list(labels), size=(subjects, raters + 1), p=shares / shares.sum())
    is_right = generator.random((subjects, raters)) < np.linspace(0.55, 0.9, raters)
    given = np.where(is_right, drawn[:, :1], drawn[:, 1:])
    given[generator.random(given.shape) < missing] = ""
    return _text([f"Rater {number + 1}" for number in range(raters)], given.tolist())


def long(rows: int, raters: int, categories: int) -> str:
    """Five ratings for each subject, from raters drawn out of a crowd."""
    ratings = codes(rows // 5, 5, categories).tolist()
    generator = np.random.default_rng(0)
    offsets = generator.integers(1, raters // 5, size=(rows // 5, 5)).cumsum(axis=1)
    panels = ((offsets + generator.integers(raters, size=(rows // 5, 1))) % raters).tolist()
    lines = (
        f"i{subject}\tw{rater}\tc{code}"
        for subject, panel in enumerate(panels)
        for rater, code in zip(panel, ratings[subject], strict=True)
    )
    return "\n".join(["item\tworker\tlabel", *lines])


def codebook(variables: int, subjects: int, coders: int) -> str:
    columns = np.hstack([codes(subjects, coders, 2 + number % 5, seed=number) for number in range(variables)])
    names = [f"var{number + 1}_{chr(65 + coder)}" for number in range(variables) for coder in range(coders)]
    return _text(names, columns.astype(str).tolist())


def workbook(text: str) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for line in text.splitlines():
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split("\t")])
    book.save(file)
    return file.getvalue()


def _text(columns: list[str], rows: Iterable[list[str]]) -> str:
    lines = ("\t".join([f"s{number + 1}", *row]) for number, row in enumerate(rows))
    return "\n".join(["\t".join(["subject", *columns]), *lines])
