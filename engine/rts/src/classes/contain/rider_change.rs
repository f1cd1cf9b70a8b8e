//! `RiderChangeContain`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;

use super::transport::TransportContain;
use crate::model::{
    Alighted, Boarded, Boarding, CommandSet, Contain, Disembark, Engagement, Hold, LocomotorSet,
    Menu, Motion, Seat, WeaponCondition, are_equivalent, disabling, refusal, serial, status,
};

/// A vehicle that is what its one rider makes of it. A new rider displaces the old, and left empty
/// it falls over and dies.
#[derive(Params)]
pub(super) struct RiderChangeContain {
    #[param(flatten)]
    transport: TransportContain,
    /// A template, and the condition, weapon condition, status, command set and locomotor set that
    /// it gives.
    rider1: Role,
    /// Another.
    rider2: Role,
    /// Another.
    rider3: Role,
    /// Another.
    rider4: Role,
    /// Another.
    rider5: Role,
    /// Another.
    rider6: Role,
    /// Another.
    rider7: Role,
    /// Another.
    rider8: Role,
    /// How long it lasts without a rider.
    scuttle_delay: Ticks,
    /// The condition that it has meanwhile.
    scuttle_status: Option<Id<Condition>>,
}

#[derive(Default)]
struct Role {
    rider: Option<TemplateId>,
    look: Option<Id<Condition>>,
    weapons: Option<Id<WeaponCondition>>,
    status: Option<Id<Status>>,
    buttons: Option<Id<CommandSet>>,
    locomotors: LocomotorSet,
}

impl Field for Role {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        (self.rider, self.look, self.weapons) = reader.value(words)?;
        (self.status, self.buttons, self.locomotors) = reader.value(words)?;
        Ok(())
    }
}

#[derive(Parts)]
pub(super) struct RiderChangeParts<'a> {
    hold: &'a Hold,
    menu: &'a mut Menu,
    motion: Option<&'a mut Motion>,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    conditions: &'a mut Flags<WeaponCondition>,
}

impl Module for RiderChangeContain {
    type State = ();
    type Own<'a> = RiderChangeParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.attach("Seats", self.transport.clone());
    }
}

impl RiderChangeContain {
    fn roles(&self) -> [&Role; 8] {
        let Self { rider1, rider2, rider3, rider4, rider5, rider6, rider7, rider8, .. } = self;
        [rider1, rider2, rider3, rider4, rider5, rider6, rider7, rider8]
    }

    fn role_of(&self, content: &phalanx_core::Content, rider: TemplateId) -> Option<&Role> {
        let fits = |role: &&Role| role.rider.is_some_and(|it| are_equivalent(content, it, rider));
        self.roles().into_iter().find(fits)
    }

    fn take_on(&self, role: Option<&Role>, own: RiderChangeParts<'_>, cx: &mut Context<'_>) {
        let RiderChangeParts { menu, motion, flags, looks, conditions: weapons, .. } = own;
        for (role, on) in
            self.roles().map(|each| (each, false)).into_iter().chain(role.zip(Some(true)))
        {
            role.look.into_iter().for_each(|flag| looks.set(flag, on));
            role.weapons.into_iter().for_each(|flag| weapons.set(flag, on));
            role.status.into_iter().for_each(|flag| flags.set(flag, on));
        }
        menu.0 = role.and_then(|role| role.buttons);
        if let Some((motion, role)) = motion.zip(role) {
            motion.use_set(role.locomotors);
        }
        cx.signal::<Motion>();
        cx.signal::<Engagement>();
    }
}

impl Contain for RiderChangeContain {
    fn admit(&self, asking: &Boarding<'_>) -> Result<Seat, &'static str> {
        let Boarding { simulation, host, rider, .. } = *asking;
        if serial::has(simulation, host, status::UNMANNED) {
            return Err(refusal::TARGET_ABANDONED);
        }
        let role = |rider: &Template| self.role_of(simulation.content(), rider.id());
        simulation.template_of(rider).and_then(role).ok_or(refusal::KIND_NOT_ADMITTED)?;
        self.transport.admit(&Boarding::new(simulation, host, rider, &[]))
    }
}

impl On<Boarded> for RiderChangeContain {
    fn on(&self, (): &mut (), own: RiderChangeParts<'_>, _: &Boarded, cx: &mut Context<'_>) {
        let Some((newest, others)) = own.hold.riders.split_last() else { return };
        others.iter().for_each(|other| cx.defer(Disembark { rider: other.id }));
        self.take_on(self.role_of(cx.content(), newest.template), own, cx);
    }
}

impl On<Alighted> for RiderChangeContain {
    fn on(&self, (): &mut (), own: RiderChangeParts<'_>, _: &Alighted, cx: &mut Context<'_>) {
        if own.hold.riders.is_empty() {
            disabling::disable(own.flags, status::UNMANNED, true);
            own.looks.extend(self.scuttle_status);
            cx.send_after(self.scuttle_delay, cx.id(), Hit::kill());
            self.take_on(None, own, cx);
        }
    }
}
