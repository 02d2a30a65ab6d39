"""judge grade: which problem and member a path gives, and the command as a whole."""

import csv
import json
import os
import re
import shutil
import unicodedata
from xml.etree import ElementTree

import pytest

from helpers import judge, write
from judge import api
from judge._commands.assignment import MatchRules, assign
from judge._commands.grade import grade_folder
from judge._formats.catalog import find_problem
from judge._formats.listed import Listed
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.labels import Placed
from judge._judging.matching.names import site_above
from judge._judging.matching.owners import find_owners
from judge._judging.matching.problems import match_problems
from judge._judging.settings import RunPlan
from judge._pool.choose import Workers

TITLES = {
    "boj-1000": "A+B",
    "boj-1001": "A-B",
    "boj-1012": "유기농 배추",
    "boj-1120": "문자열",
    "boj-1234": "크리스마스 트리",
    "boj-1924": "2007년",
    "boj-1953": "팀배분",
    "boj-2024": "선분 덮기",
    "boj-2048": "Hello, 2048!",
    "boj-2252": "줄 세우기",
    "boj-2631": "줄세우기",
    "boj-3190": "뱀",
    "boj-5656": "비교 연산자",
    "boj-7001": "Rolling Dice",
    "boj-7002": "Robot",
    "boj-9663": "N-Queen",
    "boj-12100": "2048 (Easy)",
    "boj-13459": "구슬 탈출",
    "boj-13460": "구슬 탈출 2",
    "boj-14499": "주사위 굴리기",
    "boj-14502": "연구소",
    "boj-15650": "N과 M (2)",
    "boj-17141": "연구소 2",
    "swea-5656": "벽돌 깨기",
    "koi-2023-2-high-2": "잔디밭",
}
ALIASES = {"boj-13460": ("13460", "marbles")}
PROBLEMS = [
    Listed(name, (name.replace("-", "/"), *ALIASES.get(name, ())), title)
    for name, title in TITLES.items()
]
INDEX = ProblemIndex(PROBLEMS * 2)  # a collection may hold an id twice

MATCHED = {
    "boj-14502": [
        "kim/14502.py",
        "14502/kim/Main.java",
        "BOJ/[14502] 연구소/kim/Lab.java",
        "kim/Main_BJ_14502_연구소_김철수.java",
        "kim/boj14502.cpp.txt",
        "백준14502번.py",
        "kim/p14502_v2.py",
        "kim/연구소.py",
        "kim/연구소_ver2.py",
        "연구소/Main2.java",
        "김철수_연구소.py",
        "연구소_kim.py",
        "kim/연구소_최종.py",
        "kim/0812/14502.py",
        "kim/1012/14502.py",
        "kim/1012/연구소.py",
        "kim/14502_1012.py",
        "2024/240812_14502.py",
        "2024-10-12/14502.py",
        "2024년 8월 12일/연구소.py",
        "week03/3주차_14502.py",
        "12기/서울_7반/14502.py",
        "20231234_김철수/14502.py",
        "학번 10315/14502.py",
        "kim/Main_14502_1234ms.java",
        "kim/14502_철수.py",
        "kim/14502_연구실.py",
        "kim/14502_브루트포스.py",
        "문자열/14502.py",
        "삼성 SW 역량 테스트/14502.py",
        "jo/BOJ_14502.py",
        "kim/Solution_14502_연구소.java",
        "BOJ/Solution_14502.java",
        "G4_14502.py",
        "14502/minsu1953/Main.java",
        "14502_minsu1953.py",
        "kim14502.py",
        "BOJ14502_AlgoSpot.java",
    ],
    "boj-13459": ["kim/구슬 탈출.py", "kim/구슬탈출_v2.py"],
    "boj-13460": [
        "kim/구슬탈출2.py",
        "kim/구슬_탈출_2.py",
        unicodedata.normalize("NFD", "kim/구슬 탈출 2.py"),
        "백준/Gold/13460.\u2005구슬\u2005탈출\u20052/구슬\u2005탈출\u20052.py",
        "kim_marbles.py",
    ],
    "boj-1000": ["백준/Bronze/1000.\u2005A\uff0bB/A\uff0bB.py", "BOJ_01000.py"],
    "boj-1012": ["BOJ_1012.java", "1012번.py", "1012_유기농배추.py", "백준/kim/1012.py"],
    "boj-1120": ["1120_문자열.py"],
    "boj-1924": ["백준/Bronze/1924. 2007년/2007년.py", "kim/2007년.py"],
    "boj-12100": ["12100. 2048 (Easy)/2048 (Easy).py", "BOJ_12100_2048.py", "2048(Easy).py"],
    "boj-14499": ["BOJ14499_RollingDice.java", "14499_rolling_dice.py"],
    "boj-15650": ["N과 M \uff082\uff09.py"],
    "boj-2252": ["2252_줄세우기.py"],
    "boj-3190": ["kim/뱀.py"],
    "boj-9663": ["kim/N-Queen.py"],
    "boj-5656": ["BOJ_5656.py"],
    "swea-5656": ["SWEA/5656.py", "Solution_5656.java", "5656_벽돌깨기.py", "벽돌 깨기/kim.py"],
    "koi-2023-2-high-2": ["kim/koi-2023-2-high-2.cpp", "KOI/잔디밭.cpp"],
}
REFUSED = {
    "swea-1953 is not among": [
        "SWEA_1953.java",
        "swea/kim/1953.py",
        "BOJ/SW1953.java",
        "MySwea1953.java",
    ],
    "is not among": [
        "JO_1234.c",
        "정올/1234.c",
        "LeetCode1234.py",
        "프로그래머스/2/12100. a/a.py",
        "99999_연구소.py",
    ],
    "named like a file for": [
        "Solution_1953.java",
        "D4/1953.py",
        "S1953.java",
        "Solution1953.java",
        "lv2/연구소.py",
    ],
    "its name says": ["1953_탈주범검거.java", "1953_보급로.py", "BOJ_7002_없는 제목.py"],
    "could be for any of": [
        "5656.py",
        "줄세우기.py",
        "A+B.py",
        "13460_연구소.py",
        "13459_구슬탈출2.py",
        "13460_구슬탈출.py",
        "연구소/3190.py",
        "연구소/뱀.py",
        "marbles_13459.py",
        "marbles/연구소.py",
        "BOJ_13460_연구소.py",
        "boj-13460/연구소.py",
    ],
    "several numbers": ["13459/13460.py", "14502_3190.py"],
    "several sites": ["백준_SWEA/1953.py"],
    "may be a date": [
        "kim/1012.py",
        "1012/Main.java",
        "2024/a.py",
        "BOJ_2024/a.py",
        "1012_연구소.py",
    ],
    "no known problem of": ["PGS_연구소.java", "코드트리/연구소.py"],
    "no problem's number or title": [
        "kim/Main.java",
        "0812/a.py",
        "2024-10-12.py",
        "week1234/a.py",
        "a_1234ms.py",
        "20241012.py",
        "문자열/a.py",
        "kim/구슬.py",
        "kim/구슬탈출5.py",
        "kim/구슬 탈출 II.py",
        "kim/새로운 연구소.py",
        "kim/연구소 (2).py",
        "kim/Robot.java",
        "minsu1953/a.py",
        "XYZ_연구소.py",
        "kim/RollingDice.java",
    ],
}


def outcomes(*paths, site=""):
    found = match_problems(paths, INDEX, site)
    return [each.id if isinstance(each, Listed) else str(each) for each in found]


@pytest.mark.parametrize("problem", MATCHED)
def test_a_path_gives_its_problem(problem):
    found = {path: outcomes(path)[0] for path in MATCHED[problem]}
    assert found == dict.fromkeys(MATCHED[problem], problem)


@pytest.mark.parametrize("reason", REFUSED)
def test_a_doubtful_path_gives_its_reason(reason):
    found = {path: outcomes(path)[0] for path in REFUSED[reason]}
    assert {path: text for path, text in found.items() if reason not in text} == {}


def test_other_paths_tell_a_number_from_a_date():
    assert outcomes("kim/1012.py", "kim/3190.py")[0] == "boj-1012"
    assert outcomes("1012/kim.py", "3190/kim.py")[0] == "boj-1012"
    assert "date" in outcomes("kim/1012.py", "kim/0930.py", "kim/3190.py")[0]
    assert "date" in outcomes("1012/a.py", "lee/BOJ_1012.py")[0]


def test_a_folder_of_several_problems_names_none():
    found = outcomes("12100_kim/3190.py", "12100_kim/14502.py", "12100_kim/a.py")
    assert found == ["boj-3190", "boj-14502", "its path has no problem's number or title"]


def test_the_folders_above_give_the_site():
    assert site_above(["/", "home", "jo", "SWEA", "week3"]) == "swea"
    assert site_above(["/", "home", "jo", "week3"]) == ""
    assert outcomes("1953.py", "BOJ_1953.py", site="swea") == [
        "swea-1953 is not among the known problems",
        "boj-1953",
    ]


@pytest.mark.parametrize(
    "members",
    [
        {"kim/2024_08/0812/14502.py": "kim", "Lee/3주차/DFS/src/3190.py": "Lee"},
        {"week3/BOJ/[14502] 연구소/kim7/Lab.java": "kim7", "연구소/박민수/a.py": "박민수"},
        {"14502/kim.py": "kim", "BOJ_3190_뱀_lee_v2.py": "lee", "14502_park/Main.java": "park"},
        {"기출모음/Main_14502_연구소_김철수.java": "김철수", "구슬탈출2_이영희.py": "이영희"},
        {"left/kim/3190.py": "left/kim", "left/lee/3190.py": "left/lee", "yu/x/3190.py": "yu"},
        {"백준/Gold/14502. Lab/Lab.py": "me", "백준/Gold/3190. 뱀/뱀.py": "me"},
        {"20231234/3190.py": "20231234", "20240812/kim/3190.py": "kim"},
        {"kim/3190.py": "kim", "lee/Main.java": "lee", "notes.py": ""},
        {"1. 김철수/3190.py": "1. 김철수", "SWEA/1012. 없는 문제/a.py": ""},
    ],
)
def test_a_path_gives_its_member(members):
    files = [
        Placed(path, found.id, (found.title, found.id, found.id.partition("-")[2]))
        if isinstance(found, Listed)
        else Placed(path)
        for path, found in zip(members, match_problems(list(members), INDEX), strict=True)
    ]
    owners = [owner.name for owner in find_owners(files, INDEX, "me")]
    assert dict(zip(members, owners, strict=True)) == members


@pytest.mark.parametrize(
    ("glob", "chosen"),
    [("[71]*", ["[71] x/a.py"]), ("[17]", ["7/a.py"]), ("7", ["7/a.py"]), ("x/b*", ["77/x/b.py"])],
)
def test_a_glob_fits_whole_names_and_brackets_as_written(tmp_path, glob, chosen):
    files = [tmp_path / name for name in ("[71] x/a.py", "7/a.py", "77/x/b.py")]
    assigned = assign(tmp_path, files, MatchRules(only=[glob]), find_problem)
    assert [file.name for file in assigned] == chosen


@pytest.fixture
def week(tmp_path, monkeypatch):
    """Two members' programs for two problems of one case each, which --match has to name."""
    for name, answer in (("double", "6\n"), ("square", "9\n")):
        write(tmp_path / name / "1.in", "3\n")
        write(tmp_path / name / "1.ans", answer)
    write(tmp_path / "week/kim/a.py", "from helper import twice\nprint(twice(int(input())))\n")
    write(tmp_path / "week/kim/helper.py", "def twice(n):\n    return 2 * n\n")
    write(tmp_path / "week/kim/b.py", "print(int(input()) ** 2)\n")
    write(tmp_path / "week/kim/b_old.py", "print(0)\n")
    write(tmp_path / "week/=lee/b.py", "print(9)\n")
    write(tmp_path / "week/=lee/<i>.py", "print(1)\n")
    monkeypatch.chdir(tmp_path)
    return ["a.py=./double", "b*=./square"]


def flags(rules):
    return ["-j", "1", "--no-shrink", *(f"--match={rule}" for rule in rules)]


def test_a_week_in_every_report_and_resumed(week, tmp_path):
    reports = ["--csv", "w.csv", "--junit", "w.xml", "--html", "w.html", "--resume", "w.resume"]
    shown = judge("grade", "week", *flags(week), *reports, cwd=tmp_path, status=1).stdout
    assert [line.split() for line in shown.splitlines()[:3]] == [
        ["Member", "double", "square", "Solved"],
        ["=lee", "-", "AC", "1/2"],
        ["kim", "AC*", "AC", "WA", "2/2"],
    ]
    assert "1 file was not judged:\n  =lee/<i>.py\n" in shown
    rows = list(csv.reader((tmp_path / "w.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:4] for row in rows[1:]] == [["'=lee", "", "AC", "1"], ["kim", "AC*", "AC WA", "2"]]
    assert "<i>.py" in rows[1][4]
    totals = ElementTree.parse(tmp_path / "w.xml").getroot().attrib
    assert (totals["tests"], totals["failures"], totals["errors"]) == ("5", "1", "1")
    page = (tmp_path / "w.html").read_text()
    linked = set(re.findall(r'href="#(s-\w+)"', page))
    assert "&lt;i&gt;.py" in page and len(linked) == 5
    assert linked == set(re.findall(r'id="(s-\w+)"', page))

    recorded = (tmp_path / "w.resume").read_bytes()
    again = judge("grade", "week", *flags(week), *reports[-2:], "--json", cwd=tmp_path, status=1)
    document = json.loads(again.stdout)
    assert (tmp_path / "w.resume").read_bytes() == recorded
    assert document["unmatched"] == ["week/=lee/<i>.py"]
    assert document["reasons"] == ["its path has no problem's number or title"]
    assert [
        (run["problem"], [(each["member"], each["verdict"]) for each in run["submissions"]])
        for run in document["problems"]
    ] == [("double", [("kim", "AC")]), ("square", [("=lee", "AC"), ("kim", "AC"), ("kim", "WA")])]


def test_a_collections_problem_is_matched_by_its_path(tmp_path, monkeypatch):
    problem = tmp_path / "puzzles" / "testcase" / "boj" / "90001"
    write(problem / "metadata.yaml", "title: 두 배\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n")
    write(problem / "sample_1.in", "3\n")
    write(problem / "sample_1.out", "6\n")
    gone = shutil.copytree(problem, problem.with_name("90002"))
    write(gone / "metadata.yaml", "title: 없어진 문제\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    judge("collection", "add", tmp_path / "puzzles", env=dict(os.environ), status=0)
    shutil.rmtree(gone)
    names = ["boj-90001/jo.py", unicodedata.normalize("NFD", "김철수/두배.py")]
    for name in (*names, "김철수/BOJ_90001_연구실험.py", "김철수/90002.py"):
        write(tmp_path / "week" / name, "print(6)\n")
    monkeypatch.chdir(tmp_path / "week")  # where boj-90001 is also a folder
    result = api.grade(".", jobs=1, member="jo.py=jo")
    [run] = result.problems
    assert [(each.member, each.verdict) for each in run.submissions] == [
        ("jo", "AC"),
        ("김철수", "AC"),
    ]
    assert result.unmatched == ("김철수/90002.py", "김철수/BOJ_90001_연구실험.py")
    assert result.reasons[0].startswith("boj-90002 cannot be used: ")


def test_a_problem_that_cannot_be_built_stops_no_other(week, tmp_path):
    (tmp_path / "double" / "1.ans").unlink()
    write(tmp_path / "double" / "problem.yaml", "reference: broken.py\n")
    write(tmp_path / "double" / "broken.py", "raise SystemExit(1)\n")
    chosen = ["--only", "kim", "--skip", "*_old.py", "--skip", "helper.py", "--lang", "ko"]
    done = judge("grade", "week", *flags(week), *chosen, "--json", cwd=tmp_path, status=3)
    document = json.loads(done.stdout)
    assert document["unmatched"] == ["week/kim/a.py"]
    assert document["reasons"][0].startswith("double cannot be used: ")
    assert [each["verdict"] for each in document["problems"][0]["submissions"]] == ["AC"]


def test_ctrl_c_keeps_what_is_known(week, tmp_path):
    def interrupt_the_second(what, done, total):
        if "(2/2)" in str(what):
            raise KeyboardInterrupt

    plan = RunPlan(workers=Workers(1))
    result = grade_folder(
        tmp_path / "week", MatchRules(week), plan, find_problem, None, interrupt_the_second
    )
    assert result.interrupted
    verdicts = [[each.verdict for each in run.submissions] for run in result.runs]
    assert verdicts == [["AC"], [None, None, None]]


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"match": "a.py"}, "takes GLOB=PROBLEM"),
        ({"match": "z.py=./double"}, "no source file fits 'z.py'"),
        ({"match": "a.py=./triple"}, "no such folder"),
        ({"skip": "*"}, "leaves no file"),
        ({"language": "cobol"}, "cobol"),
        ({"resume": "double/1.in"}, "will not be written over"),
    ],
)
def test_a_wrong_call_is_refused(week, keywords, complaint):
    with pytest.raises(api.UsageError, match=complaint):
        api.grade("week", **keywords)
