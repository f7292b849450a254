"""Installing outside the checkout, by way of a wheel. This uses the package index."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from pycore.cli.hosting import read_site
from tests.platform.visit import POSTS, compute_posts
from tools.paths import ROOT

# No Node, and no way to the checkout.
BARE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PATH": ""}


def run(*command, folder, **options):
    return subprocess.check_output(command, cwd=folder, encoding="utf-8", **options)


def wheel_of(source, folder, **options):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, folder=folder, **options)
    (wheel,) = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the sources as they are now, committed or not."""
    repository = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", folder=ROOT)
    for name in names.splitlines():
        if (ROOT / name).exists():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--message=Copy"]):
        run("git", *settings, *arguments, folder=repository)
    return f"git+{repository.as_uri()}"


@pytest.fixture(scope="module")
def from_wheel(git_url, tmp_path_factory):
    """The scripts folder of a new environment that has the wheel installed."""
    folder = tmp_path_factory.mktemp("wheel")
    # A clone has no caches and another path, which tests more and takes a minute longer.
    wheel = wheel_of(git_url if os.environ.get("CLEAN_BUILD") else ROOT, folder)
    run(sys.executable, "-m", "venv", "--without-pip", "environment", folder=folder)
    scripts = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=scripts)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel, folder=folder)
    return scripts


def test_the_wheel_exports_a_site_identical_to_this_one(from_wheel, site_files, tmp_path):
    run(from_wheel / "fleiss", "export", "site", folder=tmp_path, env=BARE)
    theirs = read_site(tmp_path / "site")
    assert [name for name in theirs | site_files if theirs.get(name) != site_files.get(name)] == []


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


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Node is a shell script")
def test_with_an_old_node_the_wheel_has_everything_but_the_page(git_url, tmp_path):
    for program in ("node", "npm"):
        (tmp_path / program).write_text("#!/bin/sh\necho v18.20.8\n")
        (tmp_path / program).chmod(0o755)
    path = os.pathsep.join([str(tmp_path), os.environ["PATH"]])
    with zipfile.ZipFile(wheel_of(git_url, tmp_path, env=BARE | {"PATH": path})) as wheel:
        names = wheel.namelist()
    assert "pycore/locale/it/LC_MESSAGES/messages.mo" in names
    assert [name for name in names if name.startswith("pycore/site/")] == []
