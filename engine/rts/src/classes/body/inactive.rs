//! `InactiveBody`.

use phalanx_core::prelude::*;

use crate::model::damage;

/// Has no health. Only UNRESISTABLE damage does anything, by running its DIE modules.
#[derive(Params)]
pub(super) struct InactiveBody;

impl Module for InactiveBody {
    type State = ();
    type Own<'a> = ();

    /// A child template can put this in place of a body that it inherits under another tag.
    fn install(&mut self, setup: &mut Setup<'_>) {
        if setup.part::<Health>().is_some() {
            setup.set_part(Health::default());
        }
    }
}

impl Body for InactiveBody {
    fn take_hit(&self, (): &mut (), (): (), hit: &Hit, _: &mut Context<'_>) -> Impact {
        if hit.damage_type == damage::UNRESISTABLE { Impact::Killed(None) } else { Impact::Ignored }
    }
}
