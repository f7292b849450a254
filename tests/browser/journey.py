"""What a person does on the page."""

import io
import random
import re

import openpyxl
from playwright.sync_api import expect

from pycore import analyze


def settle(page, state="done"):
    expect(page.locator("body")).to_have_attribute("data-state", state)


def enter(page, text, state="done"):
    page.fill("#data", text)
    settle(page, state)


def paste(page, text, state="done"):
    """Through the real clipboard, in place of whatever the box holds."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#data")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#data")).not_to_have_value("")
    settle(page, state)


def open_files(page, files, state="done"):
    chosen = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
    ]
    page.set_input_files("#file", chosen)
    settle(page, state)


def unfold(page, name):
    """Opens a section of the details."""
    tab, section = page.locator(f"[data-tab={name}]"), page.locator(f"[data-section={name}]")
    if tab.get_attribute("aria-expanded") == "false":
        tab.click()
    expect(section).to_have_attribute("aria-busy", "false")
    return section


def unfold_all(page):
    """One after another, since only one is open at a time. The write-up is the last."""
    for name in reversed(sections(page)):
        unfold(page, name)


def sections(page):
    return page.locator("[data-tab]:visible").evaluate_all("all => all.map(each => each.dataset.tab)")


def view(page, name):
    """Turns the preview to one of its tabs."""
    page.click(f"#view-{name}")
    expect(page.locator(f"#{name}-view")).to_be_visible()
    return page.locator(f"#{name}-view")


def copied(page, button):
    """The clipboard's forms after a click on the button."""
    page.click(button)
    expect(page.locator(button)).to_have_attribute("data-confirmation", re.compile("."))
    return page.evaluate(
        """async () => {
            const [item] = await navigator.clipboard.read();
            const read = async (type) => [type, await (await item.getType(type)).text()];
            return Object.fromEntries(await Promise.all(item.types.map(read)));
        }"""
    )


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split("\t")])
    book.save(file)
    return file.getvalue()


def ratings(subjects=20, raters="ABCD", labels=("cat", "dog", "fox"), *, seed):
    """A table of its own for each seed, since the page remembers the settings of tables that it has seen."""
    generator, lines = random.Random(seed), ["\t".join(["id", *raters])]
    for subject in range(1, subjects + 1):
        truth = generator.choice(labels)
        given = [truth if generator.random() < 0.7 else generator.choice(labels) for _ in raters]
        lines.append("\t".join([f"{seed}-{subject}", *given]))
    return "\n".join(lines) + "\n"


def role(page, column):
    return page.get_by_label(f"Role of column {column}", exact=True)


def reports(page, table, **settings):
    """Waits until the page's line is the one that the API gives."""
    expect(page.locator("#apa")).to_have_text(analyze(table, **settings).apa())
    settle(page)
