"""Reads the module tree of a Rust crate, and finds which modules each one refers to.

It works on tokens and needs no compiler, so it sees the code of every feature and platform at once.
It does not see what a method call or a macro from elsewhere refers to.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

Segments = tuple[str, ...]

TOKEN = re.compile(
    r"""(?P<skip>\s+ | //[^\n]*)
      | (?P<comment>/\*)
      | [bc]?r(?P<fence>\#*)".*?"(?P=fence)
      | "(?:\\.|[^"\\])*"
      | '(?:\\.[^']*|[^'\\])'
      | '?(?:r\#)?\w+ | :: | .""",
    re.VERBOSE | re.DOTALL,
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
TEST_ONLY = re.compile(r"cfg\((all\()?test[,)]")
ITEMS = {"const", "enum", "fn", "static", "struct", "trait", "type", "union"}
NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    text: str
    line: int


@dataclass(eq=False)
class Module:
    name: str
    parent: Module | None
    file: Path
    # Where the files of its children are.
    folder: Path
    is_folder: bool = False
    children: dict[str, Module] = field(default_factory=dict)
    items: set[str] = field(default_factory=set)
    imports: dict[str, list[Segments]] = field(default_factory=dict)
    globs: list[Segments] = field(default_factory=list)
    # Each path in its code, with the first line that has it.
    paths: dict[Segments, int] = field(default_factory=dict)

    def lineage(self) -> list[Module]:
        """The modules from the crate's root down to this one."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def walk(self) -> Iterator[Module]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def references(self) -> Iterator[tuple[Module, int]]:
        """Each module that this one names or takes a name from, with the line."""
        for path, line in self.paths.items():
            for target in self.resolve(path, frozenset()):
                yield target, line

    def resolve(self, path: Segments, seen: frozenset[tuple[Module, str]]) -> list[Module]:
        """The modules that a path leads through, re-exports included. Empty for another crate's."""
        route = [self]
        for index, name in enumerate(path):
            here = route[-1]
            if name == "crate":
                route.append(here.lineage()[0])
            elif name == "super":
                route.append(here.parent or here)
            elif name != "self":
                found = here.look_up(name, seen)
                if not found:
                    return route if index else []
                route += found
                if name in found[-1].items:
                    break
        return route

    def look_up(self, name: str, seen: frozenset[tuple[Module, str]]) -> list[Module]:
        """The modules on the way from this one to where a name is defined."""
        if name in self.children:
            return [self.children[name]]
        if name in self.items:
            return [self]
        if (self, name) in seen:
            return []
        seen |= {(self, name)}
        if name in self.imports:
            return [each for path in self.imports[name] for each in self.resolve(path, seen)]
        for glob in self.globs:
            route = self.resolve(glob, seen | {(self, glob[0])}) if glob else []
            if route and (found := route[-1].look_up(name, seen)):
                return route + found
        return []


def read_crate(root: Path) -> Module:
    """Reads the crate that starts at a `lib.rs` or a `main.rs`, without its test-only code."""
    module = Module("crate", None, root, root.parent, is_folder=True)
    read_body(module, tokenize(root))
    return module


def tokenize(file: Path) -> list[Token]:
    source = file.read_text(encoding="utf-8")
    tokens, at, line = [], 0, 1
    while match := TOKEN.match(source, at):
        end = match.end()
        if match["comment"]:
            depth = 1
            while depth and (edge := COMMENT_EDGE.search(source, end)):
                depth, end = depth + (1 if edge[0] == "/*" else -1), edge.end()
        elif not match["skip"]:
            tokens.append(Token(match[0], line))
        at, line = end, line + source.count("\n", at, end)
    return tokens


def end_of(tokens: list[Token], at: int, ends: str) -> int:
    """The place after the first of `ends` that is outside brackets, or closes the last of them."""
    depth = 0
    for index in range(at, len(tokens)):
        depth += NESTING.get(tokens[index].text, 0)
        if depth < 0:
            return index
        if depth == 0 and tokens[index].text in ends:
            return index + 1
    return len(tokens)


def read_body(module: Module, tokens: list[Token]) -> None:
    words = [token.text for token in tokens] + ["", ""]
    at, depth, file = 0, 0, None
    while at < len(tokens):
        word, following = words[at], words[at + 1]
        if word == "#" and following == "[":
            end = end_of(tokens, at, "]")
            attribute = "".join(words[at + 2 : end - 1])
            if attribute.startswith('path="'):
                file = module.file.parent / attribute[6:-1]
            is_test = TEST_ONLY.match(attribute)
            at = end_of(tokens, end, ";}," if depth else ";}") if is_test else at + 2
        elif word == "pub" and following == "(" and words[at + 2] in ("crate", "super", "in"):
            at = end_of(tokens, at, ")")
        elif word == "mod" and following.isidentifier() and words[at + 2] in (";", "{"):
            end = end_of(tokens, at, ";}")
            body = tokens[at + 3 : end - 1] if words[at + 2] == "{" else None
            read_child(module, following, body, file)
            at, file = end, None
        elif word == "use" and following != "<":
            at = read_use(module, tokens, at + 1, ())
        elif word in ITEMS and following.isidentifier() and following not in ITEMS:
            if depth == 0:
                module.items.add(following)
            at += 1 if words[at - 1] == "*" else 2
        elif word.isidentifier() and words[at - 1] not in (".", "::"):
            path, line = [word], tokens[at].line
            while words[at + 1] == "::" and words[at + 2].isidentifier():
                path.append(words[at + 2])
                at += 2
            # A word alone may come from a glob. One in lower case is more often a variable.
            if len(path) > 1 or word[0].isupper() or (following == "(" and word != "self"):
                module.paths.setdefault(tuple(path), line)
            at += 1
        else:
            depth += NESTING.get(word, 0)
            at += 1


def read_child(parent: Module, name: str, body: list[Token] | None, file: Path | None) -> None:
    folder = parent.folder / name
    if body is None:
        plain = parent.folder / f"{name}.rs"
        file = file or (plain if plain.exists() else folder / "mod.rs")
        body = tokenize(file)
    child = Module(name, parent, file or parent.file, folder, folder.is_dir())
    parent.children[name] = child
    read_body(child, body)


def read_use(module: Module, tokens: list[Token], at: int, path: Segments) -> int:
    """Reads one branch of a `use`, and gives the place after it."""
    alias = None
    while (word := tokens[at].text) not in ",;}":
        if word == "{":
            while tokens[at].text != "}":
                at = at + 1 if tokens[at + 1].text == "}" else read_use(module, tokens, at + 1, path)
            return at + 1
        if word == "as":
            at += 1
            alias = tokens[at].text
        elif word not in ("::", "$") and (word != "self" or not path):
            path += (word,)
        at += 1
    if alias is None and path[-1:] == ("*",):
        path = path[:-1]
        module.globs.append(path)
    elif path:
        module.imports.setdefault(alias or path[-1], []).append(path)
    module.paths.setdefault(path, tokens[at - 1].line)
    return at
