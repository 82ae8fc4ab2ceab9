"""python -m training.evaluate RUN"""

import argparse
from pathlib import Path

from training.batches import Batches
from training.corpus.arrays import Corpus
from training.device import best_device
from training.errors import reported
from training.metrics import validate
from training.run import CORPUS, Run


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training.evaluate",
        description="Print how well a run's vectors find held-out code from its docs.",
    )
    parser.add_argument("run", type=Path, help="the folder that training.fit wrote")
    folder = parser.parse_args().run
    with reported(parser):
        run, device = Run.load(folder), best_device()
        batches = Batches(Corpus.load(folder / CORPUS), run.recipe, device)
        model = run.model.to(device)
        print(f"With names:    {validate(model, batches)}")
        print(f"Without names: {validate(model, batches, nameless=True)}")


if __name__ == "__main__":
    main()
