"""What every second stage of format 1 was trained with, which that format does not record."""

from typing import Any

SECOND_STAGE_OF_FORMAT_ONE: dict[str, Any] = {
    "signals": [
        "cross-encoder",
        "vector",
        "words",
        "words in file",
        "best of file",
        "rest of file",
        "size of file",
        "file name",
        "whole file name",
        "folder",
        "name covered",
        "name spelled out",
        "container covered",
        "not a test",
        "not an example",
        "not vendored or generated",
        "the kind of file asked for",
        "function",
        "type",
        "module",
    ],
    "query_traits": ["brevity", "length", "symbol", "words found", "mean IDF", "identifiers"],
    "field_widths": [8, 4, 4, 4, 20, 24, 176],
    "weak_below": 0.0,
}
