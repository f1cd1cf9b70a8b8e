//! `CountermeasuresBehavior`.

use phalanx_core::math;
use phalanx_core::prelude::*;
use phalanx_core::units::{Degrees, Percent};

use crate::model::{Impulse, Velocity, is_aloft};

/// Tells the victim of a small missile that it has been launched.
#[derive(State, Clone)]
pub(super) struct Incoming(pub(super) ObjectId);

/// Makes a missile harmless, and sends it to a place.
#[derive(State, Clone)]
pub(super) struct Decoyed(pub(super) Vec3);

/// Releases flares when a SMALL_MISSILE is fired at it, which may turn the missile harmless.
#[derive(Params)]
#[params(unused = "FlareBoneBaseName MustReloadAtAirfield")]
pub(super) struct CountermeasuresBehavior {
    #[param(flatten)]
    trigger: Trigger,
    /// The chance for each missile, while flares remain.
    #[param(via = Percent)]
    evasion_rate: f32,
    /// How long a missile takes to be fooled.
    missile_decoy_delay: Ticks,
    /// What a flare is.
    flare_template_name: Option<TemplateId>,
    /// How many make a volley.
    volley_size: u8,
    /// How far they fan out to each side.
    #[param(via = Degrees)]
    volley_arc_angle: f32,
    /// How hard they are thrown, as a multiple of its speed.
    volley_velocity_factor: f32,
    /// How many volleys it carries.
    number_of_volleys: u32,
    /// How long until the first volley.
    reaction_launch_latency: Ticks,
    /// The time between two.
    delay_between_volleys: Ticks,
    /// How long it takes to refill. At 0 it refills only once it has landed.
    reload_time: Ticks,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
#[state(name = "Dispenser")]
pub(super) enum FlareState {
    #[default]
    Absent,
    Loaded,
    /// With so many volleys left.
    Releasing(u32),
    Empty,
}

#[derive(Parts)]
pub(super) struct FlareParts<'a> {
    position: &'a Position,
    heading: &'a Heading,
    velocity: Option<&'a Velocity>,
}

impl Module for CountermeasuresBehavior {
    type State = FlareState;
    type Own<'a> = FlareParts<'a>;
}

impl Upgradable for CountermeasuresBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, state: &mut FlareState, _: FlareParts<'_>, _: &mut Context<'_>) {
        if self.number_of_volleys > 0 {
            *state = FlareState::Loaded;
        }
    }
}

impl On<Incoming> for CountermeasuresBehavior {
    fn on(
        &self,
        state: &mut FlareState,
        FlareParts { position: at, .. }: FlareParts<'_>,
        missile: &Incoming,
        cx: &mut Context<'_>,
    ) {
        let has_flares = matches!(state, FlareState::Loaded | FlareState::Releasing(_));
        if has_flares && cx.random().between(0.0, 1.0) < self.evasion_rate {
            cx.send_after(self.missile_decoy_delay, missile.0, Decoyed(at.0));
            if *state == FlareState::Loaded {
                *state = FlareState::Releasing(self.number_of_volleys);
                cx.sleep(Sleep::For(self.reaction_launch_latency));
            }
        }
    }
}

impl CountermeasuresBehavior {
    fn release(
        &self,
        FlareParts { position: at, heading, velocity }: FlareParts<'_>,
        cx: &mut Context<'_>,
    ) {
        let Some(flare) = self.flare_template_name else { return };
        let force = velocity.map_or(0.0, |it| it.0.length()) * self.volley_velocity_factor;
        let middle = (f32::from(self.volley_size) - 1.0) / 2.0;
        for index in 0..self.volley_size {
            let angle = self.volley_arc_angle * (f32::from(index) - middle) / middle.max(0.5);
            let backward = math::direction(angle).rotate(-heading.0);
            cx.spawn(flare, at.0).facing(backward).with(Impulse::new(backward.extend(0.0) * force));
        }
    }
}

impl Update for CountermeasuresBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, state: &mut FlareState, own: FlareParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let needs_ground = self.reload_time == Ticks(0);
        match *state {
            FlareState::Releasing(left @ 1..) => {
                self.release(own, cx);
                *state = FlareState::Releasing(left - 1);
                Sleep::For(self.delay_between_volleys)
            }
            FlareState::Releasing(0) => {
                *state = FlareState::Empty;
                Sleep::For(self.reload_time)
            }
            FlareState::Empty if needs_ground && is_aloft(cx.world(), own.position.0) => {
                Sleep::For(cx.content().scale().milliseconds(1000))
            }
            _ => {
                *state = FlareState::Loaded;
                Sleep::Forever
            }
        }
    }
}
