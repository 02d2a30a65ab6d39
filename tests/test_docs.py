"""The manual shows what the product really does."""

import re
import shlex
import shutil

import pytest

from helpers import ROOT, judge


@pytest.mark.parametrize("page", ["README.md", "docs/quickstart.ko.md"])
def test_the_first_page_shows_real_output(page, tmp_path):
    command, shown = re.search(r"(?s)\$ judge (.*?)\n(.*?)```", (ROOT / page).read_text()).groups()
    shutil.copytree(ROOT / "docs/first", tmp_path / "docs/first")  # which has no last check
    assert judge(*shlex.split(command), cwd=tmp_path, status=1).stdout == shown


@pytest.mark.slow
def test_the_readmes_quick_path_runs_as_written():
    block = re.search(r"(?s)cd (docs/median)\n(.*?)```", (ROOT / "README.md").read_text())
    commands = [shlex.split(line, comments=True)[1:] for line in block[2].splitlines()]
    statuses = [judge(*words, cwd=ROOT / block[1]).returncode for words in commands]
    assert statuses == [0, 1]


def test_links_lead_somewhere():
    links = [
        (page, target, anchor)
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert links
    for page, target, anchor in links:
        path = page.parent / target if target else page
        assert path.exists(), (page, target)
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ], (page, anchor)


@pytest.mark.slow
def test_the_setters_page_runs_as_written(tmp_path):
    page = (ROOT / "docs/strength.md").read_text()
    for name, text in re.findall(r"(?ms)^`([\w.]+)` [^\n]*:\n\n```\w*\n(.*?)```", page):
        (tmp_path / name).write_text(text)
    steps = re.findall(r"(?ms)^\$ judge (.*?)\n(.*?)(?=^\$|^```)", page)
    runs = [judge(*shlex.split(command), cwd=tmp_path) for command, _ in steps]
    assert [run.returncode for run in runs] == [1, 0, 0, 0, 0, 0]
    for run, (_, shown) in zip(runs, steps, strict=True):
        assert all(part in run.stdout for part in re.split(r"\.\.\.\n?", shown)), run.stdout
