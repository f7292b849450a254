from http.client import HTTPConnection

import pytest

from pycore import InputError
from pycore.cli.hosting import read_site, serve, write_site
from tools.server import BackgroundServer

SITE = {"index.html": b"home", "it/index.html": b"casa", "assets/a.1.wasm": b"one"}


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_an_export_replaces_an_earlier_one_and_keeps_what_was_added(tmp_path):
    write_site(SITE, tmp_path / "new/folder")
    (tmp_path / "new/folder/notes.md").write_text("mine")
    newer = {"index.html": b"newer", "assets/a.2.wasm": b"two"}
    write_site(newer, tmp_path / "new/folder")
    assert read_site(tmp_path / "new/folder") == newer
    assert tree(tmp_path / "new/folder").keys() == {*newer, "notes.md", "site-contents.txt"}


@pytest.mark.parametrize("name", ["thesis.docx", "index.html", "chapter/one.tex"])
def test_a_folder_of_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        write_site(SITE, tmp_path)
    assert tree(tmp_path) == {name: b"mine"}


def test_a_file_added_to_an_export_is_not_overwritten(tmp_path):
    write_site(SITE, tmp_path)
    (tmp_path / "extra.html").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        write_site(SITE | {"extra.html": b"ours"}, tmp_path)
    assert (tmp_path / "extra.html").read_text() == "mine"


def test_a_file_is_no_place_to_export_to(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match="Cannot write"):
        write_site(SITE, tmp_path / "file")


def test_a_port_that_cannot_be_used_is_named(tmp_path):
    write_site(SITE, tmp_path)
    with BackgroundServer({}) as occupant:
        for port in (occupant.server_port, 70_000):
            with pytest.raises(InputError, match=f"Port {port} cannot"):
                serve(port, tmp_path)


@pytest.mark.parametrize(
    ("path", "status", "header", "value"),
    [
        ("", 200, "Cache-Control", "no-cache"),
        ("it/?x=1", 200, "Content-Type", "text/html; charset=utf-8"),
        ("it", 302, "Location", "/some/project/it/"),
        ("assets/a.1.wasm", 200, "Content-Type", "application/wasm"),
        ("assets/", 404, "Cache-Control", None),
        ("../pyproject.toml", 404, "Cache-Control", None),
    ],
)
def test_the_server_gives_the_site_and_nothing_else(path, status, header, value):
    with BackgroundServer(SITE) as server:
        assert server.server_address[0] == "127.0.0.1"
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", server.prefix + path)
        response = connection.getresponse()
        connection.close()
    assert (response.status, response.getheader(header)) == (status, value)
