"""`make bench`, or `make bench ARGS="stress soak"` for some parts. Needs an idle machine."""

import os
import platform
import sys
import tempfile

from benchmarks import after_save, described, large_cases, own_speed, side_by_side, soak
from judge._pool.choose import usable_cpus

PARTS = {
    "solvers": own_speed.solvers,
    "suites": own_speed.suites,
    "fairness": own_speed.fairness,
    "judging": side_by_side.judging,
    "stress": side_by_side.stress,
    "described": described.described,
    "functions": described.functions,
    "one-case": side_by_side.one_case,
    "after-save": after_save.after_save,
    "large": large_cases.large_cases,
    "scaling": own_speed.scaling,
    "confinement": soak.confinement,
    "soak": soak.soak,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"no part is called {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    print(
        f"{usable_cpus()} cores, {platform.platform()}, Python {platform.python_version()}; medians"
    )
    with tempfile.TemporaryDirectory() as folder:
        for variable in ("BANRYE_CACHE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
            os.environ[variable] = f"{folder}/{variable.lower()}"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
