"""The user's files: which of them count, reading them, and noticing when they change.

Nothing here writes to a project, follows a link out of it, or runs anything that it holds.
"""
