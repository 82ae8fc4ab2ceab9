"""Words, terms and vectors: everything that needs the model's bundle."""

from sencs.encoder.bundle import BundleError
from sencs.encoder.encoded import EncodedFile, SourceFile
from sencs.encoder.encoder import Encoder

__all__ = ["BundleError", "EncodedFile", "Encoder", "SourceFile"]
