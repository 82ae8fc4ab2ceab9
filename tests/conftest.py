import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def apart_from_the_user(tmp_path_factory):
    """No test touches the user's cache, or depends on their model or git settings."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENCS_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("SENCS_MODEL", raising=False)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield
