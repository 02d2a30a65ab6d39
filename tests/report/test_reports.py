"""The gradebook, the JUnit file and the class table."""

import csv
import io
import json
import re
import shutil
import unicodedata
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import (
    FRAMES,
    HOSTILE_SHOWN,
    crashed,
    diagnosed,
    entry,
    given_case,
    hostile_run,
    run_result,
    with_finding,
)
from rich.cells import cell_len

from helpers import judge, judge_json, submission, write
from judge._files.guard import claim
from judge._formats.catalog import find_problem
from judge._judging.resume_values import from_json, to_json
from judge._jury.checkers.comparison import difference
from judge._model.errors import JudgeError
from judge._model.problem import Batch, Function, Inputs, Problem
from judge._model.results import StressResult
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._report import wording
from judge._report.documents import as_json, run_report, stress_report
from judge._report.gradebook import run_file as run_csv
from judge._report.html.pages import run_file as run_page
from judge._report.html.pages import stress_page
from judge._report.junit import run_file as run_junit
from judge._report.outputs import write_run_files
from judge._report.terminal.console import Console
from judge._report.terminal.run import show_run
from judge._report.terminal.stress import show_stress

DECOMPOSED = unicodedata.normalize("NFD", "둘째조/풀이.c")
AWKWARD = st.sampled_from('\x00\x0c\r\n\x85\ufffe\U0001ffff<>&",=가')


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def junit_of(*submissions, **fields):
    return ElementTree.fromstring(run_junit(run_result(*submissions, **fields)))


def totals(element):
    return [int(element.get(name)) for name in ("tests", "failures", "errors", "skipped")]


def test_every_report_of_a_real_folder_agrees_with_the_json(tmp_path, one_case):
    folder, out = tmp_path / "class", tmp_path / "out"
    write(folder / "첫째조" / "main.c", submission("boj-13460", "distance_bfs.c").read_bytes())
    write(folder / "=1+1" / "main.py", r"print('<b>\x01')")
    write(folder / "broken.c", "int main( {")
    files = [f"--{kind}={out / f'report.{kind}'}" for kind in ("csv", "junit", "html")]
    document = judge_json(
        "run", 13460, folder, "--cases", one_case, "--no-shrink", *files, status=1
    )
    verdicts = [each["verdict"] for each in document["submissions"]]
    assert verdicts == ["WA", "CE", "AC"]
    rows = rows_of((out / "report.csv").read_bytes())
    assert [row["File"] for row in rows] == ["'=1+1/main.py", "broken.c", "첫째조/main.c"]
    assert [row["Verdict"] for row in rows] == verdicts
    root = ElementTree.parse(out / "report.junit").getroot()
    assert [failure.get("type") for failure in root.iter("failure")] == ["WA", "CE"]
    assert r"&lt;b&gt;\x01" in (out / "report.html").read_text()
    assert len(list(out.iterdir())) == 3


def test_a_report_that_cannot_be_written_is_refused_before_judging(tmp_path, one_case):
    source = shutil.copy(submission("boj-13460", "plain.py"), tmp_path)
    done = judge("run", 13460, source, "--cases", one_case, "--csv", tmp_path, status=2)
    assert not done.stdout


def test_the_gradebook_is_what_korean_excel_reads():
    data = run_csv(run_result(entry(DECOMPOSED, "AC AC AC WA"), diagnosed("b.c")))
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == data.count(b"\n") == 3
    first, second = rows_of(data)
    assert first["File"] == "둘째조/풀이.c"
    assert (first["Cases passed"], first["Cases"], first["Time (ms)"]) == ("3", "4", "5.0")
    assert (first["a (of 2)"], first["b (of 2)"]) == ("2", "1")
    assert (second["Likely mistake"], second["b (of 2)"]) == ("off-by-one", "")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "\t=", "\r=", "\n=", "\uff1d"])
def test_no_cell_is_a_formula(start):
    text = f'{start}SUM(1,"2")'
    [row] = rows_of(run_csv(run_result(diagnosed(text, text, reason=text))))
    for column in ("File", "Likely mistake", "Notes"):
        assert row[column][0] in "'\\" and row[column].endswith('SUM(1,"2")')


def test_junit_tells_a_programs_faults_from_the_judges():
    root = junit_of(
        entry("right"),
        diagnosed("wrong", total=9),
        entry("broken", "", total=2, rejected=Verdict.CE, compiler_output="no semicolon"),
        entry("jury", "AC JE"),
        entry("cut short", "AC", total=2, finished=False),
    )
    assert [totals(suite) for suite in root] == [
        [2, 0, 0, 0],
        [3, 1, 0, 1],
        [1, 1, 0, 0],
        [2, 0, 1, 0],
        [2, 0, 1, 0],
    ]
    assert root.attrib == {
        "name": "puzzle",
        "tests": "10",
        "failures": "2",
        "errors": "2",
        "time": "0.035",
    }
    assert "Likely mistake: off-by-one" in root[1].find("testcase/failure").text
    assert root[2].find("testcase/failure").text == "no semicolon"


def test_long_output_keeps_its_two_ends():
    output = "start" + "x" * 10**6 + "end"
    root = junit_of(entry("a.c", "", rejected=Verdict.CE, compiler_output=output))
    text = root.find(".//failure").text
    assert text.startswith("start") and text.endswith("end") and len(text) < 5000


def test_hostile_text_stays_text():
    result = hostile_run()
    suite = ElementTree.fromstring(run_junit(result))[0]
    assert suite.get("name") == HOSTILE_SHOWN
    assert f"Printed:\n{HOSTILE_SHOWN}" in suite.find("testcase/failure").text
    assert rows_of(run_csv(result))[0]["File"] == HOSTILE_SHOWN


@settings(max_examples=40)
@given(st.binary(max_size=30) | st.lists(AWKWARD).map("".join).map(str.encode))
def test_any_name_and_output_give_well_formed_files(data):
    text = data.decode(errors="surrogateescape")
    result = run_result(diagnosed(text, text, text))
    assert totals(ElementTree.fromstring(run_junit(result))[0]) == [2, 1, 0, 0]
    [row] = rows_of(run_csv(result))
    assert row["Verdict"] == "WA"


def table(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    result = run_result(
        entry("첫째조/Solution.java"),
        diagnosed(DECOMPOSED, "rare"),
        diagnosed("alex.c", "empty-column-out-of-bounds"),
        diagnosed("sam.c", "empty-column-out-of-bounds"),
    )
    show_run(Console(stream := io.StringIO()), result)
    return unicodedata.normalize("NFC", stream.getvalue())


@pytest.mark.parametrize("columns", [120, 84, 60])
def test_the_class_table_is_aligned_with_hangul_names(monkeypatch, columns):
    rows = [line for line in table(monkeypatch, columns).splitlines() if " MB" in line]
    assert len(rows) == 4
    assert len({cell_len(row.partition(" MB")[0]) for row in rows}) == 1


@pytest.mark.parametrize("columns", [120, 84, 60, 36])
def test_the_class_table_fits_and_loses_no_figure(monkeypatch, columns):
    text = table(monkeypatch, columns)
    assert max(map(cell_len, text.splitlines())) <= columns
    assert [text.count(part) for part in ("5.0 ms", "2.0 MB", "1/2", "rare")] == [4, 4, 3, 2]
    common = "mistakes: empty-column-out-of-bounds (2): alex.c, sam.c rare (1): 둘째조/풀이.c"
    assert common in " ".join(text.split())


def terminal(*submissions):
    show_run(Console(stream := io.StringIO()), run_result(*submissions))
    return stream.getvalue()


def json_of(submission):
    return json.loads(as_json(run_report(run_result(submission))))["submissions"][0]


def row_of(submission):
    return rows_of(run_csv(run_result(submission)))[0]


def junit_text(submission):
    return "".join(junit_of(submission).itertext())


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_root_of_the_junit_file_has_no_count_of_skipped_tests():
    root = junit_of(diagnosed("a.c", total=9))
    assert "skipped" not in root.attrib and root[0].get("skipped") == "1"


def test_common_mistakes_include_slips_siblings_and_earlier_wrong_answers():
    slips = [with_finding(diagnosed(name), diagnosis=None, slip=Msg(name)) for name in "ab"]
    sibling = with_finding(diagnosed("c"), diagnosis=None, sibling="other")
    text = terminal(sibling, *slips, crashed("d"))
    assert "  output format (2): a, b\n  solves other (1): c\n  earlier-mistake (1): d\n" in text


@pytest.mark.parametrize(("language", "shown"), [("en", 0), ("ko", 1)])
def test_a_mistakes_title_is_on_the_terminal_except_in_english(monkeypatch, language, shown):
    monkeypatch.setattr(wording, "_locale", language)
    wrong = diagnosed("a.c")
    wrong = with_finding(wrong, diagnosis=replace(wrong.finding.diagnosis, title="하나 차이"))
    assert terminal(wrong).count("off-by-one (하나 차이)") == shown
    assert terminal(wrong, entry("b.c")).count("off-by-one (하나 차이)") == 2 * shown


def test_an_accepted_verdict_that_is_owed_to_adapting_is_marked():
    adapted, plain = entry("a.c", strict_verdict=Verdict.CE), entry("b.c")
    _, first, second, key, *_ = terminal(adapted, plain).splitlines()
    assert "AC*" in first and "CE as saved" in first and "*" not in second
    assert key.startswith("* Accepted only because") and "*" not in terminal(plain, plain)
    for text in (terminal(adapted), junit_text(adapted), row_of(adapted)["Notes"]):
        assert "under --strict, it gets CE (Compile error)" in text
    assert [row_of(each)["Verdict as saved"] for each in (adapted, plain)] == ["CE", ""]
    assert [json_of(each)["strict_verdict"] for each in (adapted, plain)] == ["CE", None]


@pytest.mark.parametrize("verdict", ["CE", "RE", "WA", "TLE"])
def test_what_the_site_would_do_is_true_of_any_verdict(verdict):
    adapted = entry("a.c", strict_verdict=Verdict(verdict))
    page = run_page(run_result(adapted)).decode()
    table = terminal(adapted, entry("b.c"))
    for text in (terminal(adapted), table, page, junit_text(adapted), row_of(adapted)["Notes"]):
        assert "the site would not accept it." in text
        assert "refuse" not in text and "crash" not in text


@pytest.mark.parametrize(
    ("problem", "unit", "korean"),
    [
        (find_problem("5656"), "board", "보드"),
        (Problem("mine", inputs=Inputs(batch=Batch(Function("mine", "split")))), "test", "테스트"),
        (Problem("mine"), "input", "입력"),
    ],
)
def test_only_a_bundled_puzzle_has_boards(monkeypatch, problem, unit, korean):
    wrong = diagnosed("a.c", frames=())
    cases = [replace(case, boards=5) for case in wrong.cases]
    failure = replace(wrong.failure, verdict=Verdict.RE, board=2, boards=5)
    wrong = replace(wrong, cases=cases, failure=failure)
    ran = replace(run_result(wrong), problem=problem)
    stressed = StressResult(problem, 1, wrong, tried=1)

    def reports():
        console = Console(io.StringIO())
        show_run(console, ran)
        show_stress(console, stressed, [])
        pages = (run_page(ran) + stress_page(stressed, [])).decode()
        words = re.sub(r"(?s)<(style|script)>.*?</\1>", "", pages)
        return console.stream.getvalue() + words + run_junit(ran).decode()

    text = reports()
    assert text.count(f"1 of 10 {unit}s") == text.count(f"after 1 {unit} (") == 2
    assert text.count(f"a/1, {unit} 2 of 5") == 3 and f"It failed on {unit} 2" in text
    assert f"the {unit}s passed" in text and "probe" not in text
    assert ("board" in text) == (unit == "board")
    monkeypatch.setattr(wording, "_locale", "ko")
    text = reports()
    assert f"{korean} 10개 중 1개" in text and ("보드" in text) == (unit == "board")


def test_a_wrong_word_goes_without_saying_but_a_checkers_reason_does_not():
    def shown(reason):
        failure = replace(diagnosed("a.c").failure, reason=reason)
        return terminal(entry("a.c", "AC WA", failure=failure))

    reason = difference(b"1", b"2")
    assert "word 1" not in shown(reason) + shown(from_json(to_json(reason)))
    assert "(word order is wrong)" in shown("word order is wrong")
    assert "(the output ends where" in shown(difference(b"1", b""))


def test_a_count_that_was_cut_short_is_never_a_score():
    stopped, whole = entry("a.c", "AC AC WA", total=4), entry("b.c", "AC AC WA AC")
    alone, table = terminal(stopped), terminal(stopped, whole)
    assert "stopped after 3 cases, with 1 not run" in alone and "2 of 4" not in alone
    assert "a 2/2  b WA (stopped)" in alone
    assert "stopped after 3" in table and "2/4" not in table and "3/4" in table
    first, second = rows_of(run_csv(run_result(stopped, whole)))
    columns = ("Cases passed", "Boards passed", "Stopped after (cases)", "a (of 2)", "b (of 2)")
    assert [first[column] for column in columns] == ["", "", "3", "2", ""]
    assert [second[column] for column in columns] == ["3", "3", "", "2", "1"]
    assert "b (of 1)" not in row_of(stopped)
    assert [json_of(stopped)[key] for key in ("stopped_early", "passed", "total")] == [True, 2, 4]
    assert json_of(whole)["stopped_early"] is False


def test_an_interrupt_leaves_every_group_without_a_score():
    text = terminal(entry("a.c", "AC AC AC", total=9, finished=False))
    assert "a (stopped)  b (stopped)" in text


def test_a_clean_stress_run_says_how_large_its_inputs_were():
    stressed = StressResult(run_result().problem, 1, entry("a.c", ""), tried=300, largest_size=64)
    stressed = replace(stressed, largest_compared=64)
    show_stress(Console(stream := io.StringIO()), stressed, [])
    assert "no failure in 300 inputs (0.0 s, seed 1), up to size 64 of 100" in stream.getvalue()
    document = json.loads(as_json(stress_report(stressed)))
    assert (document["largest_size"], document["faulty_line"]) == (64, None)


def test_the_programs_own_moves_come_before_the_references():
    text = terminal(
        with_finding(diagnosed("a.c"), own_frames=(replace(FRAMES[0], caption="mine"),))
    )
    assert in_order(text, "The program's own moves", "mine", "The reference's play", "second")


def test_an_input_is_not_called_smallest_if_shrinking_was_cut_short():
    wrong = diagnosed("a.c")
    wrong = replace(wrong, failure=replace(wrong.failure, input=b"larger"))
    for report in (terminal, junit_text):
        assert "Smallest failing input" in report(wrong)
        text = report(with_finding(wrong, out_of_budget=True))
        assert "Smaller failing input" in text and "Smallest" not in text


def test_a_pattern_is_a_conclusion():
    pattern = Msg("It always prints 0.")
    wrong = with_finding(diagnosed("a.c"), diagnosis=None, diagnosed=True, pattern=pattern)
    for text in (terminal(wrong), junit_text(wrong)):
        assert in_order(text, "It always prints 0.", "No known mistake matches.")
    assert json_of(wrong)["counterexample"]["notes"] == ["seen", "It always prints 0."]


def test_a_crash_shows_its_line_and_the_wrong_answer_before_it():
    crash = crashed("class/kim/main.c")
    for text in (terminal(crash), junit_text(crash)):
        assert in_order(
            text,
            "main.c:12: index 11 is out of bounds",
            "seen[row][11] = 1;",
            "Before it stopped, it had already given a wrong answer",
            "earlier text",
            "Likely mistake: earlier-mistake",
        )
    assert "line 12" in terminal(crash, entry("b.c"))
    assert row_of(crash)["Likely mistake"] == "line 12"
    document = json_of(crash)
    assert document["faulty_line"] == {
        "line": 12,
        "text": "    seen[row][11] = 1;",
        "cause": "index 11 is out of bounds",
    }
    earlier = document["counterexample"]["earlier"]
    assert earlier.keys() == {"mistake", *document["counterexample"]}
    assert (earlier["input"], earlier["mistake"]) == ("earlier text", "earlier-mistake")


def test_a_given_case_is_explained_but_is_no_counterexample():
    wrong = given_case("a.c")
    for text in (terminal(wrong), junit_text(wrong)):
        assert text.count("Input") == 1
        assert in_order(text, "a.c:3: out of bounds", "A note.", "It always prints 0.")
    document = json_of(wrong)
    assert document["counterexample"] is None and document["faulty_line"]["line"] == 3
    assert document["notes"] == ["A note.", "It always prints 0."]


@pytest.mark.parametrize("broken", ["csv", "junit", "html"])
def test_a_report_that_fails_costs_no_other(tmp_path, broken):
    paths = {kind: tmp_path / kind for kind in ("csv", "junit", "html")}
    claimed = {kind: claim(path) for kind, path in paths.items()}
    paths[broken].mkdir()
    with pytest.raises(JudgeError):
        write_run_files(run_result(entry("a.c")), claimed)
    assert {kind for kind, path in paths.items() if path.is_file()} == paths.keys() - {broken}


def test_a_failed_group_says_that_its_figure_counts_passes():
    assert "a 2/2  b WA (1 of 2 passed)" in terminal(entry("a.c", "AC AC AC WA"))
