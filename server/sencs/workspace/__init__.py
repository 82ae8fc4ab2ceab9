"""The user's files: which of them count, reading them, and noticing when they change.

Nothing here writes to a project, follows a link out of it, or runs anything that it holds.

    roots       which folder is the project
    discovery   all the files that count, from git or from a walk
    reasons     why one name does not count
    selection   what the ignore files, links and dependency folders say of a name
    rules       ignore files, made of the globs in `patterns`
    secrets     files that are listed but never opened
    attributes  what `.gitattributes` says of a file
    source      reading a file
    watcher     file events
"""
