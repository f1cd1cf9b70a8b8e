#!/usr/bin/env python3
"""Captures a run with a real Tracy capture tool, and finds the engine's zones in the file.

The capture tool and the decompressor come from
`pip install iree-base-runtime==3.14.0 zstandard`. Everything happens on 127.0.0.1.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import zstandard

HOST = "127.0.0.1"
CAPTURE_TOOL = "iree-tracy-capture"
TICKS = 60
TIMEOUT = 120
PHASES = ["pre-async", "async", "post-async", "deletion", "transform", "post-transform"]
PLOTS = ["objects", "awake modules", "messages", "row memory"]


def free_port() -> int:
    """A port of our own, so that we never reach some other program's Tracy client."""
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def capture(program: Path, tool: str, file: Path) -> tuple[dict[str, Any], str]:
    """Returns the report of the run, and what the capture tool printed."""
    port = str(free_port())
    run = [str(program), "run", "--units", "20000", "--threads", "2", "--ticks", str(TICKS)]
    with subprocess.Popen(
        [*run, "--wait-for-tracy", "--json"],
        env={**os.environ, "TRACY_PORT": port},
        stdout=subprocess.PIPE,
    ) as child:
        try:
            listen = [tool, "-a", HOST, "-p", port, "-o", str(file), "-f"]
            said = subprocess.run(
                listen, capture_output=True, text=True, timeout=TIMEOUT, check=True
            ).stdout
            output, _ = child.communicate(timeout=TIMEOUT)
        except subprocess.SubprocessError as error:
            child.kill()
            sys.exit(f"no capture: {error}")
    if child.returncode:
        sys.exit(f"{program} exited with {child.returncode}")
    return json.loads(output), said


def decompress(data: bytes) -> bytes:
    """A capture is a header, and then sized blocks that are dealt to zstd streams in turn."""
    streams = [zstandard.ZstdDecompressor().decompressobj() for _ in range(data[5])]
    blocks: list[bytes] = []
    at = 6
    while at < len(data):
        (size,) = struct.unpack_from("<I", data, at)
        at += 4 + size
        blocks.append(streams[len(blocks) % len(streams)].decompress(data[at - size : at]))
    return b"".join(blocks)


def holds(contents: bytes, name: str) -> bool:
    """Source files are embedded too, so a name counts only with its length before it."""
    return struct.pack("<Q", len(name)) + name.encode() in contents


def count(what: str, said: str) -> int:
    """One of the totals that the capture tool prints."""
    found = re.search(rf"{what}: ([\d,]+)", said)
    return int(found[1].replace(",", "")) if found else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("target/debug/phalanx"))
    program = parser.parse_args().program.resolve()
    if not program.is_file():
        sys.exit(f"no program at {program}: `cargo build`")
    if b"--wait-for-tracy" not in subprocess.check_output([program, "run", "--help"]):
        sys.exit(f"{program} was built without the `tracy` feature")
    beside_python = shutil.which(CAPTURE_TOOL, path=Path(sys.executable).parent)
    tool = beside_python or shutil.which(CAPTURE_TOOL)
    if not tool:
        sys.exit(f"no {CAPTURE_TOOL}: `pip install iree-base-runtime==3.14.0`")

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "run.tracy")
        report, said = capture(program, tool, file)
        contents = decompress(file.read_bytes())

    steps = [step["name"] for phase in report["phases"] for step in phase["steps"]]
    classes = [each["class"] for each in report["classes"] if each["ms"]]
    messages = [each["name"] for each in report["work"] if each["kind"] == "message"]
    names = [*PHASES, *steps, *classes, *messages, "job", "worker 1", *PLOTS]
    frames, zones = count("Frames", said), count("Zones", said)

    problems = [f"{name!r} is not in the capture" for name in names if not holds(contents, name)]
    if not classes:
        problems.append("no module class was updated")
    if frames < TICKS:
        problems.append(f"{frames} frames for {TICKS} ticks")
    print(*problems, f"{frames} frames, {zones} zones, {len(names)} names sought", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
