"""Where torch runs, and at what precision."""

import torch


def best_device() -> torch.device:
    torch.set_flush_denormal(True)  # an LSTM's tiny gradients crawl on a CPU otherwise
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_math(device: torch.device) -> torch.autocast:
    """Multiplies matrices in bfloat16 where the hardware can: several times faster."""
    native = (
        torch.cuda.is_bf16_supported()
        if device.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
