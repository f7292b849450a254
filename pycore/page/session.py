"""One tab's conversation with the core. Running Python cannot be interrupted, so long work goes in steps."""

import json
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from pycore.common.errors import InputError
from pycore.common.messages import _
from pycore.page import steps
from pycore.page.asking import answered, obstacle
from pycore.page.codebook import summary, variable_bar
from pycore.page.preview.view import View
from pycore.page.results import placeholder, result
from pycore.page.workspace import Workspace
from pycore.report import codebook
from pycore.report.findings import Findings
from pycore.report.line import apa_line
from pycore.study.study import Study

Request = dict[str, Any]
Reply = dict[str, Any]
#: Yields what can be shown so far, and returns the whole answer.
Job = Generator[Reply, None, Reply | bytes]

#: How long a call works before it lets newer input in.
_STEP_SECONDS = 0.1


class Session:
    """Requests name what to `do`: read, preview, section, download, plan, or continue a `job`."""

    def __init__(self) -> None:
        self._open = Workspace()
        self._jobs: dict[str, Job] = {}

    def answer(self, request: str, attachments: Sequence[bytes] = ()) -> str | bytes:
        asked: Request = json.loads(request)
        name = asked.get("job", "read")
        match asked["do"]:
            case "read":
                self._jobs = {name: self._read(asked, attachments)}
            case "section":
                self._jobs[name] = self._section(asked["name"])
            case "download":
                self._jobs[name] = self._download(asked)
            case "plan":
                from pycore.page.plan import plan_view

                return _json({"state": "done", "html": plan_view(asked["settings"], asked["lang"])})
            case "preview":
                return _json(self._preview(asked))
        reply = self._advance(name)
        return reply if isinstance(reply, bytes) else _json(reply)

    def _advance(self, name: str) -> Reply | bytes:
        job = self._jobs.pop(name, None)
        if job is None:
            return {"state": "superseded"}
        try:
            reply = next(job)
            # However long that took, what remains is often quicker than showing a result twice.
            deadline = time.monotonic() + _STEP_SECONDS
            while time.monotonic() < deadline:
                reply |= next(job)
        except StopIteration as finished:
            outcome: Reply | bytes = finished.value
            return outcome
        self._jobs[name] = job
        return reply | {"state": "working"}

    def _read(self, request: Request, attachments: Sequence[bytes]) -> Job:
        opened = self._open
        problem = opened.update(request, attachments)
        study, controls = opened.study, opened.controls
        reply: Reply = {"memory": opened.kept, "preview": opened.preview(), "sections": []}
        # The toggle stays where the user put it, even if the table was understood otherwise.
        reply["format"] = controls.given.get("format", study.reading.layout.format if study else "")
        if opened.source.files and (study or opened.source.text):
            reply["text"] = opened.source.text or ""
        reply["asking"] = answered(opened.answers, controls)
        if study and study.is_codebook and study.chosen:
            reply["asking"] += variable_bar(study, controls)
        if problem:
            return self._stopped(problem, reply)
        if study is None:
            invitation = _(
                "Paste a table of counts, or one row of ratings for each subject, to see the result here."
            )
            return reply | {"state": "empty", "result": placeholder(invitation, controls)}
        return (yield from (self._one(study, reply) if study.chosen else self._all(study, reply)))

    def _stopped(self, problem: InputError, reply: Reply) -> Reply:
        controls = self._open.controls
        shown = {"asking": reply["asking"] + obstacle(problem, controls), "result": ""}
        return reply | shown | {"state": "problem", "spoken": controls.plain(problem.message)}

    def _one(self, study: Study, reply: Reply) -> Job:
        """The result of a table, or of a codebook's chosen variable."""
        controls = self._open.controls
        findings = study.findings()
        reply["sections"] = _sections(findings)
        yield reply | {"result": lambda: result(study, findings, controls, with_interval=False)}
        yield from _progress(steps.for_result(findings))
        spoken = controls.plain(apa_line(findings))
        return reply | {"state": "done", "result": result(study, findings, controls), "spoken": spoken}

    def _all(self, study: Study, reply: Reply) -> Job:
        variables, controls = study.codebook(), self._open.controls
        reply["sections"] = ["writeup"]
        yield reply | {"result": placeholder(_("Computing the interval…"), controls)}
        yield from _progress(steps.resampled(codebook.resamplings(variables)))
        spoken = controls.plain(codebook.summary_sentence(variables))
        return reply | {"state": "done", "result": summary(variables, study, controls), "spoken": spoken}

    def _preview(self, request: Request) -> Reply:
        if "view" in request:
            self._open.view = View(*request["view"])
        html = self._open.trial(request["trial"]) if "trial" in request else self._open.preview()
        return {"state": "done", "html": html}

    def _section(self, name: str) -> Job:
        from pycore.page.sections import SECTIONS, content

        study = self._open.study
        assert study is not None
        if study.chosen:
            yield from _progress(SECTIONS[name].steps(study.findings()))
        return {"state": "done", "html": content(name, study, self._open.controls)}

    def _download(self, request: Request) -> Job:
        from pycore.study.exports import export

        study = self._open.study
        assert study is not None
        if study.chosen and request["kind"] in ("docx", "md", "tex", "csv", "json"):
            yield from _progress(steps.for_report(study.findings()))
        try:
            return export(study, request["kind"])
        except InputError as error:
            return {"state": "problem", "spoken": self._open.controls.plain(error.message)}


def _sections(findings: Findings) -> list[str]:
    return ["writeup", "measures", "raters", "disagreements", "working"] + ["design"] * bool(findings.design)


def _progress(fractions: Iterable[float]) -> Iterator[Reply]:
    return ({"progress": fraction} for fraction in fractions)


def _json(reply: Reply) -> str:
    """A part that is a function is rendered only now, since most interim replies are never sent."""
    return json.dumps(reply, ensure_ascii=False, default=lambda render: render())
