"""python -m export RUN --out BUNDLE"""

import argparse
from pathlib import Path

from training.bundles.convert import write_bundle
from training.errors import reported
from training.run import Run


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m export",
        description="Write a training run as a model bundle, checked against torch.",
    )
    parser.add_argument("run", type=Path, help="the folder that training.fit wrote")
    parser.add_argument("--out", type=Path, required=True, metavar="BUNDLE")
    options = parser.parse_args()
    with reported(parser):
        cosine = write_bundle(Run.load(options.run), options.out)
    size = sum(file.stat().st_size for file in options.out.iterdir()) / 1e6
    print(f"Wrote {options.out}: {size:.1f} MB, worst cosine against torch {cosine:.5f}")
    print(f"Use it with: sencs search --model {options.out} QUERY")


if __name__ == "__main__":
    main()
