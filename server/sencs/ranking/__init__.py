"""Candidates in, ordered results out. Nothing here keeps state or reads the user's files."""

from sencs.ranking.ranker import Hit, Ranker

__all__ = ["Hit", "Ranker"]
