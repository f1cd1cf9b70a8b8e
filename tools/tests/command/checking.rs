//! What `check` shows of many problems, and the other files that it opens.

use crate::Desk;

#[test]
fn errors_come_first_and_what_repeats_is_grouped() {
    let desk = Desk::new();
    let noise: String =
        (0..500).map(|n| format!("Object Thing{n}\n  Colour{n} = 1\nEnd\n")).collect();
    let ambiguous: String =
        (0..12).map(|n| format!("Weapon Gun{n}\n  PrimaryDamage = 1,2{n}\nEnd\n")).collect();
    desk.write("pack/a.ini", &(noise + &ambiguous));
    desk.write("pack/z.ini", "Weapon Broken\n  PrimaryDamage = much\nEnd\n");
    let done = desk.run("check pack");
    assert!(
        done.status == 1 && done.err.starts_with("error: ") && done.err.lines().count() < 60,
        "{}",
        done.err
    );
    assert!(
        done.err.contains("and 496 more like it")
            && (0..12).all(|n| done.err.contains(&format!("1,2{n}`"))),
        "{}",
        done.err
    );
    assert!(desk.run("check pack --all").err.contains("Colour499"));
    assert_eq!(desk.exits(1, "check pack")["diagnostics"].as_array().unwrap().len(), 513);
}

#[cfg(feature = "view")]
#[test]
fn it_opens_the_models_that_content_names() {
    let desk = Desk::new();
    let drawn = |name: &str| {
        format!(
            "Object Of{name}\n Draw = W3DModelDraw Look\n  DefaultConditionState\n   Model = {name}\n  End\n End\nEnd\n"
        )
    };
    desk.write("pack/art.ini", &["Wagon", "Wagn", "MeridianTank"].map(drawn).concat());
    assert!(desk.run("check pack --strict").status == 0, "content with no art gets stand-ins");
    desk.write("pack/models/wagon.glb", "not a model");
    let found = &desk.exits(1, "check pack")["diagnostics"];
    assert_eq!(crate::each(found, "line"), serde_json::json!([4, 11]));
    assert!(found[0]["message"].as_str().unwrap().contains("cannot be read"));
    assert!(found[1]["message"].as_str().unwrap().contains("did you mean `wagon`"));
}

#[test]
fn it_opens_a_scenarios_map_and_the_maps_in_a_folder() {
    let desk = Desk::with_scenario(
        r#"map: (heightmap: (image: "hills.png", height: 9)), players: [], objects: []"#,
    );
    desk.write("hills.png", "not a picture");
    assert!(desk.run("check s.ron").err.contains("as a PNG"));
    desk.json("check pack");
    desk.write("pack/maps/isle.map", "not a map");
    assert!(
        desk.exits(1, "check pack")["diagnostics"][0]["file"]
            .as_str()
            .unwrap()
            .ends_with("isle.map")
    );
}
