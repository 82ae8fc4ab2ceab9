"""How fast one language is analysed, in any project: python -m benchmarks.languages FOLDER NAME"""

import argparse
from pathlib import Path

from benchmarks.analysis import analyse_folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("language", help="its name in the registry")
    arguments = parser.parse_args()
    by_file, raised, seconds = analyse_folder(arguments.folder, ".", arguments.language)
    if not by_file:
        raise SystemExit(f"{arguments.folder} has no files in {arguments.language}")
    units = [unit for found in by_file.values() for unit in found]
    count = sum(unit.kind != "module" and not unit.part for unit in units)
    print(f"{len(by_file)} files were analysed, and {raised} raised an error")
    print(f"{count} definitions, {count / seconds:.0f} a second")


if __name__ == "__main__":
    main()
