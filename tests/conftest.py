import os

import pytest
from hypothesis import HealthCheck, settings

from helpers import MARBLES_BOARD, PRELOADED, write
from judge._files import folders

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_user(tmp_path_factory):
    """One cache for the whole run, and none of the user's settings."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LANGUAGE", "LC_MESSAGES", "COLUMNS", "NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
            patch.delenv(name, raising=False)
        for name in [name for name in os.environ if name.startswith("BANRYE_")]:
            patch.delenv(name)
        patch.setenv("BANRYE_CACHE", str(base / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(base / "config"))
        patch.setenv("XDG_DATA_HOME", str(base / "data"))
        patch.setenv("LC_ALL", "C.UTF-8")
        folders.user_cache.cache_clear()  # which importing the tests may have filled
        folders.cache_folder.cache_clear()
        PRELOADED.open()
        yield
        PRELOADED.close()


@pytest.fixture
def one_case(tmp_path):
    """A folder for --cases, with one marbles board whose answer is 1."""
    write(tmp_path / "one-case" / "1.ans", "1\n")
    return write(tmp_path / "one-case" / "1.in", MARBLES_BOARD).parent
