"""`make bench`: prints each figure beside its target and baseline. Name parts to run only those."""

import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import number

PARTS = ("footprint", "wire", "growth", "more_games", "names", "camera", "extras")
ROW = "{:<36}{:>11}  {:<29}{:<28}{}"


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {' '.join(PARTS)}")
    print(f"{platform.machine()}, Python {platform.python_version()}, mock pins")
    print(ROW.format("figure", "measured", "baseline", "target", ""))
    verdicts = set()
    for part in parts:
        with TemporaryDirectory() as folder:
            for figure in import_module(f"tests.benchmarks.{part}").figures(Path(folder)):
                measured = f"{number(figure.value)} {figure.unit}"
                row = ROW.format(
                    figure.name, measured, figure.baseline, figure.target, figure.verdict
                )
                print(row, flush=True)
                verdicts.add(figure.verdict)
    sys.exit("MISSED" in verdicts)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
