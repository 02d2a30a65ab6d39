import pytest

from helpers import needs_tool
from saved_programs import check, check_strict, python

READS = "reads the file"
ANSWER = 'console.log(+(line === "3 5"));'
PYTHON = {
    "stdin.py": (python("import sys\nsys.stdin = open('input/13460.txt')\nline = input()"), READS),
    "windows.py": (
        python(r"line = open('C:\\Users\\나\\in.txt', 'r+', -1, 'utf-16').readline()"),
        r"C:\Users\나\in.txt",
    ),
    "device.py": (python("line = open('/dev/stdin').read() + open(0).read()"),),
    "pathlib.py": (
        python("from pathlib import Path\nline = (Path(__file__).parent / 'in.txt').read_text()"),
        "reads the file in.txt",
    ),
    "modules.py": (
        python(
            "import codecs, fileinput, io, os\nos.chdir('D:/study')\n"
            "[line] = {codecs.open('a', 'r', 'cp949').readline(), next(fileinput.input('a')),"
            " io.FileIO('a').readline().decode(), os.read(os.open('a', os.O_RDONLY), 4).decode()}"
        ),
        READS,
    ),
    "output.py": (
        python("import sys\nsys.stdout = open('../out/o.txt', 'w')\nline = input()"),
        "taken from the file o.txt",
    ),
    "log.py": (python("line = input()\nprint('seen', line, file=open('debug.txt', 'w'))"),),
    "asks.py": (python("import os\nif os.path.exists('in.txt'): print('debug')\nline = input()"),),
    "insists.py": (
        python(
            "import os, sys\nif not os.path.isfile('in.txt'):\n    sys.exit(1)\n"
            "sys.stdin = open('in.txt')\nline = input()"
        ),
        READS,
    ),
    "strays.py": (
        python("from turtle import left\nimport absent_module\nleft = line = input()\nleft += ''"),
        "turtle, absent_module",
    ),
    "stdlib-strays.py": (
        python("from ctypes import windll\nimport heapq\nline = input()"),
        "import of ctypes;",
    ),
    "two-files.py": (
        python(
            "import sys\nsys.stdout, sys.stderr = open('z.txt', 'w'), open('error.txt', 'w')\n"
            "print(line := input(), file=sys.stderr)"
        ),
        "taken from the file z.txt",
    ),
    "cwd.py": (python("import os\nline = open(os.getcwd() + '/a/in').read()"), "the file a/in "),
    "credit.py": (python() + "\n출처: https://blog.example/12 [블로그:티스토리]", "web page"),
    "library.py": (
        python("import zoneinfo\nzoneinfo.available_timezones()\nline = __builtins__.input()"),
    ),
    "relative.py": (python("from . import helper\nline = input()"), "import of helper;"),
    "tabs.py": (python("if 1:\n    x = 1\n\tline = input()"), "Tabs"),
    "declared.py": (python("# coding: cp949\n줄 = line = input()").encode("cp949"), "CP949"),
}
JAVASCRIPT = {
    "sync.js": (
        "const line = require('fs').readFileSync(__dirname + '/in.txt', 'utf8')"
        f".split('\\r\\n')[0];{ANSWER}",
        READS,
        "\\r\\n",
    ),
    "module.js": (
        "import { readFile } from 'fs/promises';\n"
        f"const line = (await readFile('../in.txt', 'utf8')).slice(0, 3);{ANSWER}",
        READS,
    ),
    "stream.js": (
        "const input = require('fs').createReadStream('in.txt');\n"
        f"require('readline').createInterface({{ input }}).once('line', (line) => {{ {ANSWER} }});",
        READS,
    ),
    "strays.js": (
        'const { json, get: fetch } = require("express");\nconst fs = require("fs");\n'
        f"const line = fs.readFileSync(0, 'utf8').slice(0, 3);{ANSWER}",
        "import of express;",
    ),
    "memory.js": (
        "process.memoryUsage();\n"
        f"const line = require('fs').readFileSync(0, 'utf8').slice(0, 3);{ANSWER}",
    ),
    "device.js": (
        f"const line = require('fs').readFileSync('/dev/stdin', 'utf8').slice(0, 3);{ANSWER}",
    ),
}


@pytest.mark.slow
def test_python(tmp_path, one_case):
    check(tmp_path / "a", PYTHON, one_case)


@needs_tool("pypy3")
def test_pypy(tmp_path, one_case):
    names = ("pathlib.py", "modules.py", "insists.py")
    check(tmp_path / "a", {f"{name}py": PYTHON[name] for name in names}, one_case)


def test_javascript(tmp_path, one_case):
    check(tmp_path / "a", JAVASCRIPT, one_case)


def test_strict_adapts_nothing(tmp_path, one_case):
    verdicts = dict.fromkeys(("stdin.py", "strays.py", "sync.js"), "RE")
    verdicts |= dict.fromkeys(("device.py", "asks.py", "declared.py", "device.js"), "AC")
    check_strict(tmp_path / "a", PYTHON | JAVASCRIPT, verdicts | {"tabs.py": "CE"}, one_case)


@needs_tool("go")
def test_go(tmp_path, one_case):
    source = """package boj
import ("fmt"; "os")
func main() {
    var n, m int
    in, _ := os.OpenFile("../in.txt", os.O_RDONLY, 0)
    out, _ := os.Create("out/o.txt")
    fmt.Fscan(in, &n, &m)
    fmt.Fprintln(out, n*2-m)
}
"""
    check(tmp_path / "a", {"a_test.go": (source, "package is boj", READS, "o.txt")}, one_case)


@needs_tool("rustc")
def test_rust(tmp_path, one_case):
    source = """use std::fs;
fn main() {
    let same = fs::read_to_string("../in.txt").unwrap() == include_str!("in.txt");
    let text = std::io::read_to_string(fs::File::open("in.txt").unwrap()).unwrap();
    fs::write("out/o.txt", format!("{}", (same && text.starts_with("3 5")) as u8)).unwrap();
}
"""
    check(tmp_path / "a", {"구슬 2.rs": (source, READS, "o.txt")}, one_case)
