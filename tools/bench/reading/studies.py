"""Studies of varied size, language, labels and agreement, and the pieces that their files are made of."""

import io
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from pycore.reading import File
from tests.reading.studies import Study, delimited

Rows = Sequence[Sequence[Any]]


class Words(NamedTuple):
    """Each is a list of alternatives, divided by commas."""

    subject: str
    rater: str
    label: str
    people: str
    variables: str
    yes_no: str
    #: Divided by semicolons.
    scales: str


LANGUAGES = (
    Words(
        "id,ID,Subject,Item,Case,Patient,Essay,Image,Post,Unit,Sample,Clip",
        "Rater,Coder,Judge,Reader,Annotator,Observer,Reviewer,Expert",
        "label,rating,code,score,category,answer,decision",
        "Alice,Ben,Chloe,Dev,Emma,Farid,Grace,Hiro,Iris,Jack,Kofi,Lena",
        "tone,topic,frame,stance,clarity,relevance,emotion",
        "yes,no",
        "positive,neutral,negative;mild,moderate,severe;include,exclude,maybe;benign,malignant;"
        "joy,anger,fear,sadness,surprise;Strongly disagree,Disagree,Agree,Strongly agree",
    ),
    Words(
        "id,Soggetto,Caso,Paziente,Testo,Campione",
        "Valutatore,Giudice,Codificatore,Osservatore",
        "etichetta,giudizio,voto,categoria",
        "Giulia,Marco,Sara,Luca,Elena,Paolo,Chiara,Niccolò,Marta,Dario,Irene,Fabio",
        "tono,tema,chiarezza,pertinenza,emozione",
        "sì,no",
        "positivo,neutro,negativo;lieve,moderato,grave;qualità,prezzo,consegna,altro",
    ),
    Words(
        "id,Obiekt,Przypadek,Pacjent,Wypowiedź,Próbka",
        "Sędzia,Koder,Oceniający,Ekspert",
        "etykieta,ocena,kod,kategoria",
        "Ania,Paweł,Kasia,Michał,Ola,Łukasz,Zosia,Tomek,Ewa,Bartek,Gosia,Jan",
        "ton,temat,jasność,trafność,emocja",
        "tak,nie",
        "myśl,emocja,działanie;słaby,średni,dobry;łagodny,umiarkowany,ciężki",
    ),
    Words(
        "Nr,Fall,Proband,Einheit",
        "Kodierer,Beurteiler,Gutachter",
        "Urteil,Bewertung,Kategorie",
        "Jonas,Heike,Lukas,Birgit,Uwe,Silke,Jürgen,Antje,Felix,Greta,Kai,Maren",
        "Tenor,Thema,Akteur,Wertung,Klarheit",
        "ja,nein",
        "gut,mittel,schlecht;Politik,Wirtschaft,Sport,Kultur",
    ),
    # A language of which the reader knows no word.
    Words(
        "Kohde,Tapaus,Näyte",
        "Arvioija,Tuomari",
        "luokka,arvio",
        "Aino,Eero,Helmi,Onni,Venla,Toivo,Saga,Väinö,Lumi,Ilmari,Oona,Urho",
        "sävy,aihe,selkeys,tunne,kanta",
        "kyllä,ei",
        "hyvä,keskitaso,huono;ilo,viha,pelko,suru",
    ),
)
_CODES = "0,1;1,2;1,2,3;0,1,2,3;1,2,3,4,5;1,2,3,4,5,6,7;A,B,C,D;-1,0,1"
_SENTENCES = (
    ("The parcel", "My order", "This lamp", "The screen", "Our room", "The battery", "That course"),
    (
        "arrived late",
        "works well",
        "was, I think, too dear",
        "broke at once",
        "looks fine",
        "is not as shown",
    ),
    ("on Monday", "again", "this time", "as before", "in the end", "for us", "so far", "at home", "today"),
)


def one(random: Random, alternatives: str) -> str:
    return random.choice(alternatives.split(","))


def some(random: Random, alternatives: str, count: int) -> list[str]:
    return random.sample(alternatives.split(","), count)


def shuffled(random: Random, items: Iterable[Any]) -> list[Any]:
    items = list(items)
    return random.sample(items, len(items))


def language(random: Random) -> Words:
    return random.choices(LANGUAGES, (6, 2, 2, 1, 1))[0]


def word_labels(random: Random, words: Words) -> list[str]:
    return random.choice([words.yes_no, *words.scales.split(";")]).split(",")


def any_labels(random: Random, words: Words) -> list[str]:
    return (
        word_labels(random, words) if random.random() < 0.6 else random.choice(_CODES.split(";")).split(",")
    )


def rater_names(random: Random, words: Words, count: int) -> list[str]:
    if random.random() < 0.4:
        return some(random, words.people, count)
    role = one(random, words.rater)
    form = random.choice([f"{role} {{0}}", f"{role}{{0}}", f"{role.lower()}_{{0}}", f"{role} {{1}}", "R{0}"])
    return [form.format(at + 1, chr(ord("A") + at)) for at in range(count)]


def draw(
    random: Random,
    words: Words,
    labels: Sequence[str] = (),
    *,
    subjects: int = 0,
    raters: int = 0,
    gaps: bool = False,
) -> Study:
    """What is not given is drawn. Each rater sees a subject's true label with a skill of their own."""
    labels = list(labels) or any_labels(random, words)
    subjects = subjects or random.choice([10, 12, 15, 20, 25, 30, 40, 60, 100])
    raters = raters or random.choice([2, 2, 3, 3, 3, 4, 5, 6])
    level, shares = random.uniform(0.35, 0.9), [random.uniform(0.3, 1) for _label in labels]
    skills = [level + random.uniform(-0.1, 0.1) for _rater in range(raters)]
    missing = random.choice([0, 0, 0.03, 0.1]) if gaps else 0

    def rating(truth: str, skill: float) -> str:
        label = truth if random.random() < skill else random.choices(labels, shares)[0]
        return "" if random.random() < missing else label

    form, first = one(random, "{},{},s{},P{:03},item_{},img{:02}.jpg,Case {}"), random.choice([1, 1, 1, 101])
    return Study(
        [form.format(first + at) for at in range(subjects)],
        rater_names(random, words, raters),
        [[rating(truth, skill) for skill in skills] for truth in random.choices(labels, shares, k=subjects)],
        labels,
    )


def again(random: Random, words: Words, study: Study, labels: Sequence[str] = ()) -> Study:
    """The same raters on the same subjects, for another variable or occasion."""
    other = draw(random, words, labels, subjects=len(study.subjects), raters=len(study.raters))
    return other._replace(subjects=study.subjects, raters=study.raters)


def codebook(
    random: Random, words: Words, names: Sequence[str] = (), *, subjects: int = 0, raters: int = 0
) -> dict[str, Study]:
    first = draw(random, words, subjects=subjects, raters=raters)
    return {
        name: again(random, words, first)
        for name in names or some(random, words.variables, random.randint(2, 4))
    }


def sentences(random: Random, count: int) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        found[" ".join(map(random.choice, _SENTENCES)) + "."] = None
    return list(found)


def digits(random: Random, count: int) -> str:
    return f"{random.getrandbits(4 * count):0{count}x}"


def moment(random: Random) -> str:
    day, hour, minute, second = (random.randint(10, most) for most in (28, 23, 59, 59))
    return f"2026-03-{day} {hour}:{minute}:{second}"


def text_of(random: Random, rows: Rows) -> str:
    text: str = delimited(rows, random.choice(",;\t"))
    return text


def csv_file(name: str, rows: Rows) -> File:
    return File(f"{name}.csv", delimited(rows).encode())


def workbook(name: str, sheets: Mapping[str, Rows], merged: str = "", far: str = "") -> File:
    """`merged` is a range of the first sheet, and `far` a stray cell of the last."""
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(it) if str(it).isdecimal() else it or None for it in row])
    if merged:
        book.worksheets[0].merge_cells(merged)
    if far:
        book.worksheets[-1][far] = "x"
    book.save(content := io.BytesIO())
    return File(f"{name}.xlsx", content.getvalue())
