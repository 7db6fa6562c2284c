"""Builds the downloads, then smoke-tests each. Run it on Debian, with the checkout's .venv."""

import argparse
from pathlib import Path

import linux
import smoke
import windows
from tools import CHECKOUT, require

SYSTEMS = {"windows": windows, "linux": linux}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SYSTEMS, help="one system's downloads")
    parser.add_argument("--into", type=Path, default=CHECKOUT / "dist", help="where they go")
    parser.add_argument("--work", type=Path, default=CHECKOUT / "build", help="a scratch folder")
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    parser.add_argument("--no-smoke", action="store_true", help="leave the testing to smoke.py")
    args = parser.parse_args()
    systems = [SYSTEMS[args.only]] if args.only else list(SYSTEMS.values())
    needs = [program for system in systems for program in system.NEEDS]
    require(*needs, *(() if args.no_smoke else smoke.NEEDS))
    work, into = args.work.resolve(), args.into.resolve()
    for folder in (work, into):
        folder.mkdir(parents=True, exist_ok=True)
    for system in systems:
        for download in system.build(work, into, args.quick):
            print(f"{download}: {download.stat().st_size / 1e6:.0f} MB", flush=True)
            if not args.no_smoke:
                smoke.test(download, work)


if __name__ == "__main__":
    main()
