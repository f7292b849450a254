"""The box loses nothing, and settings stay with the table that they were made for."""

import pytest
from playwright.sync_api import expect

from pycore import analyze
from pycore.examples import example
from tests.browser.journey import (
    copied,
    enter,
    open_files,
    paste,
    ratings,
    reports,
    role,
    settle,
    unfold,
    view,
    workbook,
)

LARGE = ratings(5000, seed="large")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(f"ControlOrMeta+{key}")


def test_copy_cut_and_undo_take_the_whole_of_a_large_table(tab):
    paste(tab, LARGE)
    press(tab, "A", "C")
    assert tab.evaluate("navigator.clipboard.readText()") == LARGE
    tab.evaluate("navigator.clipboard.writeText('')")
    press(tab, "X")
    settle(tab, "ready")
    assert tab.evaluate("navigator.clipboard.readText()") == LARGE
    press(tab, "Z")
    expect(tab.locator("#apa")).to_contain_text("5,000 subjects")
    press(tab, "A")
    tab.keyboard.press("x")
    expect(tab.locator("#data")).to_have_value("x")
    press(tab, "Z")
    expect(tab.locator("#apa")).to_contain_text("5,000 subjects")


def test_clear_is_undone_by_the_keyboard_with_the_settings(tab):
    table = ratings(seed="cleared")
    enter(tab, table)
    role(tab, "D").select_option("ignored")
    tab.click("#clear")
    settle(tab, "ready")
    press(tab, "Z")
    expect(tab.locator("#data")).to_have_value(table)
    reports(tab, table, columns={"D": "ignored"})


def test_a_table_too_large_to_store_as_it_is_survives_a_change_of_language(page, site_url):
    page.context.route("**/*.wasm*", lambda route: None)  # keeping it needs no Python
    page.goto(site_url)
    page.evaluate("navigator.clipboard.writeText('emotion\\tthought\\tthought\\n'.repeat(300_000))")
    page.focus("#data")
    press(page, "V")
    expect(page.locator("#source-note")).to_contain_text("300,000")
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("#source-note")).to_contain_text("300.000")


def test_a_reload_keeps_a_table_just_pasted_and_one_under_a_wrong_file(tab):
    tab.evaluate("text => navigator.clipboard.writeText(text)", LARGE)
    press(tab, "V")
    tab.reload()
    expect(tab.locator("#apa")).to_contain_text("5,000 subjects")
    role(tab, "A").select_option("ignored")
    open_files(tab, {"paper.pdf": b"%PDF-1.7\n\x00\x01"}, "problem")
    tab.reload()
    expect(tab.locator("#apa")).to_contain_text("5,000 subjects, 3 raters")
    role(tab, "A").select_option("rating")


@pytest.mark.parametrize("subjects", [20, 3000])
def test_a_table_pasted_over_nearly_all_of_another_gets_none_of_its_settings(tab, subjects):
    paste(tab, ratings(subjects, seed=f"replaced{subjects}"))
    tab.click("input[name=format][value=ratings]")
    role(tab, "B").select_option("ignored")
    expect(tab.locator("#apa")).to_contain_text("three raters")
    tab.evaluate("text => navigator.clipboard.writeText(text)", example("posts"))
    tab.eval_on_selector("#data", "box => { box.focus(); box.setSelectionRange(0, box.value.length - 1) }")
    press(tab, "V")
    reports(tab, example("posts"))


def test_each_sheet_has_its_own_roles_and_an_empty_one_keeps_the_picker(tab):
    tone, topic = ratings(seed="tone"), ratings(seed="topic", labels=("war", "art"))
    tab.set_input_files(
        "#file", {"name": "a.xlsx", "mimeType": "", "buffer": workbook(Tone=tone, Topic=topic, Blank="")}
    )
    picker = tab.locator("#preview").get_by_label("Sheet", exact=False).first
    picker.select_option("Tone")
    role(tab, "D").select_option("ignored")
    reports(tab, tone, columns={"D": "ignored"})
    picker.select_option("Topic")
    reports(tab, topic)
    tab.reload()
    reports(tab, topic)
    picker.select_option("Blank")
    settle(tab, "problem")
    picker.select_option("Tone")
    reports(tab, tone, columns={"D": "ignored"})


def test_an_ignored_line_stays_ignored_when_another_is_inserted_above(tab):
    enter(tab, ratings(seed="moved"))
    tab.get_by_label("Role of line 7", exact=True).select_option("ignored")
    expect(tab.locator("#preview tr.ignored")).to_contain_text("moved-6")
    tab.eval_on_selector("#data", "box => { box.focus(); box.selectionStart = box.selectionEnd = 11 }")
    tab.keyboard.type("new\nx")
    tab.keyboard.press("Backspace")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.insert_text("\tcat\tcat\tcat\tdog")
    reports(tab, tab.input_value("#data"), rows={"8": "ignored"})
    expect(tab.locator("#preview tr.ignored")).to_contain_text("moved-6")


def test_undoing_a_merge_after_reordering_gives_the_labels_back(tab):
    enter(tab, ratings(seed="merged"))
    labels = view(tab, "labels")

    def rename(name, categories):
        for label in ("dog", "fox"):
            labels.get_by_label(f"New name for {label}").fill(name)
            tab.keyboard.press("Enter")
        expect(tab.locator(".reading")).to_contain_text(f"{categories} categories")

    rename("hound", 2)
    labels.get_by_label("Move hound up").click()
    expect(labels.get_by_label("Move cat up")).to_be_visible()
    rename("", 3)
    expect(view(tab, "counts").locator("thead th")).to_have_text(["Subject", "dog", "fox", "cat", "n"])


def test_a_click_straight_after_typing_acts_on_the_new_table(tab):
    table = ratings(seed="quick")
    enter(tab, table)
    unfold(tab, "writeup")
    click_after = """([row, button]) => {
        const box = document.getElementById("data");
        box.value += row;
        box.dispatchEvent(new Event("input"));
        document.querySelector(button).click();
    }"""
    for button, text in (("#copy-apa", "apa"), ("#copy-paragraph", "paragraph")):
        row = f"{text}\tcat\tdog\tfox\tcat\n"
        table += row
        tab.evaluate(click_after, [row, button])
        expect(tab.locator(button)).to_have_attribute("data-confirmation", "Copied")
        assert tab.evaluate("navigator.clipboard.readText()") == getattr(analyze(table), text)()

    # The reply to the typing comes while the mouse is down, and would move the button from under it.
    tab.hover("#view-counts")
    tab.evaluate(click_after, ["Total\t1\t2\t3\t4\n", "h1"])
    tab.mouse.down()
    tab.wait_for_timeout(250)
    tab.mouse.up()
    expect(tab.locator("#counts-view")).to_be_visible()
    assert copied(tab, "#copy-apa")["text/plain"] == analyze(table).apa()
