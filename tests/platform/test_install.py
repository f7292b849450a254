"""Installing outside the checkout, from a wheel and from a git URL. Both use the package index."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from pycore.cli.hosting import read_site
from tests.platform.visit import POSTS, compute_posts
from tools.paths import ROOT
from tools.server import BackgroundServer

# No Node, and no way to the checkout.
BARE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PATH": ""}


def run(*command, folder, **options):
    return subprocess.check_output(command, cwd=folder, encoding="utf-8", **options)


def install(source, folder):
    """The scripts folder of a new environment that has `source` installed."""
    run(sys.executable, "-m", "venv", "--without-pip", "environment", folder=folder)
    scripts = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", source, folder=folder)
    return scripts


def export(scripts, folder):
    run(scripts / "fleiss", "export", "site", folder=folder, env=BARE)
    return read_site(folder / "site")


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, folder=folder)
    (wheel,) = folder.glob("*.whl")
    return install(wheel, folder)


def test_the_wheel_exports_a_site_that_computes(from_wheel, page, tmp_path):
    with BackgroundServer(export(from_wheel, tmp_path)) as server:
        page.goto(server.url)
        compute_posts(page)


def test_the_wheel_serves_the_page(from_wheel, page, tmp_path):
    command = [from_wheel / "fleiss", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=BARE, stdout=subprocess.PIPE, text=True) as serving:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", serving.stdout.readline())[0])
            compute_posts(page)
        finally:
            serving.terminate()


def test_the_wheel_has_the_command_its_translations_and_its_types(from_wheel, tmp_path):
    analyze = [from_wheel / "fleiss", "analyze", "-"]
    options = {"folder": tmp_path, "env": BARE, "input": POSTS}
    assert json.loads(run(*analyze, "--json", **options))["fleiss"]["estimate"] == pytest.approx(
        0.542, abs=5e-4
    )
    assert "moderato" in run(*analyze, "--lang", "it", **options)
    assert list(from_wheel.parent.rglob("pycore/py.typed"))


def test_a_git_url_installs_and_its_fresh_build_is_identical_to_this_one(site_files, tmp_path):
    """pip builds in a clone with no caches, at another path and time."""
    repository = tmp_path / "repository"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", folder=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--message=Copy"]):
        run(*git, *arguments, folder=repository)
    theirs = export(install(f"git+{repository.as_uri()}", tmp_path), tmp_path)
    assert [name for name in theirs | site_files if theirs.get(name) != site_files.get(name)] == []
