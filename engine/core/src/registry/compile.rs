//! From layers of text to templates.

use std::collections::BTreeSet;

use phalanx_content::{
    Diagnostic, Diagnostics, Key, Layer, Library, ModuleSource, Params, Reader, SAGE_OBJECT_KEYS,
    TemplateSource, sage_class, sage_class_names,
};

use super::content::KindIds;
use super::definitions::Sources;
use super::world_modules::WorldModuleTypes;
use super::{Content, Definitions, Registry, check};
use crate::descriptor::Arguments;
use crate::mail::{KindId, Route};
use crate::names::Lexicon;
use crate::{Flags, Geometry, Id, Kind, Name, Setup, Template, TemplateId, Trigger, template};

/// The keys of `Object` that the engine itself reads.
#[derive(Params)]
struct Basics {
    /// What it is.
    kind_of: Flags<Kind>,
    #[param(flatten)]
    geometry: Geometry,
    /// Spawning it gives one of these instead.
    build_variations: Vec<Option<TemplateId>>,
    /// On each line, the name of an argument and its default.
    parameters: Arguments,
}

pub(super) fn compile(registry: &Registry, layers: &[Layer]) -> Content {
    let mut diagnostics = Diagnostics::default();
    check::check(registry, &mut diagnostics);
    let library = Library::load(layers, &registry.dialect, &mut diagnostics);
    let mut lexicon = registry.vocabulary.lexicon(registry.scale, &library, &mut diagnostics);

    // Every name has its id before anything is read, so the order of blocks cannot matter.
    let written = library.templates().iter().map(TemplateSource::name);
    let names: BTreeSet<&str> =
        written.chain(registry.templates.keys().map(String::as_str)).collect();
    for name in &names {
        lexicon.symbols.intern(Template::DOMAIN, name);
    }
    let definitions = read_definitions(registry, &library, &mut lexicon, &mut diagnostics);

    let facet_keys = registry.facets.iter().flat_map(|facet| (facet.keys)());
    let template_keys: Vec<Key> = Basics::keys().into_iter().chain(facet_keys).collect();
    let known = template_keys.iter().map(|key| key.name).chain(SAGE_OBJECT_KEYS.iter().copied());
    let known: BTreeSet<&str> = known.collect();

    let mut templates = Vec::with_capacity(names.len());
    for (index, name) in (0..).zip(names) {
        let source = library.template(name);
        let (lexicon, diagnostics) = (&mut lexicon, &mut diagnostics);
        let shared = template::Library {
            registry,
            sources: &library,
            definitions: &definitions,
            lexicon,
            diagnostics,
        };
        let mut setup = Setup::new(shared, name, source.map(|source| source.location().clone()));
        read_template(registry, source, &known, &mut setup);
        registry
            .templates
            .get(name)
            .into_iter()
            .chain(registry.rules.values())
            .for_each(|rule| rule(&mut setup));
        templates.push(setup.finish(Id::from_index(index)));
    }

    let Lexicon { symbols, scale, .. } = lexicon;
    let requested = templates.iter().flat_map(|template| &template.requests);
    let named = registry.world_modules.values().chain(requested).copied();
    Content {
        world_modules: WorldModuleTypes::new(named),
        kinds: kind_ids(registry),
        registry: registry.clone(),
        library,
        diagnostics,
        symbols,
        scale,
        definitions,
        template_keys,
        templates,
        edition: Default::default(),
    }
}

fn kind_ids(registry: &Registry) -> KindIds {
    let mut ids = KindIds::default();
    for (index, kind) in (0..).zip(&registry.messages) {
        let family = match kind.route {
            Route::Effect(_) => &mut ids.effects,
            Route::Event => &mut ids.events,
            _ => &mut ids.messages,
        };
        family.insert(kind.id, KindId(index));
    }
    ids
}

fn read_definitions(
    registry: &Registry,
    library: &Library,
    lexicon: &mut Lexicon,
    diagnostics: &mut Diagnostics,
) -> Definitions {
    let mut all = Vec::new();
    for (&keyword, kind) in &registry.definition_kinds {
        let mut sources = Sources { keyword, library, names: Vec::new() };
        if let Some(domain) = kind.domain {
            // Those from code come first, since small ids make the cheapest flags.
            let defined = registry.defined.keys().filter(|(each, _)| *each == keyword);
            let written = library.definitions(keyword).iter().map(|block| block.name());
            for name in defined.map(|(_, name)| name.as_str()).chain(written) {
                lexicon.symbols.intern(domain, name);
            }
            let from_code = |name: &str| registry.defined.get(&(keyword, name.to_owned())).cloned();
            let names = lexicon.symbols.names(domain);
            sources.names = names.map(|name| (name.to_owned(), from_code(name))).collect();
        }
        all.push((kind.read, sources));
    }
    let mut definitions = Definitions::default();
    let mut reader = Reader::new(diagnostics, lexicon);
    all.into_iter().for_each(|(read, sources)| read(sources, &mut reader, &mut definitions));
    definitions
}

fn read_template(
    registry: &Registry,
    source: Option<&TemplateSource>,
    known_keys: &BTreeSet<&str>,
    setup: &mut Setup<'_>,
) {
    let entries = source.map_or(&[][..], TemplateSource::entries);
    for entry in entries.iter().filter(|entry| !known_keys.contains(entry.key())) {
        let warning = Diagnostic::warning(format!("unknown key `{}` in Object", entry.key()));
        setup.diagnose(warning.suggest(entry.key(), known_keys).at(entry.location()));
    }
    let basics = setup.read::<Basics>(entries);
    setup.set_part(basics.kind_of);
    setup.set_geometry(basics.geometry);
    if basics.parameters.iter().len() > 0 {
        setup.set_part(basics.parameters);
    }
    setup.variations = basics.build_variations.into_iter().flatten().collect();
    registry.facets.iter().for_each(|facet| (facet.read)(setup, entries));

    // A template keeps one AI, also when a child adds one under a new tag.
    let modules = source.map_or(&[][..], TemplateSource::modules);
    let is_ai = |module: &ModuleSource| sage_class(module.class()).is_some_and(|class| class.is_ai);
    let last_ai = modules.iter().rposition(is_ai);
    for (index, module) in modules.iter().enumerate() {
        if last_ai.is_some_and(|last| index < last) && is_ai(module) {
            continue;
        }
        let class = registry.classes.get(module.class());
        if class.is_none() {
            check_inert(registry, module, setup);
        }
        if module.category().is_logic() {
            setup.declare(class, module);
        }
    }
}

/// A real class that is not simulated is left to the coverage summary, but its triggers still count.
fn check_inert(registry: &Registry, module: &ModuleSource, setup: &mut Setup<'_>) {
    let class = module.class();
    let is_for_view = !module.category().is_logic() && registry.dialect.knows_class(class);
    if sage_class(class).is_none() && !is_for_view {
        let names = registry
            .classes
            .keys()
            .map(|name| &**name)
            .chain(sage_class_names().map(|name| name as &str));
        let warning = Diagnostic::warning(format!("unknown module class `{class}`"));
        setup.diagnose(warning.suggest(class, names).at(module.location().clone()));
    } else if module.category().is_logic() {
        setup.read::<Trigger>(module.entries());
    }
}
