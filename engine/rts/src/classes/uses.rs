//! Warns of a template that is named for a use which it cannot serve.

use std::sync::Arc;

use phalanx_content::{Diagnostic, Entry};
use phalanx_core::Content;
use phalanx_core::prelude::*;

use crate::model::{Arsenal, Drive, IsBuilder, RiderList, Traits, kind, serial};

/// A key, a test of the template that it names, and what one that fails lacks.
type Use = (&'static str, fn(&Template) -> bool, &'static str);

const USES: &[Use] = &[
    ("Transport", |it| has_class(it, "DeliverPayloadAIUpdate"), "a `DeliverPayloadAIUpdate`"),
    ("Transport", |it| it.facet::<Drive>().is_some(), "a `Locomotor`"),
    ("PutInContainer", is_container, "a module that carries others"),
    ("ParachuteName", is_container, "a module that carries others"),
    ("GunshipTemplateName", |it| has_class(it, "SpectreGunshipUpdate"), "a `SpectreGunshipUpdate`"),
    ("GattlingTemplateName", |it| it.facet::<Arc<Arsenal>>().is_some(), "a weapon"),
    ("HoleName", |it| has_class(it, "RebuildHoleBehavior"), "a `RebuildHoleBehavior`"),
    (
        "WorkerObjectName",
        |it| it.facet::<IsBuilder>().is_some(),
        "a `DozerAIUpdate` or a `WorkerAIUpdate`",
    ),
    ("InitialPayload", takes_a_seat, "a `TransportSlotCount`"),
];

fn has_class(template: &Template, class: &str) -> bool {
    template.modules().iter().any(|module| module.class() == class)
}

fn is_container(template: &Template) -> bool {
    template.part::<RiderList>().is_some()
}

fn takes_a_seat(template: &Template) -> bool {
    serial::is_kind(template, kind::PORTABLE_STRUCTURE)
        || template.facet::<Traits>().is_some_and(|it| it.transport_slot_count > 0)
}

pub(super) fn check_uses(content: &Content) -> Vec<Diagnostic> {
    let (library, mut warnings) = (content.library(), Vec::new());
    let steps = library
        .definitions("ObjectCreationList")
        .iter()
        .flat_map(|list| list.entries())
        .filter_map(Entry::children);
    let modules = library.templates().iter().flat_map(|template| template.declared());
    let modules = modules.filter(|it| {
        content.class(it.class()).is_some_and(|class| {
            class.keys().iter().any(|key| key.used && USES.iter().any(|each| each.0 == key.name))
        })
    });
    for entry in steps.chain(modules.map(|module| module.entries())).flatten() {
        for &(key, serves, lack) in USES.iter().filter(|each| each.0 == entry.key()) {
            let named = entry.words().next().and_then(|name| content.template(content.find(name)?));
            if let Some(template) = named.filter(|it| !serves(it)) {
                let message = format!("`{}` cannot serve as `{key}`", template.name());
                warnings.push(
                    Diagnostic::warning(message)
                        .at(entry.location())
                        .help(format!("it needs {lack}")),
                );
            }
        }
    }
    warnings
}
