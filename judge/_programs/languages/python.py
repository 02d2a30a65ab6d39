"""Describes Python, whether CPython or PyPy runs it."""

from judge._programs.languages.kind import QUOTED, SEED_ONLY, TRIPLE_QUOTED, Export, Kind, Seeded

_SEEDING = """\
import os, random, sys, time

seed, real_seed, real_time = int(sys.argv[-2]), random.Random.seed, time.time
spare = random.Random(seed + 1)
if sys.argv[-3:-2] == [{mark!r}]:
    del sys.argv[-3:]


def follow(self, a=None, *rest, **named):
    real_seed(self, spare.getrandbits(64) if a is None else a, *rest, **named)


random.Random.seed = follow
random.seed = random._inst.seed
random.seed(seed)
os.urandom = random._urandom = lambda n: bytes(spare.getrandbits(8) for _ in range(n))
start = real_time()


def clock():
    passed = int(real_time() - start)
    return float(seed + passed)


time.time, time.time_ns = clock, lambda: int(clock()) * 10**9 + seed
sys.argv[0] = os.path.join(os.path.dirname(__file__), {name!r})
with open(sys.argv[0], "rb") as file:
    code = compile(file.read(), {name!r}, "exec")
module = sys.modules["__main__"] = type(sys)("__main__")
module.__file__ = sys.argv[0]
exec(code, vars(module))
"""


class Python(Kind):
    """A script that runtime/bootstrap.py compiles and starts."""

    not_code = rf"#[^\n]*+|{TRIPLE_QUOTED}|'''.*?(?:'''|\Z)|{QUOTED}"
    imports_modules = True
    companion_suffixes = (".py",)
    adapter = "judge._programs.adapt.scripts:python_attempts"
    bootstrap = ("_banrye.py", "bootstrap.py")
    runs_warm = True
    adapts_as_it_runs = True
    reads_proc = True  # from 3.14 on it asks libc for its stack's size, or else assumes 4 MB
    crash_reports = (
        r'^Traceback \(most recent call last\):\n(?:  .*\n)*?  File "(?:.*/)?(?:FILES)"',
    )
    exports = (
        Export("python", ":", 'python3 -B "$here"/{main}'),
        Export("pypy", ":", 'pypy3 -B "$here"/{main}'),
    )

    def seeded(self, data: bytes, extension: str) -> Seeded:
        """Makes the prelude the main file, which then runs the generator."""
        name = "_generator.py"
        return Seeded(_SEEDING.format(name=name, mark=SEED_ONLY).encode(), (name, data))


KIND = Python()
