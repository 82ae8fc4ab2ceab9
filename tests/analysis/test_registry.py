import subprocess
import sys

import pytest

from sencs.analysis import LANGUAGES, detect, named
from sencs.analysis.aliases import ALIASES


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("PHP", "a.php"),
        ("C++", "a.cpp"),
        ("c#", "a.cs"),
        ("Shell", "a.sh"),
        ("Objective-C", "a.m"),
        ("py", "a.py"),
        ("python3.12", "a.py"),
        ("ts", "a.ts"),
        ("TSX", "a.tsx"),
        ("typescriptreact", "a.tsx"),
        ("Protocol Buffer", "a.proto"),
        ("Jupyter-Notebook", "a.ipynb"),
        ("m4", "a.m4"),
    ],
)
def test_a_name_finds_the_row_that_reads_its_files(name, file):
    assert named(name) is detect(file) is not None


@pytest.mark.parametrize("name", ["", " ", "3", "klingon"])
def test_an_unknown_name_finds_nothing(name):
    assert named(name) is None


def test_every_name_and_alias_is_found():
    assert [row.name for row in LANGUAGES if named(row.name.upper()).name != row.name] == []
    assert [alias for alias in ALIASES if not named(alias)] == []


C_HEADER = """\
/* Like std::vector, as a
 * class of buffers: see @interface notes. */
#include <stdio.h>
#ifdef __cplusplus
extern "C" {
#endif
struct buffer { const char *class; unsigned private:1; };
"""


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.h", "", "c"),
        ("a.h", C_HEADER, "c"),
        ("a.h", C_HEADER + "namespace shop {\n", "cpp"),
        ("a.h", "#include <vector>\n", "cpp"),
        ("a.h", "class EXPORT Shelf\n{\n", "cpp"),
        ("a.h", "std::string name();\n", "cpp"),
        ("a.h", "struct Shelf {\n  int size() const;\n};\n", "cpp"),
        ("a.h", "\ufeff#import <Foundation/Foundation.h>\r\n", "objective-c"),
        ("a.h", "// Goods\r@interface Shelf : NSObject\r@end\r", "objective-c"),
        ("a.h", "void Log(NSString *format, ...);\n", "objective-c"),
        ("Matrix.C", "", "cpp"),
        ("MAIN.C", "", "c"),
        ("a.m", "", "objective-c"),
        ("a.m", '#import "a.h"\nint x = 7\n  % 2;\n', "objective-c"),
        ("a.m", "function y = twice(x)\n% Doubles it.\ny = 2 * x;\nend\n", "matlab"),
        ("a.m", "x = linspace(0, 1);\nplot(x)\n", "matlab"),
        ("a.pl", "print 1;\n", "perl"),
        ("a.pl", ":- module(shop, [price/2]).\n", "prolog"),
        ("a.t", "use Test::More;\n", "perl"),
        ("a.t", "Runs it:\n\n  $ shop --help\n", None),
        ("a.inc", "", "php"),
        ("a.inc", "<h1><?php echo $title ?></h1>\n", "php"),
        ("a.inc", "#define SIZE 12\n", "c"),
        ("a.inc", "mov ax, 1\n", None),
        ("Makefile.inc", "# if set\nCC = cc\n", "make"),
        ("shop.module", "<?php\nfunction shop_help() {}\n", "php"),
        ("shop.module", '{"formatVersion": "1.1"}\n', None),
    ],
)
def test_languages_that_share_a_suffix(name, text, expected):
    language = detect(name, text)
    assert (language and language.name) == expected


def test_a_language_whose_grammar_is_not_installed_is_read_as_text():
    code = (
        "import sys; sys.modules['tree_sitter_perl'] = None;"
        "from sencs.analysis import analyse, detect;"
        "row = detect('a.pm'); print(row.name, analyse('sub f { 1 }', 'a.pm', row)[0].kind)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "perl module\n"


def test_a_file_loads_only_its_own_grammar():
    code = (
        "import sys; from sencs.analysis import analyse, detect;"
        "analyse('contract A {}', 'a.sol', detect('a.sol'));"
        "print(*{name.split('.')[0] for name in sys.modules if name.startswith('tree_sitter_')})"
    )
    command = [sys.executable, "-W", "error", "-c", code]
    assert subprocess.check_output(command, text=True) == "tree_sitter_solidity\n"
