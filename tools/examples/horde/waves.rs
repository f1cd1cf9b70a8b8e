//! The wave director: a world module, and the order that starts it.

use phalanx::prelude::*;
use phalanx::rts::AttackMove;

/// A wave comes out of the ground at this many in a tick, so that it makes no tick long.
const PER_TICK: u32 = 20;

/// A script's order to send ever larger waves from the edge of the map.
///
/// Its fields and the director's are in alphabetical order, as those of a struct in C are stored. So
/// this game has the same hashes as the one in `engine/capi/examples/horde`.
#[derive(State, Clone)]
pub(crate) struct StartWaves {
    /// The ticks between two.
    every: Ticks,
    goal: Vec2,
    player: String,
    /// How many the first has. Each later one has half as many more.
    size: u32,
    template: TemplateId,
}

impl Order for StartWaves {
    const FOR_PLAYERS: bool = false;
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "StartWaves",
        &[
            OrderArgument::new("player").kind(ArgumentKind::Player),
            OrderArgument::new("template"),
            OrderArgument::new("goal"),
            OrderArgument::new("size"),
            OrderArgument::new("every"),
        ],
    )
    .for_map()];

    fn apply(&self, simulation: &mut Simulation) {
        let next_at = simulation.tick();
        if let Ok(director) = simulation.modules_mut().request() {
            *director = Director { plan: Some(self.clone()), next_at, ..Director::default() };
        }
    }
}

#[derive(State, Clone, Default)]
struct Director {
    /// How many of this wave are still to come.
    left: u32,
    next_at: Tick,
    plan: Option<StartWaves>,
    /// Where they come from.
    side: Vec2,
}

impl WorldModule<Simulation> for Director {
    fn install(setup: &mut ModuleSetup<Self, Simulation>) {
        setup.function("horde.waves", Phase::PreAsync, Self::direct);
    }
}

impl Director {
    fn direct(&mut self, simulation: &mut Simulation) {
        let Some(plan) = &mut self.plan else { return };
        let (mut random, size) = (simulation.random(0), simulation.map_size());
        if simulation.tick() >= self.next_at {
            (self.next_at, self.side) = (self.next_at + plan.every, random.direction());
            self.left = self.left.saturating_add(plan.size);
            plan.size =
                plan.size.saturating_add(plan.size / 2).min(PER_TICK.saturating_mul(plan.every.0));
        }
        let count = self.left.min(PER_TICK);
        self.left -= count;
        let team = simulation.teams().named(&plan.player).unwrap_or_default();
        let spawns = (0..count).map(|_| {
            let way = self.side + random.direction() * random.between(0.0, 0.4);
            let at = size / 2.0 + way / way.abs().max_element() * size * 0.48;
            Spawn::new(plan.template, at.extend(0.0)).team(team)
        });
        // Within a tick these fail only if the tick has, and `step` reports that.
        if count > 0
            && let Ok(risen) = simulation.spawn_all(spawns)
        {
            simulation.order(Command::new(risen, AttackMove { to: plan.goal })).ok();
        }
    }
}
