//! Retail Zero Hour, from the `Data/INI` folder that `PHALANX_GENERALS_INI` names.

use super::*;

#[test]
#[ignore = "needs the game's files"]
fn zero_hour_loads() {
    let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("set PHALANX_GENERALS_INI");
    let (library, diagnostics) = load_layers(&[Layer::folder(folder)]);
    assert_eq!(diagnostics.errors(), 0, "{diagnostics}");

    let templates = library.templates();
    let kinds = ["Weapon", "Armor", "Locomotor", "Upgrade", "ObjectCreationList"];
    assert_eq!(templates.len(), 2115);
    assert_eq!(kinds.map(|kind| library.definitions(kind).len()), [363, 53, 182, 82, 294]);

    let dialect = dialect();
    let declared = || templates.iter().flat_map(|template| template.declared());
    assert_eq!(declared().filter(|module| module.category().is_logic()).count(), 13_107);
    assert!(declared().all(|module| dialect.reserved_class(module.class()).is_some()));
    let mut entries = templates.iter().flat_map(|template| template.entries());
    assert!(entries.all(|entry| dialect.known_object_keys().any(|key| key == entry.key())));

    let holding = |class| {
        let holds = |modules: &[phalanx_content::ModuleSource]| {
            modules.iter().any(|each| each.class() == class)
        };
        templates.iter().filter(|template| holds(template.modules())).count()
    };
    let defaults = ["InactiveBody", "DestroyDie", "AutoHealBehavior", "StealthUpdate"];
    assert_eq!(defaults.map(holding), [453, 1297, 776, 1130]);
}
