//! Descriptors as Lua tables.

use phalanx_core::Random;

use super::*;

/// Each shell holds a smaller one, which is built by recursion as the content loads.
const SHELLS: &str = r#"local function shell(damage)
  local parts = {
    { Type = "Projectile", Speed = 300 },
    { Type = "ExplosionPayload", Radius = 10, Affects = { "ALLIES", "NEUTRALS" }, Damage = { flame = damage } },
  }
  if damage > 2 then
    table.insert(parts, { Type = "SpawnPayload", Descriptor = shell(damage / 2) })
  end
  return { Components = parts }
end
local outer = shell(2 ^ 3)
outer.Name = "Shell"
return { outer, { Name = "Post", Components = { { Type = "ActiveBody", MaxHealth = 50 } } } }"#;

fn read(bytes: impl Into<Vec<u8>>, registry: &Registry) -> Arc<Content> {
    registry.load(&[Layer::memory("pack", [("a.desc.lua", bytes)])])
}

#[test]
fn a_table_built_by_recursion_is_compiled_once() {
    let content = read(SHELLS, &registry());
    assert_eq!(problems(&content), [""; 0]);
    let names: Vec<_> = content.names::<Template>().collect();
    assert_eq!(names, ["Post", "Shell", "Shell.SpawnPayload", "Shell.SpawnPayload.SpawnPayload"]);
    let mut sim = Simulation::new(content, Settings::default()).unwrap();
    let [post, ..] = ["Post", "Shell", "Shell"].map(|name| spawn(&mut sim, name, 0.0));
    run(&mut sim, 5);
    assert_eq!(sim.get::<Health>(post).unwrap().current, 50.0 - 2.0 * (8.0 + 4.0 + 2.0));
}

#[test]
fn mistakes_are_named_at_their_lines() {
    let registry = registry();
    for (text, expected) in [
        (
            SHELLS.replace("Radius", "Raduis"),
            "4: unknown key `Raduis` in ExplosionPayload; did you mean `Radius`?",
        ),
        (SHELLS.replace("damage > 2", "damage > {}"), "6: attempt to compare table with number"),
        ("\nlocal a = 1".to_owned(), "2: this file must return a table"),
        ("return { 1, a = 2 }".to_owned(), "1: a table must be a list, or have only names as keys"),
        (
            "local t = {} for _ = 1, 150 do t = { t } end return t".to_owned(),
            "1: the file has more than the limit of 128 levels of nesting",
        ),
    ] {
        assert_eq!(problems(&read(text, &registry)), [format!("pack/a.desc.lua:{expected}")]);
    }
}

#[test]
fn damaged_tables_never_panic() {
    const SPLINTERS: [&str; 12] =
        ["\n", "\r", "^", "--", "[[", "'", "\\", "é", "{", "}", "\0", " end "];
    let (registry, mut random) = (registry(), Random::keyed(&[6]));
    let mut loaded = 0;
    for _ in 0..300 {
        let mut bytes = SHELLS.as_bytes().to_vec();
        let start = random.below(bytes.len() as u64) as usize;
        let span = start..bytes.len().min(start + random.below(8) as usize);
        let new = match random.below(3) {
            0 => Vec::new(),
            1 => vec![random.bits() as u8],
            _ => random.pick(&SPLINTERS).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(span, new);
        let content = read(bytes, &registry);
        assert!(!content.diagnostics().render(false).contains('\0'));
        loaded += u32::from(!content.templates().is_empty());
    }
    assert!(loaded > 20, "only {loaded} got as far as their templates");
}
