import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """A cache of the tests' own, which parallel workers share as parallel runs would."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "cache"
    os.environ["WUGLET_CACHE_DIR"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("WUGLET_DATA"):
        pytest.skip("WUGLET_DATA does not name a folder of real corpora")
    return Path(os.environ["WUGLET_DATA"])


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    from wuglet.corpora.demo.generator import write_demo

    folder = tmp_path_factory.mktemp("demo") / "Robin"
    write_demo(folder, tokens=30_000, seed=0)
    return folder
