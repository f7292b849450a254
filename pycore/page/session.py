"""One tab's conversation with the core. Running Python cannot be interrupted, so long work goes in steps."""

import json
import time
from collections.abc import Generator, Iterator, Sequence
from typing import Any

from pycore.common.errors import InputError
from pycore.common.messages import Language, _
from pycore.page.controls import Controls
from pycore.page.preview import View, preview, problem_notice
from pycore.page.results import codebook_result, placeholder, result
from pycore.reading import check_size, read, text_of
from pycore.reading.results import File, Reading
from pycore.report import codebook
from pycore.report.findings import Findings, Resampling
from pycore.report.line import apa_line
from pycore.study.settings import Settings, checked
from pycore.study.study import Study

Request = dict[str, Any]
Reply = dict[str, Any]
#: Yields what can be shown so far, and returns the whole answer.
Job = Generator[Reply, None, Reply | bytes]

#: How long a call works before it lets newer input in.
_STEP_SECONDS = 0.1
_FOLDS = ("working", "measures", "raters", "disagreements", "writeup")


class Session:
    """Requests name what to `do`: read, preview, section, download, or continue a `job` that is working."""

    def __init__(self) -> None:
        self._source: str | list[File] = ""
        self._study: Study | None = None
        self._controls = Controls("en", {})
        self._jobs: dict[str, Job] = {}

    def answer(self, request: str, attachments: Sequence[str | bytes] = ()) -> str | bytes:
        asked: Request = json.loads(request)
        name = asked.get("job", "read")
        match asked["do"]:
            case "read":
                self._jobs = {name: self._read(asked, attachments)}
            case "section":
                self._jobs[name] = self._section(asked)
            case "download":
                self._jobs[name] = self._download(asked)
        reply = self._preview(asked) if asked["do"] == "preview" else self._advance(name)
        return reply if isinstance(reply, bytes) else json.dumps(reply, ensure_ascii=False)

    def _advance(self, name: str) -> Reply | bytes:
        job = self._jobs.pop(name, None)
        if job is None:
            return {"state": "superseded"}
        reply: Reply = {}
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            while not reply or time.monotonic() < deadline:
                reply |= next(job)
        except StopIteration as finished:
            outcome: Reply | bytes = finished.value
            return outcome
        self._jobs[name] = job
        return reply | {"state": "working"}

    def _read(self, request: Request, attachments: Sequence[str | bytes]) -> Job:
        language: Language = request["lang"]
        earlier = self._study if request["input"] == "same" else None
        self._study, self._controls = None, Controls(language, {})
        reply: Reply = {"preview": "", "folds": []}
        try:
            self._take(request, attachments)
            settings = checked({"lang": language} | request["settings"])
            settings = settings._replace(reading=settings.reading._replace(lang=language))
            controls = self._controls = Controls(language, settings.given)
            if isinstance(self._source, str) and (not self._source or self._source.isspace()):
                invitation = _(
                    "Paste a table of counts, or one row of ratings for each subject, to see the result here."
                )
                return reply | {"state": "empty", "result": placeholder(invitation, controls)}
            reply["folds"] = ["adjust"]
            reply |= self._text_of_file(settings, earlier)
            study = self._study = Study(self._reading(settings, earlier), settings, earlier)
        except InputError as error:
            return reply | self._refusal(error) | {"preview": problem_notice(error, self._controls)}
        # The toggle stays where the user put it, even if the table was understood otherwise.
        shown_format = settings.given.get("format", study.reading.layout.format)
        reply |= {"format": shown_format, "preview": preview(study, controls, View())}
        if study.problem:
            return reply | self._refusal(study.problem)
        if study.is_codebook:
            return (yield from self._codebook(study, reply))
        findings = study.findings()
        yield reply | {"result": result(findings, controls, with_interval=False)}
        yield from _resample(findings.resamplings(findings.headline, findings.reported))
        shown = {"result": result(findings, controls), "spoken": controls.plain(apa_line(findings))}
        return reply | shown | {"state": "done", "folds": ["adjust", *_FOLDS]}

    def _take(self, request: Request, attachments: Sequence[Any]) -> None:
        if request["input"] == "same":
            return
        self._source = ""
        check_size(request.get("size", 0))
        if request["input"] == "text":
            self._source = attachments[0]
        else:
            self._source = [File(*named) for named in zip(request["names"], attachments, strict=True)]

    def _text_of_file(self, settings: Settings, earlier: Study | None) -> Reply:
        """A single text file goes into the box, where it can be mended."""
        decoded_alike = earlier and earlier.settings.reading.encoding == settings.reading.encoding
        if isinstance(self._source, str) or decoded_alike:
            return {}
        return {"text": text_of(self._source[0], settings.reading) if len(self._source) == 1 else None}

    def _reading(self, settings: Settings, earlier: Study | None) -> Reading:
        if earlier and earlier.settings.reading == settings.reading:
            return earlier.reading
        source = self._source
        return read(source[0] if isinstance(source, list) and len(source) == 1 else source, settings.reading)

    def _refusal(self, problem: InputError) -> Reply:
        waiting = placeholder(_("No result yet: see the message about your table."), self._controls)
        return {"state": "problem", "result": waiting, "spoken": self._controls.plain(problem.message)}

    def _codebook(self, study: Study, reply: Reply) -> Job:
        variables, controls = study.codebook(), self._controls
        chosen = variables[study.chosen.name] if study.chosen else None
        wanted, folds = codebook.resamplings(variables), [] if chosen else ["writeup"]
        if isinstance(chosen, Findings):
            wanted += chosen.resamplings(chosen.headline, chosen.reported)
            folds = list(_FOLDS)
        yield reply | {"result": placeholder(_("Computing the interval…"), controls)}
        yield from _resample(wanted)
        spoken = apa_line(chosen) if isinstance(chosen, Findings) else codebook.summary_sentence(variables)
        shown = {"result": codebook_result(study, controls), "spoken": controls.plain(spoken)}
        return reply | shown | {"state": "done", "folds": ["adjust", *folds]}

    def _preview(self, request: Request) -> Reply:
        assert self._study is not None
        return {
            "state": "done",
            "html": preview(self._study, self._controls, View(request["page"], request["flagged"])),
        }

    def _section(self, request: Request) -> Job:
        from pycore.page.adjust import adjust
        from pycore.page.sections import SECTIONS

        study = self._study
        if request["name"] == "adjust":
            return {
                "state": "done",
                "html": adjust(study, self._controls, from_file=isinstance(self._source, list)),
            }
        assert study is not None
        section = SECTIONS[request["name"]]
        if study.chosen:
            yield from _resample(section.resamplings(study.findings()))
        return {"state": "done", "html": section.render(study, self._controls)}

    def _download(self, request: Request) -> Job:
        from pycore.study.exports import export

        assert self._study is not None
        study = self._study.changed(variable=None) if request.get("whole") else self._study
        if study.chosen and request["kind"] in ("docx", "md", "tex", "csv", "json"):
            findings = study.findings()
            yield from _resample(findings.resamplings(*findings.analysis.keys))
        return export(study, request["kind"])


def _resample(wanted: Sequence[Resampling]) -> Iterator[Reply]:
    for done, (analysis, measure, method) in enumerate(wanted):
        for fraction in analysis.resampling(measure, method):
            yield {"progress": (done + fraction) / len(wanted)}
