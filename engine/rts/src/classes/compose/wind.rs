//! `SimpleWind`, and the world module that it creates.

use phalanx_core::prelude::*;
use phalanx_core::units::Degrees;
use phalanx_core::{Wind, math};

/// Makes a wind that is the same all over the map, for as long as this object is there. Of several,
/// the newest counts.
#[derive(Params, State, Clone)]
pub(super) struct SimpleWind {
    /// Where it blows to, in degrees counter-clockwise from +x.
    #[param(via = Degrees)]
    direction: f32,
    /// In distance a second.
    #[param(range = -1e9..=1e9)]
    speed: f32,
    /// The most by which a gust is faster or slower.
    #[param(range = -1e9..=1e9)]
    gust: f32,
    /// The most by which a gust turns aside, in degrees.
    #[param(via = Degrees)]
    veer: f32,
    /// The time from one gust to the next. The default is 60 ticks.
    #[param(default = Ticks(60))]
    gust_time: Ticks,
}

impl Module for SimpleWind {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.request::<WindState>();
    }
}

impl Create for SimpleWind {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        cx.defer(StartWind { source: cx.id(), wind: self.clone() });
    }
}

#[derive(State, Clone)]
#[state(name = "Blow")]
pub(super) struct StartWind {
    source: ObjectId,
    wind: SimpleWind,
}

impl Effect for StartWind {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(wind) = simulation.modules_mut().request::<WindState>() {
            wind.sources.push(self.clone());
            wind.velocity = math::direction(self.wind.direction) * self.wind.speed;
            wind.ticks_left = 0;
        }
    }
}

#[derive(State, Clone, Default)]
#[state(name = "Breeze")]
struct WindState {
    sources: Vec<StartWind>,
    velocity: Vec2,
    /// What the velocity is on its way to, and how long it has to get there.
    gust: Vec2,
    ticks_left: u32,
}

impl WorldModule<Simulation> for WindState {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.provides::<dyn Wind>(|wind| wind);
        setup.function("wind.blow", Phase::PreAsync, Self::blow);
    }
}

impl WindState {
    fn blow(&mut self, simulation: &mut Simulation) {
        self.sources.retain(|each| simulation.template_of(each.source).is_some());
        let Some(StartWind { source, wind }) = self.sources.last() else {
            self.velocity = Vec2::ZERO;
            return;
        };
        if self.ticks_left == 0 {
            let mut random = simulation.random(source.to_bits());
            let direction = math::direction(wind.direction + random.between(-wind.veer, wind.veer));
            self.gust = direction * (wind.speed + random.between(-wind.gust, wind.gust));
            self.ticks_left = wind.gust_time.0.max(1);
        }
        self.velocity += (self.gust - self.velocity) / self.ticks_left as f32;
        self.ticks_left -= 1;
    }
}

impl Wind for WindState {
    fn velocity(&self, _: Vec3) -> Vec3 {
        self.velocity.extend(0.0)
    }
}
