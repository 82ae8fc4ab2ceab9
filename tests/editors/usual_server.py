"""Stands for the language server that the user already has."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

server = LanguageServer("usual", "1")


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params):
    return types.Hover("the usual hover")


server.start_io()
