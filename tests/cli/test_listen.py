"""judge listen saves what Competitive Companion sends, and nothing else."""

import http.client
import json
import re
import signal
import socket
import subprocess

import pytest

from helpers import JUDGE, judge_json, write
from judge._formats.catalog import find_problem
from judge._formats.companion import read_task
from judge._model.errors import UsageError
from judge._services.listen import server

TASK = {
    "name": "A. 두 배: #1",
    "url": "https://www.acmicpc.net/problem/1",
    "timeLimit": 1500,
    "memoryLimit": 256,
    "tests": [{"input": "1\n", "output": "2\n"}, {"input": "4\n", "output": "8\n"}],
}
CHROME = "chrome-extension://abcdefghijklmnopabcdefghijklmnop"
FIREFOX = "moz-extension://123e67c8-03c6-44a4-a3f9-5918533f9fb2"


def send(port, body=None, method="POST", headers=None, **fields):
    headers = {
        "Host": f"localhost:{port}",
        "Origin": CHROME,
        "Content-Type": "application/json",
    } | (headers or {})
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        given = {name: value for name, value in headers.items() if value}
        connection.request(method, "/", body or json.dumps(TASK | fields), given)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.fixture
def listener(tmp_path):
    with server.listening(tmp_path / "saved", 0) as opened:
        yield opened


def test_a_contest_is_received_and_judged_and_ctrl_c_ends_it(tmp_path):
    command = [*JUDGE, "listen", "contest", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
            assert send(port, name="B", interactive=True) == 200
            assert send(port, name="C\x1b[2J", input={"type": "file", "fileName": "c.in"}) == 200
            assert send(port, headers={"Origin": FIREFOX}) == 200
            printed = ""
            while printed.count("judge run") < 2 and (line := process.stdout.readline()):
                printed += line
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)
    assert "It is interactive" in printed and "use files (c.in)" in printed
    assert "judge run './contest/A-두-배-1' FILE" in printed and "\x1b" not in printed
    assert find_problem(str(tmp_path / "contest/B")).inputs.cases == ()
    write(tmp_path / "a.py", "print(2 * int(input()))")
    report = judge_json("run", "./contest/A-두-배-1", "a.py", cwd=tmp_path, status=0)
    [result] = report["submissions"]
    assert (result["passed"], result["time_limit_ms"]) == (2, 1500 * 3 + 2000)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"headers": {"Origin": "https://page.example"}}, 403),
        ({"headers": {"Origin": "http://localhost:8000"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Origin": None, "Host": "localhost.page.example"}}, 403),
        ({"headers": {"Origin": None, "Content-Type": "text/plain; application/json"}}, 415),
        ({"method": "OPTIONS"}, 405),
        ({"headers": {"Content-Length": "-1"}}, 411),
        ({"name": "x" * (server.MAX_REQUEST_MB << 20)}, 413),
        ({"body": "[" * 100_000}, 400),
        ({"body": b"\xff\xfe\xfd"}, 400),
        ({"tests": [{"input": "1"}]}, 400),
        ({"tests": TASK["tests"] * 501}, 400),
    ],
)
def test_a_refused_request_writes_nothing_and_the_next_is_served(listener, request_, status):
    assert send(listener.port, **request_) == status
    assert not listener.folder.exists()
    assert send(listener.port, headers={"Origin": None}) == 200


def test_no_name_chooses_a_path_or_a_setting(listener, tmp_path):
    names = [
        "../../up",
        str(tmp_path / "top"),
        "..",
        "",
        "가" * 999,
        "a\nchecker: x",
        "\ud800",
        "null",
    ]
    for name in names:
        assert send(listener.port, name=name, url=f"{name}\nchecker: x") == 200
        saved = listener.events.get()
        problem = find_problem(str(saved.folder))
        assert saved.folder.parent == listener.folder
        assert (problem.title, problem.answers.checker, len(problem.inputs.cases)) == (
            saved.task.title,
            None,
            2,
        )
    assert list(tmp_path.iterdir()) == [listener.folder]


def test_nothing_is_written_over(listener, tmp_path):
    mine = write(listener.folder / "A" / "1.in", "mine")
    (listener.folder / "A-2").symlink_to(tmp_path / "elsewhere")
    send(listener.port, name="A")
    manifest = listener.folder / "A-3" / "problem.yaml"
    edited = manifest.read_text() + "compare: case_sensitive\n"
    manifest.write_text(edited)
    send(listener.port, name="A")
    send(listener.port, name="A", tests=TASK["tests"][::-1])
    events = [listener.events.get() for _ in range(3)]
    assert [(e.folder.name, e.is_new) for e in events] == [
        ("A-3", True),
        ("A-3", False),
        ("A-4", True),
    ]
    assert (mine.read_text(), manifest.read_text()) == ("mine", edited)
    assert not (tmp_path / "elsewhere").exists()


def test_a_stalled_request_holds_up_no_other_and_is_cut_off(listener, monkeypatch):
    address = ("127.0.0.1", listener.port)
    with socket.create_connection(address):
        assert send(listener.port) == 200
    monkeypatch.setattr(server, "REQUEST_SECONDS", 0.1)
    with socket.create_connection(address, timeout=30) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\n")
        assert stalled.recv(100) == b""


def test_it_binds_to_loopback_and_a_port_in_use_is_an_error(listener, tmp_path):
    assert listener.socket.getsockname()[0] == "127.0.0.1"
    with pytest.raises(UsageError, match="is in use"), server.listening(tmp_path, listener.port):
        pass


def test_a_missing_limit_and_an_unknown_site_are_not_made_up():
    fields = {"timeLimit": None, "memoryLimit": 0, "url": "https://acmicpc.net.page.example/"}
    task = read_task(json.dumps(TASK | fields))
    assert (task.limits.seconds, task.limits.memory_mb, task.site) == (2, 512, None)
    assert len(task.notes) == 2


def test_an_empty_answer_is_not_saved(listener):
    tests = [*TASK["tests"], {"input": "5\n", "output": " \n"}, {"input": "", "output": ""}]
    send(listener.port, tests=tests)
    names = sorted(path.name for path in listener.events.get().folder.iterdir())
    assert names == ["1.ans", "1.in", "2.ans", "2.in", "3.in", "problem.yaml"]
