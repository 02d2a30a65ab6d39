"""What is read from a Polygon package's problem.xml, and what is refused."""

import shutil

import pytest

from helpers import write
from judge._formats.catalog import find_problem, load_folder
from judge._formats.icpc.labels import read_solutions
from judge._formats.rights import with_trust
from judge._jury.contents import codes_of
from judge._model.errors import UsageError
from judge._model.problem import Origin, Trust
from judge._model.subtasks import Combine, Unit
from polygon_packages import MANUAL, descriptor, package, solution

GROUPED = descriptor(
    [
        '<test method="manual" sample="true" group="0"/>',
        '<test cmd="gen 5" group="1" points="30.0"/>',
        '<test cmd="gen 6" group="1" points="0.0"/>',
        '<test cmd="gen 50" group="big one" points="20.5"/>',
        '<test cmd="gen 60" group="big one" points="49.5"/>',
    ],
    judging='treat-points-from-checker-as-percent="true"',
    groups="""<group name="0" points-policy="each-test"/>
    <group name="1" points="30.0" points-policy="complete-group">
      <dependencies><dependency group="0"/></dependencies></group>
    <group name="big one" points-policy="each-test">
      <dependencies><dependency group="1"/></dependencies></group>""",
)


def resource(name, stage, asset):
    uses = f'<stages><stage name="{stage}"/></stages><assets><asset name="{asset}"/></assets>'
    return f'<file path="files/{name}" for-types="cpp.*">{uses}</file>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_names_and_limits_are_read_however_the_file_was_saved(tmp_path, encoding):
    xml = descriptor().replace("Два", "두 배로 만들기").replace("\n", "\r\n").encode(encoding)
    problem = load_folder(package(tmp_path, xml))
    assert (problem.id, problem.title) == ("twice", "두 배")
    assert (problem.limits.seconds, problem.limits.memory_mb) == (0.5, 64)
    assert [each.name for each in problem.inputs.fixed] == ["sample/01", "tests/02"]


def test_a_package_is_found_by_its_folder_its_descriptor_or_its_zip(tmp_path):
    folder = package(tmp_path / "contest" / "problems" / "a")
    flat = shutil.make_archive(tmp_path / "twice-3$linux", "zip", folder)
    nested = shutil.make_archive(tmp_path / "nested", "zip", tmp_path / "contest")
    for name in (folder, folder / "problem.xml", tmp_path / "contest", flat, nested):
        assert find_problem(str(name)).id == "twice"


def test_another_programs_problem_xml_leaves_a_folder_of_cases_as_it_was(tmp_path):
    for name in ("problem.xml", "1.in", "1.out"):
        write(tmp_path / name, "<problem/>")
    assert [case.name for case in load_folder(tmp_path).inputs.cases] == ["1"]


def test_a_generator_line_keeps_its_words(tmp_path):
    line = r"gen  -n=5 it's a\b &quot;two words&quot; # $x"
    problem = load_folder(package(tmp_path, descriptor([MANUAL, f'<test cmd="{line}"/>'])))
    generator = problem.inputs.fixed[1].source
    assert generator.path.name == "gen.c"
    assert generator.args == ("-n=5", "it's", r"a\b", "two words", "#", "$x")


def test_groups_become_subtasks_with_their_own_validators(tmp_path):
    problem = load_folder(package(tmp_path, GROUPED))
    samples, small, big = problem.scoring.whole.parts
    assert (problem.scoring.whole.points, problem.scoring.testlib_unit) == (100, Unit.PERCENT)
    assert (samples.points, small.points, small.combine) == (0, 30, Combine.LEAST)
    assert big.case_points == {"big_one/04": 20.5, "big_one/05": 49.5}
    assert (small.needs, big.needs) == (("0",), ("0", "1"))
    [validator] = problem.within("1/02").inputs.validators
    assert validator.args == ("--testset", "tests", "--group", "1")
    assert problem.inputs.validators[0].args[-1] == "big one"
    assert load_folder(package(tmp_path)).scoring is None


@pytest.mark.parametrize(
    ("kind", "language", "flags"),
    [
        ("cpp.g++17", "cpp", ("-std=gnu++17",)),
        ("cpp.gcc14-64-msys2-g++23", "cpp", ("-std=gnu++2b",)),
        ("cpp.ms2017", "cpp", ()),
        ("java11", "java", ()),
        ("python.3", "python", ()),
        ("python.pypy3-64", "pypy", ()),
        ("python.2", None, ()),
        ("pas.fpc", None, ()),
    ],
)
def test_a_sources_type_gives_its_language(tmp_path, kind, language, flags):
    xml = descriptor(solutions=solution("accepted", "a.txt", kind))
    _, read = read_solutions(load_folder(package(tmp_path, xml, {"solutions/a.txt": ""})))
    assert (read.source and read.source.language.id, read.flags) == (language, flags)
    assert language or kind in str(read.obstacle)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("<problem ", '<!DOCTYPE p [<!ENTITY a "b">]>\n<problem ', "line 2: a DOCTYPE"),
        ("<problem ", '<!DOCTYPE p SYSTEM "tests/01">\n<problem ', "line 2: a DOCTYPE"),
        ("</tests>", "", "line 18: this is not well-formed XML"),
        ("<groups>", "<a>" * 40, "line 13: nested more than"),
        ("<groups>", " " * (4 << 20), "larger than the limit of 4 MB"),
        (">500<", ">fast<", "line 7: 'time-limit' should be a number"),
        ("<test-count>5", "<test-count>6", "line 9: it says 6 tests, but lists 5"),
        ("tests/%02d<", "tests/%s<", "line 10: 'tests/%s' should hold one %d"),
        ("tests/%02d<", "../%02d<", "line 10: '../01' leads outside"),
        ("files/check.c", "/check.c", "'/check.c' leads outside"),
        ("tests/%02d<", "other/%02d<", "line 12: the input other/01 is missing"),
        ("gen 5", "make 5", "line 12: the generator 'make' is not among"),
        ("gen 5", "gen &quot;5", "quotation mark is not closed"),
        ('"twice"', '"../twice"', "line 2: '../twice' names a folder"),
        ('dependency group="0"', 'dependency group="big one"', "depends on itself"),
        ('dependency group="0"', 'dependency group="7"', "line 15: unknown group '7'"),
        ('group="1" points="0.0"', 'group="big/one"', "two groups would both be called"),
        ("complete-group", "best-test", "'points-policy' cannot be 'best-test'"),
        ("<judging ", '<judging run-count="2" ', "line 5: unsupported: .* more than once"),
        ("</assets>", '</assets><tags><tag value="run-twice"/></tags>', "more than once"),
        ("</resources>", resource("g.cpp", "compile", "solution") + "</resources>", "a grader"),
        ("</resources>", resource("words", "run", "checker") + "</resources>", "as they run"),
        ('check.c" type="c.gcc', 'check.c" type="pas.fpc', r"check.c cannot be used: .*pas\.fpc"),
        ('main.c" type="c.gcc', 'main.c" type="python.2', "cannot make the missing answers"),
        ('tag="main"', 'tag="accepted"', "no main solution"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_or_would_spoil_verdicts_is_refused(tmp_path, old, new, said):
    assert old in GROUPED
    with pytest.raises(UsageError, match=said):
        load_folder(package(tmp_path, GROUPED.replace(old, new, 1)))


def test_a_link_may_not_lead_out_of_the_package(tmp_path):
    folder = package(tmp_path / "twice")
    (folder / "tests" / "01.a").symlink_to(write(tmp_path / "private", "6\n"))
    with pytest.raises(UsageError, match=r"'tests/01\.a' leads outside"):
        load_folder(folder)


def test_what_is_passed_over_gets_a_warning(tmp_path):
    resources = resource("io.h", "compile", "solution") + '<file path="files/lib.jar"/>'
    xml = descriptor(resources=resources, assets="<scorer/>")
    xml = xml.replace("</judging>", '<testset name="pretests"/></judging>')
    xml = xml.replace('val.c" type="c.gcc', 'Val.java" type="java8')
    java = "import static java.lang.Math.*;\nimport ru.ifmo.Validator;"
    problem = load_folder(package(tmp_path, xml, {"files/Val.java": java}))
    said = "\n".join(map(str, problem.warnings))
    for words in ("pretests", "io.h needs -I", "<scorer>", "it needs ru.ifmo.Validator"):
        assert words in said
    assert not problem.inputs.validators


def test_every_program_of_a_collections_package_is_confined(tmp_path):
    problem = load_folder(package(tmp_path / "twice", GROUPED))
    foreign = with_trust(problem, Trust.PROGRAMS, Origin("contest", tmp_path, None))
    assert {str(each) for each in codes_of(foreign)} == {"gen.c", "val.c", "check.c", "main.c"}
    assert all(each.is_confined for each in codes_of(foreign))
