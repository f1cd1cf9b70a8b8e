//! A value that cannot be used as it is written draws a warning at its line.

use crate::support::load;

/// The warnings for a module with these keys, of which the first is on line 3.
fn warnings(header: &str, keys: &str) -> Vec<String> {
    let content = load(&format!("Object Probe\n{header} Tag\n{keys}\nEnd\nEnd\nObject Speck\nEnd"));
    let describe = |each: &phalanx_content::Diagnostic| {
        format!("{}: {}", each.location().unwrap().line(), each.message())
    };
    content.diagnostics().iter().map(describe).collect()
}

#[test]
fn a_clamp_names_its_bound_in_the_units_of_the_file() {
    for (class, key, value, bound) in [
        ("TransportContain", "InitialPayload", "None 1001", "1000"),
        ("GarrisonContain", "InitialRoster", "Speck 5000", "1000"),
        ("ParkingPlaceBehavior", "NumRows", "65", "64"),
        ("PhysicsBehavior", "AerodynamicFriction", "31", "30"),
        ("JetSlowDeathBehavior", "FallHowFast", "20000%", "10000"),
    ] {
        assert_eq!(
            warnings(&format!("Behavior = {class}"), &format!("{key} = {value}")),
            [format!("3: the most that `{key}` allows is {bound}, so that is used")]
        );
    }
}

#[test]
fn a_clamp_that_depends_on_other_values_is_reported_too() {
    assert_eq!(
        warnings("Body = ActiveBody", "MaxHealth = 50\nInitialHealth = 60"),
        ["4: `InitialHealth` is above `MaxHealth`, so 50 is used"]
    );
    let mines = |distance: u32| {
        let keys =
            format!("MineName = Speck\nSmartBorder = Yes\nDistanceAroundObject = {distance}");
        warnings("Behavior = GenerateMinefieldBehavior", &keys).concat()
    };
    assert_eq!(mines(20), "");
    assert!(mines(200).starts_with("3: only 1000 of `Speck` are laid"));
}

#[test]
fn an_argument_that_is_nearly_a_number_is_reported() {
    let content = load("Object Probe\nParameters = fire 1,200\nParameters = gun 20mmCannon\nEnd");
    let messages: Vec<_> = content.diagnostics().iter().map(|each| each.message()).collect();
    assert_eq!(messages, ["`1,200` is read as text; write a plain number, or use quotes"]);
}
