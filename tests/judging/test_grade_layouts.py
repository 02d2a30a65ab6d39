"""judge grade on whole trees: two people never share a row, and no row is invented."""

import json
import random
from collections import defaultdict

import pytest

from helpers import judge, write
from judge._formats.listed import Listed
from judge._judging.matching.index import ProblemIndex
from judge._judging.matching.labels import Placed
from judge._judging.matching.owners import find_owners
from judge._judging.matching.problems import match_problems

TITLES = {
    "1000": "A+B",
    "1260": "DFS와 BFS",
    "1753": "최단경로",
    "1786": "찾기",
    "2178": "미로 탐색",
    "3190": "뱀",
    "7576": "토마토",
    "9663": "N-Queen",
    "12026": "BOJ 거리",
    "12904": "A와 B",
    "14502": "연구소",
    "14503": "로봇 청소기",
    "28065": "SW 덧셈",
}
INDEX = ProblemIndex(Listed(f"boj-{number}", (), title) for number, title in TITLES.items())


def owners_of(paths):
    files = [
        Placed(path, found.id, (found.title, found.id))
        if isinstance(found, Listed)
        else Placed(path)
        for path, found in zip(paths, match_problems(paths, INDEX), strict=True)
    ]
    return dict(zip(paths, find_owners(files, INDEX, "me"), strict=True))


# Each layout gives the paths of each row, parted by "|". A row that is warned of ends with "?".
LAYOUTS = {
    "months of uneven depth": {
        "kim": "4-3/kim/1753.py|May/week1/kim/1786.py",
        "lee": "4-3/lee/1753.py|May/week1/lee/1786.py",
    },
    "a term of free choice": {
        "kim": "spring/kim/1753.py|summer/kim/3190.py|autumn/kim/7576.py",
        "lee": "spring/lee/1753.py|summer/lee/1786.py",
    },
    "months above names on files": {
        "kim": "May/1753_kim.py|June/1786_kim.py",
        "lee": "May/1753_lee.py|June/1786/lee.py",
    },
    "topics above Korean names": {
        "김철수": "samsung/B1753_김철수.py|etc/B3190_김철수.py",
        "이영희": "samsung/B1786_이영희.py|misc/B7576_이영희.py",
    },
    "the week in a member's folder name": {
        "kim": "week1_kim/1753.py|week2_kim/1786.py",
        "lee": "week1_lee/1753.py|week2_lee/1786.py",
    },
    "a second try in another week": {
        "kim": "week1/kim/1753.py|week2/kim/1753.py",
        "lee": "week1/lee/1753.py",
    },
    "members' own topics": {
        "kim": "kim/기출/1753.py|kim/기출/3190.py|kim/extra/1753.py|kim/extra/1786.py",
        "lee": "lee/기출/1753.py|lee/기출/1786.py",
    },
    "tiers": {"me": "백준/Gold IV/1786. 찾기/찾기.py|백준/Silver II/1753. 최단경로/최단경로.py"},
    "languages": {
        "me": "PyPy3/백준/Silver/1753. 최단경로/최단경로.py|Python/백준/Gold/1786. 찾기/찾기.py"
        "|C++17/백준/Gold/1786. 찾기/찾기.cc|Java 8 (OpenJDK)/백준/Gold/1786. 찾기/찾기.java"
        "|node.js/백준/Gold/1786. 찾기/찾기.js|Go/백준/Gold/1786. 찾기/찾기.go|C99/1000.c"
    },
    "members who use BaekjoonHub": {
        "kim": "kim/백준/Gold IV/1786. 찾기/찾기.py|kim/PyPy3/백준/Gold/1786. 찾기/찾기.py",
        "lee": "lee/백준/Gold/1786. 찾기/찾기.py",
    },
    "one person's topics": {"me": "DFS/1260.py|BFS/1260.py|Greedy/1753.py"},
    "numbered folders in which nothing repeats": {"me?": "01/1753.py|02/1786.py"},
    "an unknown topic among known ones": {"me?": "DFS/1260.py|Greedy/1786.py|Sweeping/1753.py"},
    "one person's odd suffix": {"me?": "1753.py|1786.py|3190_snake.py"},
    "initials": {"hw": "BOJ/HW_1753.py", "jy": "BOJ/JY_1753.py", "sw": "BOJ/SW_1753.py"},
    "initials after the number": {"sw": "1753_SW.py", "bj": "1753_BJ.py", "jy": "1753_JY.py"},
    "surnames that are sites' words": {
        "jo": "jo/1753.py",
        "baek": "baek/1753.py",
        "kim": "kim/1753.py",
    },
    "nicknames that are common words": {
        "ruby": "1753/ruby.py",
        "gold": "1753/gold.py",
        "kim": "1753/kim.py",
    },
    "teams": {
        "07?": "07/1000.py",
        "1조": "1조/1000.py",
        "2조": "2조/1000.py",
        "Ruby": "Ruby/1000.py",
        "go": "go/1000.py",
        "kim": "kim/1000.py",
        "team1": "team1/1000.py",
        "team2": "team2/1000.py",
    },
    "teams on files": {"1조": "1000_1조.py|1753_1조.py", "2조": "1000_2조.py"},
    "members of teams": {
        "kim": "1조/kim/1753.py",
        "lee?": "1조/lee/1786.py",
        "yu": "2조/yu/1753.py",
    },
    "a team in which nothing repeats": {
        "red/kim": "red/kim/1753.py|red/kim/1786.py",
        "red/lee": "red/lee/1753.py|red/lee/1786.py",
        "blue/yu?": "blue/yu/1753.py",
        "blue/han?": "blue/han/1786.py",
    },
    "teams above names on files": {
        "red/kim?": "red/1753_kim.py",
        "red/lee?": "red/1753_lee.py",
        "blue/yu?": "blue/1753_yu.py",
        "blue/han?": "blue/1753_han.py",
    },
    "numbers for people": {"01?": "week1/01/1753.py|week2/01/1786.py", "02?": "week1/02/1753.py"},
    "ids": {
        "20231111_kim": "1000_20231111_kim.py",
        "20231234": "1000_20231234.py",
        "20232222_kim": "1000_20232222_kim.py",
        "20235678": "1000_20235678.py",
    },
    "ids that are all like dates": {
        "20230101?": "1000_20230101.py",
        "20230102?": "1000_20230102.py",
    },
    "dates on files": {"kim": "240812_1753_kim.py|240813_1786_kim.py", "lee": "240813_1753_lee.py"},
    "namesakes in sections": {
        "1반/김민수?": "1반/김민수/1000.py",
        "2반/김민수?": "2반/김민수/1753.py",
    },
    "namesakes on campuses": {
        "서울/김민수?": "서울/김민수/1000.py",
        "대전/김민수?": "대전/김민수/1000.py",
    },
    "namesakes on files": {"1반_김민수": "1000_1반_김민수.py", "2반_김민수": "1000_2반_김민수.py"},
    "a shared surname": {"kim_minsu": "1753_kim_minsu.py", "kim_jisu": "1753_kim_jisu.py"},
    "a suffix like a name": {"frank": "frank/1000_최종본.py", "gus": "gus/1000_최종본.py"},
    "an unknown suffix like a name": {"frank": "frank/1000_한번더.py", "gus": "gus/1000_한번더.py"},
    "suffixes in members' folders": {
        "kim": "kim/1753.py|kim/1753_v2.py|kim/1753_fast.py|kim/1786_retry2.py",
        "lee": "lee/1753_초안.py|lee/1753_제출용.py|lee/1786.py",
    },
    "suffixes after names": {
        "kim": "1753_kim.py|1753_kim_fast.py|1786_kim.py|1786_kim_최종본.py",
        "김철수": "1753_김철수_한번더.py|1786_김철수.py",
    },
    "a member called May": {"May": "May/기출/1753.py", "kim": "kim/기출/1753.py"},
    "one person's months and ranges": {"me": "Jan/01xxx/1753.py|Feb/14xxx/14502.py"},
    "one person's classes of problems": {"me": "CLASS 1/1000.py|CLASS 4/1753.py"},
    "numbers of submissions": {"me": "1753/45678901.py|1786/45678955.py|3190/45679001.py"},
    "numbered namesakes": {
        "10315_kim": "10315_kim/1753.py|10315_kim/1786.py",
        "10316_kim": "10316_kim/1753.py|10316_kim/1786.py",
    },
    "numbered students": {"student_01?": "1753_student_01.py", "student_02?": "1753_student_02.py"},
    "a numbered second try": {"kim": "1753_kim.py|1753_kim_2.py", "lee": "1753_lee.py"},
    "former members in a folder of their own": {
        "kim?": "kim/1753.py|kim/1786.py|kim/3190.py",
        "lee?": "lee/1753.py|lee/1786.py|lee/3190.py",
        "gone/kim?": "gone/kim/1753.py",
        "gone/lee?": "gone/lee/1786.py",
        "gone/yu?": "gone/yu/3190.py",
    },
    "teams whose members choose their own problems": {
        "kim": "Group1/1753_kim.py|Group1/1786_kim.py",
        "lee": "Group1/3190_lee.py|Group1/7576_lee.py",
        "yu": "Group2/1753_yu.py|Group2/3190_yu.py",
        "han": "Group2/1786_han.py|Group2/7576_han.py",
    },
    "names joined to numbers": {"kim": "kim14502.py|kim14503.py", "lee": "lee14502.py"},
    "teams named like people": {
        "kim": "고구마/kim/1753.py|고구마/kim/1786.py",
        "lee": "고구마/lee/1753.py|고구마/lee/1786.py",
        "yu": "오렌지/1753_yu.py|오렌지/1786_yu.py",
        "han": "오렌지/1753_han.py|오렌지/1786_han.py",
    },
    "nothing repeats": {"kim?": "kim/1753.py", "lee?": "lee/1786.py"},
    "a file of nobody's": {"kim": "1753/kim.py", "lee": "1753/lee.py", "me?": "1753/Main.java"},
    "site letters": {"kim": "B1753_kim.py|P12904_kim.py|P150369_kim.py"},
    "a cut title": {"kim": "kim/고정점 찾기.py"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_its_rows(layout):
    expected = {path: row for row, paths in LAYOUTS[layout].items() for path in paths.split("|")}
    owners = owners_of(list(expected))
    found = {path: owner.name + "?" * owner.is_unclear for path, owner in owners.items()}
    assert found == expected


@pytest.mark.parametrize(
    ("paths", "outcome"),
    [
        ("P12904_kim.py|B1753_kim.py", "named like a file for programmers"),
        ("P12904_kim.py|P150369_kim.py", "named like a file for programmers"),
        ("kim/p_12904.py|kim/boj_1753.py", "named like a file for programmers"),
        ("P/12904.py|B/1753.py", "named like a file for programmers"),
        ("C14502.py|B1753.py", "named like a file for codetree"),
        ("B1753_kim.py|P12904_kim.py", "boj-1753"),
        ("C_14502.py|A_1753.py|B_1786.py", "boj-14502"),
        ("P3190.py|G1753.py|B1000.py", "boj-3190"),
        ("kim/p14502.py|kim/p3190.py|lee/B1753.py", "boj-14502"),
        ("P1786_kim.py|B1753_kim.py", "named like a file for programmers"),
        ("P12904.py|P1753.py", "boj-12904"),
        ("kim/P1753.py|lee/B1753.py", "boj-1753"),
        ("kim/P1753.py|lee/BOJ_1786.py", "boj-1753"),
        ("P14502_연구소.py|B1753.py", "boj-14502"),
        ("BOJ/SW_1753.py|BOJ/JY_1753.py", "boj-1753"),
        ("BOJ/SW_1753.py|BOJ/JY_1786.py", "boj-1753"),
        ("jo/1753.py|kim/1753.py", "boj-1753"),
        ("SW_1753.py|BJ_1786.py", "swea-1753 is not among"),
        ("SW_1753.py|Solution_1753.py", "swea-1753 is not among"),
        ("BOJ/SW_1753.py|BOJ/BJ_1786.py", "swea-1753 is not among"),
        ("백준/Silver/28065. SW 덧셈/SW 덧셈.py", "boj-28065"),
        ("kim/28065_SW_덧셈.py", "boj-28065"),
        ("kim/SW 덧셈.py", "boj-28065"),
        ("SW_28065_SW 덧셈.py", "swea-28065 is not among"),
        ("SWEA/12026. BOJ 거리/BOJ 거리.py", "swea-12026 is not among"),
        ("SWEA/D3/1753. 백준 흉내/백준 흉내.py", "swea-1753 is not among"),
        ("kim/고정점 찾기.py", "no problem's number or title"),
        ("kim/고정점_찾기.py|lee/고정점 찾기.py", "no problem's number or title"),
        ("kim/Prime 찾기.py", "no problem's number or title"),
        ("고정점_찾기.py|뱀.py|연구소.py", "no problem's number or title"),
        ("고정점 찾기.py", "no problem's number or title"),
        ("김철수 찾기.py|김철수 연구소.py", "boj-1786"),
        ("김철수 찾기.py|이영희 찾기.py", "boj-1786"),
        ("김철수/김철수_찾기.py", "boj-1786"),
    ],
)
def test_the_tree_gives_the_first_path_its_problem(paths, outcome):
    found = match_problems(paths.split("|"), INDEX)[0]
    assert outcome in (found.id if isinstance(found, Listed) else str(found))


ROSTERS = [
    ["kim", "lee", "park", "minsu99", "Ruby", "jo", "yu-na"],
    ["김철수", "이영희", "박민수", "지수", "남궁민수", "최종원"],
    ["JY", "HW", "SW", "BJ", "DH", "KMS"],
    ["20231111", "20231234", "20235678", "20232222", "20239999"],
    ["1조", "2조", "3조", "team4", "team5"],
]
PERIODS = [
    ["week1", "week2", "week3"],
    ["4-3", "May/week1", "June"],
    ["2024/0812", "2024/0819", "2024_09"],
    ["1주차", "기출모음", "Sweeping"],
]
TEMPLATES = [
    "{member}/{period}/{number}{suffix}.py",
    "{period}/{member}/BOJ_{number}{suffix}.java",
    "{period}/{number}/{member}{suffix}.py",
    "{period}/{number}_{title}/{member}/Main{suffix}.java",
    "{period}/{number}_{member}{suffix}.py",
    "BOJ/{period}/{member}_{number}{suffix}.cpp",
    "{member}/백준/Gold IV/{number}. {title}/{title}.py",
    "study/src/{period}/{member}/b{number}{suffix}.py",
]
SUFFIXES = ["_v2", "_retry", "_최종본", "_2", " (1)"]


def generated_class(seed):
    """Maps each path of a made-up class to its writer.

    Everybody does the first problem, and one member with an ordinary name does them all.
    """
    chance = random.Random(seed)
    roster, template = chance.choice(ROSTERS), chance.choice(TEMPLATES)
    periods = chance.choice(PERIODS)
    numbers = chance.sample(sorted(TITLES), 6)
    sections = chance.choice([[""], [""], ["1반/", "2반/"]])
    writers = {}
    for section in sections:
        for member in (roster[0], *chance.sample(roster[1:], chance.randint(2, 4))):
            for place, number in enumerate(numbers):
                if place and member != roster[0] and chance.random() < 0.2:
                    continue
                second_try = [chance.choice(SUFFIXES)] if chance.random() < 0.2 else []
                for suffix in ("", *second_try):
                    path = template.format(
                        member=member,
                        period=periods[place // 2],
                        number=number,
                        title=TITLES[number],
                        suffix=suffix,
                    )
                    is_id = member.isdecimal()
                    writers[section + path] = member if is_id else section + member
    return writers


def test_generated_classes_have_one_row_for_each_person():
    for seed in range(150):
        writers = generated_class(seed)
        rows, people = defaultdict(set), defaultdict(set)
        for path, owner in owners_of(list(writers)).items():
            rows[owner.name].add(writers[path])
            people[writers[path]].add(owner.name)
        assert {row: own for row, own in rows.items() if len(own) > 1 or not row} == {}, seed
        assert {person: own for person, own in people.items() if len(own) > 1} == {}, seed


def test_namesakes_keep_their_verdicts_and_are_warned_of_until_they_are_named(tmp_path):
    write(tmp_path / "1000/1.in", "1 2\n")
    write(tmp_path / "1000/1.ans", "3\n")
    write(tmp_path / "class/1반/김민수/1000.py", "print(3)\n")
    write(tmp_path / "class/2반/김민수/1000.py", "print(4)\n")

    def graded(*flags):
        command = ["grade", "class", "--match=*.py=./1000", "--no-shrink", "--json", "-j1", *flags]
        document = json.loads(judge(*command, cwd=tmp_path, status=1).stdout)
        [run] = document["problems"]
        verdicts = [(each["member"], each["verdict"]) for each in run["submissions"]]
        return verdicts, document["warnings"]

    verdicts, [warning] = graded()
    assert verdicts == [("1반/김민수", "AC"), ("2반/김민수", "WA")]
    assert "1반/김민수, 2반/김민수. Use --member" in warning
    assert graded("--member=1반=민수A", "--member=2반=민수B") == (
        [("민수A", "AC"), ("민수B", "WA")],
        [],
    )
