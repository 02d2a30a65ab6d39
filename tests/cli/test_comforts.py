import signal
import subprocess

import pytest
from typer.main import get_command

from benchmarks.loopback import wait_until
from doubling import RIGHT, WRONG_FROM_3, judge_in_background, write_cases
from helpers import JUDGE, judge, write
from judge._cli.parser import make_app

COMMANDS = get_command(make_app([])).commands


@pytest.mark.slow
def test_watch_judges_again_on_each_save(tmp_path):
    source, log = write(tmp_path / "wrong.c", WRONG_FROM_3), tmp_path / "log"
    cases, seen = write_cases(tmp_path / "cases", 3), []

    def next_report():
        wait_until(lambda: log.read_text().count("Watching") > len(seen))
        seen.append(log.read_text().split("Watching")[len(seen)])
        return seen[-1]

    with judge_in_background("run", cases, source, "--watch", "-j", 1, output=log) as process:
        assert "2 of 3" in next_report()
        source.unlink()
        assert "no such file" in next_report()
        write(tmp_path / "draft", RIGHT).replace(source)  # as editors save
        assert "3 of 3" in next_report()
        write(tmp_path / "draft", "0\n").replace(cases / "1.ans")
        assert "2 of 3" in next_report()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert "Traceback" not in log.read_text()


def test_watch_notices_a_header_being_written_and_edited(tmp_path):
    source = write(tmp_path / "a.c", "#include <k.h>\n" + RIGHT.replace("2 * n", "K * n"))
    library, log = tmp_path / "library", tmp_path / "log"
    library.mkdir()
    words = ("run", write_cases(tmp_path / "cases", 2), source, "-I", library, "--no-shrink")
    with judge_in_background(*words, "--watch", "-j", 1, output=log):
        wait_until(lambda: "Watching" in log.read_text())
        write(tmp_path / "draft", "#define K 2\n").replace(library / "k.h")
        wait_until(lambda: log.read_text().count("Watching") == 2)
        write(tmp_path / "draft", "#define K 3\n").replace(library / "k.h")
        wait_until(lambda: log.read_text().count("Watching") == 3)
    missing, right, wrong, _ = log.read_text().split("Watching")
    assert "CE" in missing and "2 of 2" in right and "WA" in wrong


def test_watch_does_not_wait_for_a_file_that_never_was(tmp_path, one_case):
    judge("run", one_case, tmp_path / "missing.c", "--watch", status=2)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("judge run bri", ["bricks"]), ("judge stress boj-156", ["boj-15644", "boj-15653"])],
)
def test_bash_completes_problem_names(tmp_path, typed, offered):
    command = write(tmp_path / "judge", f'#!/bin/sh\nexec {" ".join(JUDGE)} "$@"\n')
    command.chmod(0o755)
    script = f"""
        PATH={tmp_path}:$PATH
        eval "$(judge --show-completion)"
        COMP_WORDS=({typed}) COMP_CWORD=2
        _judge_completion judge
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == offered, done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example_that_uses_its_own_options(name):
    command = COMMANDS[name]
    example = command.help.partition("Example")[2]
    assert f"judge {name}" in example
    known = {spelling for parameter in command.params for spelling in parameter.opts}
    assert {word for word in example.split() if word.startswith("--")} <= known


def test_dask_is_not_imported_without_cluster(tmp_path):
    source, cases = write(tmp_path / "fine.c", RIGHT), write_cases(tmp_path / "cases", 2)
    args = ("run", cases, source, "-j", 2, "--resume", tmp_path / "resume")
    imports = judge(*args, env={"PYTHONPROFILEIMPORTTIME": "1"}, status=0).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "judge" in packages and not packages & {"dask", "distributed", "tornado"}
