"""The training corpus: from a manifest of packages to pairs of description and code."""
