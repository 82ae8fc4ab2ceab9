import pytest
import pytest_asyncio

from tests.lsp.client import daemon, write
from tests.lsp.project import FILES


@pytest.fixture
def root(tmp_path):
    return write(tmp_path / "project", FILES)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def shared_root(tmp_path_factory):
    tests = {
        f"web/retry{n}.test.ts": f"function retryRequestWithBackoff{n}() {{ retryRequest({n}); }}\n"
        for n in range(60)
    }
    others = {"web/get.ts": "".join(f"function sendRequest{n}() {{}}\n" for n in range(10))}
    foreign = {
        "shop/stock.py": "def restock(shelf):\n    # 检查库存, затем склад\n    shelf.fill()\n"
    }
    return write(tmp_path_factory.mktemp("project"), FILES | tests | others | foreign)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(shared_root, tmp_path_factory):
    """One daemon for the tests of a module, which must leave it as they found it."""
    async with daemon(shared_root, cache=tmp_path_factory.mktemp("cache")) as client:
        yield client
