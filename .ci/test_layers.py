"""Shows on tiny crates that the check of layers finds circles, and only those."""

import tempfile
import unittest
from pathlib import Path

from layers import circles


def check(files: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        return "\n".join(circles(Path(folder, "lib.rs"))).replace(folder, "src")


def with_low(text: str) -> str:
    """Checks a crate in which `high` imports `low`, and `low` has this text."""
    return check(
        {
            "lib.rs": "mod high; mod low; pub use high::{Top, Top as Renamed}; pub use high::*;",
            "high/mod.rs": "mod top; pub use self::top::Top; use crate::low::Low; pub struct Other;",
            "high/top.rs": "pub struct Top;",
            "low.rs": f"pub struct Low;\n{text}",
        }
    )


class Layers(unittest.TestCase):
    def test_every_way_to_import_closes_a_circle(self) -> None:
        expected = (
            "a circle in src:\n"
            "  src/high/mod.rs:1: high imports low\n"
            "  src/low.rs:2: low imports high"
        )
        for text in [
            "use crate::high::Top;",
            "use super::high;",
            "use self::super::high::*;",
            "use crate::{low::{self, Low as L}, high::{Top},};",
            "use crate::Top;",
            "use crate::Renamed;",
            "use crate::Other;",
            "use super::*; fn f(_: Top) {}",
            "use crate as root; fn f(_: root::Top) {}",
            "fn f<'a>(_: &'a u8) { g('\"', crate::Top::new()) }",
            "mod inner { use super::super::Top; }",
            "#[cfg(test)] mod tests {} use crate::Top;",
            "#[cfg(not(test))] use crate::Top;",
        ]:
            with self.subTest(text):
                self.assertEqual(with_low(text), expected)

    def test_what_is_no_import_closes_none(self) -> None:
        for text in [
            "/// [`crate::Top`]",
            "/* /* nested */ crate::Top */",
            'const TEXT: [&str; 2] = ["\\" crate::Top", r#"" crate::Top"#];',
            "#[cfg(test)] mod tests { use crate::Top; }",
            "#[cfg(test)] mod tests;",
            "use other::high::Top;",
            "use super::*; struct Top; fn f(_: Top) {}",
        ]:
            with self.subTest(text):
                self.assertEqual(with_low(text), "")

    def test_deeper_down_only_plain_files_may_import_each_other(self) -> None:
        files = {
            "lib.rs": "mod outer;",
            "outer/mod.rs": "mod a; mod b; use a::A; use b::B;",
            "outer/a.rs": "use super::B; pub struct A;",
        }
        b = "use super::A; pub struct B;"
        self.assertEqual(check({**files, "outer/b.rs": b}), "")
        self.assertIn("a circle in src/outer:", check({**files, "outer/b/mod.rs": b}))


if __name__ == "__main__":
    unittest.main()
