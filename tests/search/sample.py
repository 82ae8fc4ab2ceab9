"""Some hundreds of real functions, and model-written questions about them."""

import http
import json
import logging
import shutil
from pathlib import Path

QUESTIONS = {
    "start a new log file when the old one gets too big": {
        "doRollover",
        "shouldRollover",
        "RotatingFileHandler",
    },
    "send log records by email": {"SMTPHandler", "emit"},
    "work out when the log should next be rotated": {"computeRollover"},
    "which old log files should be removed": {"getFilesToDelete"},
    "find the file and line that called the logger": {"findCaller"},
    "reopen the log after another program has moved it": {"reopenIfNeeded", "WatchedFileHandler"},
    "read logging settings from an ini file": {"fileConfig"},
    "give a number a level name": {"addLevelName"},
    "turn a traceback into text for the log": {"formatException"},
    "hold records in memory until there are enough": {"MemoryHandler", "BufferingHandler"},
    "send warnings to the log": {"captureWarnings", "_showwarning"},
    "read a response that comes in chunks": {"_read_chunked", "_readinto_chunked"},
    "connect through a proxy": {"set_tunnel", "_tunnel"},
    "will the server close the connection": {"_check_close"},
    "split the first line of a reply into version, code and reason": {"_read_status"},
    "html page that lists the files of a folder": {"list_directory"},
    "map a url to a file on disk": {"translate_path"},
    "content type from a file extension": {"guess_type"},
    "has this cookie run out": {"is_expired"},
    "throw away cookies that last only for the session": {"clear_session_cookies"},
    "is the request to another site than the page": {"is_third_party"},
    "seconds since the epoch from an http date": {"http2time", "_str2time"},
    "does a host belong to a cookie's domain": {"domain_match", "user_domain_match"},
    "escape non-ascii characters in a json string": {"py_encode_basestring_ascii"},
    "parse a json array": {"JSONArray"},
    "guess whether bytes are utf-8, 16 or 32": {"detect_encoding"},
    "decode a unicode escape": {"_decode_uXXXX"},
    "write an object to a file as json": {"dump"},
}


def copy_library(folder):
    for package in http, json, logging:
        source, ignore = Path(package.__file__).parent, shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, folder / source.name, ignore=ignore)
    return folder


def mean_reciprocal_rank(rankings):
    """Takes the names found for each of QUESTIONS."""
    ranks = (
        next((rank for rank, name in enumerate(names[:10], 1) if name in right), float("inf"))
        for names, right in zip(rankings, QUESTIONS.values(), strict=True)
    )
    return sum(1 / rank for rank in ranks) / len(QUESTIONS)
