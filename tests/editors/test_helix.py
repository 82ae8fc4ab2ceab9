import re
import subprocess
import time

import pytest

from tests.lsp.client import PATIENCE, write

pytestmark = pytest.mark.editors


@pytest.fixture
def tmux(documented, home, root):
    """Runs tmux commands on a server of its own, which shows Helix."""

    def run(*arguments):
        return subprocess.check_output(["tmux", "-S", "socket", *arguments], cwd=home, text=True)

    write(home, {".config/helix/languages.toml": documented["toml"]})
    run("new-session", "-d", "-x", "200", "-y", "40", "hx", "-w", root, root / "shop/dates.py")
    yield run
    run("kill-server")


def until_shown(tmux, pattern, *keys):
    """Press some keys, again and again, until the screen shows a pattern."""
    deadline = time.monotonic() + PATIENCE
    while not re.search(pattern, screen := tmux("capture-pane", "-p")):
        assert time.monotonic() < deadline, screen
        for key in keys:
            tmux("send-keys", key)
            time.sleep(0.1)
        time.sleep(1)


def test_beside_the_usual_server(tmux):
    until_shown(tmux, "def parse_date")
    until_shown(tmux, "the usual hover", "Escape", " k")
    first_row = r"> method +total_price"
    until_shown(tmux, first_row, "Escape", " S", '"item.price"')
    tmux("send-keys", "Enter")
    until_shown(tmux, r"shop/cart\.py .* 8:\d")
