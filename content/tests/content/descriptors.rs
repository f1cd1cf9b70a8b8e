//! Descriptor files give what INI gives.

use phalanx_content::limits;

use super::*;

const INI: &str = "Object Lantern
  KindOf = PROP SELECTABLE
  Parameters = heat 2.5
  ArmorSet
    Armor = Tin
  End
  Body = ActiveBody ActiveBody
    MaxHealth = 5
  End
  ClientUpdate = Light Wick
    Color = R:9 G:8 B:7
  End
  Behavior = SpawnPayload SpawnPayload
    Descriptor = Lantern.SpawnPayload
    Arguments = heat $heat * 2
  End
  Behavior = Child Child
    Position = X:1 Z:-2
    Descriptor = Lantern.Child
  End
End
ChildObject Lantern.SpawnPayload Lantern
End
Object Lantern.Child
  IsTrainable = Yes
  Behavior = Pose Pose
  End
End
Weapon Spark
  AttackRange = 1000
End";

const RON: &str = r##"#![enable(implicit_some)]
[ /* a /* nested */ é */
    Object(
        name: "Lantern", // snake case is welcome
        kind_of: [PROP, SELECTABLE],
        parameters: {"heat": Some(2.5)},
        armor_set: (armor: r#"Tin"#),
        components: [
            ActiveBody(max_health: 5),
            Light(tag: "W\u{69}ck", color: (b: 7, g: 8, r: 9)),
            SpawnPayload(descriptor: (inherits: "Lantern"), arguments: (heat: "$heat * 2")),
        ],
        children: [(position: (x: 1, z: -2), is_trainable: true)],
    ),
    Weapon(name: "Spark", attack_range: 1_000),
]"##;

const JSON: &str = r#"[{
  "Name": "Lantern", "KindOf": ["PROP", "SELECTABLE"], "Parameters": {"heat": 2.5},
  "ArmorSet": [{"Armor": "Tin"}],
  "Components": [
    {"Type": "ActiveBody", "MaxHealth": 5},
    {"Type": "Light", "Tag": "W\u0069ck", "Color": {"r": 9, "g": 8, "b": 7}},
    {"Type": "SpawnPayload", "Descriptor": {"Inherits": "Lantern"}, "Arguments": {"heat": "$heat * 2"}}
  ],
  "Children": [{"Position": {"x": 1, "z": -2}, "IsTrainable": true}]
}, {"Type": "Weapon", "Name": "Spark", "AttackRange": 1000}]"#;

const XML: &str = r#"<?xml version="1.0"?>
<Descriptors><!-- é -->
  <Object Name="Lantern" KindOf="PROP SELECTABLE">
    <Parameters heat="2.5"/>
    <ArmorSet><Armor>T&#105;n</Armor></ArmorSet>
    <Components>
      <ActiveBody MaxHealth="5"/>
      <Light Tag="W&#105;ck"><Color r="9" g="8" b="7"/></Light>
      <SpawnPayload><Descriptor Inherits="Lantern"/><Arguments heat="$heat * 2"/></SpawnPayload>
    </Components>
    <Children><Object Position="X:1 Z:-2" IsTrainable="Yes"/></Children>
  </Object>
  <Weapon Name="Spark"><AttackRange><![CDATA[1000]]></AttackRange></Weapon>
</Descriptors>"#;

pub(crate) const LANTERNS: [(&str, &str); 3] =
    [("a.desc.ron", RON), ("a.desc.json", JSON), ("a.desc.xml", XML)];

fn load_as(name: &str, bytes: impl Into<Vec<u8>>) -> (Library, Diagnostics) {
    load_layers(&[Layer::memory("pack", [(name, bytes)])])
}

fn describe(library: &Library) -> Vec<String> {
    let mut lines = vec![outline(library.definition("Weapon", "Spark").unwrap().entries())];
    for template in library.templates() {
        lines.push(format!(
            "{} {:?} {}",
            template.name(),
            template.parent(),
            outline(template.entries())
        ));
        lines.extend(template.modules().iter().map(|each| {
            format!(
                "{:?} {} {} {}",
                each.category(),
                each.class(),
                each.tag(),
                outline(each.entries())
            )
        }));
    }
    lines
}

#[test]
fn every_format_gives_what_ini_gives_however_it_was_saved() {
    let expected = describe(&load_clean(INI));
    for (name, text) in LANTERNS {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), windows.into(), wide] {
            let (library, diagnostics) = load_as(name, bytes);
            assert!(diagnostics.is_empty(), "{diagnostics}");
            assert_eq!(describe(&library), expected, "{name}");
        }
    }
}

fn weapon_lines(name: &str, text: &str) -> String {
    let (library, diagnostics) = load_as(name, text);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    outline(library.definitions("Weapon")[0].entries())
}

#[test]
fn every_literal_of_ron_is_read() {
    let text = r##"Weapon /* c */ (
        hex: 0x10, bits: -0b11, typed: [7u8, 1.5f32, b'A'], letter: ',', escape: "\x41\u{42}",
        lines: "one
                two", r#raw: r#Tank.Turret, bytes: b"ab", pair: Pair(1, Some( (2) ,),),
        nothing: None, map: {1: r#"a"b"#, // last
        },
    )"##;
    assert_eq!(
        weapon_lines("a.desc.ron", text),
        "Hex 16, Bits -3, Typed 7 1.5 65, Letter ,, Escape AB, Lines one two, Raw Tank.Turret, \
         Bytes ab, Pair 1, Pair 2, Nothing None, Map 1 a\"b"
    );
}

#[test]
fn what_is_there_for_editors_is_passed_over() {
    let json = "{\"$schema\": \"a.json\", // why\n \"Type\": \"Weapon\", /* */ \"Range\": [5,],}";
    let xml = r#"<Descriptors xmlns:xsi="x" xsi:noNamespaceSchemaLocation="a.xsd">
        <Weapon Name="Spark" xsi:type="Weapon" Range="5"/></Descriptors>"#;
    assert_eq!(weapon_lines("a.desc.json", json), "Range 5");
    assert_eq!(weapon_lines("a.desc.xml", xml), "Range 5");
}

#[test]
fn descriptors_and_ini_inherit_from_and_patch_each_other() {
    let base = [
        ("a.desc.ron", RON),
        ("b.ini", "ChildObject Torch Lantern\n RemoveModule Child\nEnd"),
        ("scenario.ron", "not content"),
    ];
    let patch = [("Lantern.desc.json", r#"{"Components": ["DestroyDie"]}"#)];
    let (library, diagnostics) =
        load_layers(&[Layer::memory("base", base), Layer::memory("mod", patch)]);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    assert_eq!(tags(&library, "Torch"), ["ActiveBody", "Wick", "SpawnPayload", "DestroyDie"]);
}

#[test]
fn an_entry_is_at_the_line_of_its_key() {
    for ((name, text), line) in LANTERNS.into_iter().zip([9, 5, 7]) {
        let (library, _) = load_as(name, text);
        let health = &library.template("Lantern").unwrap().modules()[0].entries()[0];
        assert_eq!(health.location().to_string(), format!("pack/{name}:{line}"));
    }
}

#[test]
fn mistakes_are_named_at_their_lines() {
    for (name, text, expected) in [
        ("a.desc.ron", "(\n a: 1\n b: 2)", "3 Error: expected comma"),
        (
            "a.desc.ron",
            "(\n a: \"b,\n c: \"d\")",
            "2 Error: this string runs on into the next line",
        ),
        ("a.desc.ron", "[\n (a: 1)]", "2 Error: this `Object` needs a `Name`"),
        (
            "a.desc.ron",
            "\nWepon(a: 1)",
            "2 Warning: unknown block `Wepon` is skipped; did you mean `Weapon`?",
        ),
        ("a.desc.json", "{\"Components\":\n[{}]}", "2 Error: this component needs a `Type`"),
        ("a.desc.json", "{\n\"Name\": \"a b\"}", "2 Error: `a b` is not one word"),
        ("a.desc.json", "{\n\"a\": [1,\n", "2 Error: unterminated array"),
        ("a.desc.xml", "<Object>\n<Components>", "2 Error: `<Components>` is never closed"),
        (
            "a.desc.xml",
            "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>",
            "1 Error: a descriptor cannot have a DOCTYPE",
        ),
        ("a.desc.lua", "return {}", "0 Error: this program cannot read descriptors in Lua"),
    ] {
        assert_eq!(summary(&load_as(name, text).1), [expected], "{text}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let many = limits::DESCRIPTOR_VALUES;
    for (name, text, limit) in [
        ("a.desc.ron", "Some(".repeat(many), "levels of nesting"),
        ("a.desc.json", "[".repeat(many), "levels of nesting"),
        ("a.desc.xml", "<a>".repeat(many), "levels of nesting"),
        ("a.desc.json", format!("[{}]", "1,".repeat(many)), "values"),
        ("a.desc.xml", format!("<a {}/>", "b='' ".repeat(many)), "values"),
        ("a.desc.ron", format!("(name: {})", "a".repeat(2000)), "1024 bytes"),
        ("a.desc.ron", " ".repeat(limits::DESCRIPTOR_BYTES + 1), "4 MiB"),
    ] {
        let problems = summary(&load_as(name, text).1);
        assert!(matches!(&problems[..], [only] if only.ends_with(limit)), "{problems:?}");
    }
}
