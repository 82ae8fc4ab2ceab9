"""Terms to vectors, by the ONNX graphs of a model bundle."""

from sencs.encoder.bundle import BundleError
from sencs.encoder.encoded import EncodedFile
from sencs.encoder.encoder import Encoder, Guess

__all__ = ["BundleError", "EncodedFile", "Encoder", "Guess"]
