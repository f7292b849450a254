"""The document tree as a LaTeX article, and references as BibTeX."""

from collections.abc import Iterable, Sequence

from pycore.common.messages import Language
from pycore.render.text import noted, simplified, table_number, without_controls
from pycore.report.document import Block, Formula, Fraction, Heading, Root, Symbol, Table, Terms
from pycore.report.text import Text, italic, plain, runs
from pycore.report.works import WORKS

_PREAMBLE = r"""% Labels in scripts other than Latin need LuaLaTeX or XeLaTeX, and a font that has them.
\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
\fi
\usepackage[margin=25mm]{geometry}
\usepackage{array,booktabs,longtable,url}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\setcounter{LTchunksize}{2000}
\sloppy
\begin{document}"""

_MATH = {"κ": r"\kappa", "α": r"\alpha", "−": "-", "∞": r"\infty", "×": r"\times", "∑": r"\sum", "²": "^2"}
_MATH |= {"≤": r"\leq", "≥": r"\geq", "→": r"\rightarrow", "<": "<", ">": ">", "|": "|"}
_ESCAPES = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {letter: f"{{{letter}}}" for letter in "[]*-`"}
    | {letter: rf"\ensuremath{{{command}}}" for letter, command in _MATH.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\textquotedbl{}",
    }
)
_WRAPPERS = {"plain": "{}", "italic": r"\textit{{{}}}", "subscript": r"\textsubscript{{{}}}"}
#: A column of words wraps once a cell is longer than this.
_LONGEST_UNWRAPPED = 24


def latex(blocks: Iterable[Block], language: Language) -> str:
    pieces = [_PREAMBLE]
    for block in simplified(blocks):
        if isinstance(block, Heading):
            command = "section" if block.level == 1 else "subsection"
            pieces.append(rf"\{command}*{{{_inline(block.text, language)}}}")
        elif isinstance(block, Table):
            pieces += _table(block, language)
        elif isinstance(block, Formula):
            pieces.append(rf"\[ {' = '.join(_math(side, language) for side in block.sides)} \]")
        else:
            indent = r"\hangindent=2em " if block.kind == "reference" else ""
            pieces.append(indent + _inline(block.text, language))
    return "\n\n".join(piece for piece in (*pieces, r"\end{document}") if piece) + "\n"


def bibtex(keys: Iterable[str]) -> str:
    entries = []
    for key in keys:
        work = WORKS[key]
        fields = {
            "author": work.authors.replace("; ", " and "),
            "title": f"{{{work.title}}}",
            "journal": work.journal,
            "year": work.year,
            "volume": work.volume,
            "number": work.issue,
            "pages": work.pages.replace("–", "--"),
            "doi": work.doi,
            "publisher": work.publisher.replace("&", r"\&"),
            "edition": work.edition,
        }
        body = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items() if value)
        entries.append(f"@{'article' if work.journal else 'book'}{{{key},\n{body}\n}}\n")
    return "\n".join(entries)


def _inline(text: Text, language: Language) -> str:
    return "".join(
        rf"\url{{{words}}}"
        if style == "link"
        else _WRAPPERS[style].format(without_controls(words).translate(_ESCAPES))
        for words, style in runs(text, language)
    )


def _math(terms: Terms, language: Language) -> str:
    pieces = []
    for term in terms:
        if isinstance(term, Fraction):
            pieces.append(rf"\frac{{{_math(term.top, language)}}}{{{_math(term.bottom, language)}}}")
        elif isinstance(term, Root):
            pieces.append(rf"\sqrt{{{_math(term.body, language)}}}")
        elif isinstance(term, Symbol):
            letter = _MATH.get(term.letter, rf"\mathit{{{term.letter}}}")
            scripts = (f"_{{{term.below}}}" if term.below else "") + (f"^{term.power}" if term.power else "")
            pieces.append((rf"\bar{{{letter}}}" if term.bar else letter) + scripts)
        elif isinstance(term, str):
            pieces.append(_MATH.get(term, term))
        else:
            pieces.append(rf"\mbox{{{_inline(term, language)}}}")
    return " ".join(pieces)


def _table(table: Table, language: Language) -> list[str]:
    def row(cells: Sequence[Text]) -> str:
        return " & ".join(_inline(cell, language) for cell in cells) + r" \\"

    def column(index: int) -> str:
        if index not in table.word_columns:
            return "c"
        longest = max(len(plain(cells[index], language)) for cells in (table.header, *table.rows))
        return "l" if longest <= _LONGEST_UNWRAPPED else r">{\raggedright\arraybackslash}p{0.26\linewidth}"

    lines = [
        rf"{{\small\begin{{longtable}}[l]{{{''.join(map(column, range(len(table.header))))}}}",
        r"\toprule",
        row(table.header),
        r"\midrule",
        *map(row, table.rows),
        r"\bottomrule",
        r"\end{longtable}}",
    ]
    return [
        rf"\textbf{{{_inline(table_number(table), language)}}}\nopagebreak" if table.number else "",
        _inline(italic(table.title), language),
        "\n".join(lines),
        _inline(noted(table), language),
    ]
