"""The second stage: the cross-encoder, and the blend of all the signals."""

import numpy as np

from sencs.arrays import Scores
from sencs.encoder import Encoder
from sencs.encoder.session import Session
from sencs.search.evidence import Evidence
from sencs.search.identifiers import SPELLED_SO
from sencs.search.pairing import Pairing, known
from sencs.search.retrieve import WIDTHS
from sencs.search.signals import QUERY_TRAITS, SIGNALS, compute_signals, compute_traits

# Two rules are set by hand. Each adds more than the learned signals ever do.
_RULES = "pasted message", "exact name"
_RULE_SCORE = 100.0
_SETTING_TIER = (
    SPELLED_SO + 0.5
)  # below a definition that is spelled just so, and above one that is not


class Ranker:
    """Raises BundleError for a bundle that was trained on other inputs than it would be given."""

    def __init__(self, encoder: Encoder) -> None:
        bundle, manifest = encoder.bundle, encoder.bundle.manifest
        unknown = {*manifest.signals} - {*SIGNALS} | {*manifest.query_traits} - {*QUERY_TRAITS}
        if unknown:
            raise bundle.error(f"needs signals that this sencs lacks: {', '.join(sorted(unknown))}")
        if tuple(manifest.field_widths) != WIDTHS:
            raise bundle.error(f"reads fields of {manifest.field_widths} terms, not {list(WIDTHS)}")
        self.encoder = encoder
        self.reasons = (*manifest.signals, "same file as a better result", "baseline", *_RULES)
        self._cross = Session(bundle, "cross")
        self._blend = Session(bundle, "blend")

    def load(self) -> None:
        """Pays for the first search now."""
        self.encoder.description.load()
        self._blend.load()
        if "cross-encoder" in self.reasons:
            self._cross.load()
        if self.encoder.guesser:
            self.encoder.guesser.load()
        self.encoder.bundle.lexicon.load()

    def cross_encoder(self, pair: Pairing) -> Scores:
        scores: Scores = self._cross(**{name: it[None] for name, it in pair._asdict().items()})[0]
        return scores

    def score(self, evidence: Evidence) -> Scores:
        """[candidates, reasons]: what each of `reasons` adds to each candidate's score."""
        query, candidates, manifest = evidence.query, evidence.candidates, evidence.bundle.manifest
        shares = np.zeros((len(evidence), len(self.reasons)), np.float32)
        shares[:, -1] = _RULE_SCORE * candidates.exactness
        if len(evidence) and len(query.wording.terms):  # an identifier such as `$` has no terms
            for row, pasted in evidence.pasted.items():
                shares[row, -2] = _RULE_SCORE * pasted.is_message
                if pasted.is_setting and candidates.exactness[row] < _SETTING_TIER:
                    shares[row, -1] = _RULE_SCORE * _SETTING_TIER
            shares[:, :-2] = self._blend(
                query=known(query.wording.terms)[None],
                traits=compute_traits(query, manifest.query_traits)[None],
                signals=compute_signals(evidence, manifest.signals)[None],
                files=candidates.rows.siblings[None, :, 0],
                definitions=candidates.definitions[None],
            )[0]
        return shares
