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
        (wide (best "greet a visitor"))
        (line (best "\\"item.price\\""))
        (listed (with-current-buffer "*xref*" (buffer-substring-no-properties 1 (point-max))))
        (note (sencs-search "price lang:pyhton"))
        (eglot-runs (with-current-buffer buffer (jsonrpc-running-p (eglot-current-server)))))
    (princ (json-encode (vector unsaved wide line listed note eglot-runs)))))
"""


def test_beside_eglot(documented, home, root):
    header = ";;; -*- lexical-binding: t -*-\n"
    write(home, {"init.el": header + documented["elisp"], "test.el": header + SCRIPT})
    (home / ".emacs.d").mkdir()
    command = ["emacs", "-Q", "--batch", "-l", home / "init.el", "-l", home / "test.el"]
    output = subprocess.check_output(command, timeout=PATIENCE)
    unsaved, wide, line, listed, note, eglot_runs = json.loads(output)
    assert unsaved == [str(root / "shop/dates.py"), 10, "feed_axolotl"]
    assert wide == [str(root / "greet.js"), 1, "greetVisitor"]
    assert line[:2] == [str(root / "shop/cart.py"), 8]
    assert "total += item.price" in listed
    assert "pyhton" in note
    assert eglot_runs
