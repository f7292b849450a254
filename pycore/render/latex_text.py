"""Any text as LaTeX that compiles and stays text."""

import re
import unicodedata

from pycore.render.columns import LONGEST_WORD
from pycore.render.text import without_controls

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_SIGNS = {
    "infty": "∞", "times": "×✗✘✕✖❌", "sum": "∑", "checkmark": "✓✔✅☑", "boxtimes": "☒", "square": "☐□",
    "leq": "≤", "geq": "≥", "neq": "≠", "approx": "≈", "equiv": "≡", "surd": "√", "emptyset": "∅",
    "rightarrow": "→", "leftarrow": "←", "uparrow": "↑", "downarrow": "↓", "leftrightarrow": "↔",
    "Rightarrow": "⇒", "bigstar": "★⭐", "bullet": "●", "circ": "○", "blacksquare": "■", "blacktriangle": "▲",
    "blacktriangledown": "▼", "cap": "∩", "cup": "∪", "subset": "⊂", "in": "∈", "Gamma": "Γ", "Delta": "Δ",
    "Theta": "Θ", "Lambda": "Λ", "Pi": "Π", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "Omega": "Ω",
}  # fmt: skip
#: What each sign is in a formula.
MATH = (
    {chr(code): f"\\{name}" for code, name in enumerate(_GREEK.split(), ord("α"))}
    | {sign: f"\\{name}" for name, signs in _SIGNS.items() for sign in signs}
    | {"−": "-", "²": "^2", "³": "^3", "<": "<", ">": ">", "|": "|"}
)
_BREAK = "\N{ZERO WIDTH SPACE}"
_ESCAPES = str.maketrans(
    {letter: f"\\{letter}" for letter in "&%$#_{}"}
    | {letter: f"{{{letter}}}" for letter in "[]*-`"}
    | {letter: rf"\ensuremath{{{command}}}" for letter, command in MATH.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        '"': r"\textquotedbl{}",
        _BREAK: r"\nolinebreak[2]{}",
        "\N{VARIATION SELECTOR-16}": "",
    }
)
_LONG_WORD = re.compile(rf"\S{{{LONGEST_WORD + 1},}}")
_PIECE = re.compile(".{1,4}")


def escaped(words: str, *, in_cell: bool = False) -> str:
    """A word that could stick out of its cell, or of the page, may break anywhere."""

    def breakable(word: re.Match[str]) -> str:
        return _BREAK.join(_PIECE.findall(word[0])) if in_cell or len(word[0]) > 2 * LONGEST_WORD else word[0]

    clean = unicodedata.normalize("NFC", without_controls(words))
    return _LONG_WORD.sub(breakable, clean).translate(_ESCAPES)


def stand_ins(source: str) -> list[str]:
    """Lines that make pdfLaTeX print its code for each letter that it lacks, rather than stop."""
    return [
        rf"  \standin{{{letter}}}{{{ord(letter):04X}}}" for letter in sorted(set(source)) if letter > "\x7f"
    ]
