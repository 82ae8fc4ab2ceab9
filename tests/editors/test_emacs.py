import json
import subprocess

import pytest

from tests.lsp.client import PATIENCE, write

pytestmark = pytest.mark.editors

SCRIPT = """
(require 'eglot)

(defun best (query)
  "Search until the index is complete, and open the first result as the user would."
  (while (string-match-p "indexing" (sencs-search query)) (sleep-for 0.1))
  (with-current-buffer "*xref*"
    (goto-char (point-min))
    (xref-next-line-no-show)
    (xref-goto-xref))
  (with-current-buffer (window-buffer)
    (vector buffer-file-name (line-number-at-pos) (thing-at-point 'symbol t))))

(find-file "shop/dates.py")
(let ((buffer (current-buffer))
      (eglot-sync-connect t)
      (eglot-server-programs '((python-mode "pylsp"))))
  (apply #'eglot (eglot--guess-contact))
  (goto-char (point-max))
  (insert "def feed_axolotl(tank): pass\\n")
  (let ((unsaved (best "feed the axolotl"))
        (wide (best "greet a visitor")))
    (set-buffer buffer)
    (princ (json-encode (vector unsaved wide (jsonrpc-running-p (eglot-current-server)))))))
"""


def test_beside_eglot(documented, home, root):
    header = ";;; -*- lexical-binding: t -*-\n"
    write(home, {"init.el": header + documented["elisp"], "test.el": header + SCRIPT})
    (home / ".emacs.d").mkdir()
    command = ["emacs", "-Q", "--batch", "-l", home / "init.el", "-l", home / "test.el"]
    unsaved, wide, eglot_runs = json.loads(subprocess.check_output(command, timeout=PATIENCE))
    assert unsaved == [str(root / "shop/dates.py"), 10, "feed_axolotl"]
    assert wide == [str(root / "greet.js"), 1, "greetVisitor"]
    assert eglot_runs
