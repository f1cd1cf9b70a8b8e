//! `FireWeaponUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Origin, OriginParts, StandaloneWeapon, Weapon, condition, status};

/// Fires a weapon of its own where it stands, whenever that is ready. Fire and toxin fields work
/// so.
#[derive(Params)]
pub(super) struct FireWeaponUpdate {
    /// The weapon to fire.
    weapon: Option<Id<Weapon>>,
    /// How long until the first shot.
    initial_delay: Ticks,
    /// How long it is silent after the object's other weapons fire.
    exclusive_weapon_delay: Ticks,
}

#[derive(State, Clone, Default)]
pub(super) struct Emitter {
    #[state(name = "sidearm")]
    gun: StandaloneWeapon,
    silent_until: Tick,
}

#[derive(Parts)]
pub(super) struct EmitterParts<'a> {
    position: &'a Position,
    flags: &'a Flags<Status>,
    looks: Option<&'a Flags<Condition>>,
    origin: OriginParts<'a>,
}

impl Module for FireWeaponUpdate {
    type State = Emitter;
    type Own<'a> = EmitterParts<'a>;
}

impl Create for FireWeaponUpdate {
    fn create(&self, _: &mut Emitter, _: EmitterParts<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(self.initial_delay));
    }
}

impl Update for FireWeaponUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, emitter: &mut Emitter, own: EmitterParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let EmitterParts { position: at, flags, looks, origin: parts } = own;
        let firing = [condition::FIRING_A, condition::FIRING_B, condition::FIRING_C];
        if looks.is_some_and(|looks| looks.has_any(&firing.into())) {
            emitter.silent_until = cx.tick() + self.exclusive_weapon_delay;
        }
        if flags.has(status::UNDER_CONSTRUCTION) || cx.tick() < emitter.silent_until {
            return Sleep::NONE;
        }
        let ready_at = emitter.gun.pulse(self.weapon, &Origin::new(*at, parts), cx);
        // A shot of the other weapons shows for only one tick.
        if self.exclusive_weapon_delay > Ticks(0) { Sleep::NONE } else { Sleep::Until(ready_at) }
    }
}
