#!/usr/bin/env python3
"""Checks the pinned hashes of some scenarios, or pins them anew."""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / ".ci/pins.json"
MENAGERIE = ROOT / "engine/rts/tests/menagerie"
WORK = ROOT / "target/pins"

Pin = dict[str, Any]


def scenarios() -> dict[str, tuple[list[str], str]]:
    """The arguments of each run, with a digest of its scenario file."""
    runs = {
        "battle of 200": (["--units", "200", "--seed", "7"], ""),
        "battle of 4,000": (["--units", "4000", "--ticks", "90"], ""),
    }
    for path in sorted(MENAGERIE.glob("*.ron")):
        pack = WORK / path.stem
        pack.mkdir(parents=True, exist_ok=True)
        (pack / "common.ini").write_bytes((MENAGERIE / "common.ini").read_bytes())
        (pack / "test.ini").write_bytes(path.with_suffix(".ini").read_bytes())
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        runs[path.stem] = ([str(path), "--content", str(pack)], digest)
    return runs


def measure(program: list[str]) -> dict[str, Pin]:
    pins = {}
    for name, (arguments, digest) in scenarios().items():
        command = [*program, "run", *arguments, "--json"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        given = {"rules": report["rules"], "content": report["fingerprint"], "scenario": digest}
        pins[name] = {"hash": report["hash"], "given": given}
    return pins


def complaints(old: dict[str, Pin], new: dict[str, Pin], updating: bool) -> list[str]:
    found = []
    for name in sorted(old.keys() | new.keys()):
        then, now = old.get(name, {}), new.get(name, {})
        if then.get("given") != now.get("given"):
            if not updating:
                found.append(f"{name}: its inputs have changed; run `.ci/pins.py --update`")
        elif then["hash"] != now["hash"]:
            found.append(
                f"{name}: the hash is {now['hash']}, not {then['hash']}. "
                "If the rules were meant to change, raise `RULES` in the crate that changed"
            )
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="pin what has a stated cause")
    parser.add_argument("--program", default="cargo run --quiet --", help="how to run phalanx")
    options = parser.parse_args()

    old = json.loads(PINS.read_text()) if PINS.exists() else {}
    new = measure(shlex.split(options.program))
    if found := complaints(old, new, options.update):
        print("\n".join(found), file=sys.stderr)
        return 1
    if options.update:
        PINS.write_text(json.dumps(new, indent=2) + "\n")
    print(f"{len(new)} hashes {'pinned' if options.update else 'hold'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
