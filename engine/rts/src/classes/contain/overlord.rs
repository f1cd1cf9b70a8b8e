//! `OverlordContain`, which also serves as `HelixContain`.

use phalanx_core::prelude::*;

use super::transport::{Own, TransportContain};
use crate::model::{Boarding, Contain, Hatch, Load, Seat, condition, kind, refusal, serial};

/// A transport that also bears one `PORTABLE_STRUCTURE` on top, which fires for itself and dies
/// with it. If that mount is a container, those who enter go into it.
#[derive(Params)]
#[params(unused = "ShouldDrawPips")]
pub(super) struct OverlordContain {
    #[param(flatten)]
    transport: TransportContain,
    /// What it bears from the start.
    #[param(repeat)]
    payload_template_name: Vec<Vec<Option<TemplateId>>>,
    /// Whether the mount's experience goes to the carrier.
    #[param(default = true)]
    experience_sink_for_rider: bool,
}

impl Module for OverlordContain {
    type State = ();
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.transport.install(setup);
        let hatch = setup.facet::<Hatch>().copied().unwrap_or_default();
        let (perch, takes_experience) = (setup.geometry().height, self.experience_sink_for_rider);
        setup.set_facet(Hatch { perch, takes_experience, ..hatch });
    }
}

impl Contain for OverlordContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        let is_mount =
            |&id: &ObjectId| serial::has(boarding.simulation, id, kind::PORTABLE_STRUCTURE);
        match is_mount(&boarding.rider) {
            true if boarding.aboard.iter().any(is_mount) => Err(refusal::TARGET_FULL),
            true => Ok(Seat { exposed: true, armed: true }),
            false => self.transport.admit(boarding),
        }
    }
}

impl Create for OverlordContain {
    fn create(&self, (): &mut (), own: Own<'_>, cx: &mut Context<'_>) {
        self.transport.create(&mut (), own, cx);
        for &template in self.payload_template_name.iter().flatten().flatten() {
            cx.send(cx.id(), Load::new(template));
        }
    }
}

impl Update for OverlordContain {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), own: Own<'_>, cx: &mut Context<'_>) -> Sleep {
        self.transport.update(&mut (), own, cx)
    }
}

impl Die for OverlordContain {
    fn filter(&self) -> &DieFilter {
        self.transport.filter()
    }

    fn die(&self, (): &mut (), own: Own<'_>, hit: &Hit, cx: &mut Context<'_>) {
        self.transport.die(&mut (), own, hit, cx);
    }
}

impl Damage for OverlordContain {
    fn damaged(&self, (): &mut (), (rider_list, _): Own<'_>, _: &Wound, cx: &mut Context<'_>) {
        if let Some(mount) = rider_list.riders.iter().find(|rider| rider.seat.exposed) {
            cx.defer(CopyDamageState { carrier: cx.id(), mount: mount.id });
        }
    }
}

/// Has a mount look as damaged as its carrier.
#[derive(State, Clone)]
#[state(name = "Mirror")]
pub(super) struct CopyDamageState {
    carrier: ObjectId,
    mount: ObjectId,
}

impl Effect for CopyDamageState {
    fn apply(&self, simulation: &mut Simulation) {
        for look in [condition::DAMAGED, condition::REALLYDAMAGED] {
            serial::set(simulation, self.mount, look, serial::has(simulation, self.carrier, look));
        }
    }
}
