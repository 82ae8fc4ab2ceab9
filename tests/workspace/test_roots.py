import os

from sencs.workspace.paths import real_path
from sencs.workspace.roots import distinct_roots, project_root
from tests.lsp.client import write


def test_without_git_a_subfolder_belongs_to_a_folder_with_an_index_or_a_manifest(tmp_path):
    write(tmp_path, {"app/src/a.py": "", "app/node_modules/x/b.js": ""})
    app = tmp_path / "app"
    assert project_root(app / "src") == app / "src"
    assert project_root(app / "src", has_index=app.__eq__) == app
    write(app, {"package.json": ""})
    assert project_root(app / "src/a.py") == app
    assert project_root(app / "node_modules/x") == app / "node_modules/x"


def test_a_root_gets_the_letter_case_that_it_has_on_disk(tmp_path, monkeypatch):
    root = write(tmp_path / "Project", {"Src/a.py": ""})
    assert real_path(tmp_path / "project") == tmp_path / "project"

    lexists = os.path.lexists
    folded = {str(path).lower() for path in tmp_path.rglob("*")}
    monkeypatch.setattr(
        os.path, "lexists", lambda path: lexists(path) or str(path).lower() in folded
    )
    assert real_path(tmp_path / "project/SRC/New.py") == root / "Src/New.py"
    assert project_root(tmp_path / "PROJECT") == root
    assert len(distinct_roots([root, tmp_path / "project"])) == 1
