//! Finds the mistakes in what a game has registered.

use phalanx_content::{Diagnostic, Diagnostics};

use super::Registry;
use crate::Class;
use crate::mail::{MessageKind, Route};

pub(super) fn check(registry: &Registry, diagnostics: &mut Diagnostics) {
    for class in registry.classes() {
        let name = class.name();
        if let Some(error) = &class.aliasing {
            let message = format!("the class {name} cannot have its `Own` parts: {error}");
            let help = "name each part once, and change the team with the `ChangeTeam` effect";
            diagnostics.push(Diagnostic::error(message).help(help));
        }
        if class.sweeps > 1 {
            let message = format!("the class {name} has both `Update` and `UpdateChunk`");
            diagnostics
                .push(Diagnostic::error(message).help("only one can run, so remove the other"));
        }
        diagnostics.extend(class.messages.iter().filter_map(|kind| unheard(class, kind, registry)));
    }
    for pair in registry.messages.windows(2) {
        let (family, name) = (pair[0].family, pair[0].state_name);
        if (family, name) == (pair[1].family, pair[1].state_name) {
            let help = "rename one with `#[state(name = \"..\")]`";
            let message = format!("two types of {family} are named `{name}`");
            diagnostics.push(Diagnostic::error(message).help(help));
        }
    }
}

/// The error for a type that a class lists after `hears`, if it is never delivered that way.
fn unheard(class: &Class, kind: &MessageKind, registry: &Registry) -> Option<Diagnostic> {
    let name = kind.state_name;
    let cure = match kind.route {
        Route::Hit => "implement `Body` or `Damage`".to_owned(),
        Route::Grant | Route::Revoke | Route::Reconsider => "implement `Upgradable`".to_owned(),
        Route::Contact => "implement `Collide`".to_owned(),
        Route::Listeners if !registry.declared_messages.contains(&kind.id) => {
            let mut uses = registry.messages.iter().filter(|other| other.payload == kind.id);
            let instead = uses.find_map(|other| match other.route {
                Route::Order { .. } => {
                    Some("an order: implement `Obey`, and list it after `obeys`")
                }
                Route::Effect(_) => Some("an effect, which goes to the world and to no object"),
                Route::Event => Some(
                    "an event, which only the game sees: hear a message such as `Death`, \
                     or implement `Damage`",
                ),
                _ => None,
            })?;
            format!(
                "it is {instead}. If it is also sent to objects, call `Registry::message` for it"
            )
        }
        _ => return None,
    };
    Some(Diagnostic::error(format!("the class {} cannot hear `{name}`", class.name())).help(cure))
}
