"""The signals that the blend weighs, each a name and a function, and the traits of a query.

A bundle lists the names that its blend was trained on, so a name never changes its meaning.
"""

from collections.abc import Sequence

import numpy as np

from sencs.arrays import Scores
from sencs.search.evidence import Evidence
from sencs.search.query import Query
from sencs.search.signals import hints, matching, meanings, priors, reports
from sencs.search.signals.traits import QUERY_TRAITS

SIGNALS = matching.SIGNALS | reports.SIGNALS | hints.SIGNALS | meanings.SIGNALS | priors.SIGNALS

__all__ = ["QUERY_TRAITS", "SIGNALS", "compute_signals", "compute_traits"]


def compute_signals(evidence: Evidence, names: Sequence[str]) -> Scores:
    """[candidates, names]"""
    table = np.zeros((len(evidence), len(names)), np.float32)
    for column, name in enumerate(names):
        table[:, column] = SIGNALS[name](evidence)
    return table


def compute_traits(query: Query, names: Sequence[str]) -> Scores:
    return np.array([QUERY_TRAITS[name](query) for name in names], np.float32)
