"""Every absence has a reason."""

import json

import pytest

from tests.engine.project import commit, function, run, search
from tests.lsp.client import daemon, eventually, write

CELL = {"cell_type": "code", "source": function("plot_sales")}
FILES = {
    ".gitignore": "# Built\nbuild/\n",
    ".sencsignore": "drafts/\n!.env.shared\n",
    "src/good.py": function("target"),
    "tests/test_good.py": function("test_target"),
    "build/out.py": function("target"),
    "drafts/idea.py": function("target"),
    "node_modules/left/package.json": "{}",
    "node_modules/left/index.js": "function target() {}",
    ".env": "TOKEN=hunter2\n",
    ".env.shared": "COLOUR=teal\n",
    "yarn.lock": "",
    "photo.png": b"\x89PNG",
    "blob": b"\0\1\2",
    "array-min.js": "function least(values) {}",
    "screen-lock": "#!/bin/sh\nxset dpms force off\n",
    "old.cob": "DISPLAY 'HELLO'.",
    "locales/de.json": '{"save": "Änderungen speichern"}',
    "merged.ipynb": f"<<<<<<< ours\n{json.dumps({'cells': [CELL]})}\n=======\n>>>>>>> theirs\n",
}
VERDICTS = [
    ("src/good.py", True, "searched as python, in 1 unit"),
    ("tests/test_good.py", True, "with the role test"),
    ("build/out.py", False, "build/"),
    ("drafts/idea.py", False, ".sencsignore"),
    ("node_modules/left/index.js", False, "node_modules"),
    ("linked/far.py", False, "link"),
    ("twin.py", False, "a symbolic link"),
    (".env", False, "may hold secrets"),
    (".env.shared", True, "searched as"),
    ("yarn.lock", False, "a lock file"),
    ("photo.png", False, "not a kind of file that sencs reads"),
    ("blob", False, "not a kind of file that sencs reads"),
    ("array-min.js", True, "javascript"),
    ("screen-lock", True, "bash"),
    ("old.cob", True, "no grammar for cobol"),
    ("locales/de.json", True, "with the role translation"),
    ("merged.ipynb", True, "searched as plain text"),
    ("src/absent.py", False, "no such file"),
    ("tests/../src/good.py", True, "searched as python"),
    (".", True, "a folder"),
    ("loop.py", False, "a symbolic link"),
    ("x" * 300, False, "no such file"),
    ("../outside/far.py", False, "outside"),
]


@pytest.fixture
def project(root, tmp_path):
    write(root, {name: text for name, text in FILES.items() if "node_modules" not in name})
    (root / "linked").symlink_to(write(tmp_path / "outside", {"far.py": function("target")}))
    (root / "twin.py").symlink_to("src/good.py")
    (root / "loop.py").symlink_to("loop.py")
    return write(commit(root), FILES)


async def test_the_daemon_explains_any_file(project, cache):
    async with daemon(project, cache=cache) as client:
        for name, searched, reason in VERDICTS:
            path = project.parent / name[3:] if name.startswith("../") else project / name
            verdict = await client.why(path)
            assert (verdict["searched"], reason in verdict["reason"]) == (searched, True), verdict
        client.open(project / ".env", "TOKEN=hunter3\n")
        assert await client.results('"TOKEN"') == []
        client.open(project / "new.py", function("feed_axolotl"))
        assert (await client.why(project / "new.py"))["searched"]


@pytest.mark.parametrize("name", ["src/good.py", "node_modules/left/index.js", "linked/far.py"])
def test_the_command_says_the_same_from_anywhere(project, tmp_path, name):
    _, searched, reason = next(verdict for verdict in VERDICTS if verdict[0] == name)
    for folder, path in (project, name), (tmp_path, project / name):
        done = run("why", path, cwd=folder)
        assert (done.returncode, reason in done.stdout) == (1 - searched, True), done.stdout


def test_a_file_of_secrets_is_never_opened(project, preamble):
    env = preamble("""
        def guard(event, arguments):
            if event == "open" and str(arguments[0]).endswith("/.env"):
                os._exit(9)
        sys.addaudithook(guard)
    """)
    assert search(project, '"hunter2"', env=env)[0]["results"] == []


def test_status_counts_by_reason_and_lists_on_request(project):
    write(project, {f"legacy/{n}.cob": "DISPLAY 'HELLO'." for n in range(30)})
    counted, listed = run("status", project).stdout, run("status", project, "--list").stdout
    assert "degraded 31 files: there is no grammar for cobol" in counted
    assert "1 .png" in counted
    assert "linked: a link to a folder" in counted
    assert listed.count("there is no grammar for cobol") == 31


async def test_gitattributes_name_a_language_and_a_role_at_once(root, cache):
    write(root, {"lib/mail.tpl2": "<?php function send_mail() {}", "out/mail.py": function("send")})
    async with daemon(commit(root), cache=cache) as client:
        assert not (await client.why(root / "lib/mail.tpl2"))["searched"]
        rules = "*.tpl2 linguist-language=PHP\nout/* linguist-generated\n"
        write(root, {".gitattributes": rules})

        async def reads_php():
            return "send_mail" in await client.names("send_mail lang:php")

        await eventually(reads_php)
        await client.settled()
        assert "role generated" in (await client.why(root / "out/mail.py"))["reason"]


def test_a_repository_that_ignores_its_clones_says_so(root):
    commit(write(root / "shop", {"a.py": function("target")}))
    commit(write(root, {".gitignore": "shop/\n"}))
    assert ".sencsignore" in search(root, "target")[1]
