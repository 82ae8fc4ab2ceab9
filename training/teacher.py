"""A pretrained text embedder lends the model its knowledge of English. It is never shipped."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F
from tqdm import tqdm

from training.device import best_device, fast_math

_BATCH = 256


def embed(teacher: str, texts: Sequence[str], cache: Path) -> Tensor:
    """Unit vectors, [texts, the teacher's width]. Each text is embedded once, for all runs."""
    file = cache / f"teacher-{sha256(teacher.encode()).hexdigest()[:8]}.pt"
    known, vectors = torch.load(file) if file.exists() else ([], torch.empty(0).half())
    if new := sorted(set(texts).difference(known), key=lambda text: (len(text), text)):
        known, vectors = known + new, torch.cat([vectors, _run(teacher, new)])
        cache.mkdir(parents=True, exist_ok=True)
        torch.save((known, vectors), file.with_suffix(".partial"))
        file.with_suffix(".partial").replace(file)
    row = {text: number for number, text in enumerate(known)}
    chosen: Tensor = vectors[[row[text] for text in texts]]
    return chosen.float()


def principal_components(vectors: Tensor, dimensions: int) -> Tensor:
    """Projects and half whitens, so that no few directions decide every cosine."""
    centred = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(centred.T @ centred)
    scaled = axes.flip(1) * variances.flip(0).clamp(min=1e-6) ** -0.25
    return F.normalize(centred @ scaled[:, :dimensions], dim=1)


@torch.no_grad()
def _run(teacher: str, texts: Sequence[str]) -> Tensor:
    from transformers import AutoModel, AutoTokenizer  # slow, and most runs find all in the cache

    device = best_device()
    tokenizer = AutoTokenizer.from_pretrained(teacher)
    model = AutoModel.from_pretrained(teacher, dtype=torch.float32).to(device).eval()
    vectors = []
    with fast_math(device):
        for start in tqdm(range(0, len(texts), _BATCH), desc="Asking the teacher"):
            batch = tokenizer(texts[start : start + _BATCH], padding=True, return_tensors="pt")
            first = model(**batch.to(device)).last_hidden_state[:, 0]
            vectors.append(F.normalize(first.float(), dim=1).half().cpu())
    return torch.cat(vectors)
