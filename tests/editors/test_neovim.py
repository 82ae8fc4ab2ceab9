import json
import subprocess

import pytest

from tests.lsp.client import PATIENCE, write

pytestmark = pytest.mark.editors

LIST = """
local function list(command)
  repeat
    local before = vim.fn.getqflist({ id = 0 }).id
    vim.cmd(command)
    assert(vim.wait(30000, function() return vim.fn.getqflist({ id = 0 }).id ~= before end))
    vim.cmd.cclose() -- back to the code, for the next try
  until not vim.fn.getqflist({ title = 0 }).title:find('indexing')
  return vim.tbl_map(function(item)
    return { vim.fn.bufname(item.bufnr), item.lnum, item.col }
  end, vim.fn.getqflist())
end
local seen = {}
"""


@pytest.fixture
def nvim(documented, home, root):
    def run(script):
        report = "io.stdout:write(vim.json.encode(seen))"
        write(home, {"init.lua": documented["lua"], "test.lua": LIST + script + report})
        command = ["nvim", "--headless", "-n", "-u", home / "init.lua", "-l", home / "test.lua"]
        return json.loads(subprocess.check_output(command, timeout=PATIENCE))

    return run


def test_beside_the_usual_server(nvim):
    seen = nvim("""
        vim.cmd.edit('shop/dates.py')
        local buffer = vim.api.nvim_get_current_buf()
        vim.lsp.start({ name = 'usual', cmd = { 'pylsp' }, root_dir = vim.fn.getcwd() })
        assert(vim.wait(30000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 2 end))
        seen.similar = list('SencsSimilar')
        seen.wide = list('Sencs greet a visitor')[1]
        vim.api.nvim_buf_set_lines(buffer, -1, -1, true, { 'def feed_axolotl(tank): pass' })
        seen.unsaved = list('Sencs feed the axolotl')[1]
        seen.line = list('Sencs "item.price"')[1]
        seen.text = vim.fn.getqflist()[1].text
        vim.notify = function(note) seen.note = note end
        list('Sencs price lang:pyhton')
        seen.clients = #vim.lsp.get_clients()
    """)
    assert ["shop/dates.py", 7, 5] in seen["similar"]
    assert seen["wide"] == ["greet.js", 1, 23]
    assert seen["unsaved"] == ["shop/dates.py", 10, 5]
    assert seen["line"][:2] == ["shop/cart.py", 8]
    assert seen["text"].strip() == "total += item.price"
    assert "pyhton" in seen["note"]
    assert seen["clients"] == 2


def test_before_any_file_is_open(nvim):
    assert nvim("seen = list('Sencs retry a request')[1]\n") == ["web/retry.ts", 2, 23]
