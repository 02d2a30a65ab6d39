"""The commands `judge cases`, `doctor`, `new`, `verify`, `strength` and `export`."""

from judge._api import jobs
from judge._api.flags import Given
from judge._cli import shared
from judge._commands.destinations import check_folder
from judge._model.errors import JudgeError, UsageError
from judge._model.text import Msg
from judge._pool.choose import Workers


def cases(given: Given) -> int:
    """Build suites as .in and .ans files, or check them.

    Example: judge cases 5656 --out tests
    """
    from judge._authoring.suite_check import check_suite
    from judge._formats.catalog import bundled_problems
    from judge._report.terminal.suites import show_strength, show_suite
    from judge._suites.lock import update_lock
    from judge._suites.preparation import prepared
    from judge._suites.store import ensure_suite

    check, out, workers = "check" in given, given.get("out"), jobs.settings(Workers, given)
    check_folder(None if check else out)
    names = given.get("problems") or [problem.id for problem in bundled_problems()]
    loaded = [jobs.load(name, given) for name in names]
    status = 0
    for problem in loaded:
        with shared.progress_bar() as progress:
            problem = prepared(problem, workers, progress)
        if problem.inputs.cases is not None:
            raise UsageError(
                Msg("{problem} has ready-made cases and nothing to build", problem=problem.id)
            )
        for warning in problem.warnings:
            shared.out().paragraph(warning)
        folder = out.absolute() / problem.id if out else None
        if check:
            with shared.progress_bar() as progress:
                strength = check_suite(problem, workers, progress, folder)
            show_strength(shared.out(), strength)
            if not strength.holds:
                status = 1
        else:
            with shared.progress_bar() as progress:
                suite = ensure_suite(problem, workers, progress, folder)
            show_suite(shared.out(), suite, update_lock(suite))
    return status


def doctor(given: Given) -> None:
    """Report on toolchains and confinement.

    Example: judge doctor
    """
    from judge._authoring.doctor import check_machine
    from judge._report.terminal.doctor import show_checkup

    show_checkup(shared.out(), check_machine())


def new(given: Given) -> None:
    """Start a problem of your own from a small working one.

    Example: judge new my-problem
    """
    from judge._authoring.new_problem import start_problem
    from judge._report.terminal.authoring import show_started

    show_started(shared.out(), given["folder"], start_problem(given["folder"]))


def verify(given: Given) -> int:
    """Audit a problem's inputs, generators and labelled solutions.

    Example: judge verify ./my-problem
    """
    from judge._authoring.verify import verify as verify_problem
    from judge._report.terminal.authoring import show_audit

    loaded = jobs.load(given["problem"], given)
    with shared.progress_bar() as progress:
        audit = verify_problem(loaded, jobs.settings(Workers, given), progress)
    show_audit(shared.out(), audit)
    if audit.jury_failed:
        return JudgeError.exit_code
    return 1 if audit.faults else 0


def strength(given: Given) -> int:
    """Say what a suite would let through, and add cases that stop it.

    Example: judge strength ./my-problem --harden
    """
    from judge._commands import strength as recipe
    from judge._report.strength_document import strength_json
    from judge._report.terminal.strength import show_strength
    from judge._strength.pinning import can_pin

    check_folder(given.get("out"))
    loaded, plan = jobs.load(given["problem"], given), jobs.plan_of(recipe.StrengthPlan, given)
    with shared.progress_bar() as progress:
        result = recipe.strength(loaded, plan, progress)
    if "json" in given:
        shared.out().write(strength_json(result))
    else:
        command = ["judge", "strength", given["problem"], *map(str, plan.files)]
        command += ["--harden"] if can_pin(loaded) else ["--out", "hardened"]
        show_strength(shared.out(), result, command)
    return 1 if result.misses_something else 0


def export(given: Given) -> None:
    """Write an ICPC package that DOMjudge or Kattis can take.

    Example: judge export 13460 --out marbles.zip
    """
    from judge._authoring.export.package import export as export_problem
    from judge._report.terminal.authoring import show_exported

    loaded = jobs.load(given["problem"], given)
    with shared.progress_bar() as progress:
        exported = export_problem(loaded, given.get("out"), jobs.settings(Workers, given), progress)
    show_exported(shared.out(), exported)
