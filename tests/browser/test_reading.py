"""Files, the preview, questions and saved studies."""

import json

import pytest
from playwright.sync_api import expect

from pycore.examples import example
from pycore.reading import LIMITS
from tests.browser.journey import (
    copied,
    downloaded,
    enter,
    open_files,
    ratings,
    reports,
    role,
    settle,
    unfold,
    view,
    workbook,
)


def test_text_and_json_files_land_in_the_box(tab):
    open_files(tab, {"oceny.txt": example("diaries", "pl").encode("utf-16")})
    expect(tab.locator("#data")).to_have_value(example("diaries", "pl"))
    table = ratings(seed="records")
    header, *rows = (line.split("\t") for line in table.splitlines())
    records = "\n".join(json.dumps(dict(zip(header, row, strict=True))) for row in rows)
    open_files(tab, {"labels.jsonl": records.encode()})
    reports(tab, table)


def test_dropped_files_are_shown_one_by_one_with_the_column_that_joins_them(tab):
    _, *rows = (line.split("\t") for line in example("diaries").splitlines())
    files = {
        f"coder{coder}.csv": "entry,code\n"
        + "".join(f"e{row[0]},{row[coder]}\n" for row in rows[:: (-1) ** coder])
        for coder in range(1, 5)
    }
    transfer = tab.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        files,
    )
    tab.dispatch_event("#data", "drop", {"dataTransfer": transfer})
    expect(tab.locator("#apa")).to_contain_text("z = 15.29")
    expect(tab.locator(".reading")).to_contain_text("entry")
    expect(tab.locator("#own-table td").nth(1)).to_have_text("e60")
    tab.locator("#preview").get_by_role("button", name="coder2").click()
    expect(tab.locator("#own-table td").nth(1)).to_have_text("e1")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("paper.pdf", b"%PDF-1.7\n\x00\x01", "PDF"),
        ("cut.xlsx", workbook(Posts=example("posts"))[:900], "damaged"),
        ("cut.kappa.json", b'{"kappa_study": 1, "lines": ["a', "cut short"),
        ("new.kappa.json", b'{"kappa_study": 99}', "newer"),
    ],
    ids=["pdf", "corrupt workbook", "cut study", "newer study"],
)
def test_a_wrong_file_gets_a_message_and_costs_no_typing(tab, name, content, words):
    enter(tab, example("posts"))
    open_files(tab, {name: content}, "problem")
    expect(tab.locator("#problem")).to_contain_text(words)
    expect(tab.locator("#data")).to_have_value(example("posts"))
    tab.click("#undo")
    expect(tab.locator("#apa")).to_contain_text("κ = .54")


def test_a_file_beyond_the_limit_is_refused_unread(tab, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(LIMITS.bytes + 1)
    tab.set_input_files("#file", tmp_path / "huge.csv")
    expect(tab.locator("#problem")).to_contain_text("MB")


def test_roles_are_changed_in_place_by_the_keyboard(tab):
    table = ratings(raters=["Ann", "Bob", "Cy", "Di"], seed="keyboard")
    enter(tab, table)
    expect(tab.locator(".reading")).to_contain_text("Ann, Bob, Cy, Di")
    role(tab, "Di").focus()
    tab.keyboard.press("End")
    reports(tab, table, columns={"Di": "ignored"})
    expect(role(tab, "Di")).to_be_focused()
    expect(tab.locator("#own-table td.ignored")).to_have_count(20)
    tab.get_by_label("Role of line 1", exact=True).focus()
    for key in ("ArrowDown", "ArrowDown", "End"):
        tab.keyboard.press(key)
    reports(tab, table, columns={"Di": "ignored"}, rows={"3": "ignored"})
    view(tab, "adjust").get_by_role("button", name="Undo all adjustments").click()
    reports(tab, table)


def test_a_question_previews_its_choices_and_its_answer_can_be_changed(tab):
    table = ratings(raters=["Ann", "Bob", "Cy", "Master"], seed="asked")
    enter(tab, table, "problem")
    expect(tab.locator("#apa")).to_have_count(0)
    choices = tab.locator("#question button")
    as_rater, as_reference = (
        choices.and_(tab.locator(f"[data-set*={it}]")) for it in ("rating", "reference")
    )
    as_reference.hover()
    expect(role(tab, "Master")).to_have_value("reference")
    as_rater.focus()
    expect(role(tab, "Master")).to_have_value("rating")
    tab.keyboard.press("Enter")
    reports(tab, table, columns={"Master": "rating"})
    tab.click(".answered button")
    tab.click("#question [data-set*=ignored]")
    reports(tab, table, columns={"Master": "ignored"})
    expect(role(tab, "Master")).to_have_value("ignored")


def test_labels_and_groups_of_raters_are_edited_beside_the_table(tab):
    table = ratings(labels=("low", "medium", "high", "unsure"), seed="edited")
    enter(tab, table)
    view(tab, "labels").get_by_label("unsure means no rating").check()
    reports(tab, table, missing=["unsure"])
    expect(tab.locator("[data-tab=design]")).to_be_hidden()
    raters = view(tab, "raters")
    for rater, group in zip("ABCD", ("senior", "senior", "junior", "junior"), strict=True):
        raters.get_by_label(f"Group of {rater}").fill(group)
    tab.keyboard.press("Enter")
    settle(tab)
    expect(unfold(tab, "design")).to_contain_text("junior")


def test_a_codebook_leads_to_a_variable_and_back(tab):
    tab.click("[data-example=codebook]")
    expect(tab.locator("#apa")).to_contain_text("Across 4 variables")
    assert copied(tab, "#copy-summary")["text/html"].count("<tr>") == 5
    tone = tab.locator("#codebook").get_by_role("button", name="tone")
    tone.click()
    expect(tab.locator("#apa")).to_contain_text("(30 subjects, 3 raters each)")
    expect(tab.locator("#all-variables")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tone).to_be_focused()


def test_a_saved_study_gives_the_same_result_and_serves_a_corrected_table(tab):
    table, settings = ratings(seed="saved"), {"columns": {"B": "ignored"}, "rename": {"fox": "dog"}}
    enter(tab, table)
    role(tab, "B").select_option("ignored")
    view(tab, "labels").get_by_label("New name for fox").fill("dog")
    saved = downloaded(tab, tab.locator("#save-study"))
    view(tab, "adjust").get_by_role("button", name="Undo all adjustments").click()
    tab.click("#clear")
    open_files(tab, {"study.kappa.json": saved})
    expect(tab.locator("#data")).to_have_value(table)
    reports(tab, table, **settings)
    recoded = ratings(seed="recoded")
    enter(tab, recoded)
    reports(tab, recoded)
    tab.get_by_role("button", name="Use the same settings").click()
    reports(tab, recoded, **settings)
