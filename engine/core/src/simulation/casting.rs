//! The checks between a [`Cast`] and the module that carries it out.

use phalanx_ecs::{Host, State, WorldModule};

use super::Simulation;
use super::visit::Visit;
use crate::event::{Refused, UsedPower};
use crate::module::Answer;
use crate::order::{Ordered, Terms};
use crate::template::columns;
use crate::{
    Cast, Casting, Charge, Charges, Effect, GrantScience, Id, ObjectId, Order, Registry, Reply,
    Science, Sciences, SpecialPower, Target, TargetKind, Team, Tick, Ticks, status,
};

const RELOADING: &str = "the power is not ready";

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<SpecialPower>().order::<Cast>().order::<Cleared>();
    registry.effect::<StartPower>().effect::<ClaimPower>().effect::<RefundPower>();
    registry.effect::<GrantScience>().world_module::<Sciences>().world_module::<SharedCharges>();
}

impl Visit<'_> {
    pub(super) fn start_charges(&mut self) {
        let (content, now) = (self.cx.content(), self.cx.tick());
        for (_, terms) in &self.cx.template().dispatch.powers {
            let Some(id) = terms.special_power_template else { continue };
            let Some(power) = content.definition(id) else { continue };
            let is_charged = power.starts_charged || power.shared_synced_timer;
            // One that needs a science is ready from when that is gained.
            let waits = !power.starts_charged && power.required_science.is_none();
            if power.shared_synced_timer && waits {
                let ready = now + power.reload_time;
                self.cx.defer(StartPower { team: self.cx.team(), power: id, ready });
            }
            let left = if is_charged { Ticks(0) } else { power.reload_time };
            let charge = if terms.starts_paused {
                Charge::Paused(left)
            } else {
                Charge::ReadyAt(now + left)
            };
            self.charges().set(id, charge);
        }
    }

    /// Carries the order out if it is a cast.
    pub(super) fn cast(&mut self, order: &dyn std::any::Any) -> Option<Reply> {
        let outcome = match order.downcast_ref::<Ordered<Cleared>>() {
            Some(&Ordered { terms, order: Cleared(cast) }) => {
                let outcome = self.try_cast(cast, terms, true);
                if outcome.is_err() {
                    self.cx.defer(RefundPower { team: self.cx.team(), power: cast.power });
                }
                outcome
            }
            None => {
                let &Ordered { terms, order } = order.downcast_ref()?;
                self.try_cast(order, terms, false)
            }
        };
        Some(outcome.unwrap_or_else(Reply::Refused))
    }

    fn try_cast(&mut self, cast: Cast, terms: Terms, cleared: bool) -> Result<Reply, &'static str> {
        let (world, team, now) = (self.cx.world(), self.cx.team(), self.cx.tick());
        let mut modules = self.cx.template().dispatch.powers.iter();
        let module = modules.find(|(_, each)| each.special_power_template == Some(cast.power));
        let (&(hook, module), power) = module
            .zip(world.content().definition(cast.power))
            .ok_or("it does not have this power")?;
        if module.scripted_special_power_only && terms.issuer.is_some() {
            return Err("players cannot use this power");
        }
        if self.status().has(status::DISABLED) || self.status().has(status::UNDER_CONSTRUCTION) {
            return Err("it cannot use powers now");
        }
        if power.required_science.is_some_and(|each| !Sciences::held(world.module(), team, each)) {
            return Err("its owner lacks the science");
        }
        if !matches!(self.charges().get(cast.power), Some(Charge::ReadyAt(tick)) if tick <= now) {
            return Err(RELOADING);
        }
        let casting = self.aim(cast, power)?;
        if power.shared_synced_timer && !cleared {
            self.cx.defer(ClaimPower { object: self.cx.id(), team, cast, terms });
            return Ok(Reply::Done);
        }

        let reply = match self.call(hook, &casting) {
            Answer::Reply(Reply::Refused(reason)) => return Err(reason),
            Answer::Reply(reply) => reply,
            _ => Reply::Done,
        };
        if !power.shared_synced_timer && !module.update_module_starts_attack {
            self.charges().set(cast.power, Charge::ReadyAt(now + power.reload_time));
        }
        self.cx.report(UsedPower { power: cast.power, target: casting.target });
        Ok(reply)
    }

    fn aim(&mut self, cast: Cast, power: &SpecialPower) -> Result<Casting, &'static str> {
        let (world, from) = (self.cx.world(), self.cell(columns::POSITION).0);
        let (kind, target, at) = match cast.target {
            Target::Caster => (TargetKind::Caster, Some(self.cx.id()), from),
            Target::Point(at) if at.is_finite() => {
                (TargetKind::Point, None, at.extend(world.height(at)))
            }
            Target::Point(_) => return Err("there is no such place"),
            Target::Object(id) => {
                let seen = world.object(id).filter(|seen| seen.is_alive());
                let seen = seen.filter(|seen| world.sees(self.cx.team(), seen));
                (TargetKind::Object, Some(id), seen.ok_or("there is no such target")?.position())
            }
        };
        if !power.cast_on.is_empty() && !power.cast_on.contains(&kind) {
            return Err("the power cannot be cast on that");
        }
        if power.range.is_some_and(|range| from.truncate().distance(at.truncate()) > range) {
            return Err("the target is out of range");
        }
        Ok(Casting { power: cast.power, target, at })
    }

    fn charges(&mut self) -> &mut Charges {
        let column = self.cx.template().layout.find();
        self.cell(column.expect("a template with a power has the part"))
    }
}

impl Simulation {
    /// Ends the running timers of a player's powers that need a science.
    pub(crate) fn charge_powers(&mut self, team: Team, science: Id<Science>) {
        let (content, now) = (self.content().clone(), self.tick());
        let needs_it = |&power: &Id<SpecialPower>| {
            content.definition(power).is_some_and(|each| each.required_science == Some(science))
        };
        let mut timers = Vec::new();
        for template in self.spawned_templates() {
            let powers = template.dispatch.powers.iter();
            for power in powers.filter_map(|(_, each)| each.special_power_template).filter(needs_it)
            {
                let objects = self.objects_of(template.id()).into_iter();
                timers.extend(
                    objects.filter(|&id| self.get(id) == Some(&team)).map(|id| (id, power)),
                );
            }
        }
        for (id, power) in timers {
            if let Some(charges) = self.get_mut::<Charges>(id)
                && let Some(Charge::ReadyAt(_)) = charges.get(power)
            {
                charges.set(power, Charge::ReadyAt(now));
            }
        }
    }
}

/// When each player's shared timers end. A power that is not listed is ready.
#[derive(State, Clone, Default)]
struct SharedCharges(Vec<(Team, Id<SpecialPower>, Tick)>);

impl WorldModule<Simulation> for SharedCharges {}

impl SharedCharges {
    /// When a timer ends. One that was not listed gets `first`.
    fn timer(&mut self, team: Team, power: Id<SpecialPower>, first: Tick) -> &mut Tick {
        let known = self.0.iter().position(|&(owner, each, _)| (owner, each) == (team, power));
        let index = known.unwrap_or_else(|| {
            self.0.push((team, power, first));
            self.0.len() - 1
        });
        &mut self.0[index].2
    }
}

/// Starts a shared timer, if this is the player's first object with the power.
#[derive(State, Clone)]
struct StartPower {
    team: Team,
    power: Id<SpecialPower>,
    ready: Tick,
}

impl Effect for StartPower {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() {
            timers.timer(self.team, self.power, self.ready);
        }
    }
}

/// Asks for a shared timer. Effects are serial, so of several who ask at once only one gets it.
#[derive(State, Clone)]
struct ClaimPower {
    object: ObjectId,
    team: Team,
    cast: Cast,
    terms: Terms,
}

/// A cast whose shared timer has been restarted for it.
#[derive(State, Clone, Copy)]
struct Cleared(Cast);

impl Order for Cleared {}

impl Effect for ClaimPower {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { object, team, cast, terms } = self;
        let now = simulation.tick();
        let power = simulation.content().definition(cast.power);
        let reload = power.map_or(Ticks(0), |power| power.reload_time);
        let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() else { return };
        let ready = timers.timer(team, cast.power, now);
        if *ready > now {
            let (world, lane) = simulation.serial();
            lane.report(world, 0, object, || Refused { reason: RELOADING.to_owned() });
        } else {
            *ready = now + reload;
            simulation.post(object, Ordered { terms, order: Cleared(cast) });
        }
    }
}

/// Gives back a shared timer whose cast was refused after all.
#[derive(State, Clone)]
struct RefundPower {
    team: Team,
    power: Id<SpecialPower>,
}

impl Effect for RefundPower {
    fn apply(&self, simulation: &mut Simulation) {
        let now = simulation.tick();
        if let Ok(timers) = simulation.modules_mut().request::<SharedCharges>() {
            *timers.timer(self.team, self.power, now) = now;
        }
    }
}
