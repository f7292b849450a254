"""Every prior and threshold of the reader. Unless it says otherwise, a figure is a natural log of odds."""

# Choosing
#: A rival this close to the best reading becomes a question, and one this near a note.
CLOSE = 2.5
NEAR = 4.0
#: A format that the user named is questioned when another is this much likelier.
MISFIT = 6.0
#: No rival is worth scoring against such odds.
BEYOND_DOUBT = 8.0

#: Ratings in categories or on a scale seldom have more steps than this, nor studies more occasions.
SHORT_SCALE = 10
#: The share of rows that must bear out a rule, so that a few may be mistyped.
NEARLY_ALL = 0.75

# Rows: a cell as the name of its column, against a cell drawn like those under it
WORD_AS_NAME = -0.5
NUMBER_AS_NAME = -2.8
WORD_IN_HEADER = -4.0
CODE_IN_HEADER = -1.6
#: The most that one cell can say.
STRANGE_CELL = 3.5
#: For a word such as "subject" or "rater" in the row.
HEADER_WORD = 3.0
BLANK_CORNER = 4.0
#: That a header is just 1, 2, 3 or A, B, C.
SERIES_AS_HEADER = -4.0
#: The share of a column's cells that differ, if it names the rows.
NAMES_DIFFER = 0.7
#: How many letters a lone cell must have beyond twice a name's, to be a remark.
REMARK_LENGTH = 15
#: How far a printed mean can be from the true one.
ROUNDING = 0.051

# A column's labels, against a column that has nothing to do with the ratings
SAME_WORDS = 7.0
SAME_NUMBERS = 4.8
#: Facts are often coded 0 and 1, or yes and no.
SAME_CODES = 3.6
#: Other numbers, but of the same size.
SAME_SCALE = 3.0
OTHER_LABELS = -8.0
#: The share of a column's cells that the others' labels must cover.
LABELS_SHARED = 0.4
#: The mean number of letters of free text.
FREE_TEXT_LENGTH = 25

# A column's header and place
#: For "Rater 3" beside "Rater 1".
IN_SERIES = 14.0
NAMED_AS_RATER = 4.0
BETWEEN_RATERS = 3.0
#: For a column that is not named like the raters' series.
OUTSIDER = -4.0
#: For a column of a form that is not named like its questions.
NO_QUESTION = -12.0
AMONG_GIVEN_NAMES = -1.0
ONE_WORD_AGAINST = -2.0
#: For or against a role that an unmistakable header settles.
SETTLED = 16.0
#: That a column which numbers or names the rows does so, at most.
NAMES_ROWS = 12.0
#: That a column with the raters' labels is a reference, and that one is computed from theirs.
REFERENCE = -5.0
COMPUTED = -7.0
#: For each row in which a formula gives a value that no rater gave.
FORMULA_ROW = 8.0
#: The share of the subjects below which a reference is of no use.
FEW_TEST_QUESTIONS = 0.2

# How a column behaves beside the raters: the chances that it agrees, is unrelated, is reversed, is constant
RATER_CONDUCT = (0.88, 0.06, 0.03, 0.03)
FACT_CONDUCT = (0.1, 0.88, 0.005, 0.015)
#: How much raters differ in their agreement with the others, as a share of it.
SKILL_SPREAD = 0.3

# A long table's columns
VARIABLE = 1.0
#: The most that agreement within subjects can say for a variable.
AGREES = 6.5
#: For a column headed just "label" or "rating", and for the others beside it.
THE_LABEL = 6.0
BESIDE_THE_LABEL = -3.0
#: For a header with one word against a variable, and for one that says nothing else.
HINTS_NO_VARIABLE = -0.8
SAYS_NO_VARIABLE = -5.0
#: For one value in all of a subject's rows, and for values that hardly recur.
FIXED = -4.0
SCATTERED = -7.0
#: The share of a column's cells whose text is in no other, above which it is free text.
ONE_OFFS = 0.25

# Layouts
ROW_PER_RATER = -3.0
#: Further against raters in rows, where nothing has a name, and for them where each row has a time.
UNNAMED_ROWS = -2.0
STAMPED_ROWS = 4.0
LONG = -1.0
WITHOUT_RATERS = -2.0
COUNTS_DOWN_THE_SIDE = -3.0
NAMED_CROSS_TABLE = 25.0
HEAVY_DIAGONAL = 8.0
#: For a block of columns with one stock of labels.
SHARED_LABELS = 4.0
#: For each doubling of the raters beyond the number of subjects.
MANY_RATERS = -1.3
#: Agreement is evidence for a reading above this kappa, and against it below.
SLIGHT_AGREEMENT = 0.08
MOST_AGREEMENT = 8.0
NO_AGREEMENT = -2.5

# Keys
#: How often a key is entered twice, against how often unrelated columns would coincide.
REPEATS = 0.03
#: The bounds of what telling the rows apart can say.
MOST_CROSSING = 12.0
NOT_CROSSED = -4.0
#: The share of pairs of rows that two columns must both join, to name the same thing.
SAME_DIVISION = 0.7
#: Against a row for each subject, where most names stand in several.
NAMES_REPEAT = -5.0
#: That a rater's several labels for a subject have a row each.
SEVERAL_ROWS = -4.0
#: For keys in whose every combination the rows are sorted.
IN_ORDER = 5.0
KEYS_ARE_LABELS = -6.0
#: Against joining sheets on a number that another column contradicts.
RUNNING_NUMBER = -9.0
#: Against variables or occasions that are many, or that most subjects lack.
UNEVENLY_CROSSED = -3.0

# Variables in columns
#: For headers whose two parts cross, as in tone_A, tone_B, topic_A, topic_B.
HEADER_PATTERN = 6.0
UNNAMED_OCCASIONS = -4.0
UNNAMED_RUNS = -6.5
MOST_SEPARATION = 14.0
#: Variables can go together, and occasions can differ.
ALIKE_VARIABLES = -3.0
UNLIKE_OCCASIONS = -6.0

# Counts
MISTYPED_TOTAL = -3.0
UNEVEN_TOTALS = -3.0
#: The most that each row with the usual total, and that totals without any rule, can say for counts.
EACH_TOTAL = 2.0
UNEVEN_COUNTS = 4.0
HAS_ZEROS = 1.5
NO_ZEROS = -2.5
#: For a column of numbers beside counts that is no total or share.
STRAY_COLUMN = -6.0
MOST_COUNTS = 16.0

#: What a column's header says about its naming subjects, raters and so on. "" is a header that says nothing.
TITLES: dict[str, dict[str, float]] = {
    "subject": {"subject": 4, "id": 2, "serial": 1, "rater": -7, "person": -1, "given_name": -3}
    | {
        "variable": -3,
        "occasion": -3,
        "label": -4,
        "aside": -4,
        "trait": -1,
        "reference": -5,
        "computed": -5,
    },
    "rater": {"rater": 6, "person": 2, "subject": -4, "given_name": -3, "variable": -4, "occasion": -4}
    | {"label": -5, "aside": -4, "trait": -2, "reference": -5, "computed": -5, "serial": -1},
    "variable": {"": -1, "variable": 6, "subject": -1, "rater": -7, "occasion": -3, "label": -3, "aside": -4},
    "frequency": {"frequency": 4},
    "occasion": {"": -2, "occasion": 8, "subject": -3, "rater": -7, "label": -5, "variable": -3, "id": -3},
}
#: How much of that is left where the header may mean something else.
FAINT_TITLE = 0.25
#: What sheets and files stand for.
SHEETS = {"rater": 3.0, "subject": -3.0}
#: What most of the names say, whether they stand in a column, in the header or on the sheets.
NAMES: dict[str, dict[str, float]] = {
    "subject": {
        "subject": 3,
        "question": 3,
        "rater": -6,
        "given_name": -2,
        "lettered": -1,
        "occasion": -3,
        "category": -4,
    },
    "rater": {
        "rater": 5,
        "given_name": 3,
        "lettered": 2,
        "subject": -6,
        "question": -6,
        "noun": -2,
        "occasion": -3,
        "category": -4,
        "variable": -3,
    },
    "variable": {
        "variable": 3,
        "rater": -6,
        "given_name": -4,
        "occasion": -3,
        "short": -2,
        "subject": -3,
        "noun": 1,
    },
    "occasion": {"occasion": 8, "rater": -6, "given_name": -4, "subject": -3, "noun": -2},
    "subgroup": {"": -4, "occasion": 8, "subgroup": 8},
    "category": {"category": 5, "rater": -8, "given_name": -5, "subject": -3},
}

# After building
#: The chances that an adjudicator rates a subject on which the others differ, and one on which they agree.
CALLED_IN = (0.85, 0.01)
#: The share of the ratings whose label is in no other, above which they are free text.
MOSTLY_ONE_OFFS = 0.6
#: The least correlation between raters whose measurements lie far apart.
GO_TOGETHER = 0.3
