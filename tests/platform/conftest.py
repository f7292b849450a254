from functools import cache

import pytest

import tools.site
from tests.platform.hosts import Pages
from tools.server import BackgroundServer


@pytest.fixture
def server(site_files):
    """A host of the test's own, whose `files` it may damage or replace."""
    with BackgroundServer(dict(site_files)) as server:
        yield server


@pytest.fixture
def pages(site_files):
    with Pages(dict(site_files)) as server:
        yield server


@pytest.fixture(scope="session")
def deployment(site_files):
    """Gives the site with a mark in its main script, and that script and the runtime under new names."""
    bundled, runtime = tools.site.bundled, tools.site._runtime()

    @cache
    def build(mark):
        def marked(entry, *modules, **options):
            return (
                bundled(entry, *modules, **options)
                + (f";window.mark='{mark}'" * (entry == "js/main.js")).encode()
            )

        # Python reads a bundle only as far as its list goes.
        changed = {name: runtime[name] + mark.encode() for name in ("first.bin", "files.bin")}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tools.site, "bundled", marked)
            patch.setattr(tools.site, "_runtime", lambda: runtime | changed)
            return tools.site.build_site()

    return lambda mark: dict(build(mark))
