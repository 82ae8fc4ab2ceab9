"""Prints the names that Python's parser finds in some files, as references.py reads them."""

import ast
import sys
from pathlib import Path


def report(node: ast.AST, path: str, is_local: bool) -> None:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        print(path, node.lineno, "definition", node.name, sep="\t")
    elif type(node).__name__ == "TypeAlias":  # a name that Python 3.11 lacks
        alias = next(name for name in ast.walk(node) if isinstance(name, ast.Name))
        print(path, alias.lineno, "definition", alias.id, sep="\t")
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        role = "local" if is_local else "constant"
        role = "definition" if isinstance(node.value, ast.Lambda) else role
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                if isinstance(name, ast.Name):
                    print(path, name.lineno, role, name.id, sep="\t")
    is_local |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.For | ast.While)
    for child in ast.iter_child_nodes(node):
        report(child, path, is_local)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        report(ast.parse(Path(path).read_bytes()), path, is_local=False)
