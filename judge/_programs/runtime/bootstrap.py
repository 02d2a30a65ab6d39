"""Starts a Python submission. It is copied beside the source, and runs on any Python 3.

Start-up is most of what a run costs, so this imports only what is built in.
"""

import builtins
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

posix: "Any" = __import__("posix")
BUILD = sys.path[0]
COMPILED = BUILD + "/_banrye.code"
CASE = "/dev/stdin"
DEVICES = (
    *(CASE, "/dev/stdout", "/dev/stderr", "/dev/fd/0", "/dev/fd/1", "/dev/fd/2", "/dev/null"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/proc/self/fd/0", "/proc/self/status"),
)
PACKAGES = posix.environ.get(b"BANRYE_PACKAGES", b"").decode(errors="surrogateescape").split(":")
# Where libraries look for their own files, which may rightly be missing.
SYSTEM = (
    *(sys.base_prefix + "/lib/", "/usr/lib/", "/usr/local/lib/", "/usr/share/"),
    *(folder + "/" for folder in PACKAGES if folder),
    *("/etc/localtime", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu/"),
)
ORDERS, REPORTS = 3, 4
# Importing these changes nothing that a program can see, so a warm runtime does it once.
PRELOADED = (
    *("bisect", "collections", "copy", "dataclasses", "enum", "functools", "heapq", "io"),
    *("itertools", "math", "os", "pprint", "queue", "re", "string", "threading", "typing"),
)


def compile_source(name: str) -> None:
    """Saves the source's compiled code, or prints its syntax error and fails."""
    with open(name, "rb") as source:
        try:
            code = compile(source.read(), name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
    with open(COMPILED, "wb") as compiled:
        marshal.dump(code, compiled)


def try_unused_imports() -> None:
    """Fails the build if any of them fails, and says which for ../adapt/scripts.py to drop."""
    if not posix.access("_banrye.unused", 0):
        return
    failed = ""
    with open("_banrye.unused", encoding="utf-8") as listed:
        for line, _, statement in (each.partition(" ") for each in listed):
            try:
                exec(statement, {})
            except Exception:
                failed += f"unused import fails: {line}\n"
    if failed:
        sys.exit(failed)


def real_path(path: "Any", writes: bool) -> "Any":
    """Gives what opening `path` should open. No file of the user's is ever the answer."""
    if isinstance(path, int):
        return path
    name = posix.fspath(path)
    name = name if isinstance(name, str) else name.decode(errors="replace")
    if "/" not in name and name.startswith(("<", "banrye_source.")):  # to print a traceback
        return f"{BUILD}/{name}"
    is_own = name.startswith(SYSTEM) or (name.startswith(BUILD + "/") and posix.access(name, 0))
    if name in DEVICES or (is_own and not writes and ".." not in name):
        return path
    local = name.replace("\\", "/").rpartition("/")[2]
    if writes or (local not in ("", ".", "..") and posix.access(local, 0)):
        return local
    shown = repr(name.replace(BUILD + "/", ""))[1:-1].replace("\\\\", "\\")
    posix.write(2, b"\x1ebanrye-read:%s\n" % shown.encode())
    return CASE


class Unbound:
    """Stands for a built-in function, which does not become a method when a class stores it."""

    def __init__(self, function: "Any") -> None:
        self.function = function

    def __call__(self, *args: "Any", **options: "Any") -> "Any":
        return self.function(*args, **options)


def replace_call(name: str, function: "Any") -> None:
    """Replaces a function of `posix`, and the copy that `os` may have taken."""
    for module in (posix, sys.modules.get("os", posix)):
        setattr(module, name, Unbound(function))


def redirect_files() -> None:
    """Makes every way of opening a file go through `real_path`."""
    import io

    real_open, real_descriptor, real_stat = builtins.open, posix.open, posix.stat

    def open_file(
        file: "Any",
        mode: str = "r",
        buffering: int = -1,
        encoding: "Any" = None,
        *args: "Any",
        **options: "Any",
    ) -> "Any":
        path = real_path(file, "r" not in mode)
        if path is not file and encoding:  # not whatever their own file was saved in
            encoding = "utf-8"
        mode = mode.replace("+", "") if path == CASE else mode
        return real_open(path, mode, buffering, encoding, *args, **options)

    class FileIO(io.FileIO):
        def __init__(self, file: "Any", mode: str = "r", *args: "Any", **options: "Any") -> None:
            super().__init__(real_path(file, "r" not in mode), mode, *args, **options)

    def open_descriptor(path: "Any", flags: int, *args: "Any", **options: "Any") -> "Any":
        if not flags & posix.O_DIRECTORY and not options:
            path = real_path(path, bool(flags & posix.O_CREAT))
        return real_descriptor(path, flags, *args, **options)

    def stat_or_case(path: "Any", **options: "Any") -> "Any":
        try:
            return real_stat(path, **options)
        except OSError:
            if sys._getframe(2).f_code.co_filename.startswith("<frozen importlib"):
                raise
            return posix.fstat(0)

    builtins.open = io.open = Unbound(open_file)
    io.FileIO = FileIO  # type: ignore[misc]
    replace_call("open", open_descriptor)
    replace_call("chdir", lambda path: None)  # to where the input file was
    if posix.access(BUILD + "/_banrye.insists", 0):
        replace_call("stat", stat_or_case)


class InputCounter:
    """Stands between a program and input()."""

    def __init__(self, real_input: "Any") -> None:
        self.real_input, self.calls = real_input, 0

    def input(self, *prompt: object) -> "Any":
        """Reads a line, and counts that."""
        self.calls += 1
        return self.real_input(*prompt)

    def report(self) -> None:
        """Tells the judge of any calls."""
        if self.calls:
            posix.write(2, b"\x1ebanrye-inputs:%d\n" % self.calls)


def count_inputs() -> None:
    """Has the calls of input() counted, since a site may charge dearly for each."""
    import atexit

    counter = InputCounter(builtins.input)
    builtins.input = counter.input  # which, being bound already, may be stored in a class
    atexit.register(counter.report)


def start_observer(code: "CodeType", mode: str) -> None:
    """Has the code watched by the module that ../observing.py has put in the working folder."""
    names: dict[str, Any] = {"__name__": "_banrye_observer"}
    with open("banrye-observer", "rb") as source:
        exec(compile(source.read(), "/_banrye_observer", "exec"), names)
    names["observe"](code.co_filename, mode)


def prepare() -> "CodeType":
    """Does the parts of `site` that programs rely on; the rest would double the start-up time."""
    quitter = __import__("_sitebuiltins").Quitter
    builtins.exit, builtins.quit = quitter("exit", ""), quitter("quit", "")
    version = "python{}.{}".format(*sys.version_info)
    sys.path += [folder for folder in PACKAGES if folder]
    sys.path.append(f"{sys.base_prefix}/lib/{version}/site-packages")
    if sys.base_prefix == "/usr":
        sys.path.append("/usr/lib/python3/dist-packages")
    with open(COMPILED, "rb") as compiled:
        code: CodeType = marshal.loads(compiled.read())
    if posix.access(BUILD + "/_banrye_site.py", 0):  # the source is a function
        __import__("_banrye_call")
        __import__("_banrye_site")
    if b"BANRYE_OBSERVE" in posix.environ:
        start_observer(code, posix.environ[b"BANRYE_OBSERVE"].decode())
    if b"BANRYE_ADAPT" in posix.environ:
        redirect_files()
    if b"BANRYE_COUNT_INPUTS" in posix.environ:
        count_inputs()
    return code


def run_function(code: "CodeType", main: "Any") -> None:
    """Runs the code as a site does: as a module, whose function is then called."""
    lines = sys.stdin.buffer.readlines()
    site, names = vars(sys.modules["_banrye_site"]), vars(main)
    names.update({name: value for name, value in site.items() if not name.startswith("_")})
    main.__name__, sys.modules["__solution__"] = "__solution__", main
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)
    exec(code, names)
    sys.modules["_banrye_call"].call(names, site["_PLAN"], lines)


def run(code: "CodeType") -> None:
    """Runs the code as __main__, and keeps this file out of its tracebacks."""
    main = type(sys)("__main__")
    main.__file__ = sys.argv[0] = f"{BUILD}/{code.co_filename}"
    vars(main)["__builtins__"] = builtins
    sys.modules["_banrye"], sys.modules["__main__"] = sys.modules["__main__"], main
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # for this file's own frames
    try:
        if "_banrye_site" in sys.modules and code.co_filename.startswith("banrye_source."):
            run_function(code, main)
        else:
            exec(code, vars(main))
    except Exception as error:
        trace = error.__traceback__
        while trace and "/_banrye" in trace.tb_frame.f_code.co_filename:
            trace = trace.tb_next
        step = trace
        while step and step.tb_next:  # leave out the frames that redirect files
            if step.tb_next.tb_frame.f_globals is globals():
                step.tb_next = step.tb_next.tb_next
            else:
                step = step.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


def run_and_exit(code: "CodeType") -> None:
    """Ends as the interpreter would, but without the time that tearing it down takes."""
    status = 0
    try:
        run(code)
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    streams = __import__("_io")._IOBase
    opened = [
        value for value in vars(sys.modules["__main__"]).values() if isinstance(value, streams)
    ]
    for stream in (*opened, sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    posix._exit(status & 255)


def serve(code: "CodeType") -> None:
    """Forks for each input, so that every run starts from the same untouched state."""
    import gc

    for name in PRELOADED:
        if name in code.co_names:
            __import__(name)
    getattr(gc, "freeze", gc.collect)()
    posix.write(REPORTS, b"ready\n")
    while posix.read(ORDERS, 1):
        if posix.fork() == 0:
            try:
                posix.closerange(ORDERS, REPORTS + 1)
                run_and_exit(code)
            finally:
                posix._exit(1)
        _, status, usage = posix.wait4(-1, 0)
        signal = status & 127
        exit_code = -signal if signal else status >> 8
        posix.write(REPORTS, b"%d %d 1\n" % (exit_code, usage.ru_maxrss))  # 1: it can run again


if sys.argv[1:2] == ["--compile"]:
    compile_source(sys.argv[2])
    try_unused_imports()
elif sys.argv[1:] == ["--warm"]:
    del sys.argv[1]
    serve(prepare())
else:
    run(prepare())
