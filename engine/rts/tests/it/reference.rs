//! `docs/reference/classes.md` is written from the registry. With `PHALANX_BLESS=1`, this test
//! rewrites it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use phalanx_content::{Interfaces, Key, Layer};
use phalanx_core::Class;
use phalanx_core::hosted::TypeRole;
use phalanx_rts::SpecialPower;

use crate::support::*;

const PREFACE: &str = "\
# Module classes

These are the classes that `phalanx-rts` registers, with their keys and limits. Durations are in
milliseconds, speeds per second and angles in degrees. An ignored key loads without a warning and
does nothing. `phalanx check` tells how much of some content these classes cover, and
[Writing a module](../modules-guide.md) how to add one.

This page is generated from the doc comments of the classes' parameters:

```sh
PHALANX_BLESS=1 cargo test -p phalanx-rts --test it reference
```
";

/// Classes whose keys others have too. Those others only link to them.
const BASES: [&str; 4] =
    ["AIUpdateInterface", "ActiveBody", "SlowDeathBehavior", "TransportContain"];

fn link(heading: &str) -> String {
    format!("[{heading}](#{})", heading.to_lowercase().replace(' ', "-"))
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

fn rows(page: &mut String, prefix: &str, keys: &[Key]) {
    for key in keys.iter().filter(|key| key.used) {
        writeln!(page, "| `{prefix}{}` | {} |", key.name, key.doc.replace('|', "\\|")).unwrap();
        rows(page, &format!("{prefix}{}/", key.name), &key.children);
    }
}

fn table(page: &mut String, keys: &[Key]) {
    if keys.iter().any(|key| key.used) {
        page.push_str("\n| Key | Meaning |\n|---|---|\n");
        rows(page, "", keys);
    }
    let nested = keys.iter().flat_map(|key| &key.children);
    let unused = keys.iter().chain(nested).filter(|key| !key.used).map(|key| key.name);
    let ignored = list(unused.collect::<BTreeSet<_>>().into_iter());
    if !ignored.is_empty() {
        writeln!(page, "\nIgnored: {ignored}.").unwrap();
    }
}

fn describe(page: &mut String, class: &Class, doc: &str, groups: &[(&str, Vec<Key>)]) {
    let (mut keys, mut shared) = (class.keys().to_vec(), Vec::new());
    for (name, group) in groups.iter().filter(|(name, _)| *name != class.name()) {
        if group.iter().all(|key| keys.contains(key)) {
            keys.retain(|key| !group.contains(key));
            shared.push(link(name));
        }
    }
    write!(page, "\n### {}\n\n{doc}\n", class.name()).unwrap();
    if !shared.is_empty() {
        writeln!(page, "\nIt has the keys of: {}.", shared.join(", ")).unwrap();
    }
    table(page, &keys);
}

fn page() -> String {
    let (registry, mut page) = (registry(), PREFACE.to_owned());
    let class = |name| registry.classes().find(|class| class.name() == name);
    let common = [
        ("Die filter", DieFilter::keys()),
        ("Upgrade trigger", Trigger::keys()),
        ("Power terms", PowerTerms::keys()),
    ];
    page.push_str("\n## Shared keys\n");
    for (name, keys) in &common {
        write!(page, "\n### {name}\n").unwrap();
        table(&mut page, keys);
    }
    let bases = BASES.map(|name| (name, class(name).unwrap().keys().to_vec()));
    let groups: Vec<_> = bases.into_iter().chain(common).collect();
    page.push_str("\n## Classes\n");
    for class in registry.classes() {
        // Content cannot declare a class that has no parameters to document.
        class.doc().into_iter().for_each(|doc| describe(&mut page, class, doc, &groups));
    }

    let blocks = [
        ("Weapon", Weapon::keys()),
        ("ObjectCreationList", CreationList::keys()),
        ("SpecialPower", SpecialPower::keys()),
        ("CrateData", CrateData::keys()),
        ("Locomotor", Locomotor::keys()),
        ("GameData", GameData::keys()),
        ("AIData", AiData::keys()),
        ("PlayerTemplate", Faction::keys()),
        ("CommandButton", registry.definition_keys("CommandButton").unwrap()),
    ];
    page.push_str("\n## Blocks that classes refer to\n");
    for (name, keys) in blocks {
        write!(page, "\n### {name}\n").unwrap();
        table(&mut page, &keys);
    }

    let of_view = Interfaces::DRAW | Interfaces::CLIENT_UPDATE;
    let inert = registry.dialect().reserved_classes().filter(|&name| {
        class(name).is_none()
            && registry.shown_classes().all(|shown| shown != name)
            && registry
                .dialect()
                .reserved_class(name)
                .is_some_and(|class| !class.interfaces.intersects(of_view))
    });
    let shown = list(registry.shown_classes());
    write!(page, "\n## Left to the view\n\nThese only show something: {shown}.\n").unwrap();
    write!(page, "\n## Not simulated\n\nThese load and do nothing: {}.\n", list(inert)).unwrap();
    page
}

const NAMES_PREFACE: &str = "# Orders, events and questions by name

These are the types of the standard classes that [C and the other hosts](../embedding-c.md#values-by-name) reach by name. The
page is generated from `Content::types`, which also lists a game's own. [Orders](../orders.md) and the Rust documentation
of each type say what it does.

| Notation | Meaning |
|---|---|
| `id` | An object |
| `name<D>` | A name in the domain D, such as a template's |
| `T?` | It may be left out |
| `[T]`, `[T; N]` | A list, and exactly N items |
| `<A or B(T)>` | One of several variants. In JSON they are `\"A\"` and `{\"B\": ...}` |
| `(0: T)` | A wrapper, for which the `T` alone can stand |
";

fn names_page() -> String {
    let types = registry().load(&[Layer::builtin()]).types();
    let mut page = NAMES_PREFACE.to_owned();
    for group in types.chunk_by(|a, b| a.role == b.role) {
        let heading = match group[0].role {
            TypeRole::Order => "Orders",
            TypeRole::Event => "Events",
            TypeRole::Message => "Messages",
            TypeRole::Question => "Questions for between ticks and effects",
            TypeRole::HookQuestion => "Questions that hooks can ask too",
            _ => continue,
        };
        let is_asked = group[0].answer.is_some();
        let (more, rule) = if is_asked { (" Each answer | Asks |", "---|---|") } else { ("", "") };
        write!(page, "\n## {heading}\n\n| Name | Fields |{more}\n|---|---|{rule}\n").unwrap();
        for it in group {
            let more = it.answer.as_ref().map(|answer| format!(" `{answer}` | {} |", it.doc));
            writeln!(page, "| `{}` | `{}` |{}", it.name, it.shape, more.unwrap_or_default())
                .unwrap();
        }
    }
    page
}

#[test]
fn the_reference_is_current() {
    for (name, page) in [("classes.md", page()), ("names.md", names_page())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(name);
        if std::env::var_os("PHALANX_BLESS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(
            written == page,
            "docs/reference/{name} is out of date: run this test with PHALANX_BLESS=1"
        );
    }
}
