import email
from pathlib import Path

import pytest

from sencs.encoder.bundle import Bundle
from training.corpus.own import own_corpus

CODE = Path(email.__file__).parent  # a few hundred documented functions, wherever Python is


@pytest.fixture(scope="session")
def corpus():
    bundle = Bundle()
    return own_corpus(CODE, [], bundle.lexicon, bundle.manifest.lengths)
