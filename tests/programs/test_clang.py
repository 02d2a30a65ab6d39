"""Apple's toolchain, as near as Linux has it: clang, libc++ and lld, with no <bits/stdc++.h>."""

import os

import pytest

from helpers import judge_json, needs_tool, write
from judge._process.python_launcher import sample_by_ps

LANGUAGES = """format: 1
languages:
  cpp:
    tool: clang++
    flags: -O2 -std=gnu++17 -stdlib=libc++ -fuse-ld=lld
"""
GCD = """#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<int> a(2);
    cin >> a[0] >> a[1];
    cout << %s << endl;
}
"""


@pytest.fixture
def with_clang(tmp_path):
    write(tmp_path / "config" / "banrye" / "languages.yaml", LANGUAGES)
    for number, (data, answer) in enumerate([("4 6", "2"), ("9 6", "3"), ("5 7", "1")]):
        write(tmp_path / "t" / f"{number}.in", data + "\n")
        write(tmp_path / "t" / f"{number}.out", answer + "\n")
    env = {"XDG_CONFIG_HOME": tmp_path / "config", "BANRYE_DISABLE": "launcher"}

    def judged(command, printed, *flags):
        program = write(tmp_path / "a.cpp", GCD % printed)
        return judge_json(command, tmp_path / "t", program, *flags, env=env)

    return judged


@pytest.mark.slow
@needs_tool("clang++")
@needs_tool("ld.lld")
def test_a_program_is_judged_traced_and_mended(with_clang):
    [right] = with_clang("run", "_LIBCPP_VERSION * 0 + __gcd(a[0], a[1])")["submissions"]
    assert right["verdict"] == "AC" and not right["notes"]
    [wrong] = with_clang("run", "a[0]")["submissions"]
    assert any(step["changes"].get("a") == "[4, 6]" for step in wrong["trace"]["steps"])
    assert with_clang("fix", "__gcd(a[0], a[1]) + 1", "--seconds", "90")["fixes"][0]["lines"] == [6]


def test_memory_can_be_read_without_proc():
    _, memory_kb, _ = sample_by_ps(os.getpid())
    assert 5000 < memory_kb < 10**7
