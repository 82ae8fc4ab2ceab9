"""The one facade under every front end: open, update, search, similar, status."""

from sencs.engine.errors import EngineError
from sencs.engine.facade import Engine, Settings
from sencs.engine.reading import read_source
from sencs.index.cache import clean as clean_cache
from sencs.workspace.discovery import project_root

__all__ = ["Engine", "EngineError", "Settings", "clean_cache", "project_root", "read_source"]
