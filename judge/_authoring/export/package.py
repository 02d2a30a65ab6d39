"""Writes a problem as an ICPC package, in the legacy format, which every such judge reads."""

import io
import re
import stat
import uuid
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from judge._authoring.export import subtasks
from judge._authoring.export.programs import Files, description_files, program_files
from judge._authoring.new_problem import refuse_unless_vacant
from judge._files.guard import write_guarded
from judge._files.writing import new_folder, write_files
from judge._formats.icpc import ARCHIVE_SUFFIXES
from judge._formats.icpc.labels import Expectation, Solution, read_solutions
from judge._judging.settings import RunPlan
from judge._judging.time_limits import run_solutions
from judge._jury.checkers.flags import as_icpc_flags
from judge._jury.interaction import interactor_arguments
from judge._jury.jury import Jury
from judge._model.errors import UsageError, located
from judge._model.problem import Allowance, Case, Code, Command, Function, Problem, Site, content
from judge._model.progress import Progress
from judge._model.runs import Verdict
from judge._model.text import Msg
from judge._pool.choose import Workers
from judge._programs.recipes import Source, read_source
from judge._suites.selection import select_cases

_LABELS = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")
_PARTIAL = "partially_accepted"
# Every such judge has these. A solution in another may fail there for lack of a compiler.
_COMMON_LANGUAGES = ("c", "cpp", "java", "python")
_UNADAPTED_FAULTS = (Verdict.CE, Verdict.RE, Verdict.WA, Verdict.JE)
_ACCEPT_ALL = b"#!/usr/bin/env python3\nraise SystemExit(42)\n"  # the format requires a validator
_TITLE = re.compile(rb"\\problemname\{([^{}\\$]+)\}")


@dataclass(frozen=True)
class Exported:
    """The result of `judge export`."""

    path: Path
    cases: int
    solutions: int
    notes: list[Msg]


def _safe(name: str) -> str:
    """Returns a name that the format does not ignore. Different names stay different."""
    spelled = re.sub(r"[^\x00-\x7f]", lambda letter: f"{ord(letter[0]):x}", name)
    return re.sub(r"[^A-Za-z0-9_.-]", "-", spelled).lstrip(".-") or "unnamed"


def _statement(problem: Problem) -> Files:
    """Gives the statement's file, or refuses a problem that has none."""
    folder = problem.manifest.parent
    own = problem.package.read_statement(problem) if problem.package.read_statement else {}
    if own:
        return {f"problem_statement/{name}": data for name, data in own.items()}
    found = [path for end in ("tex", "pdf") if (path := folder / f"statement.{end}").is_file()]
    if not found:
        cause = Msg("a package needs a statement; write statement.tex or statement.pdf here")
        raise UsageError(located(folder, None, cause))
    return {f"problem_statement/problem.en{found[0].suffix}": found[0].read_bytes()}


def _data(problem: Problem, cases: list[Case], shortest: Case) -> Files:
    """Gives the files of data/. With no group called sample, the shortest case is the sample."""
    samples = [case for case in cases if case.name.startswith("sample/")] or [shortest]
    folders: dict[str, Sequence[Case]] = {"sample": samples}
    files = Files()
    if problem.scoring:
        groups, has_checker = subtasks.scored_groups(problem.scoring, cases), bool(problem.arbiter)
        files |= subtasks.outer_settings(groups)
        files["data/sample/testdata.yaml"] = subtasks.group_settings(0, has_checker)
        for number, each in enumerate(groups, 1):
            folder = f"secret/{number:0{len(str(len(groups)))}}-{_safe(each.name)}"
            folders[folder] = each.cases
            files[f"data/{folder}/testdata.yaml"] = subtasks.group_settings(
                each.points, has_checker
            )
    else:
        folders["secret"] = [case for case in cases if case not in samples] or cases
    for group, members in folders.items():
        for number, case in enumerate(members, 1):
            stem = f"data/{group}/{number:0{len(str(len(members)))}}-{_safe(case.name)}"
            files |= {f"{stem}.in": content(case.input), f"{stem}.ans": content(case.answer)}
    return files


def _relabelled(
    problem: Problem,
    solutions: list[Solution],
    cases: list[Case],
    workers: Workers,
    progress: Progress,
) -> list[Solution]:
    """Calls a wrong solution that passes a group partially accepted, as a scoring package must."""
    if not problem.scoring:
        return solutions
    groups = subtasks.scored_groups(problem.scoring, cases)
    wrong = [each for each in solutions if each.label not in ("accepted", _PARTIAL)]
    results = run_solutions(
        problem, wrong, cases, RunPlan(workers=workers, fail_fast=True), progress
    )
    moved = [name for name, result in results.items() if subtasks.passes_a_group(groups, result)]
    # The old label stays in the file's name, which keeps two of the same name apart.
    return [
        replace(each, name=f"{_PARTIAL}/{each.name.replace('/', '-')}")
        if each.name in moved
        else each
        for each in solutions
    ]


def _with_reference(problem: Problem, labelled: list[Solution]) -> list[Solution]:
    """Adds a reference program as the accepted solution of a problem that has none."""
    code = problem.answers.reference
    is_plain = isinstance(code, Command) and code.path.is_file() and not code.args
    if not is_plain or any(each.label == "accepted" for each in labelled):
        return labelled
    assert isinstance(code, Command)
    source, passes = read_source(code.path, code.language), Expectation(permitted=frozenset({"AC"}))
    return [Solution(f"accepted/{code}", code.path, (passes,), source), *labelled]


def _portable(labelled: list[Solution]) -> list[Solution]:
    """Keeps the solutions whose label and language every judge has, and some accepted one."""
    known = [each for each in labelled if each.label in (*_LABELS, _PARTIAL)]
    common = [s for s in known if s.source and s.source.language.id in _COMMON_LANGUAGES]
    if any(each.label == "accepted" for each in common):
        return common
    return [each for each in known if each in common or each.label == "accepted"]


def _file_name(source: Source) -> str:
    """Returns the name that a source needs: javac wants a file to be named for its class."""
    if source.language.id != "java":
        return source.name
    public = re.search(rb"(?m)^public\s+(?:final\s+)?class\s+(\w+)", source.data)
    main = public or re.search(rb"(?m)^(?:final\s+)?class\s+(Main|Solution)\b", source.data)
    return f"{main[1].decode()}.java" if main else source.name


def _needing_adaptation(
    problem: Problem, solutions: list[Solution], case: Case, workers: Workers, progress: Progress
) -> list[Solution]:
    """Lists the solutions that fare differently on a case when judged as a package's are."""
    plan = RunPlan(workers=workers)
    renamed = [
        replace(each, source=replace(each.source, name=_file_name(each.source)))
        for each in solutions
        if each.source
    ]
    site = Site(allowances=problem.site.allowances)
    as_package = replace(
        problem, site=site, package=replace(problem.package, strict_solutions=True)
    )
    strict = run_solutions(as_package, renamed, [case], plan, progress)
    doubtful = [s for s in solutions if s.source and strict[s.name].verdict in _UNADAPTED_FAULTS]
    adapted = run_solutions(problem, doubtful, [case], plan, progress)
    return [each for each in doubtful if adapted[each.name].verdict != strict[each.name].verdict]


def _solutions(solutions: list[Solution]) -> Files:
    """Gives the files of submissions/, named and marked as other judges need."""
    files = Files()
    for each in solutions:
        name = f"submissions/{each.label}/{_safe(each.path.name)}"
        if each.label == _PARTIAL:
            name = f"submissions/{_PARTIAL}/{_safe(each.name.partition('/')[2])}"
        source = each.source
        if each.path.is_dir():
            inside = (path for path in each.path.rglob("*") if path.is_file())
            files |= {f"{name}/{p.relative_to(each.path)}": p.read_bytes() for p in inside}
        elif source and source.language.id == "java":
            if _file_name(source) != source.name:  # the folder takes the old name
                name = f"{name.removesuffix('.java')}/{_file_name(source)}"
            files[name] = source.data
        elif source and source.language.id == "python" and not source.data.startswith(b"#!"):
            files[name] = b"#!/usr/bin/env python3\n" + source.data  # or it may be taken for 2
        else:
            files[name] = each.path.read_bytes()
    return files


def _settings(problem: Problem, statement: Files, solutions: list[Solution]) -> Files:
    """Gives problem.yaml and DOMjudge's settings.

    The format has no allowances, so the limits are those of the slowest right language.
    """
    languages = [s.source.language.id for s in solutions if s.source and s.label == "accepted"]
    allowances = [problem.site.allowances.get(each, Allowance()) for each in languages]
    allowed = [problem.limits, *(each.apply(problem.limits) for each in allowances)]
    title = _TITLE.search(b"".join(statement.values()))
    validation = "custom interactive" if problem.interactor else "custom"
    if problem.scoring:
        validation += " score"
    settings = {
        "type": "scoring" if problem.scoring else "",
        "name": title[1].decode(errors="replace") if title else problem.title or problem.id,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"banrye:{problem.id}:{problem.title}")),
        "source": problem.site.name,
        "validation": validation if problem.arbiter else "default",
        # A program's arguments go into its `run` script, where they may hold spaces.
        "validator_flags": ""
        if problem.arbiter
        else " ".join(as_icpc_flags(problem.answers.checker_args)),
        "limits": {
            "memory": max(limits.memory_mb for limits in allowed),
            "output": problem.limits.output_mb,
        },
    }
    given = {key: value for key, value in settings.items() if value}
    text = yaml.safe_dump(given, sort_keys=False, allow_unicode=True)
    seconds = max(limits.seconds for limits in allowed)
    return {
        "problem.yaml": text.encode(),
        "domjudge-problem.ini": f"timelimit={seconds:g}\n".encode(),
    }


def _output_validator(problem: Problem, cases: list[Case]) -> Files:
    """Returns the files of the checker or interactor, or refuses if no package can hold both."""
    code, role, args = problem.arbiter, "checker", problem.answers.checker_args
    if code is None:
        return {}
    if isinstance(code, Command) and problem.interactor:
        role, args = "interactor", interactor_arguments(problem)
        has_answers = code.dialect == "testlib" and any(content(case.answer) for case in cases)
        if problem.answers.checker or (has_answers and problem.answers.checker_args):
            raise UsageError(
                Msg("unsupported: exporting an interactor together with 'checker' or 'compare'")
            )
        if has_answers and isinstance(problem.answers.reference, Command):
            role = "answering interactor"
    if isinstance(code, Command):
        code = replace(code, args=(*code.args, *args))
    place = "interactor" if problem.interactor else "checker"
    files = _program(problem, code, role, f"output_validators/{place}")
    if problem.scoring:
        return subtasks.with_scorer(files, f"output_validators/{place}", problem.scoring)
    return files


def _program(problem: Problem, code: Code, role: str, place: str) -> Files:
    """Returns the files of one validator, checker or interactor, in the folder `place`."""
    if isinstance(code, Function):  # a broken one is reported here, not by the other judge
        Jury(problem).functions.resolve(code)
    return {f"{place}/{name}": data for name, data in program_files(problem, code, role).items()}


def _write(path: Path, files: Files) -> None:
    """Writes the package as an archive or as a folder, as the path's ending says."""
    modes = {
        name: 0o755 if name.endswith(("/build", "/run", "/check")) else 0o644 for name in files
    }
    if path.suffix.lower() in ARCHIVE_SUFFIXES:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in sorted(files.items()):
                entry = zipfile.ZipInfo(name)  # at the top, where DOMjudge looks
                entry.external_attr = (stat.S_IFREG | modes[name]) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        write_guarded(path, packed.getvalue())
        return
    with new_folder(path.resolve()) as folder:
        write_files(folder, files)
        for name, mode in modes.items():
            (folder / name).chmod(mode)


def export(problem: Problem, path: Path | None, workers: Workers, progress: Progress) -> Exported:
    """Writes a problem as a package at `path`, or else in a folder named for it."""
    if problem.calls:
        raise UsageError(Msg("unsupported: exporting a problem whose solutions are functions"))
    if problem.package.format or not problem.folder:
        raise UsageError(Msg("{problem} is an ICPC package already", problem=problem.id))
    short_name = re.sub(r"[^a-z0-9]", "", problem.id.lower()) or "problem"
    path = path or Path(short_name)
    refuse_unless_vacant(path, keeps_git=False)
    statement = _statement(problem)
    labelled = _with_reference(problem, read_solutions(problem))
    files = Files()
    for number, validator in enumerate(problem.inputs.validators):
        place = f"input_validators/validator{number or ''}"
        files |= _program(problem, validator, "validator", place)
    if problem.inputs.description:
        Jury(problem).prepare()  # a broken one is reported here, not by the other judge
        described = description_files(problem.inputs.description)
        files |= {f"input_validators/description/{name}": data for name, data in described.items()}
    if not problem.can_validate:
        files["input_validators/accept_all.py"] = _ACCEPT_ALL
    cases, notes = select_cases(problem, None, (), workers, progress)
    files |= _output_validator(problem, cases)
    portable = _portable(labelled)
    shortest = min(cases, key=lambda case: len(content(case.input)))
    unfit = _needing_adaptation(problem, portable, shortest, workers, progress)
    solutions = [each for each in portable if each not in unfit]
    solutions = _relabelled(problem, solutions, cases, workers, progress)
    files |= statement | _settings(problem, statement, solutions) | _solutions(solutions)
    _write(path, files | _data(problem, cases, shortest))
    notes += subtasks.notes_on(problem)
    if unfit:
        names = [each.name for each in unfit]
        notes.append(Msg("Left out, as they work only when adapted: {names}", names=names))
    if left_out := [each.name for each in labelled if each not in portable]:
        notes.append(
            Msg("Left out, as not every judge has their language or label: {names}", names=left_out)
        )
    if not problem.arbiter and {"lines", "baekjoon"} & set(problem.answers.checker_args):
        notes.append(Msg("The format has no comparison by lines, so layout will not count there."))
    if not problem.can_validate:
        notes.append(Msg("It has no input validator, so one that accepts anything was written."))
    if not any(each.label == "accepted" for each in solutions):
        notes.append(Msg("It has no solution in submissions/accepted/, which Kattis requires."))
    return Exported(path, len(cases), len(solutions), notes)
