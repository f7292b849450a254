"""Steps that the tests of the platform share."""

from playwright.sync_api import expect

from pycore.examples import example
from tests.browser.journey import enter

POSTS = example("posts")
POSTS_KAPPA = " = .54"


def asset(files, stem):
    (path,) = [path for path in files if path.startswith(f"assets/{stem}.")]
    return path


def compute_posts(page):
    """Typed in, so that Python has to do it: the Load example button needs no Python."""
    enter(page, POSTS)
    expect(page.locator("#apa")).to_contain_text(POSTS_KAPPA)
