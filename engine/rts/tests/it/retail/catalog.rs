//! What the factions can make, found by following their buttons.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use phalanx_content::Entry;

use super::CONTENT;

/// The builder of each faction.
pub(super) const BUILDERS: [&str; 12] = [
    "AmericaVehicleDozer",
    "SupW_AmericaVehicleDozer",
    "Lazr_AmericaVehicleDozer",
    "AirF_AmericaVehicleDozer",
    "ChinaVehicleDozer",
    "Tank_ChinaVehicleDozer",
    "Infa_ChinaVehicleDozer",
    "Nuke_ChinaVehicleDozer",
    "GLAInfantryWorker",
    "Chem_GLAInfantryWorker",
    "Demo_GLAInfantryWorker",
    "Slth_GLAInfantryWorker",
];

/// What any faction can make.
pub(super) static ALL: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| BUILDERS.into_iter().flat_map(made_from).collect());

/// A `CommandButton` block.
#[derive(Clone, Copy)]
pub(super) struct Button(&'static phalanx_content::Definition);

impl Button {
    pub(super) fn name(self) -> &'static str {
        self.0.name()
    }

    pub(super) fn get(self, key: &str) -> Option<&'static str> {
        words(self.0.entries(), key).next()
    }

    pub(super) fn has(self, option: &str) -> bool {
        words(self.0.entries(), "Options").any(|word| word == option)
    }

    fn product(self) -> Option<&'static str> {
        let builds = matches!(self.get("Command")?, "UNIT_BUILD" | "DOZER_CONSTRUCT");
        let template = CONTENT.library().template(self.get("Object").filter(|_| builds)?)?;
        (words(template.entries(), "Buildable").next() != Some("No")).then_some(template.name())
    }
}

/// The words of the last line that has a key.
pub(super) fn words<'a>(
    entries: &'a [Entry],
    key: &str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    entries.iter().rfind(|entry| entry.key() == key).into_iter().flat_map(Entry::words)
}

/// The buttons of a template's first command set.
pub(super) fn buttons(template: &str) -> Vec<Button> {
    let library = CONTENT.library();
    let set = words(library.template(template).unwrap().entries(), "CommandSet").next();
    let slots = set.and_then(|set| library.definition("CommandSet", set));
    let names = slots.into_iter().flat_map(|set| set.entries()).flat_map(Entry::words);
    names.filter_map(|name| library.definition("CommandButton", name)).map(Button).collect()
}

fn closure<T: Ord + Copy>(
    first: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Vec<T>,
) -> BTreeSet<T> {
    let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(first));
    while let Some(each) = open.pop() {
        if found.insert(each) {
            open.extend(next(each));
        }
    }
    found
}

/// A builder, what it builds, and what those make in turn.
pub(super) fn made_from(builder: &'static str) -> BTreeSet<&'static str> {
    closure([builder], |maker| buttons(maker).into_iter().filter_map(Button::product).collect())
}

fn all_words(entries: &'static [Entry]) -> Vec<&'static str> {
    let of = |entry: &'static Entry| {
        entry.words().chain(all_words(entry.children().unwrap_or_default()))
    };
    entries.iter().filter(|entry| entry.key() != "Prerequisites").flat_map(of).collect()
}

/// What can be made, and the templates, weapons and creation lists that those name, however remotely.
pub(super) fn called_in() -> BTreeSet<&'static str> {
    let library = CONTENT.library();
    let parts = |name| {
        let blocks =
            ["Weapon", "ObjectCreationList"].map(|keyword| library.definition(keyword, name));
        let template = library.template(name);
        let modules =
            template.into_iter().flat_map(|it| it.modules()).filter(|it| it.category().is_logic());
        (blocks.into_iter().flatten().map(|it| it.entries()))
            .chain(template.map(|it| it.entries()))
            .chain(modules.map(|it| it.entries()))
    };
    closure(ALL.iter().copied(), |name| parts(name).flat_map(all_words).collect())
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn nothing_that_a_faction_can_make_or_call_in_is_inert() {
    let templates: Vec<_> =
        called_in().into_iter().filter_map(|name| CONTENT.template(CONTENT.find(name)?)).collect();
    assert!(ALL.len() > 300 && templates.len() > 500, "{} {}", ALL.len(), templates.len());
    let modules = templates.into_iter().flat_map(|template| template.modules());
    let inert: BTreeSet<_> =
        modules.filter(|it| CONTENT.is_inert(it)).map(|it| it.class()).collect();
    // It sleeps until a map's script gives it a button.
    assert_eq!(Vec::from_iter(inert), ["CommandButtonHuntUpdate"]);
}
