"""Drives a session as the page does. The build renders the examples with it, and traces imports."""

import json
import re
from collections.abc import Sequence
from typing import Any, get_args

from pycore.common.messages import LANGUAGES, Language
from pycore.examples import NAMES, example
from pycore.page.preview.view import Tab
from pycore.page.session import Request, Session


def complete(session: Session, request: Request, attachments: Sequence[bytes] = ()) -> Any:
    """The final answer to a request: a reply, or a file's bytes."""
    while isinstance(answer := session.answer(json.dumps(request), attachments), str):
        if (reply := json.loads(answer))["state"] != "working":
            return reply
        request, attachments = {"do": "continue", "job": request.get("job", "read")}, ()
    return answer


def paste(session: Session, text: str, language: Language = "en", **settings: object) -> Any:
    changes = [([name], value) for name, value in settings.items()]
    request = {"do": "read", "input": "text", "lang": language, "changes": changes}
    return complete(session, request, [text.encode()])


def unfolded(text: str, language: Language, session: Session | None = None) -> Any:
    """The reply to a paste, with the content of every section."""
    session = session or Session()
    reply = paste(session, text, language)
    contents = {
        name: complete(session, {"do": "section", "name": name})["html"] for name in reply["sections"]
    }
    return reply | {"contents": contents}


def first_result() -> None:
    for language in LANGUAGES:
        for name in ("posts", "diaries", "codebook"):
            paste(Session(), example(name, language), language)
    paste(Session(), example("posts").replace("\t", " "))
    paste(Session(), _two_raters())


def everything() -> None:
    """Every section, view and download that these tables are offered."""
    session = Session()
    for table in (*map(example, NAMES), _two_raters()):
        offered = "".join(unfolded(table, "en", session)["contents"].values())
        for kind in set(re.findall(r'data-download="(\w+)"', offered)):
            complete(session, {"do": "download", "kind": kind})
        for tab in get_args(Tab):
            complete(session, {"do": "preview", "view": [tab]})
    complete(session, {"do": "plan", "settings": {}, "lang": "en"})


def _two_raters() -> str:
    return "\n".join("\t".join(line.split("\t")[:3]) for line in example("diaries").splitlines())
