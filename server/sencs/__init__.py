"""Find code from a description in plain words."""
