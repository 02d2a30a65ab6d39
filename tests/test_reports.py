"""The gradebook, the JUnit file and the class table."""

import csv
import io
import shutil
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up import HOSTILE_SHOWN, diagnosed, entry, hostile_judgement, judgement_of
from rich.cells import cell_len

from helpers import judge, judge_json, submission, write
from judge._model.runs import Verdict
from judge._report.console import Console
from judge._report.gradebook import judgement_csv
from judge._report.judging import show_judgement
from judge._report.junit import judgement_junit

DECOMPOSED = unicodedata.normalize("NFD", "둘째조/풀이.c")
AWKWARD = st.sampled_from('\x00\x0c\r\n\x85\ufffe\U0001ffff<>&",=가')


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def junit_of(*submissions, **fields):
    return ElementTree.fromstring(judgement_junit(judgement_of(*submissions, **fields)))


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
    data = judgement_csv(judgement_of(entry(DECOMPOSED, "AC AC AC WA"), diagnosed("b.c")))
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == data.count(b"\n") == 3
    first, second = rows_of(data)
    assert first["File"] == "둘째조/풀이.c"
    assert (first["Cases passed"], first["Cases"], first["Time (ms)"]) == ("3", "4", "5.0")
    assert (first["a (of 2)"], first["b (of 2)"]) == ("2", "1")
    assert (second["Likely mistake"], second["b (of 2)"]) == ("off-by-one", "")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "\t=", "\r=", "\n=", "\uff1d"])
def test_no_cell_is_a_formula(start):
    text = f'{start}SUM(1,"2")'
    [row] = rows_of(judgement_csv(judgement_of(diagnosed(text, text, reason=text))))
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
    assert totals(root) == [10, 2, 2, 1]
    assert "Likely mistake: off-by-one" in root[1].find("testcase/failure").text
    assert root[2].find("testcase/failure").text == "no semicolon"


def test_long_output_keeps_its_two_ends():
    output = "start" + "x" * 10**6 + "end"
    root = junit_of(entry("a.c", "", rejected=Verdict.CE, compiler_output=output))
    text = root.find(".//failure").text
    assert text.startswith("start") and text.endswith("end") and len(text) < 5000


def test_hostile_text_stays_text():
    judgement = hostile_judgement()
    suite = ElementTree.fromstring(judgement_junit(judgement))[0]
    assert suite.get("name") == HOSTILE_SHOWN
    assert f"Printed:\n{HOSTILE_SHOWN}" in suite.find("testcase/failure").text
    assert rows_of(judgement_csv(judgement))[0]["File"] == HOSTILE_SHOWN


@settings(max_examples=40)
@given(st.binary(max_size=30) | st.lists(AWKWARD).map("".join).map(str.encode))
def test_any_name_and_output_give_well_formed_files(data):
    text = data.decode(errors="surrogateescape")
    judgement = judgement_of(diagnosed(text, text, text))
    assert totals(ElementTree.fromstring(judgement_junit(judgement))) == [2, 1, 0, 0]
    [row] = rows_of(judgement_csv(judgement))
    assert row["Verdict"] == "WA"


def table(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    judgement = judgement_of(
        entry("첫째조/Solution.java"),
        diagnosed(DECOMPOSED, "rare"),
        diagnosed("alex.c", "empty-column-out-of-bounds"),
        diagnosed("sam.c", "empty-column-out-of-bounds"),
    )
    show_judgement(Console(stream := io.StringIO()), judgement)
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
    assert "mistakes: empty-column-out-of-bounds (2), rare (1)" in " ".join(text.split())
