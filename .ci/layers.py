#!/usr/bin/env python3
"""Checks that imports run one way inside each crate.

No top-level modules may import each other in a circle. Deeper down, no circle among the members of
one folder may pass through a folder; plain files there may refer to each other.
"""

import argparse
import subprocess
import sys
from collections import deque
from itertools import pairwise
from pathlib import Path

from rust_modules import Module, read_crate

# For each module, the siblings that it imports, with one place where it does.
Graph = dict[Module, dict[Module, str]]


def sibling_imports(crate: Module) -> Graph:
    graph: Graph = {module: {} for module in crate.walk()}
    for module in crate.walk():
        for target, line in module.references():
            for ours, theirs in zip(module.lineage(), target.lineage(), strict=False):
                if ours is not theirs:
                    graph[ours].setdefault(theirs, f"{module.file}:{line}")
                    break
    return graph


def shortest_circle(graph: Graph, start: Module) -> list[Module]:
    """The modules from `start` back to it, with it at both ends. Empty if there is no way back."""
    routes, seen = deque([[start]]), set()
    while routes:
        route = routes.popleft()
        for target in graph[route[-1]]:
            if target is start:
                return [*route, start]
            if target not in seen:
                seen.add(target)
                routes.append([*route, target])
    return []


def circles(root: Path) -> list[str]:
    """Describes a circle through each module that is in a forbidden one."""
    crate = read_crate(root)
    graph = sibling_imports(crate)
    found: list[str] = []
    shown: set[Module] = set()
    for module in graph:
        is_checked = module.parent is crate or module.is_folder
        if is_checked and module not in shown and (circle := shortest_circle(graph, module)):
            shown.update(circle)
            lines = [f"a circle in {module.folder.parent}:"]
            for a, b in pairwise(circle):
                lines.append(f"  {graph[a][b]}: {a.name} imports {b.name}")
            found.append("\n".join(lines))
    return found


def tracked_crates() -> list[Path]:
    listed = subprocess.check_output(["git", "ls-files", "*/Cargo.toml"], text=True)
    folders = (Path(manifest).parent for manifest in listed.splitlines())
    return [folder for folder in folders if (folder / "src").is_dir()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crates", nargs="*", type=Path, help="folders of crates [default: all]")
    crates: list[Path] = parser.parse_args().crates or tracked_crates()
    found = []
    for crate in crates:
        roots = [root for name in ("lib.rs", "main.rs") if (root := crate / "src" / name).exists()]
        if not roots:
            parser.error(f"{crate} has no src/lib.rs or src/main.rs")
        found += [circle for root in roots for circle in circles(root)]
    if found:
        print("\n".join(found), file=sys.stderr)
        return 1
    print(f"imports run one way in {len(crates)} crates")
    return 0


if __name__ == "__main__":
    sys.exit(main())
