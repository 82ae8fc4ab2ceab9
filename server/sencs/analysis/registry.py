"""The languages that sencs reads, and which of them a file is written in."""

import re
import string
from importlib.util import find_spec

from sencs.analysis import content, masks, preprocessor, rust_macros
from sencs.analysis.aliases import ALIASES
from sencs.analysis.formats import FORMATS
from sencs.analysis.language import Language
from sencs.analysis.languages import (
    dart,
    elixir,
    haskell,
    julia,
    objc,
    ocaml,
    perl,
    powershell,
    schemas,
)


def _if_installed(row: Language) -> Language:
    """Some grammars have no wheel for some platforms. There the language is read as text."""
    if find_spec(f"tree_sitter_{row.grammar}"):
        return row
    return Language(row.name, row.files, interpreters=row.interpreters)


_PYTHON = Language(
    "python", ".py .pyi .pyw", "python", ("python",), "python pypy uv", masks.python_depth
)
_TYPESCRIPT = Language(
    "typescript", ".ts .mts .cts", "typescript.typescript", ("ecmascript", "typescript"), "deno"
)
_C = Language("c", ".c", "c", ("c",), mask=preprocessor.c_mask, decorators=preprocessor.ATTRIBUTES)
_OCAML = Language(
    "ocaml", ".ml", "ocaml.ocaml", ("ocaml_interface", "ocaml"), "ocaml", refine=ocaml.refine
)

_PARSED = (
    _PYTHON,
    Language("python", ".ipynb", "python", ("python",), mask=masks.magics, notebook=True),
    Language(
        "javascript", ".js .jsx .mjs .cjs", "javascript", ("ecmascript", "javascript"), "node bun"
    ),
    _TYPESCRIPT,
    _TYPESCRIPT._replace(files=".tsx", grammar="typescript.tsx", interpreters=""),
    _TYPESCRIPT._replace(name="vue", files=".vue", interpreters="", mask=masks.markup),
    _TYPESCRIPT._replace(name="svelte", files=".svelte", interpreters="", mask=masks.markup),
    Language("java", ".java", "java", ("java",)),
    Language("go", ".go", "go", ("go",)),
    Language("rust", ".rs", "rust", ("rust",), mask=rust_macros.mask),
    _C,
    # The C++ grammar reads a C header too, so nothing is lost when one is taken for the other.
    _C._replace(files=".h", grammar="cpp", queries=("c", "cpp"), mask=preprocessor.mask),
    _C._replace(
        name="cpp",
        pattern=r"[^a-z]*[a-z].*\.[CH]",  # Matrix.C, but not the MAIN.C of DOS
        files=".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .cu .cuh .ino",
        grammar="cpp",
        queries=("c", "cpp"),
        mask=preprocessor.mask,
    ),
    Language("csharp", ".cs .csx", "c_sharp", ("csharp",), mask=masks.csharp_branches),
    Language("kotlin", ".kt .kts", "kotlin", ("kotlin",), "kotlin", masks.kotlin_gaps),
    Language("swift", ".swift", "swift", ("swift",), "swift"),
    Language("scala", ".scala .sc .sbt", "scala", ("scala",), "scala"),
    Language("php", ".php .phtml .inc .module .install .theme", "php.php", ("php",), "php"),
    Language(
        "ruby",
        ".rb .rake .gemspec .ru Rakefile Gemfile Podfile Vagrantfile",
        "ruby",
        ("ruby",),
        "ruby",
        keywords=r"(?P<end>(?:^[ \t]*+|= )(?:if|unless|while|until|case|begin|class|module)\b(?!:)"
        r"|\bdef (?![\w.?!]++(?:\(.{0,200}\))? = )| do(?= \|| *$))",
    ),
    Language(
        "lua",
        ".lua .rockspec",
        "lua",
        ("lua",),
        "lua luajit",
        keywords=r"(?P<end>\b(?:function|if|do)\b)",
    ),
    Language(
        "bash",
        ".sh .bash .bats .zsh .ksh .bashrc .zshrc .bash_profile",
        "bash",
        ("bash",),
        "sh bash dash ksh zsh bats",
        mask=masks.bash_gaps,
        decorators=rb"(@test .)",
        keywords=r"(?P<fi>\bif )|(?P<done>\bdo *$)|(?P<esac>\bcase )",
    ),
    Language(
        "elixir",
        ".ex .exs",
        "elixir",
        ("elixir",),
        "elixir",
        refine=elixir.refine,
        keywords=r"(?P<end>(?<![\w.:])(?:do|fn)\b(?![:?!]))",
    ),
    Language("haskell", ".hs", "haskell", ("haskell",), "runghc runhaskell", refine=haskell.refine),
    Language(
        "julia",
        ".jl",
        "julia",
        ("julia",),
        "julia",
        refine=julia.refine,
        keywords=r"(?P<end>(?:^[ \t]*+|= )(?:if|for|while|let|try|module)\b| begin *$"
        r"|(?<![\w.:])(?:function|macro|struct|do|quote|abstract type|primitive type)\b)",
    ),
    Language(
        "objective-c", ".m .mm", "objc", ("c", "objc"), mask=objc.mask, decorators=objc.ATTRIBUTES
    ),
    _OCAML,
    _OCAML._replace(
        files=".mli", grammar="ocaml.ocaml_interface", queries=("ocaml_interface",), interpreters=""
    ),
    Language(
        "powershell",
        ".ps1 .psm1",
        "powershell",
        ("powershell",),
        "pwsh",
        mask=powershell.mask,
        refine=powershell.refine,
    ),
    Language("solidity", ".sol", "solidity", ("solidity",)),
    Language("zig", ".zig", "zig", ("zig",)),
    _if_installed(Language("dart", ".dart", "dart", ("dart",), "dart", dart.mask, dart.refine)),
    _if_installed(
        Language("perl", ".pl .pm .t .psgi", "perl", ("perl",), "perl", refine=perl.refine)
    ),
)

_SCANNED = (
    Language("graphql", ".graphql .graphqls .gql", scan=schemas.GRAPHQL.scan),
    Language("protobuf", ".proto", scan=schemas.PROTOBUF.scan),
    Language("sql", ".sql .psql .pgsql .ddl", scan=schemas.SQL.scan),
    Language("terraform", ".tf .tofu .hcl", scan=schemas.TERRAFORM.scan),
)

_PLAIN = {
    "ada": ".adb .ads",
    "assembly": ".asm .s",
    "astro": ".astro",
    "awk": ".awk",
    "batch": ".bat .cmd",
    "bazel": ".bzl .bazel .star BUILD WORKSPACE BUCK",
    "bicep": ".bicep",
    "capnproto": ".capnp",
    "clojure": ".clj .cljs .cljc",
    "cmake": ".cmake CMakeLists.txt",
    "cobol": ".cob .cbl",
    "coffeescript": ".coffee",
    "crystal": ".cr",
    "cue": ".cue",
    "cython": ".pyx .pxd",
    "d": ".d",
    "dockerfile": ".dockerfile Dockerfile dockerfile Containerfile",
    "elixir": ".heex",
    "elm": ".elm",
    "erlang": ".erl .hrl",
    "fish": ".fish",
    "fortran": ".f .for .f90 .f95 .f03 .f08",
    "fsharp": ".fs .fsi .fsx",
    "gdscript": ".gd",
    "gleam": ".gleam",
    "groovy": ".groovy .gradle Jenkinsfile",
    "haskell": ".lhs .cabal",
    "haxe": ".hx",
    "jsonnet": ".jsonnet .libsonnet",
    "just": ".just justfile Justfile",
    "lean": ".lean",
    "lisp": ".lisp .el .scm .rkt .fnl",
    "m4": ".m4 .ac",
    "make": ".mk .mak .am Makefile Makefile.inc makefile GNUmakefile",
    "matlab": "",  # told from Objective-C by its content
    "meson": "meson.build",
    "mojo": ".mojo",
    "nim": ".nim",
    "nix": ".nix",
    "odin": ".odin",
    "pascal": ".pas .dpr",
    "prisma": ".prisma",
    "prolog": ".prolog",
    "puppet": ".pp",
    "purescript": ".purs",
    "qml": ".qml",
    "r": ".r",
    "rego": ".rego",
    "rescript": ".res",
    "shader": ".glsl .vert .frag .hlsl .wgsl .metal .cl",
    "tcl": ".tcl",
    "thrift": ".thrift",
    "vala": ".vala",
    "verilog": ".v .sv .svh",
    "vhdl": ".vhd .vhdl",
    "vim": ".vim .vimrc",
    "visual-basic": ".vb .vbs .bas",
    "yacc": ".y .yy .l",
}
_SCRIPTED = ("awk", "fish", "groovy", "make")  # named by a shebang too

LANGUAGES = (
    *_PARSED,
    *_SCANNED,
    *(
        Language(name, files, interpreters=name if name in _SCRIPTED else "")
        for name, files in _PLAIN.items()
    ),
    *FORMATS,
)

_BY_NAME = {row.name: row for row in reversed(LANGUAGES)}  # of dialects, the first
_BY_FILE = {file: row for row in LANGUAGES for file in row.files.split()}
_BY_PATTERN = [(re.compile(row.pattern), row) for row in LANGUAGES if row.pattern]
_BY_INTERPRETER = {name: row for row in LANGUAGES for name in row.interpreters.split()}
_SHEBANG = re.compile(r"#![ \t]*(?:\S*/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([a-z]+)")
_VARIANT = re.compile(r"(Dockerfile|Makefile)\.")  # Dockerfile.dev


def detect(name: str, head: str = "") -> Language | None:
    """The language of a file, from its name or path and as much of its text as is at hand.

    Without the text, a suffix that languages share, such as `.h`, gives the likeliest of them.
    """
    base = base_name(name)
    for pattern, row in _BY_PATTERN:
        if pattern.fullmatch(base):
            return row
    _, dot, extension = base.rpartition(".")
    if language := _BY_FILE.get(base) or _by_suffix(dot + extension.lower(), head):
        return language
    if variant := _VARIANT.match(base):
        return _BY_FILE[variant[1]]
    shebang = _SHEBANG.match(head)
    return _BY_INTERPRETER.get(shebang[1]) if shebang else None


def _by_suffix(suffix: str, text: str) -> Language | None:
    likeliest = _BY_FILE.get(suffix)
    if not likeliest or suffix not in content.SHARED_SUFFIXES or not text or text.isspace():
        return likeliest
    name = content.language_of(suffix, text)
    return likeliest if name == likeliest.name else _BY_NAME.get(name or "")


def named(name: str) -> Language | None:
    """The language with a name, an alias, a suffix or an interpreter, in any letter case."""
    word = "-".join(name.lower().split())  # .gitattributes writes a space as a hyphen
    for spelling in (word, word.rstrip(string.digits + ".")):  # python3.12
        key = ALIASES.get(spelling, spelling)
        if language := _BY_NAME.get(key) or _BY_FILE.get(f".{key}") or _BY_INTERPRETER.get(key):
            return language
    return None


def base_name(path: str) -> str:
    """The last part of a path, with either kind of slash."""
    return path.replace("\\", "/").rpartition("/")[2]
