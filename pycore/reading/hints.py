"""What a header's words suggest. The data's shape comes first; these only tip the balance."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from pycore.reading.labels.spelling import fold, without_accents

Hint = Literal[
    "subject",
    "id",
    "rater",
    "person",
    "label",
    "variable",
    "occasion",
    "trait",
    "aside",
    "computed",
    "frequency",
]

#: English, Italian, Polish, German, Spanish, French, Portuguese and Dutch, unaccented. `*` is any ending.
_WORDS: dict[Hint, str] = {
    "subject": """subject* subj item* unit* case* patient* participant* sample* specimen* document* doc
        text* post posts tweet* image* img video* clip* photo* essay* article* paper* study part parts
        target* stimul* task hit file* sentence* utterance* segment* excerpt* statement* student* child
        record slide* scan instance example object* question q soggett* pazient* caso casi campion* testo
        frase domanda obiekt* pacjent* przypad* badany badani wypowiedz* probk* tekst* zdanie pytanie
        jednostk* fall proband* einheit* objekt* frage sujet* pacient* muestra* pregunta sujeito* cas""",
    "id": "id ids no nr num numer numero nummer lp index idx key uid pid",
    "rater": """rater* coder* judge* annotator* observer* reviewer* assessor* evaluator* appraiser* grader*
        worker* reader* expert* labeler* labeller* scorer* marker* examiner* operator* inspector* clinician*
        doctor* dr radiologist* pathologist* nurse* teacher* novice* respondent* contributor* user username
        turker* obs ann valutator* giudic* codificator* osservator* revisor* espert* sedzi* oceniajac*
        koder* obserwator* ekspert* anotator* recenzent* bewerter* beurteiler* kodierer* codierer*
        gutachter* beobachter* prufer* evaluador* juez jueces codificador* observador* anotador* juge*
        evaluateur* codeur* annotateur* observateur* avaliador* juiz* beoordelaar*""",
    "person": "name email mail nome imie nazwisko nombre nom naam initials",
    "label": """label* rating* value* answer* response annotation score* code category cat class grade
        judgment judgement decision choice vote result etichett* valutazion* giudizio categori* punteggio
        risposta valore ocena etykiet* kategori* odpowiedz wartosc kod bewertung urteil wert antwort
        etiqueta calificacion puntuacion respuesta valor""",
    "variable": """variable* var dimension* criteri* aspect* attribute* feature* measure metric construct
        field variabil* zmienn* kryteri* wymiar* merkmal* kriteri*""",
    "occasion": """session* round* trial* wave phase occasion* repeat* replicate* visit timepoint sessione
        prova runda sesja pomiar durchgang ronda sesion""",
    "trait": """age sex gender group batch site condition source year set split order version language lang
        eta sesso genere gruppo wiek plec grupa alter geschlecht gruppe edad sexo grupo difficulty
        length""",
    "aside": """gold truth reference standard correct expected consensus final adjudicat* resolved comment*
        note notes remark* confidence conf certainty time timestamp date duration seconds secs sec ms rt
        progress status finished complete latitude longitude consent trust input commento commenti durata
        tempo
        riferimento consenso uwagi komentarz* czas pewnosc wzorzec konsensus kommentar* bemerkung* zeit
        dauer konsens comentario* tiempo""",
    "computed": """total* tot sum mean average avg median mode majority modal sd std stdev variance range
        diff difference agree agreed agreement disagree disagreement match unanimous same kappa alpha percent
        pct subtotal somma media mediana moda maggioranza accordo suma razem ogolem lacznie srednia dominanta
        wiekszosc zgodn* zgoda summe gesamt* insgesamt mittelwert mehrheit* ubereinstimmung promedio
        mayoria acuerdo moyenne somme majorite accord totaal""",
    "frequency": """n count counts freq frequency weight conteggio frequenza liczba licznosc anzahl
        haufigkeit frecuencia""",
}
_HINT_OF = {word: hint for hint, words in _WORDS.items() for word in words.split()}
_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_HUMP = re.compile(r"(?<=[a-zà-ž])(?=[A-Z])")
_DIGITS = re.compile(r"\d+")
_INITIAL_AND_NUMBER = re.compile(r"([rjspq])[ _.]?#")
_LAST_LETTER = re.compile(r"(?<=[ _.-])[a-z]$")
_SENTENCE_WORDS = 5


def tokens(name: str) -> list[re.Match[str]]:
    """A name's words and numbers, with their places: `toneRater2` has three."""
    cuts = [0, *(hump.start() for hump in _HUMP.finditer(name)), len(name)]
    return [token for at in range(len(cuts) - 1) for token in _TOKEN.finditer(name, cuts[at], cuts[at + 1])]


def hints(name: str) -> frozenset[Hint]:
    return _hints(_DIGITS.sub("#", name[:200]))


@lru_cache(4096)
def _hints(name: str) -> frozenset[Hint]:
    if initial := _INITIAL_AND_NUMBER.fullmatch(name.lower()):
        return frozenset({"rater" if initial[1] in "rj" else "subject"})
    words = [without_accents(fold(token[0])) for token in tokens(name)]
    if ("?" in name and len(words) > 2) or len(words) > _SENTENCE_WORDS:
        # A question on a form. It may ask who is answering; otherwise it is about a subject.
        asks_who = len(words) <= _SENTENCE_WORDS and any(_hint_of(word) == "person" for word in words)
        return frozenset({"person" if asks_who else "subject"})
    found = {hint for word in words if (hint := _hint_of(word))}
    if name.strip() == "#":
        return frozenset()
    return frozenset(found | ({"computed"} if "%" in name else set()))


def _hint_of(word: str) -> Hint | None:
    stems = (f"{word[:length]}*" for length in range(len(word), max(len(word) - 5, 2), -1))
    return _HINT_OF.get(word) or next((_HINT_OF[stem] for stem in stems if stem in _HINT_OF), None)


def share_with(hint: Hint, names: Sequence[str]) -> float:
    some = names[:40]
    return sum(hint in hints(name) for name in some) / max(len(some), 1)


def stem(name: str) -> str:
    """What the names of a series share: "Rater 1", "rater 2" and "Rater C" all give "rater #"."""
    return _LAST_LETTER.sub("#", _DIGITS.sub("#", " ".join(name.lower().split())))
