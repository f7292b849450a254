"""Settings belong to the table that they were made for."""

import json

import pytest

from pycore.examples import example
from pycore.page.changes import changed
from pycore.page.memory import Memory
from pycore.page.source import Source
from pycore.reading import File

DIARIES, POSTS = example("diaries"), example("posts")
LINES = DIARIES.splitlines()
#: Rows without names, of which most are alike.
BARE = ["a a a", "b b b", "a a a", "a a a", "a a b", "a a a", "a a a", "b b b", "a a a", "b a b"]


def kept(text, earlier=None, **settings):
    memory = Memory(earlier or {}, "en", Source.of_text(text))
    memory.change(([name], value) for name, value in settings.items())
    return memory.kept()


def settings_of(text, memory, language="en"):
    return Memory(memory, language, Source.of_text(text)).settings


@pytest.mark.parametrize(
    "lines",
    [
        [LINES[0].replace("A", "Anna"), *LINES[1:]],
        ["A title", "", *LINES],
        LINES[:12],
        [*LINES, *(f"{number}\tthought\tthought\tthought\tthought" for number in range(61, 400))],
        [line.replace("thought", "emotion") if at % 15 == 1 else line for at, line in enumerate(LINES)],
    ],
    ids=["header", "title", "cut short", "many more rows", "corrections"],
)
def test_an_edit_keeps_the_settings(lines):
    assert settings_of("\r\n".join(lines), kept(DIARIES, level="ordinal")) == {"level": "ordinal"}


@pytest.mark.parametrize(
    "text",
    [POSTS + "\n", "", "x", LINES[0], DIARIES.replace("emotion", "low").replace("thought", "high")],
    ids=["another", "empty", "one letter", "the header alone", "the same header"],
)
def test_another_table_gets_only_the_general_ones_and_the_first_gets_its_own_back(text):
    memory = kept(DIARIES, format="ratings", subjects_called="entries", decimals=3)
    assert settings_of(text, memory) == {"decimals": 3}
    returned = settings_of(DIARIES, kept(text, memory))
    assert returned == {"format": "ratings", "subjects_called": "entries", "decimals": 3}


def test_one_line_of_json_is_not_taken_for_a_first_line_being_typed():
    records = json.dumps([{"id": number, "label": "cat"} for number in range(30)])
    assert settings_of(POSTS, kept(records, format="long")) == {}


def test_a_format_chosen_first_goes_to_the_next_table_alone():
    memory = kept(POSTS, kept("", format="counts"))
    assert (settings_of(POSTS, memory), settings_of(DIARIES, memory)) == ({"format": "counts"}, {})
    workbook = Source.of_files([File("a.xlsx", b"PK")])
    assert Memory(kept("", format="counts"), "en", workbook).settings == {"format": "counts"}


def test_a_table_deleted_line_by_line_leaves_no_settings_behind():
    memory = kept(DIARIES, columns={"5": "ignored"})
    for lines in range(len(LINES), -1, -1):
        memory = kept("\n".join(LINES[:lines]), memory)
    assert settings_of(POSTS, memory) == {}


def test_settings_last_while_a_table_is_typed():
    memory, text = kept("", format="ratings"), DIARIES[:150]
    for typed in range(1, len(text) + 1):
        memory = kept(text[:typed], memory)
    assert settings_of(text, memory) == {"format": "ratings"}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["b b a", *BARE], "8"),
        ([*BARE[:6], "b b a", "b a a", *BARE[6:]], "9"),
        ([*BARE, "b b a"], "7"),
        (BARE[1:], "6"),
        ([*BARE[:6], "a b a", *BARE[7:]], "7"),
    ],
    ids=["one above", "two just above", "one below", "one less above", "retyped"],
)
def test_an_ignored_line_is_followed_among_its_like(lines, expected):
    memory = kept("\n".join(BARE), rows={"7": "ignored"})
    assert settings_of("\n".join(lines), memory) == {"rows": {expected: "ignored"}}


def test_a_deleted_line_takes_its_role_with_it():
    memory = kept(DIARIES, rows={"7": "ignored", "20": "ignored"})
    assert settings_of("\n".join(LINES[:6] + LINES[7:]), memory) == {"rows": {"19": "ignored"}}


def test_the_write_up_follows_the_page_into_another_language():
    memory = kept(DIARIES, lang="it")
    assert (settings_of(DIARIES, memory), settings_of(DIARIES, memory, "pl")) == ({"lang": "it"}, {})


def test_a_path_reaches_into_mappings_lists_and_groups():
    settings = changed({}, ["variables", "tone", "missing", "?"], True)
    assert settings == {"variables": {"tone": {"missing": ["?"]}}}
    assert changed(settings, ["variables", "tone", "missing", "?"], False) == {}
    groups = {"rater_groups": {"old": ["A"], "new": ["B"]}}
    assert changed(groups, ["group_of", "A"], " new") == {"rater_groups": {"new": ["B", "A"]}}
