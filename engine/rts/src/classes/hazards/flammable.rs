//! `FlammableUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Ignited, condition, damage, death_type, status};

/// A message that sets an object alight, whatever its limit.
#[derive(State, Clone)]
#[state(name = "Spark")]
pub(super) struct Ignite;

/// The facet of a template that can burn.
pub(super) struct Flammable;

/// Catches fire after enough FLAME or PARTICLE_BEAM damage, and then burns for a while.
#[derive(Params)]
pub(super) struct FlammableUpdate {
    /// The damage, after armor, that lights it.
    #[param(default = 20.0)]
    flame_damage_limit: f32,
    /// A pause this long clears what has added up. The default is two seconds.
    flame_damage_expiration: Option<Ticks>,
    /// How long it burns.
    aflame_duration: Ticks,
    /// The FLAME damage that it takes meanwhile.
    aflame_damage_amount: f32,
    /// How often it takes that.
    aflame_damage_delay: Ticks,
    /// After burning this long it is BURNED, and never lights again.
    burned_delay: Ticks,
    /// Played as it lights.
    burning_sound_name: Option<Id<Cue>>,
}

#[derive(State, Clone, Default)]
pub(super) struct Heat {
    total: f32,
    /// The last hit, or while it burns, the moment that it lit.
    since: Tick,
}

impl Module for FlammableUpdate {
    type State = Heat;
    type Own<'a> = (&'a mut Flags<Status>, &'a mut Flags<Condition>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.flame_damage_expiration.get_or_insert(setup.scale().milliseconds(2000));
        setup.set_facet(Flammable);
    }
}

fn can_light(flags: &Flags<Status>) -> bool {
    !flags.has(status::AFLAME) && !flags.has(status::BURNED)
}

impl FlammableUpdate {
    /// The time to the next thing that happens, once it has burnt for so long.
    fn wait(&self, burnt: Ticks) -> Sleep {
        let period = self.aflame_damage_delay.0;
        let to_damage = burnt.0.checked_rem(period).map(|past| period - past);
        let to_char = self.burned_delay.0.checked_sub(burnt.0).filter(|&left| left > 0);
        let to_end = self.aflame_duration.0.saturating_sub(burnt.0);
        Sleep::For(Ticks(to_damage.into_iter().chain(to_char).fold(to_end, u32::min)))
    }
}

impl Damage for FlammableUpdate {
    fn damage_types(&self) -> Filter<DamageType> {
        Filter::only([damage::FLAME, damage::PARTICLE_BEAM])
    }

    fn damaged(&self, heat: &mut Heat, own: Self::Own<'_>, wound: &Wound, cx: &mut Context<'_>) {
        if !can_light(own.0) || wound.impact.damage() <= 0.0 {
            return;
        }
        let has_cooled = Some(cx.tick().since(heat.since)) > self.flame_damage_expiration;
        let total = wound.impact.damage() + if has_cooled { 0.0 } else { heat.total };
        *heat = Heat { total, since: cx.tick() };
        if total >= self.flame_damage_limit {
            self.on(heat, own, &Ignite, cx);
        }
    }
}

impl On<Ignite> for FlammableUpdate {
    fn on(&self, heat: &mut Heat, (flags, looks): Self::Own<'_>, _: &Ignite, cx: &mut Context<'_>) {
        if can_light(flags) {
            *heat = Heat { total: 0.0, since: cx.tick() };
            flags.insert(status::AFLAME);
            looks.insert(condition::AFLAME);
            cx.play(self.burning_sound_name);
            cx.send(cx.id(), Ignited);
            cx.sleep(self.wait(Ticks(0)));
        }
    }
}

impl Update for FlammableUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        heat: &mut Heat,
        (flags, looks): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let burnt = cx.tick().since(heat.since);
        if burnt > Ticks(0) && burnt.0.checked_rem(self.aflame_damage_delay.0) == Some(0) {
            let burn = Hit::new(self.aflame_damage_amount, damage::FLAME);
            cx.send(cx.id(), burn.dying(death_type::BURNED));
        }
        if self.burned_delay > Ticks(0) && burnt >= self.burned_delay {
            flags.insert(status::BURNED);
            looks.insert(condition::BURNED);
        }
        if burnt < self.aflame_duration {
            return self.wait(burnt);
        }
        flags.remove(status::AFLAME);
        looks.remove(condition::AFLAME);
        Sleep::Forever
    }
}
