//! A stat of the game's own, and the class that acts on it.

use phalanx::prelude::*;
use phalanx::rts::{damage, death_type};

keywords! {
    /// `POISON` is the damage that an object takes in a second.
    pub(crate) mod stat: Stat, after phalanx::rts::stat { POISON }
}

/// Hurts its object for as long as that has any `POISON`, and sleeps otherwise.
#[derive(Params)]
pub(crate) struct Poisonable {
    /// The time between two hits.
    delay: Ticks,
}

impl Module for Poisonable {
    /// When the next hit is due. A new stack wakes it sooner.
    type State = Tick;
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup) {
        setup.wake_on_stat(stat::POISON);
    }
}

impl Update for Poisonable {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, due: &mut Tick, (): (), cx: &mut Context) -> Sleep {
        let (stats, content) = (cx.stats(), cx.content());
        let is_poison = |it: &Modifier| it.stats().any(|each| each == stat::POISON);
        let mut stacks = stats.stacks().iter();
        let Some(latest) =
            stacks.rfind(|it| content.definition(it.modifier).is_some_and(is_poison))
        else {
            return Sleep::Forever;
        };
        if cx.tick() >= *due {
            *due = cx.tick() + self.delay;
            let amount =
                content.scale().per_second(stats.get(stat::POISON, 0.0)) * self.delay.0 as f32;
            let hit = Hit::new(amount, damage::POISON).dying(death_type::POISONED);
            cx.send(cx.id(), hit.by(latest.source, latest.team));
        }
        Sleep::Until(*due)
    }
}
