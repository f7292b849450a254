"""The document tree as a LaTeX article, and references as BibTeX."""

from collections.abc import Iterable, Sequence

from pycore.common.messages import Language
from pycore.render.columns import GAP, PAGE_LETTERS, Part, fitted
from pycore.render.latex_text import MATH, escaped, stand_ins
from pycore.render.text import noted, simplified, table_number
from pycore.report.document import Block, Formula, Fraction, Heading, Root, Symbol, Table, Terms
from pycore.report.text import Text, italic, runs
from pycore.report.works import WORKS

_ENGINES = r"""% Labels in scripts other than Latin need LuaLaTeX or XeLaTeX, and a font that has them.
\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
  \newcommand{\standin}[2]{\ifcsname u8:\detokenize{#1}\endcsname\else
    \DeclareUnicodeCharacter{#2}{{\scriptsize[U+\allowbreak#2]}\allowbreak{}}\fi}"""
_LAYOUT = r"""\else
  \usepackage{fontspec}
\fi
\usepackage[margin=25mm]{geometry}
\usepackage{amssymb,array,booktabs,longtable,url}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash\hspace{0pt}}p{#1\linewidth}}
\newcolumntype{C}[1]{>{\centering\arraybackslash\hspace{0pt}}p{#1\linewidth}}
% A page ends early rather than with a table's title.
\newcommand{\tablestart}{\par\bigskip
  \vskip 0pt plus 8\baselineskip\penalty-200\vskip 0pt plus -8\baselineskip}
\setlength{\LTpre}{4pt}
\setlength{\LTpost}{0pt}
\setlength{\tabcolsep}{4pt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\sloppy
\begin{document}"""

_WRAPPERS = {"plain": "{}", "italic": r"\textit{{{}}}", "subscript": r"\textsubscript{{{}}}"}
_OPENINGS = {"reference": r"\hangindent=2em ", "item": r"\hangindent=1em\makebox[1em][l]{\textbullet}"}


def latex(blocks: Iterable[Block], language: Language) -> str:
    pieces = []
    for block in simplified(blocks):
        if isinstance(block, Heading):
            command = "section" if block.level == 1 else "subsection"
            pieces.append(rf"\{command}*{{{_inline(block.text, language)}}}")
        elif isinstance(block, Table):
            pieces += _table(block, language)
        elif isinstance(block, Formula):
            # Not displayed, since only a formula in a line can break.
            sides = " = ".join(_math(side, language) for side in block.sides)
            pieces.append(rf"{{\centering\lineskip=6pt $\displaystyle {sides}$\par}}")
        else:
            pieces.append(_OPENINGS.get(block.kind, "") + _inline(block.text, language))
    body = "\n\n".join(piece for piece in pieces if piece)
    return "\n".join([_ENGINES, *stand_ins(body), _LAYOUT, "", body, "", r"\end{document}", ""])


def bibtex(keys: Iterable[str]) -> str:
    entries = []
    for key in keys:
        work = WORKS[key]
        fields = {
            "author": work.authors.replace("; ", " and "),
            "title": f"{{{work.title}}}",
            "journal" if work.volume else "booktitle": work.journal,
            "year": work.year,
            "volume": work.volume,
            "number": work.issue,
            "pages": work.pages.replace("–", "--"),
            "doi": work.doi,
            "publisher": work.publisher.replace("&", r"\&"),
            "edition": work.edition,
            "note": work.version and f"Version {work.version}, computer software",
            "key": work.version and key,
        }
        body = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items() if value)
        kind = (
            "article"
            if work.volume
            else "inproceedings"
            if work.journal
            else "book"
            if work.publisher
            else "misc"
        )
        entries.append(f"@{kind}{{{key},\n{body}\n}}\n")
    return "\n".join(entries)


def _inline(text: Text, language: Language, *, in_cell: bool = False) -> str:
    return "".join(
        rf"\url{{{words}}}" if style == "link" else _WRAPPERS[style].format(escaped(words, in_cell=in_cell))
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
            letter = MATH.get(term.letter, rf"\mathit{{{term.letter}}}")
            scripts = (
                f"_{{{' '.join(MATH.get(each, each) for each in term.below)}}}" if term.below else ""
            ) + (f"^{term.power}" if term.power else "")
            pieces.append((rf"\bar{{{letter}}}" if term.bar else letter) + scripts)
        elif isinstance(term, str):
            pieces.append(MATH.get(term, term))
        else:
            pieces.append(rf"\mbox{{{_inline(term, language)}}}")
    return " ".join(pieces)


def _table(table: Table, language: Language) -> list[str]:
    return [
        rf"\tablestart\textbf{{{_inline(table_number(table), language)}}}\nopagebreak"
        if table.number
        else "",
        _inline(italic(table.title), language) + r"\nopagebreak" if table.title else "",
        *(_long_table(table, part, language) for part in fitted(table, language)),
        _inline(noted(table), language),
    ]


def _long_table(table: Table, part: Part, language: Language) -> str:
    def row(cells: Sequence[Text]) -> str:
        return " & ".join(_inline(cells[column], language, in_cell=True) for column in part.columns) + r" \\"

    # Of the gap's letters, two go between the columns and one allows for wide letters.
    layout = "".join(
        f"{'L' if column in table.word_columns else 'C'}{{{(letters - GAP + 1) / PAGE_LETTERS:.3f}}}"
        for column, letters in zip(*part, strict=True)
    )
    lines = [
        rf"{{\small\begin{{longtable}}[l]{{{layout}}}",
        r"\toprule",
        row(table.header),
        r"\midrule\endhead",
        *map(row, table.rows),
        r"\bottomrule",
        r"\end{longtable}}",
    ]
    return "\n".join(lines)
