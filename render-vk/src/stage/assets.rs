//! The view's share of the content, from which a template's modules are made.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use phalanx_content::{
    Category, Diagnostic, Diagnostics, Dialect, Entry, Layer, Library, ModuleSource, Problem,
    Reader, SuggestionLimit, TemplateSource,
};
use phalanx_jobs::Executor;
use phalanx_snapshot::{Batch, Legend};

use super::column::AnyColumn;
use super::effects::Effects;
use super::setup::{Needs, model_warnings, unreadable_model};
use super::table::DrawableTable;
use super::{Classes, Context, Setup, modules};
use crate::frame::Frame;
use crate::model::{ModelError, Models};

pub(super) struct ViewAssets {
    classes: Classes,
    dialect: Dialect,
    library: Library,
    /// The layers that are folders.
    folders: Vec<PathBuf>,
    /// The name of each condition bit: the legend's, and then those that only the view knows.
    conditions: Vec<String>,
    pub(super) models: Models,
    pub(super) effects: Effects,
    pub(super) diagnostics: Diagnostics,
}

impl ViewAssets {
    pub(super) fn load(
        executor: &dyn Executor,
        classes: Classes,
        dialect: &Dialect,
        layers: &[Layer],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let dialect = classes.extend(dialect.clone());
        let library = Library::load_on(executor, layers, &dialect, diagnostics);
        let mut effects = Effects::load(&library, diagnostics);
        for module in library.templates().iter().flat_map(TemplateSource::declared) {
            // Logic reports the classes that nobody knows.
            if let Some(class) = classes.get(module.class()) {
                (class.check)(module, &mut Reader::new(diagnostics, &mut effects.names));
            }
        }
        let mut models = Models::new();
        let folders: Vec<_> = layers.iter().filter_map(Layer::path).map(Path::to_owned).collect();
        folders.iter().for_each(|folder| models.add_folder(folder));
        let (conditions, diagnostics) = Default::default();
        Self { classes, dialect, library, folders, conditions, models, effects, diagnostics }
    }

    pub(super) fn check_models(&self, diagnostics: &mut Diagnostics) {
        let modules = self.library.templates().iter().flat_map(TemplateSource::declared);
        let mut open: Vec<&Entry> = modules
            .filter(|it| it.category() == Category::Draw)
            .flat_map(|it| it.entries())
            .collect();
        let known: BTreeSet<_> = self
            .models
            .files()
            .map(|it| it.0.to_owned())
            .chain(Models::built_in().map(str::to_ascii_lowercase))
            .collect();
        let with_art: Vec<_> = self
            .folders
            .iter()
            .filter(|folder| self.models.files().any(|it| it.1.starts_with(folder)))
            .collect();
        let (mut causes, mut suggestions) = (BTreeMap::new(), SuggestionLimit::default());
        // A template with no draw module takes the file that has its name.
        for template in self.library.templates() {
            let (name, modules) = (template.name().to_ascii_lowercase(), template.modules());
            if modules.iter().all(|it| it.category() != Category::Draw)
                && let Some(error) = self.read_model(&name, diagnostics)
            {
                diagnostics.push(unreadable_model(template.name(), &error));
            }
        }
        while let Some(entry) = open.pop() {
            open.extend(entry.children().unwrap_or_default());
            let name = entry.words().next().filter(|it| {
                ["Model", "ModelName"].contains(&entry.key()) && !it.eq_ignore_ascii_case("None")
            });
            let Some((name, lower)) = name.map(|it| (it, it.to_ascii_lowercase())) else {
                continue;
            };
            let at = entry.location();
            let read = || self.read_model(&lower, diagnostics);
            if let Some(error) = causes.entry(lower.clone()).or_insert_with(read) {
                diagnostics.push(
                    Diagnostic::error(format!("the model `{name}` cannot be read: {error}")).at(at),
                );
            } else if !known.contains(&lower)
                && with_art.iter().any(|folder| Path::new(at.file()).starts_with(folder))
            {
                let warning =
                    Problem::warning(format!("there is no model `{name}`, so a stand-in is drawn"));
                diagnostics
                    .push(warning.suggest(&lower, suggestions.candidates(known.iter())).at(at));
            }
        }
    }

    /// Reports the warnings about a model's file, and gives the reason if it is refused.
    fn read_model(&self, name: &str, diagnostics: &mut Diagnostics) -> Option<ModelError> {
        let (path, read) = (self.models.file(name)?, self.models.read(name));
        diagnostics
            .extend(read.iter().flatten().flat_map(|art| model_warnings(path, &art.warnings)));
        read.err()
    }

    /// Goes by another legend's numbers from now on.
    pub(super) fn adopt(&mut self, legend: &Legend) {
        self.conditions.clone_from(&legend.conditions);
        self.effects.adopt(legend);
    }

    pub(super) fn context<'a>(
        &'a mut self,
        frame: &'a mut Frame,
        time: f32,
        elapsed: f32,
    ) -> Context<'a> {
        let Self { models, effects, .. } = self;
        Context { frame, models, effects, batch: None, time, elapsed }
    }

    /// Makes the modules of a batch's template, which the legend must have.
    pub(super) fn build_table(&mut self, legend: &Legend, batch: &Batch) -> DrawableTable {
        let template = &legend.templates[batch.template() as usize];
        let from_code = self.parse_looks(&template.name, &template.looks);
        let Self { classes, dialect, library, conditions, models, effects, diagnostics, .. } = self;
        let source = library.template(&template.name);
        let (is_checked, needs) = (true, Needs::default());
        let mut setup = Setup {
            template,
            source,
            batch,
            models,
            effects,
            conditions,
            diagnostics,
            is_checked,
            needs,
        };

        let written = source.map_or(&[][..], TemplateSource::modules);
        let all = written.iter().map(|it| (it, true)).chain(from_code.iter().map(|it| (it, false)));
        let mut columns: Vec<Box<dyn AnyColumn>> = Vec::new();
        for (module, is_checked) in all {
            setup.is_checked = is_checked;
            match classes.get(module.class()) {
                Some(class) => columns.push((class.build)(module, &mut setup)),
                None if is_checked => {}
                None => setup.diagnostics.extend(unknown_class(module, classes, dialect)),
            }
        }
        modules::add_implicit(&mut columns, &mut setup);
        DrawableTable::new(batch.template(), template, columns, setup.needs)
    }

    fn parse_looks(&mut self, name: &str, looks: &str) -> Vec<ModuleSource> {
        if looks.is_empty() {
            return Vec::new();
        }
        let file = (format!("{name}.ini"), format!("Object Looks\n{looks}\nEnd\n"));
        let layers = [Layer::memory("looks", [file])];
        let library = Library::load(&layers, &self.dialect, &mut self.diagnostics);
        library.templates().iter().flat_map(TemplateSource::modules).cloned().collect()
    }
}

/// The dialect's reserved classes are not mistakes, even those that show nothing here.
fn unknown_class(
    module: &ModuleSource,
    classes: &Classes,
    dialect: &Dialect,
) -> Option<Diagnostic> {
    let class = module.class();
    let is_for_view = matches!(module.category(), Category::Draw | Category::ClientUpdate);
    (is_for_view && dialect.reserved_class(class).is_none()).then(|| {
        Diagnostic::warning(format!("the view has no class `{class}`, so this shows nothing"))
            .at(module.location().clone())
            .suggest(class, classes.iter().map(|(name, _)| name))
    })
}
