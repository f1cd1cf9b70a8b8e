//! The keys that spells and spawning payloads share: what to instance, for whom and with what.

use phalanx_core::descriptor::{Arguments, Operand, Text, Value};
use phalanx_core::prelude::*;
use phalanx_core::units::Coordinates;

use super::payload::Delivery;
use super::selection::Selection;
use super::signals::{living, locate};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Repeat {
    #[default]
    Once,
    EachTarget,
    NextTarget,
}

#[derive(Params)]
pub(super) struct Overrides {
    /// On each line, a name and the value to pass on under it.
    #[param(repeat)]
    arguments: Vec<(Text, Operand)>,
}

impl Overrides {
    pub(super) fn check(&self, setup: &mut Setup<'_>) {
        self.arguments.iter().for_each(|(_, value)| value.check(setup));
    }

    pub(super) fn evaluate(&self, scope: &Arguments) -> Arguments {
        let mut values = Arguments::default();
        self.arguments
            .iter()
            .for_each(|(name, value)| values.set(name.clone(), value.evaluate(scope)));
        values
    }

    /// An instance gets all the arguments of its maker, with these on top.
    pub(super) fn pass_on(&self, mut scope: Arguments) -> Arguments {
        scope.overlay(&self.evaluate(&scope));
        scope
    }
}

#[derive(Params)]
pub(super) struct Instancing {
    /// The descriptor to instance.
    pub(super) descriptor: Option<TemplateId>,
    /// ONCE; or for EACH_TARGET of `$targets` that lives; or for the NEXT_TARGET that lives, which
    /// leaves the rest in the list.
    #[param(key = "For")]
    repeat: Repeat,
    /// Where it starts, such as `$point`. The default is here.
    at: Option<Operand>,
    /// What is added to that place.
    #[param(via = Coordinates)]
    offset: Vec3,
    #[param(flatten)]
    selection: Selection,
    #[param(flatten)]
    overrides: Overrides,
}

impl Instancing {
    pub(super) fn check(&self, setup: &mut Setup<'_>) {
        self.at.iter().for_each(|at| at.check(setup));
        self.selection.check(setup);
        self.overrides.check(setup);
    }

    /// Tells whether there was anybody to make an instance for.
    pub(super) fn spawn(
        &self,
        Delivery { mut arguments, at, heading }: Delivery,
        cx: &mut Context<'_>,
    ) -> bool {
        self.selection.apply(at.truncate(), heading, &mut arguments, cx);
        let world = cx.world();
        let mut instance = |arguments: Arguments| {
            let start =
                self.at.as_ref().and_then(|start| locate(&start.evaluate(&arguments), world));
            let start = Some(start.unwrap_or(at) + self.offset).filter(|start| start.is_finite());
            if let Some((descriptor, start)) = self.descriptor.zip(start) {
                cx.spawn(descriptor, start)
                    .facing(heading)
                    .arguments(self.overrides.pass_on(arguments));
            }
        };
        if self.repeat == Repeat::Once {
            instance(arguments);
            return true;
        }
        let list = arguments.get("targets").cloned().unwrap_or_default();
        let mut targets = list.objects().filter_map(|id| living(id, world));
        let Some(first) = targets.next() else { return false };
        if self.repeat == Repeat::NextTarget {
            arguments.set("targets", Value::from_iter(targets.by_ref().map(|target| target.id())));
        }
        for target in [first].into_iter().chain(targets) {
            instance(arguments.clone().with("target", target.id()).with("point", target.center()));
        }
        true
    }
}
