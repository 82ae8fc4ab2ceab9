"""The first pipeline: scan, read, parse, encode, commit. `pipeline` is the place to start."""
