"""Writes licences.txt."""

from tools.paths import ROOT


def licences() -> str:
    return (ROOT / "LICENSE").read_text(encoding="utf-8")
