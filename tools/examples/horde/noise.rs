//! Noise, and the zombies that it draws.

use phalanx::prelude::*;
use phalanx::rts::{Errand, Fired, Mission, MissionId, Progress};

/// How many milliseconds a noise hangs in the air.
const ECHO: u32 = 6_000;

/// Noises that are within this many cells of each other count as one.
const BLUR: f32 = 8.0;

/// The colour in which the viewer's debug drawing shows noises, and who has just heard them.
const VIOLET: [u8; 3] = [225, 150, 255];

/// An effect that makes a noise.
#[derive(State, Clone, Copy)]
pub(crate) struct Noise {
    pub(crate) at: Vec2,
    /// How far it can be heard.
    pub(crate) reach: f32,
}

/// The noises that can still be heard, each with its end.
#[derive(State, Clone, Default)]
struct Noises(Vec<(Noise, Tick)>);

impl WorldModule<Simulation> for Noises {}

impl Effect for Noise {
    fn apply(&self, simulation: &mut Simulation) {
        let (now, scale) = (simulation.tick(), simulation.content().scale());
        let Ok(Noises(all)) = simulation.modules_mut().request() else { return };
        let drowns =
            |old: &Noise| old.reach <= self.reach && old.at.distance(self.at) < BLUR * scale.cell;
        all.retain(|(old, end)| now < *end && !drowns(old));
        all.push((*self, now + scale.milliseconds(ECHO)));
        simulation.debug_draw(|pen| {
            let at = self.at.extend(0.0);
            pen.color(VIOLET).lasting(scale.milliseconds(ECHO));
            pen.circle(at, self.reach).label(at, format_args!("noise {}", self.reach));
        });
    }
}

/// Makes a noise when its object fires.
#[derive(Params)]
pub(crate) struct Loud {
    /// How far a shot can be heard.
    reach: f32,
}

impl Module for Loud {
    /// Until when the last noise will do.
    type State = Tick;
    type Own<'a> = &'a Position;
}

impl On<Fired> for Loud {
    fn on(&self, fresh_until: &mut Tick, at: &Position, _: &Fired, cx: &mut Context) {
        if cx.tick() >= *fresh_until {
            *fresh_until = cx.tick() + cx.content().scale().milliseconds(ECHO / 2);
            cx.defer(Noise { at: at.xy(), reach: self.reach });
        }
    }
}

/// With nothing else to do, it makes for the nearest noise that it hears, and fights on its way.
#[derive(Params)]
pub(crate) struct Shambler {
    /// How often it listens.
    delay: Ticks,
}

impl Module for Shambler {
    type State = MissionId;
    type Own<'a> = (&'a mut Errand, &'a Position);
}

impl Create for Shambler {
    /// They take turns, so that a horde does not set off in one tick.
    fn create(&self, _: &mut MissionId, _: Self::Own<'_>, cx: &mut Context) {
        let first = cx.random().ticks(Ticks(0), self.delay);
        cx.sleep(Sleep::For(first));
    }
}

impl Update for Shambler {
    fn update(&self, hunt: &mut MissionId, (errand, at): Self::Own<'_>, cx: &mut Context) -> Sleep {
        if errand.progress(*hunt) != Progress::Underway {
            errand.end(*hunt, cx);
        }
        if let Some(Noises(all)) = cx.world().module().filter(|_| errand.is_idle()) {
            let distance = |noise: &Noise| noise.at.distance(at.xy());
            let heard =
                all.iter().filter(|(noise, end)| cx.tick() < *end && distance(noise) < noise.reach);
            if let Some((noise, _)) = heard.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)))
            {
                *hunt = errand.begin(Mission::AttackMove(noise.at), cx);
                cx.debug_draw(|pen| {
                    pen.color(VIOLET).lasting(self.delay).line(at.0, noise.at.extend(0.0));
                });
            }
        }
        Sleep::For(self.delay)
    }
}
