"""Finds, makes and clears the folders in which the judge keeps its own files."""

import atexit
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from judge._files.writing import cannot_write
from judge._platform import locks
from judge._platform.signals import interrupts_held

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED_SET = PACKAGE / "_bundled"
BUNDLED_SET = INSTALLED_SET if INSTALLED_SET.is_dir() else PACKAGE.parent  # else a checkout
SESSION_PREFIX = "banrye-run-"  # starts the name of the folder that holds the scratch folders
_session: Path | None = None


def session_folder() -> Path:
    """Returns a private folder that lasts as long as this judge. Its workers share it."""
    global _session
    if _session is None:
        try:
            _sweep_abandoned(Path(tempfile.gettempdir()))
            with interrupts_held():
                _session = _claim_new_folder()
                atexit.register(remove_tree, _session)
        except OSError as error:
            raise cannot_write(os.environ.get("TMPDIR", "/tmp"), error) from None
    return _session


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Makes an empty folder for the length of a block."""
    folder = Path(tempfile.mkdtemp(prefix="work-", dir=session_folder()))
    try:
        yield folder
    finally:
        remove_tree(folder)


def join_session(folder: Path) -> None:
    """Makes a worker use the session folder of the judge that started it."""
    global _session
    _session = folder


def _claim_new_folder() -> Path:
    """Makes a session folder and locks it, which tells other judges that it is in use."""
    while True:
        folder = Path(tempfile.mkdtemp(prefix=SESSION_PREFIX)).resolve()
        # Another judge's sweep can take the folder until it is locked.
        with suppress(FileNotFoundError):
            locks.lock(os.open(folder, os.O_RDONLY))  # held until exit
            if folder.is_dir():
                return folder


def _sweep_abandoned(parent: Path) -> None:
    """Removes the folders of judges that were killed: nobody holds their lock."""
    if not os.access(parent, os.R_OK):
        return
    for name in os.listdir(parent):
        if name.startswith(SESSION_PREFIX):
            with suppress(OSError):
                handle = os.open(parent / name, os.O_RDONLY | os.O_NOFOLLOW | os.O_DIRECTORY)
                try:
                    if os.fstat(handle).st_uid == os.geteuid():
                        locks.lock(handle, wait=False)
                        remove_tree(parent / name)
                finally:
                    os.close(handle)


def empty_folder(folder: Path) -> None:
    """Removes what a program left, however deep it is and whatever its permissions."""
    folder.chmod(0o700)
    while names := os.listdir(folder):
        for entry in (folder / name for name in names):
            if not _unlock_if_folder(entry):
                entry.unlink()
                continue
            # Hoisting the children keeps every path short, and needs no recursion.
            for child in list(entry.iterdir()):
                if _unlock_if_folder(child):
                    child.rename(folder / os.urandom(8).hex())
                else:
                    child.unlink()
            entry.rmdir()


def _unlock_if_folder(path: Path) -> bool:
    """Gives the owner every permission on a folder. Returns False for anything else."""
    if is_folder := stat.S_ISDIR(path.lstat().st_mode):
        path.chmod(0o700)
    return is_folder


def remove_tree(folder: Path) -> None:
    """Removes a folder and all that is in it, and ignores any failure."""
    with suppress(OSError):
        empty_folder(folder)
        folder.rmdir()


@cache
def user_cache() -> Path:
    """Returns where the user's cache is. BANRYE_CACHE overrides the system's usual place."""
    if chosen := os.environ.get("BANRYE_CACHE"):
        return Path(chosen).resolve()
    import platformdirs

    return platformdirs.user_cache_path("banrye").resolve()


@cache
def cache_folder(kind: str) -> Path:
    """Returns a folder of the user's cache, or of the session if the cache cannot be written."""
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
    """Returns the folder that holds the user's settings."""
    import platformdirs

    return platformdirs.user_config_path("banrye")


def user_data() -> Path:
    """Returns the folder that holds what the user has added, such as collections."""
    import platformdirs

    return platformdirs.user_data_path("banrye")
