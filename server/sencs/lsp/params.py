"""Checked values out of raw params. Each complaint names its field."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pygls.uris import to_fs_path

from sencs.engine import Settings
from sencs.indexing.documents import Document, Untitled
from sencs.lsp.positions import Encoding
from sencs.results import MAX_HINTS_LENGTH, MAX_LIMIT, MAX_QUERY_LENGTH, Filters

T = TypeVar("T")

_TYPE_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "an array"}
_MAX_INTEGER = 2**31 - 1
_LOCALHOST = re.compile(r"^file://localhost/", re.IGNORECASE)


class ParamError(Exception):
    """A param of the wrong type, or out of range."""


@dataclass(frozen=True)
class Options:
    settings: Settings
    workspace_symbols: bool


def query(params: object) -> str:
    text = _field(params, "query", str)
    if len(text) > MAX_QUERY_LENGTH:
        raise ParamError(f"query must have at most {MAX_QUERY_LENGTH:,} characters")
    return well_formed(text)


def limit(params: object) -> int:
    return _integer(params, "limit", 1, MAX_LIMIT, default=20)


def filters(params: object) -> Filters:
    return Filters(
        _strings(params, "languages"), _strings(params, "kinds"), _strings(params, "paths")
    )


def hints(params: object) -> tuple[str, ...]:
    words = _strings(params, "hints")
    if sum(map(len, words)) > MAX_HINTS_LENGTH:
        raise ParamError(f"hints must have at most {MAX_HINTS_LENGTH:,} characters in all")
    return tuple(map(well_formed, words))


def document(params: object) -> Document | None:
    return document_of(_field(params, "textDocument.uri", str))


def position(params: object) -> tuple[int, int]:
    return _integer(params, "position.line"), _integer(params, "position.character")


def roots(params: object) -> list[Path]:
    """The folders of an `initialize` request."""
    folders = _field(params, "workspaceFolders", list, [])
    uris = [_field(folder, "uri", str) for folder in folders] or [
        _field(params, "rootUri", str, "")
    ]
    return [path for uri in uris if (path := path_of(uri))]


def options(params: object, name: str, default_model: Path | None) -> Options:
    model = _field(params, f"{name}.model", str, "")
    workers = _integer(params, f"{name}.workers", default=0)
    return Options(
        Settings(Path(model).expanduser() if model else default_model, workers or None),
        _field(params, f"{name}.workspaceSymbols", bool, True),
    )


def understood(initialize: object) -> dict[str, object]:
    """What pygls must see of `initialize`. It would refuse any value that it does not know."""
    encodings = _field(initialize, "capabilities.general.positionEncodings", list, [])
    progress = _field(initialize, "capabilities.window.workDoneProgress", bool, False)
    known = [it.value for it in Encoding]
    return {
        "processId": _integer(initialize, "processId", default=0) or None,
        "capabilities": {
            "general": {"positionEncodings": [it for it in encodings if it in known]},
            "window": {"workDoneProgress": progress},
        },
    }


def document_of(uri: str) -> Document | None:
    return Untitled(well_formed(uri)) if uri.startswith("untitled:") else path_of(uri)


def path_of(uri: str) -> Path | None:
    """The file that a URI names, or None if it has another scheme."""
    try:
        path = to_fs_path(_LOCALHOST.sub("file:///", uri))
    except ValueError as error:
        raise ParamError(f"uri is malformed: {error}") from None
    if path and "\0" in path:
        raise ParamError("uri holds a NUL")
    return Path(path) if path else None


def well_formed(text: str) -> str:
    """JSON can carry half a surrogate pair, which no encoding can."""
    return text.encode(errors="replace").decode()


def _field(params: object, name: str, kind: type[T], default: T | None = None) -> T:
    """The value at a dotted name. Null counts as absent, which only a default allows."""
    value, parent = params, "params"
    for key in name.split("."):
        if isinstance(value, dict):
            value, parent = value.get(key), key
        elif value not in (None, []):  # Lua writes an empty table as an array
            raise ParamError(f"{parent} must be an object that holds {key}")
        else:
            value = None
    if value is None:
        value = default
    if type(value) is not kind:
        raise ParamError(f"{name} must be {_TYPE_NAMES[kind]}")
    return value


def _integer(
    params: object, name: str, low: int = 0, high: int = _MAX_INTEGER, default: int | None = None
) -> int:
    value = _field(params, name, int, default)
    if not low <= value <= high:
        raise ParamError(f"{name} must be from {low} to {high}")
    return value


def _strings(params: object, name: str) -> tuple[str, ...]:
    values = _field(params, name, list, [])
    if not all(isinstance(value, str) for value in values):
        raise ParamError(f"{name} must be an array of strings")
    return tuple(values)
