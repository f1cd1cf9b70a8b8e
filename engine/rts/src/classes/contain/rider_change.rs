//! `RiderChangeContain`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;

use super::transport::TransportContain;
use crate::model::{
    Alighted, Boarded, Boarding, CommandSet, CommandSetOverride, Contain, Disembark, Engagement,
    LocomotorSet, Motion, NeedsRider, RiderList, Seat, WeaponCondition, are_equivalent, disable,
    refusal, serial, status,
};

/// A vehicle that is what its one rider makes of it. A new rider displaces the old, and left empty
/// it falls over and dies.
#[derive(Params)]
pub(super) struct RiderChangeContain {
    #[param(flatten)]
    transport: TransportContain,
    /// A template, and the condition, weapon condition, status, command set and locomotor set that
    /// it gives.
    rider1: RiderSetup,
    /// The second kind of rider, written like the first.
    rider2: RiderSetup,
    /// The third kind of rider, written like the first.
    rider3: RiderSetup,
    /// The fourth kind of rider, written like the first.
    rider4: RiderSetup,
    /// The fifth kind of rider, written like the first.
    rider5: RiderSetup,
    /// The sixth kind of rider, written like the first.
    rider6: RiderSetup,
    /// The seventh kind of rider, written like the first.
    rider7: RiderSetup,
    /// The eighth kind of rider, written like the first.
    rider8: RiderSetup,
    /// How long it lasts without a rider.
    scuttle_delay: Ticks,
    /// The condition that it has meanwhile.
    scuttle_status: Option<Id<Condition>>,
}

#[derive(Default)]
struct RiderSetup {
    rider: Option<TemplateId>,
    look: Option<Id<Condition>>,
    weapons: Option<Id<WeaponCondition>>,
    status: Option<Id<Status>>,
    buttons: Option<Id<CommandSet>>,
    locomotors: LocomotorSet,
}

impl Field for RiderSetup {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        (self.rider, self.look, self.weapons) = reader.value(words)?;
        (self.status, self.buttons, self.locomotors) = reader.value(words)?;
        Ok(())
    }
}

#[derive(Parts)]
pub(super) struct RiderChangeParts<'a> {
    rider_list: &'a RiderList,
    command_set_override: &'a mut CommandSetOverride,
    motion: Option<&'a mut Motion>,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    conditions: &'a mut Flags<WeaponCondition>,
}

impl Module for RiderChangeContain {
    type State = ();
    type Own<'a> = RiderChangeParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(NeedsRider);
        setup.attach("Seats", self.transport.clone());
    }
}

impl RiderChangeContain {
    fn roles(&self) -> [&RiderSetup; 8] {
        let Self { rider1, rider2, rider3, rider4, rider5, rider6, rider7, rider8, .. } = self;
        [rider1, rider2, rider3, rider4, rider5, rider6, rider7, rider8]
    }

    fn setup_for(&self, content: &phalanx_core::Content, rider: TemplateId) -> Option<&RiderSetup> {
        let fits =
            |role: &&RiderSetup| role.rider.is_some_and(|it| are_equivalent(content, it, rider));
        self.roles().into_iter().find(fits)
    }

    fn apply_setup(
        &self,
        role: Option<&RiderSetup>,
        own: RiderChangeParts<'_>,
        cx: &mut Context<'_>,
    ) {
        let RiderChangeParts {
            command_set_override,
            motion,
            flags,
            looks,
            conditions: weapons,
            ..
        } = own;
        for (role, on) in
            self.roles().map(|each| (each, false)).into_iter().chain(role.zip(Some(true)))
        {
            role.look.into_iter().for_each(|flag| looks.set(flag, on));
            role.weapons.into_iter().for_each(|flag| weapons.set(flag, on));
            role.status.into_iter().for_each(|flag| flags.set(flag, on));
        }
        command_set_override.0 = role.and_then(|role| role.buttons);
        if let Some((motion, role)) = motion.zip(role) {
            motion.use_set(role.locomotors);
        }
        cx.signal::<Motion>();
        cx.signal::<Engagement>();
    }
}

impl Contain for RiderChangeContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        let Boarding { simulation, host, rider, .. } = *boarding;
        if serial::has(simulation, host, status::UNMANNED) {
            return Err(refusal::TARGET_ABANDONED);
        }
        let role = |rider: &Template| self.setup_for(simulation.content(), rider.id());
        simulation.template_of(rider).and_then(role).ok_or(refusal::KIND_NOT_ADMITTED)?;
        self.transport.admit(&Boarding::new(simulation, host, rider, &[]))
    }
}

impl On<Boarded> for RiderChangeContain {
    fn on(&self, (): &mut (), own: RiderChangeParts<'_>, _: &Boarded, cx: &mut Context<'_>) {
        let Some((newest, others)) = own.rider_list.riders.split_last() else { return };
        others.iter().for_each(|other| cx.defer(Disembark { rider: other.id }));
        self.apply_setup(self.setup_for(cx.content(), newest.template), own, cx);
    }
}

impl On<Alighted> for RiderChangeContain {
    fn on(&self, (): &mut (), own: RiderChangeParts<'_>, _: &Alighted, cx: &mut Context<'_>) {
        if own.rider_list.riders.is_empty() {
            disable(own.flags, status::UNMANNED, true, cx);
            own.looks.extend(self.scuttle_status);
            cx.send_after(self.scuttle_delay, cx.id(), Hit::kill());
            self.apply_setup(None, own, cx);
        }
    }
}
