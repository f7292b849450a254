"""What is known about the exports of annotation and survey tools."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

#: A `subject` field may name the subject. So may a `serial`, but only within its own file.
FieldRole = Literal["subject", "serial", "rater", "rating", "ignored"]


class Tool(NamedTuple):
    """Fields are given as patterns, which must match a whole name or a whole value."""

    name: str
    #: An export has a field for each of these.
    signs: tuple[str, ...]
    #: The first that matches holds. A field that none matches is the user's own.
    roles: Mapping[FieldRole, str]
    #: The values by which the tool marks a row as no rating.
    marks: Mapping[str, str] = {}
    #: Parts of its JSON that hold nobody's ratings.
    skipped: str = ""
    #: A field that holds a date in every row that is not a further header.
    dated: str = ""


#: What plain records usually call their rater.
RATER_KEYS = ("user_id", "annotator", "annotator_id", "rater", "coder", "worker_id", "user")

_MEDIA = "text|image|audio|video|html|url"
_PRODIGY: Mapping[FieldRole, str] = {
    "subject": f"_input_hash|{_MEDIA}",
    "rater": "_annotator_id|_session_id",
    "ignored": r"_.*|meta\..*|score|priority|flagged|answer",
}
_PRODIGY_PARTS = "options|config|tokens|versions"

TOOLS = (
    Tool(
        "Label Studio",
        ("annotation_id", "annotator", "lead_time|created_at"),
        {
            "subject": _MEDIA,
            "serial": "id",
            "rater": "annotator",
            "ignored": "annotation_id|(cre|upd)ated_at|lead_time|agreement",
        },
    ),
    Tool(
        "Label Studio",
        (
            r"annotations|completions|completed_by(\.id)?",
            r"data(\..*)?",
            "predictions|drafts|project|was_cancelled",
        ),
        {
            "subject": r"data\..*",
            "serial": "id",
            "rater": r"completed_by(\.id)?",
            "ignored": r"(annotations|completions|completed_by|meta)(\..*)?|.*_(at|by|id|count)|task"
            "|lead_time|(total|cancelled)_.*|project|file_upload|was_cancelled|skipped|ground_truth|last_.*"
            "|comment_.*|result|parent_.*|bulk_created|agreement|is_labeled|overlap|allow_skip|state",
        },
        {"was_cancelled": "true", "skipped": "true"},
        "predictions?|drafts|reviews|history|comments|comment_authors",
    ),
    Tool(
        "Prodigy",
        ("_input_hash", "accept"),
        {"rating": "accept", **_PRODIGY},
        {"answer": "ignore|reject"},
        _PRODIGY_PARTS,
    ),
    Tool(
        "Prodigy",
        ("_input_hash", "answer"),
        {"rating": "answer", **_PRODIGY, "subject": f"_task_hash|label|{_MEDIA}"},
        {"answer": "ignore"},
        _PRODIGY_PARTS,
    ),
    Tool(
        "doccano",
        ("id", "text|data|filename", "label|cats", "Comments"),
        {"subject": "text|data|filename", "serial": "id", "rating": "label|cats", "ignored": "Comments"},
        skipped="Comments",
    ),
    Tool(
        "Argilla",
        (r"responses|user_id|.*\.responses\.users", r"fields(\..*)?|_server_id"),
        {
            "subject": r"id|external_id|fields\..*",
            "rater": r"user_id|.*\.responses\.users",
            "ignored": r"_server_id|(.*\.)?status|metadata\..*|.*\.suggestion.*|.*_at|.*\.id",
        },
        {r"(.*responses\.)?status": "discarded|draft"},
        "suggestions|vectors",
    ),
    Tool(
        "Mechanical Turk",
        ("HITId", "WorkerId", r"Answer\..*"),
        {"subject": r"HITId|Input\..*", "rater": "WorkerId", "rating": r"Answer\..*", "ignored": ".*"},
        {"AssignmentStatus": "Rejected"},
    ),
    Tool(
        "CrowdFlower",
        ("_unit_id", "_worker_id"),
        {"subject": "_unit_id", "rater": "_worker_id", "ignored": "_.*|.*_gold(_reason)?|orig_.*"},
        {"_tainted": "true"},
    ),
    Tool(
        "Toloka",
        ("INPUT:.*", "OUTPUT:.*", "ASSIGNMENT:worker_id"),
        {"subject": "INPUT:.*", "rater": "ASSIGNMENT:worker_id", "rating": "OUTPUT:.*", "ignored": ".*"},
        {"ASSIGNMENT:status": "REJECTED|SKIPPED|EXPIRED"},
    ),
    Tool(
        "Qualtrics",
        ("StartDate", "ResponseI[dD]"),
        {
            "serial": "ResponseI[dD]",
            "ignored": r"(Start|End|Recorded)Date|Status|IPAddress|Progress|Duration \(in seconds\)|Finished"
            "|Recipient.*|External(Data)?Reference|Location.*itude|DistributionChannel|UserLanguage|Q_.*"
            "|.*_(First Click|Last Click|Page Submit|Click Count)|.*_DO(_.*)?",
        },
        {"Status": "Survey (Preview|Test)|.*Spam|[1289]", "DistributionChannel": "preview|test"},
        dated="StartDate",
    ),
    Tool(
        "REDCap",
        ("record_id|Record ID|redcap_.*", r".*_complete|Complete\?"),
        {
            "ignored": r"redcap_survey_identifier|.*_timestamp|.*_complete"
            r"|Complete\?|Survey (Identifier|Timestamp)"
        },
    ),
    Tool(
        "Rayyan",
        ("key", "title", "authors"),
        {
            "subject": "key|title",
            "ignored": "year|month|day|journal|issn|volume|issue|pages|authors|url|language|publisher"
            "|location|abstract|notes|doi|keywords|pubmed_id|pmc_id|PDF files",
        },
    ),
    Tool(
        "Rayyan",
        ("user_id", "article_id", "key", "value"),
        {"subject": "article_id", "rater": "user_id", "rating": "value", "ignored": ".*"},
        {"key": "(?!included$).*"},
    ),
)


def tool_of(fields: Iterable[str]) -> Tool | None:
    names = "\n".join(fields)
    # Plain words are looked for first, since compiling every pattern would slow the start.
    plausible = (
        tool for tool in TOOLS if all(sign in names for sign in tool.signs if set(sign).isdisjoint("|.["))
    )
    return next(
        (tool for tool in plausible if all(re.search(f"(?m)^(?:{sign})$", names) for sign in tool.signs)),
        None,
    )


def field_roles(headers: Sequence[str]) -> list[FieldRole | None]:
    """Each column's role, if these are a known tool's headers. Alone, `id` or `Status` would say nothing."""
    if not (tool := tool_of(headers)):
        return [None] * len(headers)
    found: list[FieldRole | None] = []
    for name in headers:
        role = next((role for role, pattern in tool.roles.items() if re.fullmatch(pattern, name)), None)
        is_spare = (role == "rater" and role in found) or (name and re.fullmatch(tool.skipped, name))
        found.append("ignored" if is_spare else role)
    return found
