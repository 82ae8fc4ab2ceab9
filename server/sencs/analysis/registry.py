"""The languages that sencs reads, and which of them a file is written in."""

import re
from dataclasses import dataclass

from sencs.analysis import masks, preprocessor


@dataclass(frozen=True, slots=True)
class Language:
    """A way to read files. Dialects with their own grammar, such as TSX, share a name."""

    name: str
    grammar: str = ""  # "x" is tree_sitter_x.language, and "x.y" is tree_sitter_x.language_y
    queries: tuple[str, ...] = ()  # files in languages/, joined in this order
    files: tuple[str, ...] = ()  # suffixes and whole names
    interpreters: tuple[str, ...] = ()  # as a shebang names them, without a version
    prose: bool = False  # stays out of code results
    mask: masks.Mask | None = None

    @property
    def parsed(self) -> bool:
        """False when files are read as blocks of text."""
        return bool(self.grammar)


def _row(
    name: str, grammar: str, queries: str, files: str, run: str = "", mask: masks.Mask | None = None
) -> Language:
    return Language(
        name, grammar, tuple(queries.split()), tuple(files.split()), tuple(run.split()), mask=mask
    )


LANGUAGES = (
    _row("python", "python", "python", ".py .pyi .pyw", "python pypy uv"),
    _row("javascript", "javascript", "ecmascript javascript", ".js .jsx .mjs .cjs", "node bun"),
    _row("typescript", "typescript.typescript", "ecmascript typescript", ".ts .mts .cts", "deno"),
    _row("typescript", "typescript.tsx", "ecmascript typescript", ".tsx"),
    _row("java", "java", "java", ".java"),
    _row("go", "go", "go", ".go"),
    _row("rust", "rust", "rust", ".rs", mask=masks.rust_macros),
    _row("c", "c", "c", ".c", mask=preprocessor.mask),
    # A header may be in either language, and the C++ grammar reads both.
    _row(
        "cpp",
        "cpp",
        "c cpp",
        ".h .cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .cu .cuh",
        mask=preprocessor.mask,
    ),
    _row("csharp", "c_sharp", "csharp", ".cs .csx"),
    _row("kotlin", "kotlin", "kotlin", ".kt .kts", "kotlin"),
    _row("swift", "swift", "swift", ".swift", "swift"),
    _row("scala", "scala", "scala", ".scala .sc .sbt", "scala"),
    _row("php", "php.php", "php", ".php .phtml", "php"),
    _row("ruby", "ruby", "ruby", ".rb .rake .gemspec .ru Rakefile Gemfile", "ruby"),
    _row("lua", "lua", "lua", ".lua", "lua luajit"),
    _row(
        "bash",
        "bash",
        "bash",
        ".sh .bash .bats .zsh .bashrc",
        "sh bash dash ksh zsh bats",
        masks.bats_tests,
    ),
)

_BY_FILE = {file: language for language in LANGUAGES for file in language.files}
_BY_INTERPRETER = {name: language for language in LANGUAGES for name in language.interpreters}
_SHEBANG = re.compile(r"#![ \t]*(?:\S*/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([a-z]+)")


def detect(name: str, head: str = "") -> Language | None:
    """The language of a file, from its name or path, or else from the start of its text."""
    base = base_name(name)
    _, dot, suffix = base.rpartition(".")
    if language := _BY_FILE.get(base) or _BY_FILE.get(dot + suffix.lower()):
        return language
    shebang = _SHEBANG.match(head)
    return _BY_INTERPRETER.get(shebang[1]) if shebang else None


def base_name(path: str) -> str:
    """The last part of a path, with either kind of slash."""
    return path.replace("\\", "/").rpartition("/")[2]
