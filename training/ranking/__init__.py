"""The second stage: the searches that it learns from, the cross-encoder and the blend."""
