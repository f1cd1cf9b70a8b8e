//! `NeutronMissileSlowDeathBehavior`.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use super::slow::{SlowDeathBehavior, SlowDeathParts};
use super::topple::Topple;
use crate::model::{damage, death_type};

/// A `SlowDeathBehavior` with up to nine blasts of EXPLOSION damage, numbered like the first. They
/// topple what can fall, and must come before its `DestructionDelay` is over.
#[derive(Params)]
#[params(unused = "ScorchMarkSize")]
pub(super) struct NeutronMissileSlowDeathBehavior {
    #[param(flatten)]
    slow: SlowDeathBehavior,
    #[param(flatten)]
    blasts: Blasts,
    /// Played as it dies.
    #[param(key = "FXList")]
    effect: Option<Id<Cue>>,
}

#[derive(Params, State, Clone, Copy)]
#[params(unused = "Blast1ScorchDelay Blast1PushForce")]
pub(super) struct Blast {
    /// Whether the blast happens.
    #[param(key = "Blast1Enabled")]
    enabled: bool,
    /// How long after the death.
    #[param(key = "Blast1Delay")]
    delay: Ticks,
    /// The damage within the inner radius, from where it falls off.
    #[param(key = "Blast1MaxDamage")]
    most: f32,
    /// The least damage within the outer radius.
    #[param(key = "Blast1MinDamage")]
    least: f32,
    /// The inner radius, between centres.
    #[param(key = "Blast1InnerRadius")]
    inner: f32,
    /// The outer radius.
    #[param(key = "Blast1OuterRadius")]
    outer: f32,
    /// By how many radians in a tick that falls.
    #[param(key = "Blast1ToppleSpeed")]
    topple_speed: f32,
}

struct Blasts([Blast; 9]);

impl Params for Blasts {
    fn blank() -> Self {
        Self([Blast::blank(); 9])
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let (number, name) = entry.key().strip_prefix("Blast")?.split_at_checked(1)?;
        let blast = self.0.get_mut(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(match name {
            "Enabled" => reader.field(entry, &mut blast.enabled),
            "Delay" => reader.field(entry, &mut blast.delay),
            "MaxDamage" => reader.field(entry, &mut blast.most),
            "MinDamage" => reader.field(entry, &mut blast.least),
            "InnerRadius" => reader.field(entry, &mut blast.inner),
            "OuterRadius" => reader.field(entry, &mut blast.outer),
            "ToppleSpeed" => reader.field(entry, &mut blast.topple_speed),
            "ScorchDelay" | "PushForce" => Ok(()),
            _ => return None,
        })
    }

    fn keys() -> Vec<Key> {
        Blast::keys()
    }
}

impl Module for NeutronMissileSlowDeathBehavior {
    type State = ();
    type Own<'a> = SlowDeathParts<'a>;
}

impl Die for NeutronMissileSlowDeathBehavior {
    fn filter(&self) -> &DieFilter {
        self.slow.filter()
    }

    fn weight(&self) -> Option<u32> {
        self.slow.weight()
    }

    fn die(&self, (): &mut (), own: SlowDeathParts<'_>, hit: &Hit, cx: &mut Context<'_>) {
        cx.play(self.effect);
        for &blast in self.blasts.0.iter().filter(|blast| blast.enabled) {
            cx.send_after(blast.delay, cx.id(), blast);
        }
        self.slow.die(&mut (), own, hit, cx);
    }
}

impl On<Blast> for NeutronMissileSlowDeathBehavior {
    fn on(
        &self,
        (): &mut (),
        SlowDeathParts { position: at, .. }: SlowDeathParts<'_>,
        blast: &Blast,
        cx: &mut Context<'_>,
    ) {
        for victim in cx.world().near(at.xy(), blast.outer).living().iter() {
            let beyond = victim.position().truncate().distance(at.xy()) - blast.inner;
            let share = if beyond > 0.0 { 1.0 - beyond / (blast.outer - blast.inner) } else { 1.0 };
            let hit = cx.hit((blast.most * share).max(blast.least), damage::EXPLOSION);
            cx.send(victim.id(), Topple { from: at.0, speed: blast.topple_speed });
            if blast.most > 0.0 {
                cx.send(victim.id(), hit.dying(death_type::EXPLODED));
            }
        }
    }
}

impl Update for NeutronMissileSlowDeathBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, (): &mut (), own: SlowDeathParts<'_>, cx: &mut Context<'_>) -> Sleep {
        self.slow.update(&mut (), own, cx)
    }
}
