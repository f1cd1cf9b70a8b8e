//! Decides which files of a stack of layers are read, and in what order.

use std::collections::BTreeSet;

use super::layer::{File, Layer};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::dialect::{Dialect, FileRole};

/// A file to open.
pub(super) struct Planned<'a> {
    pub(super) file: File<'a>,
    pub(super) layer: usize,
    /// The advice to give, if its folder's layout does not expect it. It is then read only to tell
    /// its author whether anything is being left out.
    pub(super) unexpected: Option<&'static str>,
}

/// The files in reading order, lowest layer first, without those that a higher layer replaces.
pub(super) fn plan<'a>(
    layers: &'a [Layer],
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> Vec<Planned<'a>> {
    let listings: Vec<_> =
        layers.iter().enumerate().map(|(at, it)| it.files(at == 0, dialect, diagnostics)).collect();
    let has_content = listings.iter().flatten().any(|files| !files.is_empty());

    let mut plan: Vec<Planned<'a>> = Vec::new();
    for (layer, files) in listings.into_iter().enumerate() {
        let Some(files) = files else { continue };
        if files.is_empty() {
            let name = layers[layer].name();
            let report = if has_content { Diagnostic::warning } else { Diagnostic::error };
            diagnostics.push(
                report(format!("there are no .ini files in `{name}`, and no descriptors"))
                    .in_file(name),
            );
        }
        let keys: BTreeSet<&str> = files.iter().map(|file| file.key.as_str()).collect();
        plan.retain(|lower| !keys.contains(lower.file.key.as_str()));

        if let Some(layout) = dialect.layout().filter(|layout| (layout.matches)(&keys)) {
            let roles = files.into_iter().map(|file| ((layout.role)(&file.key, dialect), file));
            let mut files: Vec<_> = roles.filter(|(role, _)| *role != FileRole::Unneeded).collect();
            files.sort_by_key(|&(role, _)| role);
            let planned = |(role, file)| {
                let unexpected = (role == FileRole::Unexpected).then_some(layout.advice);
                Planned { file, layer, unexpected }
            };
            plan.extend(files.into_iter().map(planned));
        } else {
            plan.extend(files.into_iter().map(|file| Planned { file, layer, unexpected: None }));
        }
    }
    plan
}
