//! `DemoTrapUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Origin, Slot, SwitchWeapon, Weapon, is_aloft, module_lines, refusal, status};

/// Kills the object when an enemy on the ground comes near, or on a `SwitchWeapon` order.
#[derive(Params)]
pub(super) struct DemoTrapUpdate {
    /// Whether it watches for enemies at first.
    default_proximity_mode: bool,
    /// Switching to this slot sets it off.
    detonation_weapon_slot: Slot,
    /// Switching to this one has it watch.
    #[param(default = Slot::Secondary)]
    proximity_mode_weapon_slot: Slot,
    /// Switching to this one stops that.
    #[param(default = Slot::Tertiary)]
    manual_mode_weapon_slot: Slot,
    /// How near is near, between centres.
    trigger_detonation_range: f32,
    /// How often it looks, and at most ten times a second.
    scan_rate: Ticks,
    /// It passes over any of these.
    ignore_target_types: Flags<Kind>,
    /// Whether it goes off with allies near.
    auto_detonation_with_friends_involved: bool,
    /// Fired as it goes off, besides what its DIE modules do.
    detonation_weapon: Option<Id<Weapon>>,
    /// Whether any death fires that.
    detonate_when_killed: bool,
}

impl DemoTrapUpdate {
    fn detonate(&self, at: &Position, cx: &mut Context<'_>) {
        if !self.detonate_when_killed {
            Origin::at(at.0, Vec2::X).explode(self.detonation_weapon, cx);
        }
        cx.kill();
    }
}

impl Module for DemoTrapUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        let least = setup.scale().milliseconds(100);
        if self.scan_rate != Ticks(0) && self.scan_rate < least {
            let message = "the least that `ScanRate` allows is 100, so that is used";
            module_lines::warn_at("ScanRate", message, setup);
        }
        self.scan_rate = self.scan_rate.max(least);
    }
}

impl Create for DemoTrapUpdate {
    fn create(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(if self.default_proximity_mode {
            Sleep::For(cx.stagger(self.scan_rate))
        } else {
            Sleep::Forever
        });
    }
}

impl Update for DemoTrapUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (world, id) = (cx.world(), cx.id());
        let near = world.near(at.xy(), self.trigger_detonation_range).living();
        let counts = |other: &Seen<'_>| {
            other.id() != id
                && !other.kinds().has_any(&self.ignore_target_types)
                && !is_aloft(world, other.position())
        };
        if !flags.has(status::UNDER_CONSTRUCTION)
            && near.clone().enemies_of(cx.team()).any(counts)
            && (self.auto_detonation_with_friends_involved
                || !near.allies_of(cx.team()).any(counts))
        {
            self.detonate(at, cx);
        }
        Sleep::For(self.scan_rate)
    }
}

impl Obey<SwitchWeapon> for DemoTrapUpdate {
    fn obey(
        &self,
        (): &mut (),
        (at, flags): Self::Own<'_>,
        order: &SwitchWeapon,
        cx: &mut Context<'_>,
    ) -> Reply {
        let is = |slot: Slot| order.slot == Some(slot as u8);
        match () {
            () if flags.has(status::UNDER_CONSTRUCTION) => {
                return Reply::Refused(refusal::UNFINISHED);
            }
            () if is(self.detonation_weapon_slot) => self.detonate(at, cx),
            () if is(self.proximity_mode_weapon_slot) => cx.sleep(Sleep::NONE),
            () if is(self.manual_mode_weapon_slot) => cx.sleep(Sleep::Forever),
            () => return Reply::Refused(refusal::NO_SUCH_MODE),
        }
        Reply::Done
    }
}

impl On<Death> for DemoTrapUpdate {
    fn on(&self, (): &mut (), (at, flags): Self::Own<'_>, _: &Death, cx: &mut Context<'_>) {
        if self.detonate_when_killed && !flags.has(status::UNDER_CONSTRUCTION) {
            Origin::at(at.0, Vec2::X).explode(self.detonation_weapon, cx);
        }
    }
}
