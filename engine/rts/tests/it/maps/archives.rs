//! Archives as layers, and maps inside them.

use super::*;

fn rules(template: &str) -> Vec<u8> {
    archive(&[("Data\\INI\\Object\\Units.ini", format!("Object {template}\nEnd").as_bytes())])
}

fn templates(layers: &[Layer]) -> Vec<String> {
    let content = registry().load(layers);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    content.library().templates().iter().map(|it| it.name().to_owned()).collect()
}

#[test]
fn of_files_with_one_path_the_game_takes_one() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    for (path, template) in [
        ("game/B.big", "Second"),
        ("game/a.BIG", "First"),
        ("game/older/0.big", "Below"),
        ("mod/a.big", "ModFirst"),
        ("mod/B.big", "ModLast"),
        ("sequel/!patch.big", "Patch"),
        ("sequel/INIZH.big", "Sequel"),
        ("single.gib", "Single"),
    ] {
        write(root, path, rules(template));
    }
    write(root, "plain/object/units.ini", "Object Plain\nEnd");
    let winner = |names: &str| {
        let layers: Vec<_> = names.split(' ').map(|name| Layer::folder(root.join(name))).collect();
        templates(&layers).concat()
    };
    let stacks =
        ["game", "game mod", "game sequel", "game single.gib", "plain single.gib", "game plain"];
    assert_eq!(stacks.map(winner), ["First", "ModLast", "Patch", "Single", "Single", "Plain"]);
    write(root, "game/Data/INI/Object/UNITS.ini", "Object Loose\nEnd");
    assert_eq!(winner("game"), "Loose");
}

#[test]
fn only_rules_are_read_and_diagnostics_name_the_entry() {
    let folder = TempDir::new().unwrap();
    let files: [(_, &[u8]); 4] = [
        ("Data\\INI\\Weapon.ini", b"\nWepon Sling\nEnd"),
        ("Data\\English\\Language.ini", b"Nonsense"),
        ("Maps\\Isle\\map.ini", b"Nonsense"),
        ("Art\\a.tga", b"\0"),
    ];
    let path = write(folder.path(), "mod.big", archive(&files));
    let content = registry().load(&[Layer::folder(&path)]);
    let places = content.diagnostics().iter().map(|it| it.location().unwrap().to_string());
    assert_eq!(places.collect::<Vec<_>>(), [format!("{}/Data/INI/Weapon.ini:2", path.display())]);
}

#[test]
fn a_map_is_found_with_its_rules_on_disk_in_an_archive_and_in_the_content() {
    let (folder, map) = (TempDir::new().unwrap(), refpack(&TestMap::level(9).bytes()));
    let root = folder.path();
    let files: [(_, &[u8]); 4] = [
        ("Maps\\Isle\\Isle.map", &map),
        ("Maps\\Isle\\Map.ini", b"Object Packed\nEnd"),
        ("Maps\\Isle\\solo.ini", b"Object Solo\nEnd"),
        ("Maps\\Other\\map.ini", b"Object Other\nEnd"),
    ];
    write(root, "game/Maps.big", archive(&files));
    write(root, "game/units.ini", "Object Base\nEnd");
    write(root, "game/own/Own.map", &map);
    write(root, "game/own/MAP.INI", "Object Own\nEnd");
    let open = |path: &str| {
        let text = format!(r#"(content: ["game"], map: (file: "{path}"), {NOBODY})"#);
        Scenario::open(write(root, "s.ron", text)).unwrap()
    };
    for (path, expected) in [
        ("game/own/Own.map", "Base Own"),
        ("own/own.map", "Base Own"),
        ("game/Maps.big/maps/isle/ISLE.map", "Base Packed Solo"),
        ("Maps/Isle/Isle.map", "Base Packed Solo"),
    ] {
        let file = open(path);
        assert_eq!(templates(&file.layers()).join(" "), expected, "{path}");
        assert_eq!(stage(&file, &load("")).unwrap().map_size(), Vec2::splat(90.0));
    }
    let error = |path| stage(&open(path), &load("")).err().unwrap().to_string();
    assert!(error("game/Maps.big/Maps/Isle/Ile.map").contains("did you mean `maps/isle/isle.map`"));
    assert!(error("none.map").contains("s.ron:1"));
}
