"""Names the library that a program lacks, and the package that would supply it."""

import re

from judge._model.text import Msg

UNOPENED_HEADER = re.compile(
    r"fatal error: (?:(.+): (?:No such file or directory|Permission denied)|'(.+)' file not found)"
)
_UNFOUND_MODULE = re.compile(rb"(?m)^ModuleNotFoundError: No module named '(\w+)'")
# The libraries that sites offer, by how their headers' names start, with Debian's packages.
_HEADERS = {
    "boost/": ("Boost", "libboost-dev"),
    "gmp": ("GMP", "libgmp-dev"),
    "mpfr.h": ("MPFR", "libmpfr-dev"),
    "Eigen/": ("Eigen", "libeigen3-dev"),
    "eigen3/": ("Eigen", "libeigen3-dev"),
    "absl/": ("Abseil", "libabsl-dev"),
}
# Only these are named, since a misspelt module may be anybody's package.
_MODULES = {
    "atcoder": "ac-library-python",
    "bitarray": "bitarray",
    "gmpy2": "gmpy2",
    "more_itertools": "more-itertools",
    "mpmath": "mpmath",
    "networkx": "networkx",
    "numba": "numba",
    "numpy": "numpy",
    "pandas": "pandas",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "sortedcontainers": "sortedcontainers",
    "sympy": "sympy",
}


def _needs(library: str, command: str) -> Msg:
    """Words the advice to install a library."""
    return Msg(
        "It needs {library}, which is not installed here. Install it with: {command}",
        library=library,
        command=command,
    )


def missing_header(message: str) -> Msg | None:
    """Says what to install, if a compiler could not find a well-known library's header."""
    for match in UNOPENED_HEADER.finditer(message):
        header = match[1] or match[2]
        if header.startswith("atcoder/"):
            return Msg("It needs the AtCoder Library. Download it, and name its folder with -I.")
        for start, (library, package) in _HEADERS.items():
            if header.startswith(start):
                return _needs(library, f"sudo apt install {package}")
    return None


def missing_module(errors: bytes) -> Msg | None:
    """Says what to install, if a Python program died for want of a well-known library."""
    match = _UNFOUND_MODULE.search(errors)
    package = _MODULES.get(match[1].decode()) if match else None
    return _needs(package, f"pip install {package}") if package else None
