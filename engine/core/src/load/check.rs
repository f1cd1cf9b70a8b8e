//! Finds the mistakes in what a game has registered.

use std::any::TypeId;
use std::collections::BTreeMap;

use phalanx_content::{Diagnostic, Diagnostics};
use phalanx_ecs::Constraints;

use crate::base::Team;
use crate::mail::{Category, MessageKind};
use crate::object::{Class, PartUse, Registry};

pub(super) fn check(registry: &Registry, diagnostics: &mut Diagnostics) {
    for class in registry.classes() {
        let name = class.name();
        // The engine reads the team while a hook runs, so a class that writes it aliases too.
        let is_aliased = |part: &&PartUse| {
            let uses = class.parts.iter().filter(|other| other.id == part.id).count();
            part.is_written && (uses > 1 || part.id == TypeId::of::<Team>())
        };
        if let Some(part) = class.parts.iter().find(is_aliased) {
            let cause = format!("`{}` is borrowed mutably and borrowed again", part.name);
            let message = format!("the class {name} cannot have its `Own` parts: {cause}");
            let help = "name each part once, and change the team with the `ChangeTeam` effect";
            diagnostics.push(Diagnostic::error(message).help(help));
        }
        if class.updates.len() > 1 {
            let message = format!("the class {name} has both `Update` and `UpdateChunk`");
            diagnostics
                .push(Diagnostic::error(message).help("only one can run, so remove the other"));
        }
        diagnostics.extend(class.messages.iter().filter_map(|kind| unheard(class, kind, registry)));
    }
    for pair in registry.messages.windows(2) {
        let (category, name) = (pair[0].category, pair[0].state_name);
        if (category, name) == (pair[1].category, pair[1].state_name) {
            let help = "rename one with `#[state(name = \"..\")]`";
            let message = format!("two types of {} are named `{name}`", category.name());
            diagnostics.push(Diagnostic::error(message).help(help));
        }
    }
}

/// The error for a type that a class lists after `hears`, if it is never delivered that way.
fn unheard(class: &Class, kind: &MessageKind, registry: &Registry) -> Option<Diagnostic> {
    let name = kind.state_name;
    let mut dispatchers = registry.dispatchers.values().map(|(_, dispatcher)| dispatcher);
    let cure = match dispatchers.find(|each| each.message.id == kind.id).and_then(|it| it.instead) {
        Some(instead) => instead.to_owned(),
        None if kind.category == Category::Message
            && kind.id.plain.is_none()
            && !registry.declared_messages.contains(&kind.id.rust) =>
        {
            let mut uses = registry.messages.iter().filter(|other| other.payload == kind.id);
            let instead = uses.find_map(|other| match other.category {
                Category::Order => Some("an order: implement `Obey`, and list it after `obeys`"),
                Category::Effect => Some("an effect, which goes to the world and to no object"),
                Category::Event => Some(
                    "an event, which only the game sees: hear a message such as `Death`, \
                     or implement `Damage`",
                ),
                Category::Message => None,
            })?;
            format!(
                "it is {instead}. If it is also sent to objects, call `Registry::message` for it"
            )
        }
        None => return None,
    };
    Some(Diagnostic::error(format!("the class {} cannot hear `{name}`", class.name())).help(cure))
}

/// Rules or dispatchers in running order. If there is none, that is an error.
pub(super) fn in_order<'a, T>(
    all: &'a BTreeMap<&'static str, (Constraints, T)>,
    what: &str,
    diagnostics: &mut Diagnostics,
) -> Vec<&'a T> {
    let all: Vec<_> = all.values().collect();
    let constraints: Vec<_> = all.iter().map(|(constraints, _)| constraints).collect();
    let order = Constraints::order(&constraints).unwrap_or_else(|error| {
        diagnostics.push(Diagnostic::error(format!("no order fits every {what}: {error}")));
        (0..all.len()).collect()
    });
    order.into_iter().map(|index| &all[index].1).collect()
}
