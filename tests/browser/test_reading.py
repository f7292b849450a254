"""Files, questions and adjustments."""

import pytest
from playwright.sync_api import expect

from pycore.examples import example
from pycore.reading import LIMITS
from tests.browser.journey import copied, enter, open_files, settle, unfold, workbook


@pytest.fixture(autouse=True)
def _visit(page, site_url):
    page.goto(site_url)


def test_a_text_file_lands_in_the_box_and_a_workbook_has_a_sheet_picker(page):
    open_files(page, {"oceny.txt": example("diaries", "pl").encode("utf-16")})
    expect(page.locator("#data")).to_have_value(example("diaries", "pl"))
    open_files(page, {"study.xlsx": workbook(Diaries=example("diaries"), Posts=example("posts"))})
    expect(page.locator("#source-note")).to_contain_text("study.xlsx")
    page.locator("#preview").get_by_label("Sheet").select_option("Posts")
    expect(page.locator("#apa")).to_contain_text("z = 5.88")
    page.reload()
    expect(page.locator("#apa")).to_contain_text("z = 5.88")


def test_dropped_files_are_joined_on_the_subject(page):
    _, *rows = (line.split("\t") for line in example("diaries").splitlines())
    files = {
        f"coder{coder}.csv": "id,code\n"
        + "".join(f"e{row[0]},{row[coder]}\n" for row in rows[:: (-1) ** coder])
        for coder in range(1, 5)
    }
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event("#data", "drop", {"dataTransfer": transfer})
    expect(page.locator("#apa")).to_contain_text("z = 15.29")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("paper.pdf", b"%PDF-1.7\n\x00\x01", "PDF"),
        ("data.sav", b"$FL2@(#) SPSS DATA FILE\x00\x00", "SPSS"),
        ("cut.xlsx", workbook(Posts=example("posts"))[:900], "damaged"),
    ],
    ids=["pdf", "sav", "corrupt workbook"],
)
def test_a_wrong_file_gets_a_message_and_costs_no_typing(page, name, content, words):
    enter(page, example("posts"))
    open_files(page, {name: content}, "problem")
    expect(page.locator("#problem")).to_contain_text(words)
    expect(page.locator("#data")).to_have_value(example("posts"))
    page.click("#undo")
    expect(page.locator("#apa")).to_contain_text("κ = .54")


def test_a_file_beyond_the_limit_is_refused_unread(page, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(LIMITS.bytes + 1)
    page.set_input_files("#file", tmp_path / "huge.csv")
    expect(page.locator("#problem")).to_contain_text("MB")


def test_a_merge_is_shown_and_can_be_undone(page):
    enter(page, example("diaries").replace("emotion", "EMOTION", 9))
    expect(page.locator(".reading")).to_contain_text("3 categories")
    page.click("#preview .note [data-set*=keep]")
    expect(page.locator(".reading")).to_contain_text("4 categories")


def test_adjust_overrides_roles_and_labels_and_keeps_the_focus(page):
    enter(page, example("diaries"))
    adjust = unfold(page, "adjust")
    role = adjust.get_by_label("Role of column D")
    role.focus()
    role.select_option("ignored")
    expect(page.locator("#apa")).to_contain_text("three raters")
    expect(adjust).to_have_attribute("aria-busy", "false")
    expect(role).to_be_focused()
    adjust.get_by_label("New name for thought").fill("emotion")
    page.keyboard.press("Enter")
    expect(page.locator(".reading")).to_contain_text("2 categories")
    adjust.get_by_role("button", name="Undo all adjustments").click()
    expect(page.locator("#apa")).to_contain_text("z = 15.29")


def test_ordered_words_are_ranked_only_once_the_order_is_confirmed(page):
    enter(
        page,
        example("diaries")
        .replace("emotion", "low")
        .replace("thought", "medium")
        .replace("behaviour", "high"),
    )
    measures = unfold(page, "measures")
    expect(measures).not_to_contain_text("ICC")
    expect(page.locator("#preview")).to_contain_text("low < medium < high")
    page.get_by_role("button", name="Use this order").click()
    measures.get_by_label("Measure in the APA line").select_option("krippendorff_ordinal")
    expect(page.locator("#apa")).to_contain_text("Krippendorff's α (ordinal)")


def test_a_codebook_has_a_summary_whose_rows_open(page):
    enter(page, example("codebook"))
    expect(page.locator("#apa")).to_contain_text("Across 4 variables")
    assert copied(page, "#copy-summary")["text/html"].count("<tr>") == 5
    page.locator("#codebook").get_by_role("button", name="tone").click()
    settle(page)
    expect(page.locator("#chosen-variable")).to_be_focused()
    expect(page.locator("#apa")).to_contain_text("(30 subjects, 3 raters each)")
    expect(page.locator("#preview thead")).to_contain_text("Neutral")
