"""Where the judge keeps its own files."""

import atexit
import fcntl
import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from judge._files.interrupts import interrupts_held
from judge._files.writing import cannot_write

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED_SET = PACKAGE / "_bundled"
BUNDLED_SET = INSTALLED_SET if INSTALLED_SET.is_dir() else PACKAGE.parent  # else a checkout
_PREFIX = "banrye-run-"
_session: Path | None = None


def session_folder() -> Path:
    """A private folder that lasts as long as this judge. Its workers share it."""
    global _session
    if _session is None:
        try:
            _sweep(Path(tempfile.gettempdir()))
            with interrupts_held():
                _session = _claim_new_folder()
                atexit.register(remove_tree, _session)
        except OSError as error:
            raise cannot_write(os.environ.get("TMPDIR", "/tmp"), error) from None
    return _session


def join_session(folder: Path) -> None:
    global _session
    _session = folder


def _claim_new_folder() -> Path:
    while True:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        # Another judge's sweep can take the folder until it is locked.
        with suppress(FileNotFoundError):
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX)  # held until exit
            if folder.is_dir():
                return folder


def _sweep(parent: Path) -> None:
    """Removes the folders of judges that were killed: nobody holds their lock."""
    for name in os.listdir(parent) if os.access(parent, os.R_OK) else ():
        if name.startswith(_PREFIX):
            with suppress(OSError):
                handle = os.open(parent / name, os.O_RDONLY | os.O_NOFOLLOW | os.O_DIRECTORY)
                try:
                    if os.fstat(handle).st_uid == os.geteuid():
                        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        remove_tree(parent / name)
                finally:
                    os.close(handle)


def empty_folder(folder: Path) -> None:
    """Removes what a program left, however deep it is and whatever its permissions."""
    folder.chmod(0o700)
    while names := os.listdir(folder):
        for entry in (folder / name for name in names):
            if not _open_up(entry):
                entry.unlink()
                continue
            # Hoisting the children keeps every path short, and needs no recursion.
            for child in list(entry.iterdir()):
                if _open_up(child):
                    child.rename(folder / os.urandom(8).hex())
                else:
                    child.unlink()
            entry.rmdir()


def _open_up(path: Path) -> bool:
    if is_folder := stat.S_ISDIR(path.lstat().st_mode):
        path.chmod(0o700)
    return is_folder


def remove_tree(folder: Path) -> None:
    with suppress(OSError):
        empty_folder(folder)
        folder.rmdir()


@cache
def user_cache() -> Path:
    if chosen := os.environ.get("BANRYE_CACHE"):
        return Path(chosen).resolve()
    import platformdirs

    return platformdirs.user_cache_path("banrye").resolve()


@cache
def cache_folder(kind: str) -> Path:
    """A folder of the user's cache; of this session only, if the cache cannot be written."""
    folder = user_cache() / kind
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if os.access(folder, os.W_OK):
            return folder
    folder = session_folder() / kind
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return folder


def user_config() -> Path:
    import platformdirs

    return platformdirs.user_config_path("banrye")
