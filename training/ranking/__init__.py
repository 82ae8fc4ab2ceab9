"""Training the second stage: the searches that it learns from, and the fitting."""
