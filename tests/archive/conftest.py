import pytest

from tests.archive.matches import KEY
from tests.archive.postgres import Postgres, find_postgres
from tests.archive.receiver import Receiver
from tests.support.servers import Pato


@pytest.fixture
async def pato():
    async with Pato(api_keys=KEY) as running:
        yield running


@pytest.fixture
async def receiver():
    async with Receiver() as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    if find_postgres() is None:
        pytest.skip("PostgreSQL is not installed: install its package")
    with Postgres() as running:
        yield running


@pytest.fixture(params=[pytest.param(kind, marks=pytest.mark.slow) for kind in ("sqlite", "postgres")])
def url(request, tmp_path):
    """Of an empty archive of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/matches.db"
    return request.getfixturevalue("postgres").new_database()
