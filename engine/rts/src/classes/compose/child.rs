//! `Child`.

use phalanx_content::{Diagnostic, Library};
use phalanx_core::descriptor::Arguments;
use phalanx_core::prelude::*;
use phalanx_core::units::Coordinates;

use super::instancing::Overrides;
use super::pose::RotationAndScale;

/// The most objects that one module may bring into being, at any depth.
const MOST_DESCENDANTS: usize = 1000;

/// Instances a descriptor as a child, which moves with this object and is removed with it.
#[derive(Params)]
pub(super) struct Child {
    /// The descriptor to instance.
    descriptor: Option<TemplateId>,
    /// Where, in this object's frame: x is forward and z is up.
    #[param(via = Coordinates)]
    position: Vec3,
    #[param(flatten)]
    transform: RotationAndScale,
    #[param(flatten)]
    overrides: Overrides,
}

impl Module for Child {
    type State = ();
    type Own<'a> = (&'a Position, &'a Arguments);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.overrides.check(setup);
        let source = setup.modules().last().and_then(|module| module.source()).cloned();
        if let Some(source) = source
            && has_too_many_descendants(named_by(source.entries()), setup.sources())
        {
            let message =
                format!("this child has more than the limit of {MOST_DESCENDANTS} descendants");
            let help = "it may contain itself; for a chain, use a SpawnPayload";
            setup.diagnose(Diagnostic::error(message).at(source.location().clone()).help(help));
        }
    }
}

impl Create for Child {
    fn create(&self, (): &mut (), (at, arguments): Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some(descriptor) = self.descriptor {
            let arguments = self.overrides.pass_on(arguments.clone());
            cx.spawn(descriptor, at.0)
                .attached(self.transform.at(self.position))
                .arguments(arguments);
        }
    }
}

fn named_by(entries: &[phalanx_content::Entry]) -> Option<&str> {
    entries.iter().rfind(|entry| entry.key() == "Descriptor")?.words().next()
}

/// Counting ends at the limit, so this finds a cycle too.
fn has_too_many_descendants(child: Option<&str>, library: &Library) -> bool {
    let mut family = Vec::from_iter(child.and_then(|name| library.template(name)));
    let mut counted = 0;
    while let Some(template) = family.get(counted).filter(|_| family.len() <= MOST_DESCENDANTS) {
        let children = template.modules().iter().filter(|module| module.class() == "Child");
        family.extend(children.filter_map(|module| library.template(named_by(module.entries())?)));
        counted += 1;
    }
    family.len() > MOST_DESCENDANTS
}
