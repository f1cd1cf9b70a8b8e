//! What a module can reach while it is prepared for a template.

use std::path::Path;

use phalanx_content::{Diagnostic, Diagnostics, Entry, Params, Reader, TemplateSource};
use phalanx_snapshot::{Batch, TemplateInfo};

use super::effects::Effects;
use crate::model::{ModelError, ModelId, Models};

/// The bit of the condition flags that there is no room for. Nothing sets it.
const SPARE_CONDITION: usize = 127;

/// The template that a module is being prepared for, and the libraries that it draws on.
pub struct Setup<'a> {
    pub(super) template: &'a TemplateInfo,
    pub(super) source: Option<&'a TemplateSource>,
    pub(super) batch: &'a Batch,
    pub(super) models: &'a mut Models,
    pub(super) effects: &'a mut Effects,
    pub(super) conditions: &'a mut Vec<String>,
    pub(super) diagnostics: &'a mut Diagnostics,
    /// Whether its text has been checked already, so that reading it has nothing new to report.
    pub(super) is_checked: bool,
    pub(super) needs: Needs,
}

/// What a template's modules ask of its drawables.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub(super) reach: f32,
    pub(super) linger_time: f32,
    /// Whether a module has a model to show, or a stand-in for one.
    pub(super) has_body: bool,
    /// How many `SubObjectsUpgrade` modules there have been.
    pub(super) fittings: u32,
}

impl Setup<'_> {
    /// The template that the module is being prepared for.
    pub fn template(&self) -> &TemplateInfo {
        self.template
    }

    /// The library of models.
    pub fn models(&mut self) -> &mut Models {
        self.models
    }

    /// The model with a name, if there is art for it. What is wrong with its file is reported.
    pub fn model(&mut self, name: &str) -> Option<ModelId> {
        let model = self.models.named(name).unwrap_or_else(|error| {
            self.diagnostics.push(unreadable_model(name, &error));
            None
        })?;
        if let Some(path) = self.models.file(name) {
            self.diagnostics.extend(model_warnings(path, self.models[model].warnings()));
        }
        Some(model)
    }

    /// The bit of [`Drawable::conditions`](super::Drawable::conditions) for a flag. One that logic
    /// does not know gets a new bit, for view modules to set.
    pub fn condition(&mut self, name: &str) -> u128 {
        let known = self.conditions.iter().position(|each| each.eq_ignore_ascii_case(name));
        let bit = known.unwrap_or_else(|| {
            self.conditions.push(name.to_owned());
            self.conditions.len() - 1
        });
        1 << bit.min(SPARE_CONDITION)
    }

    /// Has the modules run while the drawable is this far outside the picture, as a light needs.
    /// With infinity, they run wherever it is and however small it looks.
    pub fn reach(&mut self, distance: f32) {
        self.needs.reach = self.needs.reach.max(distance);
    }

    /// Has the drawable and its modules go on for this many seconds after its object is removed.
    pub fn outlive(&mut self, seconds: f32) {
        self.needs.linger_time = self.needs.linger_time.max(seconds);
    }

    /// Reads keys that stand directly inside the template's `Object` block.
    pub(super) fn facet<P: Params>(&mut self) -> P {
        let entries = self.source.map_or(&[][..], TemplateSource::entries);
        Reader::new(&mut Diagnostics::default(), &mut ()).read_known(entries)
    }

    pub(super) fn read<P: Params>(&mut self, entries: &[Entry], owner: &str) -> P {
        let known = &mut Diagnostics::default();
        let diagnostics = if self.is_checked { known } else { &mut *self.diagnostics };
        Reader::new(diagnostics, &mut self.effects.names).read(entries, owner)
    }
}

/// A warning for each thing in a model's file that is not drawn as it should be.
pub(super) fn model_warnings(path: &Path, warnings: &[String]) -> Vec<Diagnostic> {
    warnings.iter().map(|it| Diagnostic::warning(it).in_file(path.to_string_lossy())).collect()
}

pub(super) fn unreadable_model(name: &str, error: &ModelError) -> Diagnostic {
    let message = format!("the model `{name}` cannot be read: {}", error.cause);
    Diagnostic::error(message).in_file(error.path.to_string_lossy())
}
