"""Drives a session as the page does. The build renders the examples with it, and traces imports."""

import json
from collections.abc import Sequence
from typing import Any

from pycore.common.messages import LANGUAGES, Language
from pycore.examples import NAMES, example
from pycore.page.session import Request, Session


def complete(session: Session, request: Request, attachments: Sequence[str | bytes] = ()) -> Any:
    """The final answer to a request: a reply, or a file's bytes."""
    while isinstance(answer := session.answer(json.dumps(request), attachments), str):
        if (reply := json.loads(answer))["state"] != "working":
            return reply
        request, attachments = {"do": "continue", "job": request.get("job", "read")}, ()
    return answer


def paste(session: Session, text: str, language: Language = "en", **settings: object) -> Any:
    changes = [([name], value) for name, value in settings.items()]
    return complete(session, {"do": "read", "input": "text", "lang": language, "changes": changes}, [text])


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
        for name in NAMES:
            paste(Session(), example(name, language), language)
    paste(Session(), example("posts").replace("\t", " "))


def everything() -> None:
    from pycore.study.exports import EXPORTS

    session = Session()
    for name in ("posts", "codebook", "diaries"):
        unfolded(example(name), "en", session)
    for kind in EXPORTS:
        complete(session, {"do": "download", "kind": kind})
