"""The headers of the consensus file.

They are a file format, by which the reader knows the file in any language and release. So they stand here,
and not in the catalogues.
"""

from collections.abc import Sequence

from pycore.common.messages import LANGUAGES, Language

#: In the order of the columns, and in each of `LANGUAGES`.
_HEADERS = {
    "subject": ("Subject", "Soggetto", "Obiekt"),
    "variable": ("Variable", "Variabile", "Zmienna"),
    "occasion": ("Occasion", "Sessione", "Sesja"),
    "subgroup": ("Subgroup", "Sottogruppo", "Podgrupa"),
    "cluster": ("Cluster", "Cluster", "Klaster"),
    "rater": ("Rater", "Valutatore", "Sędzia"),
    "rating": ("Label", "Etichetta", "Etykieta"),
    "reference": ("Reference standard", "Standard di riferimento", "Standard odniesienia"),
    "majority": ("Majority", "Maggioranza", "Większość"),
    "median": ("Median", "Mediana", "Mediana"),
    "share": ("Share", "Quota", "Udział"),
    "tie": ("Tie", "Parità", "Remis"),
    "decision": ("Final decision", "Decisione finale", "Decyzja końcowa"),
}
#: The columns that every such file has.
_ALWAYS = {"subject", "majority", "share", "tie", "decision"}


def consensus_headers(language: Language) -> dict[str, str]:
    return {key: names[LANGUAGES.index(language)] for key, names in _HEADERS.items()}


def consensus_columns(headers: Sequence[str]) -> dict[str, int]:
    """The place of each of the file's own columns, if these are the headers of a consensus file."""
    # A rater may share a header's name, and stands after the first column and before the last ones.
    places = {header: at for at, header in enumerate(headers)} | dict.fromkeys(headers[:1], 0)
    for language in LANGUAGES:
        found = {key: places[name] for key, name in consensus_headers(language).items() if name in places}
        if found.keys() >= _ALWAYS:
            return found
    return {}
