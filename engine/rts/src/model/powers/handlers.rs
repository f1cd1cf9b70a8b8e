//! Which powers the update modules of a template carry out.

use phalanx_core::prelude::*;

use super::definition::SpecialPower;

/// How a module carries out a power, on hearing the [`Casting`](crate::Casting).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handling {
    /// By itself.
    Alone,
    /// With the object's AI.
    InPerson,
    /// By itself, and only with an option.
    ByOption,
}

/// The facet that lists them.
#[derive(Clone, Default)]
pub(crate) struct PowerHandlers(Vec<(Id<SpecialPower>, Handling)>);

impl PowerHandlers {
    pub(crate) fn add(setup: &mut Setup<'_>, power: Option<Id<SpecialPower>>, handling: Handling) {
        let mut all = setup.facet::<Self>().cloned().unwrap_or_default();
        all.0.extend(power.map(|power| (power, handling)));
        setup.set_facet(all);
    }

    pub(crate) fn find(template: &Template, power: Id<SpecialPower>) -> Option<Handling> {
        template.facet::<Self>()?.0.iter().find(|each| each.0 == power).map(|each| each.1)
    }
}
