"""Other names for languages: GitHub Linguist's, editors' language identifiers and everyday ones.

A suffix or an interpreter, such as `py` or `node`, names its language without being listed here.
"""

# A language's name or, for a dialect, its suffix; and its aliases, spaced.
_ALIASES = {
    "assembly": "nasm unix-assembly",
    "bash": "shell shell-script shellscript",
    "batch": "batchfile",
    "bazel": "starlark",
    "capnproto": "cap'n-proto",
    "cpp": "arduino cuda cuda-cpp",
    "csharp": "c# c-sharp",
    "dockerfile": "docker",
    "fortran": "fortran-free-form",
    "fsharp": "f#",
    "go": "golang",
    "html": "handlebars html+erb html+razor",
    "ipynb": "jupyter jupyter-notebook",
    "javascript": "ecmascript javascriptreact nodejs",
    "lisp": "common-lisp elisp emacs-lisp fennel racket scheme",
    "make": "makefile",
    "maven": "maven-pom",
    "objective-c": "obj-c obj-c++ objc objc++ objective-c++ objective-cpp objectivec",
    "php": "html+php",
    "powershell": "posh pwsh",
    "protobuf": "protocol-buffer protocol-buffers",
    "shader": "opencl",
    "sql": "mysql plpgsql plsql postgresql tsql",
    "terraform": "opentofu",
    "tsx": "typescriptreact",
    "verilog": "systemverilog",
    "vim": "vim-script viml vimscript",
    "visual-basic": "vb.net vba vbscript visual-basic-.net",
    "yacc": "bison lex",
}

ALIASES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()}
