"""The site that one source's path names."""

from pathlib import Path

import pytest

from judge._judging.matching.sites import site_in_path

SITES = {
    "boj": [
        "BOJ_1753.py",
        "boj1753.cpp.txt",
        "1753_boj.py",
        "백준1753번.py",
        "백준 문제풀이/1753.py",
        "Main_BOJ_1753_최단경로_김철수.java",
        "SWEA/BOJ/kim/1753.py",
        "BOJ/SW_1753.py",
        "BOJ/jo/1753.py",
        "백준/Silver/28065.\u2005SW\u2005덧셈/SW\u2005덧셈.py",
        "백준/Gold/1234. Codeforces/Codeforces.py",
        "BOJ/1234_코드포스 점수.py",
    ],
    "swea": ["BOJ/SWEA_1953.java", "swea/D4/1953/Solution.java", "[SWEA] 벽돌 깨기.py"],
    "programmers": ["프로그래머스/2/12904. 가장 긴 팰린드롬/가장 긴 팰린드롬.py"],
    "leetcode": ["LeetCode1234.py"],
    None: [
        "1753.py",
        "sw/1753.py",
        "SW_1753.py",
        "baek/1753.py",
        "P12904.py",
        "BOJ 거리.py",
        "12026_BOJ 거리.py",
        "BOJ/SW1953.java",
        "BOJ/PGS_12904.py",
        "BOJ/백준_SWEA/1953.py",
    ],
}


@pytest.mark.parametrize("site", SITES)
def test_a_path_names_its_site_or_none(site):
    found = {path: site_in_path(Path("/study", path)) for path in SITES[site]}
    assert found == dict.fromkeys(SITES[site], site)


def test_the_working_folder_is_part_of_the_path(tmp_path, monkeypatch):
    (tmp_path / "SWEA").mkdir()
    monkeypatch.chdir(tmp_path / "SWEA")
    assert site_in_path(Path("1953.py")) == "swea"
