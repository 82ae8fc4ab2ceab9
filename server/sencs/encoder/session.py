"""Runs one ONNX graph of a bundle."""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sencs.encoder.bundle import Bundle, BundleError

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_CUDA_FAILED = "onnxruntime offers CUDA but cannot use it, so the model runs on the CPU"
_NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"

_importing = threading.Lock()
log = logging.getLogger(__name__)


def import_onnxruntime() -> Any:
    """The one way to import it: late, because that is slow, and with its telemetry off."""
    try:
        with _telemetry_off():
            import onnxruntime
    except ImportError as error:
        raise BundleError(
            f"onnxruntime does not load ({error}). It needs glibc on Linux, the Visual C++"
            " runtime on Windows, and Python 3.13 or older on an Intel Mac"
        ) from error
    return onnxruntime


@contextmanager
def _telemetry_off() -> Iterator[None]:
    """onnxruntime reads the variable only as it is imported, so the host's value is put back."""
    with _importing:
        if "onnxruntime" in sys.modules:
            yield
            return
        before = os.environ.get(_NO_TELEMETRY)
        os.environ[_NO_TELEMETRY] = "1"
        try:
            yield
        finally:
            if before is None:
                del os.environ[_NO_TELEMETRY]
            else:
                os.environ[_NO_TELEMETRY] = before


class Session:
    def __init__(self, bundle: Bundle, graph: str) -> None:
        self._bundle = bundle
        self._file = f"{graph}.onnx"

    def __call__(self, **inputs: NDArray[Any]) -> NDArray[np.float32]:
        """Inputs that the graph does not take are left out."""
        # The embedding is an input, so that the graphs which read it hold no copies.
        inputs["embedding"] = self._bundle.embedding
        runtime, taken = self._runtime, {name: inputs[name] for name in self._input_names}
        try:
            output: NDArray[np.float32] = runtime.run(None, taken)[0]
        except Exception:
            if _CUDA not in runtime.get_providers():
                raise
            self._runtime = self._fall_back()
            return self(**inputs)
        return output

    def load(self) -> None:
        """Pays for the first call now."""
        _ = self._input_names, self._bundle.embedding

    @cached_property
    def _input_names(self) -> list[str]:
        return [each.name for each in self._runtime.get_inputs()]

    @cached_property
    def _runtime(self) -> Any:
        if self._bundle.device_note or _CUDA not in import_onnxruntime().get_available_providers():
            return self._open([_CPU])
        try:
            runtime = self._open([_CUDA, _CPU])
        except BundleError:
            raise
        except Exception:  # onnxruntime's errors have no common class
            return self._fall_back()
        if _CUDA not in runtime.get_providers():
            self._bundle.device_note = _CUDA_FAILED
        return runtime

    def _fall_back(self) -> Any:
        log.info("CUDA failed", exc_info=True)
        self._bundle.device_note = _CUDA_FAILED
        return self._open([_CPU])

    def _open(self, providers: list[str]) -> Any:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the graphs are small; threads share out the work
        options.enable_cpu_mem_arena = False  # an idle daemon gives its memory back
        options.enable_mem_pattern = False  # it keeps a plan for each shape, and shapes vary
        options.log_severity_level = 3
        file = self._bundle.checked(self._file)  # given bytes, it would keep a copy of them
        # Its own fallback would print to stdout.
        return onnxruntime.InferenceSession(file, options, providers, enable_fallback=False)
