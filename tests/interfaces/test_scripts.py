"""The R and Python scripts share no code with the statistics, and must give the same figures."""

import contextlib
import io
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from pycore import InputError, analyze
from pycore.examples import example
from pycore.render import scripts
from pycore.stats import MEASURES

LANGUAGES = ["py", pytest.param("r", marks=pytest.mark.skipif(not shutil.which("Rscript"), reason="no R"))]
DRAWS = 1500


def simulated(subjects, raters, gaps=0.0, seed=0):
    """Scores from 1 to 5 without a 4, from raters who differ in severity."""
    random = np.random.default_rng(seed)
    noisy = (
        random.normal(size=(subjects, 1)) + random.normal(0, 0.5, (subjects, raters)) + np.arange(raters) / 6
    )
    scores = np.array(["1", "2", "3", "5"])[np.digitize(noisy, [-0.7, 0.2, 1])]
    scores[random.random(scores.shape) < gaps] = ""
    return {f"Rater {place + 1}": column for place, column in enumerate(scores.T.tolist())}


def of_sets():
    letters = {"1": "calm", "2": "calm; sad", "3": "sad; angry; calm", "5": "angry", "": ""}
    return {rater: [letters[each] for each in own] for rater, own in simulated(24, 3, 0.1).items()}


def with_measure(key):
    if MEASURES[key].level == "sets":
        return analyze(of_sets(), level="sets", measure=key)
    return analyze(simulated(24, 2 if MEASURES[key].two_raters else 3, 0.08), level="ordinal", measure=key)


def with_design(role, **settings):
    table = {"Case": [f"c{place}" for place in range(36)], **simulated(36, 5, 0.04)}
    if "cluster" in role:
        table["Patient"] = [f"p{place // 3}" for place in range(36)]
    if "subgroup" in role:
        table["Site"] = ["north", "south"] * 18
    columns = {name: own for name, own in (("Patient", "cluster"), ("Site", "subgroup")) if name in table}
    return analyze(table, columns=columns | {"Case": "subject"}, **settings)


GROUPS = {'senior"': ["Rater 1", "Rater 2"], "junior\\": ["Rater 3", "Rater 4", "Rater 5"]}
AWKWARD = ['"); quit() #', "it's\\", "$name {x}", "żółć ✓"]
STUDIES = {
    **{key: lambda key=key: with_measure(key) for key in MEASURES},
    "counts": lambda: analyze(example("posts")),
    "counts, one-way ICC": lambda: analyze(
        "id,1,2,3\n"
        + "".join(
            f"s{place},{row}\n" for place, row in enumerate(["4,0,0", "2,2,0", "0,3,1", "0,1,3", "0,4,0"] * 3)
        ),
        format="counts",
        measure="icc_1_1",
    ),
    "awkward labels": lambda: analyze(
        {rater: [AWKWARD[int(each) % 5] for each in own] for rater, own in simulated(24, 3).items()},
        level="nominal",
    ),
    "percentile": lambda: analyze(simulated(40, 3), interval="percentile", confidence=0.9),
    "analytic": lambda: analyze(simulated(24, 3, 0.1), interval="analytic", measure="gwet_ac1"),
    "clusters": lambda: with_design("cluster"),
    "clustered ICC": lambda: with_design("cluster", measure="icc_2_1"),
    "subgroups": lambda: with_design("subgroup"),
    "subgroups in clusters": lambda: with_design("subgroup cluster", level="ordinal"),
    "rater groups": lambda: with_design("", rater_groups=GROUPS),
}


@pytest.fixture(scope="module")
def results():
    return {name: make() for name, make in STUDIES.items()}


@pytest.fixture(scope="module")
def printed(request, results, tmp_path_factory):
    """Each study's result and its script's output, from one run of R, and with few draws to be quick."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scripts, "_MOST_DRAWS", DRAWS)
        codes = [result.export(request.param).decode() for result in results.values()]
    if request.param == "py":
        outputs = [run_python(code) for code in codes]
    else:
        path = tmp_path_factory.mktemp("scripts") / "all.R"
        path.write_text('cat("---\\n"); rm(list = ls())\n'.join(codes), "utf-8")
        outputs = subprocess.check_output(["Rscript", path], encoding="utf-8").split("---\n")
    return dict(zip(results, zip(results.values(), outputs, strict=True), strict=True))


def run_python(code):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(re.sub(r"\b[24]00_000\b", "20_000", code), {})
    return output.getvalue()


def figures(output):
    """A dict for each estimate, with the lines that follow it."""
    found = []
    for name, _, value in (line.rpartition(" = ") for line in output.splitlines()):
        if name not in ("z", "low", "high", "p"):
            found.append({})
            name = "estimate"
        found[-1][name] = float(value)
    return found


def assert_alike(got, estimate, ci):
    assert got["estimate"] == pytest.approx(estimate, abs=1e-9)
    # About four Monte Carlo errors of the longer tail.
    tolerance = 7 * max(estimate - ci[0], ci[1] - estimate) / DRAWS**0.5 + 0.002
    assert [got["low"], got["high"]] == pytest.approx(list(ci), abs=tolerance)


@pytest.mark.parametrize("printed", LANGUAGES, indirect=True)
def test_a_script_gives_the_reported_measure_and_every_comparison(printed, subtests):
    for name, (result, output) in printed.items():
        with subtests.test(name):
            reported, (first, *others) = result.reported, figures(output)
            assert_alike(first, reported.estimate, reported.ci)
            assert first.get("z") == pytest.approx(result.measure(reported.measure).z, abs=1e-8)
            gaps = [gap for pair in result.between_groups.values() for gap in pair["gap"].values()]
            wanted = [*result.comparisons.values(), *gaps]
            assert len(others) == len(wanted) == {"sub": 1, "rat": 3}.get(name[:3], 0)
            others.sort(key=lambda each: each["estimate"])
            for got, comparison in zip(
                others, sorted(wanted, key=lambda each: each["difference"]), strict=True
            ):
                assert_alike(got, comparison["difference"], comparison["ci"])
                assert got["p"] == pytest.approx(comparison["p"], abs=0.1)


def test_the_python_script_needs_no_package_and_gives_the_published_limits():
    code = analyze(example("posts")).export("py")
    (got,) = figures(subprocess.check_output([sys.executable, "-I", "-S", "-"], input=code).decode())
    assert got == pytest.approx({"estimate": 0.542, "z": 5.88, "low": 0.241, "high": 0.787}, abs=0.006)


def test_an_undefined_result_has_no_script():
    with pytest.raises(InputError, match="no script"):
        analyze({"A": ["x"] * 5, "B": ["x"] * 5}).export("r")
