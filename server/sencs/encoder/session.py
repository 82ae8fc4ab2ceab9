"""Runs one ONNX graph of a bundle."""

import os
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.bundle import Bundle

_PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


def import_onnxruntime() -> Any:
    """The one way to import it: late, because that is slow, and with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import onnxruntime

    return onnxruntime


class Session:
    def __init__(self, bundle: Bundle, graph: str) -> None:
        self._bundle = bundle
        self._file = f"{graph}.onnx"

    def __call__(self, **inputs: NDArray[Any]) -> NDArray[np.float32]:
        output: NDArray[np.float32] = self._runtime.run(None, self._shared | inputs)[0]
        return output

    def load(self) -> None:
        """Pays for the first call now."""
        _ = self._shared

    @cached_property
    def _shared(self) -> dict[str, NDArray[Any]]:
        """The embedding is an input, so that the graphs which read it hold no copies."""
        names = [each.name for each in self._runtime.get_inputs()]
        return {"embedding": self._bundle.embedding} if "embedding" in names else {}

    @cached_property
    def _runtime(self) -> Any:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the graphs are small; processes share out the work
        options.enable_cpu_mem_arena = False  # an idle daemon gives its memory back
        options.enable_mem_pattern = False  # it keeps a plan for each shape, and shapes vary
        options.log_severity_level = 3
        available = onnxruntime.get_available_providers()
        providers = [provider for provider in _PROVIDERS if provider in available]
        return onnxruntime.InferenceSession(self._bundle.read(self._file), options, providers)
