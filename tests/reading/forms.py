"""The forms in which people have one variable's ratings. Each turns a study into input."""

import random
from collections import Counter

from tests.reading.studies import delimited, only_ratings, triples_of

FORMS = {}


def form(write):
    FORMS[write.__name__] = write
    return write


def check_round_trip(form, study):
    """Each rater gave each subject the same label as before. What a form renames keeps its order."""
    ratings = only_ratings(FORMS[form](study))
    written = shuffled(study.triples()) if form == "annotation_tool_in_italian" else study.triples()

    def renamed(own, read, side):
        order = dict.fromkeys(it[side] for it in written)
        return {name: name for name in own} if {*own} == {*read} else dict(zip(order, read, strict=True))

    subjects = renamed(study.subjects, ratings.subjects, 0)
    raters = renamed(study.raters, ratings.raters, 1) if ratings.raters else dict.fromkeys(study.raters, "")
    assert triples_of(ratings) == sorted([subjects[s], raters[r], label] for s, r, label in written)


def with_columns(study, names, values, corner="Subject"):
    header, *rows = study.table(corner)
    return delimited([header + names] + [row + values(at, row[1:]) for at, row in enumerate(rows)])


def majority(labels):
    return next(iter(Counter(filter(None, labels)).most_common(1)), ("",))[0]


def aligned(rows, justify=str.rjust, gap=" ", blank="NA"):
    rows = [[row[0], *(cell or blank for cell in row[1:])] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [gap.join(justify(cell, width) for cell, width in zip(row, widths, strict=True)) for row in rows]


def joined(study):
    return [name.replace(" ", "") for name in study.raters]


def shuffled(rows):
    return random.Random(1).sample(rows, len(rows))


def by_rater(study):
    return list(zip(study.raters, map(list, zip(*study.ratings, strict=True)), strict=True))


@form
def commas(study):
    return delimited(study.table())


@form
def unknown_language(study):
    return delimited(study.table("Kohde"), ";")


@form
def tabs_without_header(study):
    return delimited(study.rows(), "\t")


@form
def bare(study):
    return delimited(study.ratings)


@form
def without_subjects(study):
    return delimited([study.raters, *study.ratings], "\t")


@form
def pandas_csv(study):
    return delimited([["", *study.raters], *([at, *row] for at, row in enumerate(study.ratings))])


@form
def index_and_names(study):
    return delimited([[at or "", *row] for at, row in enumerate(study.table("name"))])


@form
def numbered_raters(study):
    return delimited([["Essay", *range(1, len(study.raters) + 1)], *study.rows()])


@form
def spaces_after_commas(study):
    return "\n".join(", ".join(row) for row in study.table())


@form
def titles_and_footers(study):
    above = [["Reliability check, second round"], ["Date:", "2026-03-01"], []]
    below = [[], ["Source: own data"], ["Kappa", "0.54"]]
    return delimited(above + study.table() + below)


@form
def offset_in_a_sheet(study):
    rows = [
        [],
        ["", "Table 3"],
        *(["", *row, ""] for row in study.table()),
        ["", "Coded in March by the team"],
    ]
    return delimited(rows, "\t")


@form
def repeated_header(study):
    header, *rows = study.table()
    return delimited([header, *rows[:3], [], header, *rows[3:]])


@form
def sections(study):
    header, *rows = study.table()
    return delimited([header, ["Morning"], *rows[:3], ["Afternoon"], *rows[3:]])


@form
def summary_rows(study):
    width = len(study.raters)
    return delimited(
        [*study.table(), ["Mean", *["2.37"] * width], ["SD", *["0.81"] * width], ["N", *["24"] * width]]
    )


@form
def majority_and_agreement(study):
    return with_columns(
        study, ["Majority", "Agree?"], lambda _, row: [majority(row), int(len(set(row)) == 1)]
    )


@form
def gold_and_comments(study):
    def values(at, row):
        return [majority(row), ["", "hard to say", "", "ask again"][at % 4]]

    return with_columns(study, ["gold", "Huomautus"], values)


@form
def facts_about_subjects(study):
    header, *rows = study.table("Patient")
    facts = [["Age", "Sex", "Ward"]] + [
        [30 + at * 7 % 41, "FM"[at % 2], f"W{at % 3}"] for at in range(len(rows))
    ]
    return delimited([row[:1] + fact + row[1:] for row, fact in zip([header, *rows], facts, strict=True)])


@form
def legends(study):
    beside = [["", "Legend", ""], *(["", label, f"means {label}"] for label in study.labels)]
    rows = [row + (beside[at] if at < len(beside) else []) for at, row in enumerate(study.table())]
    return delimited([*rows, [], *([f"Code {label}", "see the manual"] for label in study.labels)], "\t")


@form
def lines_in_one_cell(study):
    return "\n".join('"' + ";".join(row) + '"' for row in study.table())


@form
def typed_with_colons(study):
    return "\n".join(f"Item {at}: " + ", ".join(row) for at, row in enumerate(study.ratings, 1))


@form
def python_literal(study):
    return f"ratings = {study.ratings}"


@form
def markdown(study):
    header, *rows = ("| " + " | ".join(row) + " |" for row in study.table())
    return "\n".join(["## Ratings", "", header, "|:--" * (len(study.raters) + 1) + "|", *rows])


@form
def database_box(study):
    header, *rows = ("| " + line + " |" for line in aligned(study.table(), str.ljust, " | ", "NULL"))
    rule = "".join("+" if mark == "|" else "-" for mark in header)
    return "\n".join([rule, header, rule, *rows, rule, f"{len(rows)} rows in set (0.00 sec)"])


@form
def r_data_frame(study):
    rows = [["", *joined(study)], *([str(at), *row] for at, row in enumerate(study.ratings, 1))]
    return "\n".join(["> ratings", *aligned(rows, blank="<NA>"), "> "])


@form
def r_matrix(study):
    rows = [["", *(f"[,{at}]" for at in range(1, len(study.raters) + 1))]]
    rows += [
        [f"[{at},]", *(f'"{it}"' if it else "" for it in row)] for at, row in enumerate(study.ratings, 1)
    ]
    return "\n".join(aligned(rows, str.ljust))


@form
def r_write_table(study):
    rows = [study.raters, *study.rows()]
    return "\n".join(" ".join(f'"{cell}"' if cell else "NA" for cell in row) for row in rows)


@form
def r_wrapped(study):
    rows = [["", "id", *joined(study)], *([str(at), *row] for at, row in enumerate(study.rows(), 1))]
    return "\n".join(aligned([row[:3] for row in rows]) + aligned([row[:1] + row[3:] for row in rows]))


@form
def tibble(study):
    rows = [["", "id", *joined(study)], ["", *["<chr>"] * (len(study.raters) + 1)]]
    rows += [[str(at), *row] for at, row in enumerate(study.rows(), 1)]
    return "\n".join([f"# A tibble: {len(rows) - 2} × {len(rows[0]) - 1}", *aligned(rows, str.ljust)])


@form
def pandas_print(study):
    header, *lines = aligned([["", *study.raters], *study.rows()], gap="  ", blank="NaN")
    return "\n".join([header, "item", *lines, "", f"[{len(lines)} rows x {len(study.raters)} columns]"])


@form
def stata_list(study):
    header, *lines = aligned([["id", *joined(study)], *study.rows()], gap="   ", blank=".")
    rule = "     +" + "-" * (len(header) + 2) + "+"
    rows = [f"{at:3}. | {line} |" for at, line in enumerate(lines, 1)]
    return "\n".join([". list", "", rule, f"     | {header} |", rule.replace("+", "|"), *rows, rule])


@form
def spss_list(study):
    header, *lines = aligned([["id", *joined(study)], *study.rows()], str.ljust, "  ", ".")
    return "\n".join(
        [
            header,
            "",
            *lines,
            "",
            f"Number of cases read:  {len(lines)}    Number of cases listed:  {len(lines)}",
        ]
    )


@form
def raters_in_rows(study):
    return delimited([["Coder", *study.subjects], *([rater, *row] for rater, row in by_rater(study))])


@form
def google_form(study):
    header = ["Sygnatura czasowa", "Adres e-mail", *(f"Oceń wypowiedź [{name}]" for name in study.subjects)]
    rows = [
        [f"2026-03-0{at % 9 + 1} 10:{at:02}:00", f"p{at}@example.org", *row]
        for at, (_, row) in enumerate(by_rater(study))
    ]
    return delimited([header, *rows])


@form
def qualtrics(study):
    facts = [
        "StartDate",
        "EndDate",
        "Status",
        "Progress",
        "Duration (in seconds)",
        "Finished",
        "ResponseId",
        "UserLanguage",
    ]
    questions = [f"Q{at}" for at in range(1, len(study.subjects) + 1)]
    wordings = ["Start Date", "End Date", "Response Type", *facts[3:6], "Response ID", "User Language"]
    rows = [facts + questions, wordings + [f"Which fits {name} best?" for name in study.subjects]]
    rows.append([f'{{"ImportId":"{name}"}}' for name in rows[0]])
    for at, (_, row) in enumerate(by_rater(study)):
        moment = f"2026-03-01 10:{at:02}:00"
        rows.append([moment, moment, 0, 100, 200 + 37 * at, 1, f"R_{at * 7919:x}Zq{at}", "EN", *row])
    return delimited(rows)


@form
def long(study):
    return delimited([["item", "annotator", "label"], *shuffled(study.triples())])


@form
def long_in_unknown_language(study):
    return delimited(
        [["arvioija", "kohde", "luokka"], *([r, s, label] for s, r, label in study.triples())], ";"
    )


@form
def long_without_header(study):
    return delimited(study.triples(), "\t")


@form
def long_with_merged_subjects(study):
    rows = study.triples()
    merged = [["" if at and rows[at - 1][0] == row[0] else row[0], *row[1:]] for at, row in enumerate(rows)]
    return delimited([["Case", "Judge", "Verdict"], *merged], "\t")


@form
def long_without_raters(study):
    return delimited(
        [["item", "label"], *([subject, label] for subject, _, label in shuffled(study.triples()))]
    )


@form
def mechanical_turk(study):
    header = (
        "HITId HITTypeId Title Reward AssignmentId WorkerId AssignmentStatus SubmitTime WorkTimeInSeconds"
    )
    rows = [
        [*header.split(), "LifetimeApprovalRate", "Input.text", "Input.kind", "Answer.category", "Approve"]
    ]
    for at, (subject, rater, label) in enumerate(study.triples()):
        number, worker = study.subjects.index(subject), study.raters.index(rater)
        task = [
            f"3H{number * 7919:X}Z",
            "3TYPE",
            "Sort a text",
            "$0.05",
            f"3A{at * 104729:X}",
            f"A{worker * 991:X}W",
        ]
        work = [
            "Submitted",
            f"Mon Mar 02 10:{at % 60:02}:11 PST 2026",
            5 + at * 37 % 53,
            f"{90 + worker}% (9/10)",
        ]
        rows.append([*task, *work, f"The text of {subject}, in full", "xy"[number % 2], label, ""])
    return delimited(rows)


@form
def annotation_tool_in_italian(study):
    rows = [["id_annotazione", "annotatore", "creato_il", "id", "impiego", "emozione", "testo"]]
    for at, (subject, rater, label) in enumerate(shuffled(study.triples())):
        keys = [
            study.raters.index(rater) + 1,
            f"01/02/2026 10:{at % 60:02}",
            40 + study.subjects.index(subject),
        ]
        rows.append([900 + at, *keys, 2 + at * 7 % 38, label, f"Testo di {subject}"])
    return delimited(rows, ";")


@form
def redcap(study):
    rows = [["record_id", "redcap_repeat_instrument", "reviewer", "finding", "review_complete"]]
    return delimited(
        rows + [[subject, "review", rater, label, 2] for subject, rater, label in study.triples()]
    )


@form
def counts(study):
    rows = [[subject, *row] for subject, row in zip(study.subjects, study.counts(), strict=True)]
    return delimited([["Item", *study.labels], *rows])


@form
def pivot_table(study):
    rows = [
        [name, *(it or "" for it in row), sum(row)]
        for name, row in zip(study.subjects, study.counts(), strict=True)
    ]
    totals = [sum(column) for column in zip(*study.counts(), strict=True)]
    top = [["Count of label", "Column Labels"], ["Row Labels", *study.labels, "Grand Total"]]
    return delimited([*top, *rows, ["Grand Total", *totals, sum(totals)]], "\t")


@form
def counts_with_unknown_margins(study):
    rows = [[name, *row, sum(row)] for name, row in zip(study.subjects, study.counts(), strict=True)]
    totals = [sum(column) for column in zip(*study.counts(), strict=True)]
    return delimited([["Kohde", *study.labels, "Yht."], *rows, ["Yht.", *totals, sum(totals)]], ";")


@form
def tallied_long(study):
    rows = [
        [name, label, n]
        for name, tally in zip(study.subjects, study.tallies(), strict=True)
        for label, n in tally.items()
    ]
    return delimited([["item", "label", "n"], *rows])


@form
def python_rows(study):
    return [[cell or None for cell in row] for row in study.table()]


@form
def python_records(study):
    return [dict(zip(("item", "rater", "label"), row, strict=True)) for row in study.triples()]


@form
def python_columns(study):
    return dict(by_rater(study))
