#!/usr/bin/env python3
"""Prints a shell script that does what a tutorial tells its reader to do."""

import re
import shlex
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)(?: (write|append)=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def step(language: str, action: str, path: str, text: str) -> str:
    if action:
        redirection = {"write": ">", "append": ">>"}[action]
        return f"printf %s {shlex.quote(text)} {redirection}{shlex.quote(path)}\n"
    if language != "sh":
        sys.exit(f"This block is neither a command nor a file, so nothing would check it:\n{text}")
    return text


if __name__ == "__main__":
    blocks = BLOCK.findall(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if not blocks:
        sys.exit("The tutorial has no steps.")
    print("".join(step(*block) for block in blocks))
