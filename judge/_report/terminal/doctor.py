"""Shows the result of judge doctor."""

from judge._authoring.doctor import Checkup
from judge._model.text import Msg
from judge._report.terminal.console import Console
from judge._report.wording import one_line


def show_checkup(console: Console, checkup: Checkup) -> None:
    """Shows this machine's toolchains and confinement, and how to mend what is missing."""
    rows = []
    for language, version in checkup.versions.items():
        advice = Msg("missing: install {install}", install=language.install)
        toolchain = console.styled(advice, "yellow") if version is None else one_line(version)
        rows.append([one_line(language.name), toolchain])
    console.table([Msg("Language"), Msg("Toolchain")], rows)
    console.write()
    mechanisms = checkup.mechanisms
    in_use = Msg(
        "Landlock: {landlock}. Seccomp: {seccomp}. Launcher: {launcher}.",
        landlock=f"ABI {mechanisms.landlock}" if mechanisms.landlock else Msg("no"),
        seccomp=Msg("yes") if mechanisms.seccomp else Msg("no"),
        launcher="C" if mechanisms.native else "Python",
    )
    console.paragraph(in_use)
    gaps = mechanisms.gaps()
    console.paragraph(Msg("Not enforced:") if gaps else Msg("Confinement is fully enforced."))
    for gap in gaps:
        console.paragraph("-", gap, indent=2)
    if not mechanisms.native:
        advice = Msg(
            "Without the C launcher, runs start more slowly and memory figures begin at about"
            " 8 MB. On Linux, install a C compiler and then reinstall Banrye."
        )
        console.paragraph(advice)
    if checkup.unbuilt_kernels:
        advice = Msg(
            "The solvers for {names} run in Python: the same answers, but suites take minutes"
            " to build. Install a C compiler and Python's headers, and then reinstall Banrye.",
            names=checkup.unbuilt_kernels,
        )
        console.paragraph(advice)
    for advice in checkup.advice:
        console.paragraph(console.styled(advice, "yellow"))
    console.paragraph(
        Msg("Workers: {cpus}. Cache: {cache}", cpus=checkup.cpus, cache=str(checkup.cache))
    )
