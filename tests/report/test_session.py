"""The page's requests, without a browser."""

import json
import re
from html import unescape
from itertools import cycle
from typing import get_args

import pytest

from pycore.common.messages import LANGUAGES
from pycore.examples import NAMES, example
from pycore.page import session as session_module
from pycore.page.exercise import complete, paste, unfolded
from pycore.page.preview.view import Tab
from pycore.page.session import Session
from pycore.study.exports import EXPORTS
from tests.report.tables import ONE_CATEGORY, two_raters

MISTYPED = example("posts").replace("7\t2\t2\t0", "7\t2\t2\t1")
MEASUREMENTS = "id,A,B,C\n" + "".join(
    f"s{i},{i * 1.37:.2f},{i * 1.4:.2f},{i * 1.3 + 1:.2f}\n" for i in range(40)
)


def offered(html):
    return [json.loads(unescape(settings)) for settings in re.findall(r'data-set="([^"]*)"', html)]


def test_a_mistyped_row_blocks_the_result_until_its_choice_is_taken():
    reply = paste(Session(), MISTYPED)
    assert (reply["state"], reply["preview"].count('<tr class="problem">')) == ("problem", 1)
    assert "κ" not in reply["result"]
    assert {"allow_uneven": True} in offered(reply["asking"])
    accepted = paste(Session(), MISTYPED, allow_uneven=True)
    assert "9 subjects, 4 raters each; 1 subject with a different number of ratings" in accepted["spoken"]


def test_long_work_shows_the_estimate_first_and_gives_way_to_new_input(monkeypatch):
    monkeypatch.setattr(session_module, "_STEP_SECONDS", 0)
    session = Session()
    request = json.dumps({"do": "read", "input": "text", "lang": "en"})
    first = json.loads(session.answer(request, [example("diaries").encode()]))
    assert first["state"] == "working"
    assert ".586" in first["result"]
    assert 'id="apa"' not in first["result"]
    session.answer(json.dumps({"do": "section", "name": "measures", "job": "measures"}))
    assert "z = 5.88" in paste(session, example("posts"))["spoken"]
    assert json.loads(session.answer('{"do": "continue", "job": "measures"}')) == {"state": "superseded"}


def test_a_bad_setting_offers_the_default():
    reply = paste(Session(), example("posts"), seed="-4")
    assert (reply["state"], offered(reply["asking"])) == ("problem", [{"seed": None}])


def test_one_variable_with_a_problem_does_not_hide_the_others():
    reply = paste(Session(), example("codebook"), variables={"topic": {"level": "ordinal"}})
    assert reply["state"] == "done"
    assert "Across 3 variables" in reply["spoken"]
    assert "Agreement could not be estimated for: topic." in reply["spoken"]


TABLES = {
    **{name: example(name) for name in NAMES},
    "undefined": ONE_CATEGORY,
    "perfect": two_raters(5, 5, 0),
    "opposite": two_raters(0, 0, 6),
    "measurements": MEASUREMENTS,
    "sets": "id,A,B\n"
    + "".join(f"s{i},{'a; b' if i % 3 else 'c'},{'b; a' if i % 2 else 'b; c'}\n" for i in range(20)),
}


@pytest.mark.parametrize(("name", "language"), list(zip(TABLES, cycle(LANGUAGES))))
def test_every_section_view_and_offered_file_can_be_made(name, language):
    session = Session()
    reply = unfolded(TABLES[name], language, session)
    page = reply["preview"] + reply["result"] + "".join(reply["contents"].values())
    page += "".join(complete(session, {"do": "preview", "view": [tab]})["html"] for tab in get_args(Tab))
    assert not re.search(
        r"\b(nan|None|inf)\b|\{\w+\}(?!\")", re.sub(r"<pre.*?</pre>|<[^>]*>", " ", page, flags=re.S)
    )
    kinds = set(re.findall(r'data-download="(\w+)"', page))
    assert {"docx", "md", "tex", "csv", "json"} <= kinds <= set(EXPORTS)
    assert all(len(complete(session, {"do": "download", "kind": kind})) > 50 for kind in kinds)


def opened(session, memory, name, content, changes=(), **more):
    request = {"do": "read", "input": "files", "names": [name], "lang": "en", "memory": memory}
    return complete(session, request | {"changes": changes} | more, [content])


def test_a_saved_design_survives_a_reload_and_an_edit_but_not_a_new_role():
    session = Session()
    line = paste(session, example("diaries"), columns={"D": "ignored"}, decimals=3)["spoken"]
    stored = json.loads(complete(session, {"do": "download", "kind": "study"}))
    # Only the Design then says that D is left out, as if an earlier reader had guessed so.
    del stored["settings"]["columns"]
    saved = json.dumps(stored).encode()
    first = opened(Session(), {}, "a.kappa.json", saved, isNew=True)
    assert (first["spoken"], first["text"]) == (line, example("diaries"))
    assert opened(Session(), first["memory"], "a.kappa.json", saved)["spoken"] == line
    assert paste(Session(), saved.decode())["spoken"] == line

    def edited(text):
        request = {"do": "read", "input": "text", "lang": "en", "memory": first["memory"]}
        return complete(Session(), request, [text.encode()])["spoken"]

    assert "(61 subjects, 3 raters" in edited(example("diaries") + "61" + "\tthought" * 4)
    assert "(60 subjects, 4 raters" in edited(example("diaries").replace("\tA\t", "\tAnn\t"))
    other = opened(Session(), first["memory"], "a.kappa.json", saved, [[["columns", "5"], "rating"]])
    assert "4 raters" in other["spoken"]
    assert opened(Session(), other["memory"], "a.kappa.json", saved, isNew=True)["spoken"] == line


def test_the_paragraph_cites_the_methods_page_of_a_public_site():
    session, site = Session(), "https://example.org/kappa/"
    request = {"do": "read", "input": "text", "lang": "en", "site": site}
    complete(session, request, [example("posts").encode()])
    assert f"{site}methods.html" in complete(session, {"do": "section", "name": "writeup"})["html"]


def test_a_codebook_offers_one_measure_for_all_its_variables():
    menu = paste(Session(), example("codebook"))["result"]
    choices = [json.loads(unescape(each)) for each in re.findall(r'data-choice="([^"]*)"', menu)]
    assert {"measure": "krippendorff_nominal"} in choices
    assert {"measure": "krippendorff_ordinal"} not in choices
    assert "Krippendorff" in paste(Session(), example("codebook"), measure="krippendorff_nominal")["spoken"]
