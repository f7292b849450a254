"""The preview, through the page's requests."""

import json
import re
from html import unescape

from pycore.examples import example
from pycore.page.exercise import complete, paste
from pycore.page.preview.view import View
from pycore.page.session import Session

DIARIES = example("diaries")


def shown(session, *view, **parts):
    return complete(session, {"do": "preview", "view": View(*view, **parts)})["html"]


def change(session, reply, changes):
    request = {"do": "read", "input": "same", "lang": "en", "memory": reply["memory"], "changes": changes}
    return complete(session, request)


def lines(html):
    return [int(line) for line in re.findall(r'data-row="(\d+)"', html)]


def roles(html):
    return dict(
        pair[::-1] for pair in re.findall(r'data-role="(\w+)" aria-label="Role of column (.*?)"', html)
    )


def test_each_column_has_its_header_and_role_and_what_is_left_out_is_named():
    rows = DIARIES.splitlines()
    table = "\n".join(["My study", rows[0] + "\tComment", rows[1] + "\tHard to say, really", *rows[2:]])
    preview = paste(Session(), table)["preview"]
    assert roles(preview) == {"Entry": "subject", **dict.fromkeys("ABCD", "rating"), "Comment": "ignored"}
    assert re.search(r'<tr class="ignored".*?>My study<', preview)
    line = re.search(r'<p class="reading">.*?</p>', preview)[0]
    assert all(words in line for words in ("A, B, C, D", "Comment", "My study"))


def test_a_long_table_shows_its_start_and_every_bad_row():
    table = "Part,a,b\n" + "".join(f"p{i},{i % 4},{3 - i % 4 + (i in (170, 290))}\n" for i in range(300))
    session = Session()
    counts = paste(session, table)["preview"]
    assert 'id="counts-view"' in counts
    assert re.findall(r'data-line="(\d+)"', counts) == ["172", "292"]
    assert lines(shown(session, "table")) == [*range(1, 52), 172, 292]
    assert lines(shown(session, "table", flagged_only=True)) == [1, 172, 292]
    assert lines(shown(session, "table", page=99)) == [1, *range(252, 302)]


def test_a_subject_that_the_measure_leaves_out_is_marked_in_both_views():
    session = Session()
    reply = paste(session, "Title\n" + DIARIES.replace("\n55\temotion", "\n55\t"))
    for html in (reply["preview"], shown(session, "counts")):
        assert re.findall(r'<tr class="excluded">.*?data-line="(\d+)"', html) == ["57"]
    assert (
        "excluded"
        not in paste(session, DIARIES.replace("\n55\temotion", "\n55\t"), measure="krippendorff_nominal")[
            "preview"
        ]
    )


def test_a_wide_table_is_paged_and_keeps_its_subjects_in_sight():
    header = ["Item", *(f"Rater {number}" for number in range(1, 61))]
    rows = [
        [f"item {row}", *("ab"[(row + (row * at) % 7 // 6) % 2] for at in range(60))] for row in range(70)
    ]
    session = Session()
    first = paste(session, "\n".join(map(",".join, [header, *rows])))["preview"]
    assert list(roles(first)) == header[:24]
    assert list(roles(shown(session, "table", column_page=2))) == ["Item", *header[48:]]


def test_a_trial_shows_another_reading_and_changes_nothing():
    session = Session()
    reply = paste(session, DIARIES)
    tried = complete(session, {"do": "preview", "trial": {"columns": {"D": "ignored"}}})["html"]
    assert roles(tried)["D"] == "ignored"
    assert complete(session, {"do": "preview"})["html"] == reply["preview"]


def test_the_view_stays_through_an_edit_but_not_for_another_table():
    session = Session()
    paste(session, DIARIES)
    shown(session, "labels")
    assert 'id="labels-view"' in paste(session, DIARIES.replace("thought", "emotion", 1))["preview"]
    assert 'id="counts-view"' in paste(session, example("posts"))["preview"]


def test_a_missing_mark_can_be_made_a_rating_and_back():
    session = Session()
    reply = paste(session, DIARIES.replace("behaviour", "NA"))
    for categories in (3, 2):
        box = re.search(r'data-changes="([^"]*)" aria-label="NA means', shown(session, "labels"))[1]
        reply = change(session, reply, json.loads(unescape(box)))
        assert f"{categories} categories" in reply["preview"]


def test_in_a_codebook_labels_are_edited_for_one_variable():
    session = Session()
    reply = paste(session, example("codebook"), variable="tone")
    path = re.search(r'data-path="([^"]*)"[^>]*New name for Neutral', shown(session, "labels"))[1]
    reply = change(session, reply, [[json.loads(unescape(path)), "Positive"]])
    assert reply["memory"]["tables"][0]["settings"]["variables"] == {
        "tone": {"rename": {"Neutral": "Positive"}}
    }
    assert "2 categories" in reply["preview"]


def test_an_answer_can_be_taken_back_without_what_was_set_since():
    rows = [f"{item},{rater},{'ab'[item % 2]}" for item in range(12) for rater in ("Ann", "Bob", "Cy")]
    session = Session()
    reply = paste(session, "\n".join(["item,rater,label", *rows, "3,Bob,a"]))
    assert 'id="question"' in reply["asking"]
    reply = change(session, reply, [[["duplicates"], "last"]])
    reply = change(session, reply, [[["rename", "a"], "x"]])
    assert (reply["state"], "Your answer: Use the last" in reply["asking"]) == ("done", True)
    reply = change(
        session, reply, json.loads(unescape(re.search(r'data-changes="([^"]*)"', reply["asking"])[1]))
    )
    assert 'id="question"' in reply["asking"]
    assert "Your answer" not in reply["asking"]
    assert reply["memory"]["tables"][0]["settings"] == {"rename": {"a": "x"}}
