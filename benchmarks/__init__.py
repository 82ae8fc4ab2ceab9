"""Measurements of quality and speed. Run each with `python -m`, from a checkout."""
