"""Says what a confined run may reach, and what this machine cannot enforce."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from judge._model.text import Msg

# Not all of /usr: containers keep people's projects in /usr/src.
_SYSTEM = (
    *(f"{prefix}/{name}" for prefix in ("", "/usr") for name in ("bin", "lib", "lib32", "lib64")),
    *(f"/usr/{name}" for name in ("include", "libexec", "share")),
    *(f"/usr/local/{name}" for name in ("include", "lib", "lib64")),
    *(f"/dev/{name}" for name in ("zero", "random", "urandom")),
    *(f"/proc/{name}" for name in ("cpuinfo", "meminfo", "stat")),
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/nix/store",
    "/sys/devices/system/cpu",
)


@dataclass(frozen=True)
class Access:
    """The paths that a confined run may read or only list, and what else it is allowed."""

    readable: tuple[str, ...]
    listable: tuple[str, ...] = ()
    may_fork: bool = False
    may_pair: bool = False  # make a connected pair of sockets, as the JVM and rustc do
    own_proc: bool = False  # read /proc/self, which costs a new ruleset for each run


@dataclass(frozen=True)
class Mechanisms:
    """The means of confinement that a launcher has on this machine."""

    landlock: int  # the ABI version, or 0
    seccomp: bool
    native: bool  # the C launcher, not the Python one

    @property
    def protects_the_user(self) -> bool:
        """Says whether a program is kept from the user's files, and from the network."""
        return bool(self.landlock) and (self.seccomp or self.landlock >= 4)

    def gaps(self) -> list[Msg]:
        """Lists each promise of confinement that is not kept here.

        Landlock covers truncation from its version 3, TCP from 4 and signals from 6.
        """
        gaps = []
        if not self.landlock:
            gaps.append(Msg("reading and changing your files, answers included (no Landlock)"))
            gaps.append(Msg("reading other processes' environment and memory (no Landlock)"))
        elif self.landlock < 3:
            gaps.append(Msg("emptying your files (Landlock before Linux 6.2)"))
        if not self.seccomp:
            gaps.append(
                Msg("using sockets other than TCP (no seccomp)")
                if self.landlock >= 4
                else Msg("using the network (no seccomp)")
            )
            gaps.append(Msg("changing files' modes and other processes' limits (no seccomp)"))
            if self.landlock < 6:
                gaps.append(Msg("signalling other processes (no seccomp)"))
        if not self.native:
            gaps.append(
                Msg("starting processes without bound and leaving them running (no C launcher)")
            )
        return gaps


def switched_off() -> set[str]:
    """Returns what BANRYE_DISABLE names: any of landlock, seccomp and launcher.

    It is for trying the judge as a lesser machine runs it.
    """
    return set(os.environ.get("BANRYE_DISABLE", "").replace(",", " ").split())


@cache
def runtime_paths(
    runtime: tuple[str, ...], hidden: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the readable and the only listable paths of the system and a runtime, less `hidden`.

    Landlock can only allow, so a folder that holds a hidden one is allowed child by child.
    """
    secrets = [Path(path).resolve() for path in hidden]
    listable: list[str] = []

    def around(roots: Iterable[Path]) -> Iterator[str]:
        for root in roots:
            if root in secrets:
                continue
            if any(root in secret.parents for secret in secrets):
                listable.append(str(root))
                yield from around(child for child in root.iterdir() if not child.is_symlink())
            else:
                yield str(root)

    roots = {os.path.realpath(path) for path in (*_SYSTEM, *runtime) if os.path.exists(path)}
    return tuple(around(map(Path, sorted(roots)))), tuple(listable)
