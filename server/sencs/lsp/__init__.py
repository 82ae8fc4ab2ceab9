"""The language server. Only `server` and `progress` import pygls, which is slow to load."""
