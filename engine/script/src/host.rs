//! The engine's functions, as one call of a hook sees them.

use phalanx_content::Problem;
use phalanx_core::descriptor::{Arguments, Signal, Value};
use phalanx_core::prelude::*;
use phalanx_core::{Meter, Name, Random, Stats, Subscription, WorkKind, Zone};

use crate::action::Action;
use crate::convert::{self, Copier};
use crate::native::{Failure, Outcome};
use crate::stack::{Slot, Stack, Value as LuaValue};
use crate::{fuel, limits};

/// How many instructions any of these functions counts as, and each value that it copies.
const CALL_COST: usize = 50;
const VALUE_COST: usize = 4;
const POINT_COST: usize = 7 * VALUE_COST;

/// What a hook starts from. A call can be repeated from it.
#[derive(Clone, Copy)]
pub(crate) struct HookInput<'a> {
    pub(crate) world: View<'a>,
    pub(crate) id: ObjectId,
    pub(crate) team: Team,
    pub(crate) position: Vec3,
    pub(crate) heading: Vec2,
    pub(crate) health: Option<Health>,
    /// The module's own, and then its object's.
    pub(crate) parameters: [&'a Arguments; 2],
    pub(crate) seed: u64,
    pub(crate) actions_left: u32,
    pub(crate) meter: Meter<'a>,
}

pub(crate) struct Host<'a> {
    /// The hook's input, updated by the moves that the hook has made.
    pub(crate) now: HookInput<'a>,
    pub(crate) actions: Vec<Action>,
    pub(crate) sleep: Option<Sleep>,
    /// What to add to counters, once the call has succeeded.
    pub(crate) counts: Vec<(String, u64)>,
    pub(crate) zone: Option<Zone<'a>>,
    random: Random,
}

/// One call of one function.
struct Call<'c, 'a> {
    host: &'c mut Host<'a>,
    stack: &'c Stack,
    /// How many arguments have been read.
    taken: usize,
}

type HostFunction = fn(&mut Call<'_, '_>) -> Outcome<Value>;

const FUNCTIONS: [(&str, HostFunction); 30] = [
    ("params", |call| call.params()),
    ("me", |call| Ok(call.host.now.id.into())),
    ("tick", |call| Ok(Value::Integer(call.host.now.world.tick().0.into()))),
    ("position", |call| call.look(|now| now.position.into(), |seen| seen.position().into())),
    ("heading", |call| {
        call.look(
            |now| now.heading.extend(0.0).into(),
            |seen| seen.get().map(|Heading(to)| to.extend(0.0)).into(),
        )
    }),
    ("health", |call| {
        let current = |health: Option<&Health>| health.map(|health| health.current).into();
        call.look(|now| current(now.health.as_ref()), |seen| current(seen.get()))
    }),
    ("alive", |call| {
        let id = Some(call.plain()?)
            .filter(|&id| id != LuaValue::Nil)
            .map(convert::object)
            .transpose()?;
        Ok(Value::Bool(
            id.and_then(|id| call.host.now.world.object(id)).is_some_and(|seen| seen.is_alive()),
        ))
    }),
    ("near", |call| call.near()),
    ("random", |call| call.random()),
    ("move", |call| {
        call.host.now.position = call.point()?;
        Ok(Value::Nil)
    }),
    ("face", |call| {
        call.host.now.heading = call.point()?.truncate().normalize_or(call.host.now.heading);
        Ok(Value::Nil)
    }),
    ("sleep", |call| call.sleep()),
    ("hit", |call| call.hit()),
    ("instance", |call| {
        let (descriptor, at, arguments) = (call.name()?, call.point()?, call.arguments()?);
        call.act(Action::Instance { descriptor, at, arguments })
    }),
    ("announce", |call| {
        let (name, arguments) = (call.text()?.as_str().into(), call.arguments()?);
        call.act(Action::Announce(Signal { name, arguments }))
    }),
    ("subscribe", |call| call.subscription(Action::Subscribe)),
    ("unsubscribe", |call| call.subscription(Action::Unsubscribe)),
    ("print", |call| call.text().and_then(|text| call.act(Action::Print(text)))),
    ("kill", |call| call.act(Action::Kill)),
    ("remove", |call| call.act(Action::Remove)),
    ("tick_rate", |call| {
        Ok(Value::Integer(call.host.now.world.content().scale().ticks_per_second.into()))
    }),
    ("modify", |call| call.modify()),
    ("unmodify", |call| {
        let (target, modifier) = (call.object()?, call.name()?);
        call.act(Action::Unmodify(target, modifier))
    }),
    ("stacks", |call| {
        let (object, modifier) = (call.object()?, call.name()?);
        Ok(Value::Integer(call.stats(object)?.count(modifier) as i64))
    }),
    ("stat", |call| {
        let (object, stat, base) = (call.object()?, call.name()?, call.value()?.amount());
        let base = base.ok_or_else(|| Failure::new("expected the stat's base, as a number"))?;
        Ok(call.stats(object)?.get(stat, base).into())
    }),
    ("become", |call| call.name().and_then(|template| call.act(Action::Become(template)))),
    ("profile_zone", |call| {
        let name = (call.has_more()).then(|| call.text()).transpose()?;
        call.host.zone = None;
        call.host.zone = name.map(|name| call.host.now.meter.zone(WorkKind::Zone, &name));
        Ok(Value::Nil)
    }),
    ("profile_count", |call| {
        let (name, amount) = (call.text()?, call.number()?);
        call.host.counts.push((name, amount.map_or(1, |it| it.round() as u64)));
        Ok(Value::Nil)
    }),
    ("debug_line", |call| {
        let line = Action::DebugLine(call.point()?, call.point()?, call.time_shown()?);
        call.act(line)
    }),
    ("debug_label", |call| {
        let label = Action::DebugLabel(call.point()?, call.text()?, call.time_shown()?);
        call.act(label)
    }),
];

/// The names of the functions. A script calls one by its place here.
pub(crate) fn names() -> [&'static str; FUNCTIONS.len()] {
    FUNCTIONS.map(|(name, _)| name)
}

impl<'a> Host<'a> {
    pub(crate) fn new(now: HookInput<'a>) -> Self {
        Self {
            now,
            actions: Vec::new(),
            sleep: None,
            counts: Vec::new(),
            zone: None,
            random: Random::keyed(&[now.seed]),
        }
    }

    pub(crate) fn answer(&mut self, stack: &mut Stack, number: usize) -> Outcome<()> {
        fuel::burn(CALL_COST)?;
        let (_, function) = FUNCTIONS[number];
        let result = function(&mut Call { host: self, stack, taken: 0 })?;
        Ok(convert::push(stack, &result)?)
    }
}

impl<'c, 'a> Call<'c, 'a> {
    fn params(&mut self) -> Outcome<Value> {
        let [module, object] = self.host.now.parameters;
        let mut all = module.clone();
        all.overlay(object);
        Ok(convert::table(&all))
    }

    /// Something of this object as it is now, or of another as it was when the tick began.
    fn look(
        &mut self,
        own: impl Fn(&HookInput<'_>) -> Value,
        other: impl Fn(Seen<'_>) -> Value,
    ) -> Outcome<Value> {
        let now = self.host.now;
        let id = if self.has_more() { self.object()? } else { now.id };
        Ok(if id == now.id { own(&now) } else { now.world.object(id).map(other).into() })
    }

    fn near(&mut self) -> Outcome<Value> {
        let (center, radius) = (self.point()?.truncate(), self.amount()?);
        let HookInput { world, team, id, .. } = self.host.now;
        let nearby = world.near(center, radius);
        // Those that are not wanted have to be passed over too.
        fuel::pass_values(nearby.count(|_| true))?;
        let nearby = nearby.living();
        let nearby = match self.plain()? {
            LuaValue::Nil => nearby,
            LuaValue::Text(b"enemies") => nearby.enemies_of(team),
            LuaValue::Text(b"allies") => nearby.allies_of(team),
            _ => return Err(Failure::new("expected \"enemies\", \"allies\" or nothing")),
        };
        let mut found: Vec<_> = nearby.iter().collect();
        fuel::burn(VALUE_COST * found.len())?;
        found.retain(|seen| {
            seen.id() != id && seen.get::<Health>().is_some() && world.sees(team, seen)
        });
        let distance = |seen: &Seen<'_>| seen.position().truncate().distance_squared(center);
        found.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        Ok(found.iter().map(Seen::id).collect())
    }

    fn random(&mut self) -> Outcome<Value> {
        let (low, high) = match (self.integer()?, self.integer()?) {
            (Some(low), Some(high)) => (low, high),
            (Some(high), None) => (1, high),
            (None, _) => return Ok(self.host.random.between(0.0, 1.0).into()),
        };
        if low > high {
            return Err(Failure::new("the interval is empty"));
        }
        let offset = self.host.random.below(high.abs_diff(low).saturating_add(1));
        Ok(Value::Integer(low.wrapping_add_unsigned(offset)))
    }

    fn sleep(&mut self) -> Outcome<Value> {
        self.host.sleep = Some(self.time()?.map_or(Sleep::Forever, Sleep::For));
        Ok(Value::Nil)
    }

    fn hit(&mut self) -> Outcome<Value> {
        let (victim, amount, damage_type) = (self.object()?, self.amount()?, self.name()?);
        let caster = self.host.now.parameters[1].get("caster").and_then(Value::object);
        self.act(Action::Hit {
            victim,
            amount,
            damage_type,
            source: caster.unwrap_or(self.host.now.id),
        })
    }

    fn modify(&mut self) -> Outcome<Value> {
        let (target, stack) = (self.object()?, Modify::new(self.name()?));
        let (now, stack) = (self.host.now, self.time()?.map_or(stack, |it| stack.lasting(it)));
        let caster = now.parameters[1].get("caster").and_then(Value::object);
        self.act(Action::Modify(target, stack.by(caster.or(Some(now.id)), now.team)))
    }

    fn stats(&self, object: ObjectId) -> Outcome<Stats<'a>> {
        let stats = self.host.now.world.stats(object);
        fuel::pass_values(stats.stacks().len())?;
        Ok(stats)
    }

    fn subscription(&mut self, action: fn(Subscription) -> Action) -> Outcome<Value> {
        let name = self.text()?;
        let sender = (self.has_more()).then(|| self.object()).transpose()?;
        self.act(action(Signal::subscription(&name, sender)))
    }

    fn act(&mut self, action: Action) -> Outcome<Value> {
        let left = &mut self.host.now.actions_left;
        *left = left.checked_sub(1).ok_or_else(|| {
            let most = limits::ACTIONS;
            Failure::new(format!(
                "the script has taken more than the limit of {most} actions in one tick"
            ))
        })?;
        self.host.actions.push(action);
        Ok(Value::Nil)
    }

    fn has_more(&self) -> bool {
        self.taken < self.stack.len()
    }

    fn next(&mut self) -> Outcome<Option<Slot<'c>>> {
        self.taken += 1;
        let slot = self.stack.slot(self.taken);
        if let Some(LuaValue::Text(text)) = slot.map(Slot::value) {
            fuel::scan(text)?;
        }
        Ok(slot)
    }

    fn plain(&mut self) -> Outcome<LuaValue<'c>> {
        Ok(self.next()?.map_or(LuaValue::Nil, Slot::value))
    }

    fn number(&mut self) -> Outcome<Option<f64>> {
        let slot = self.next()?.filter(|it| it.value() != LuaValue::Nil);
        slot.map(|it| it.number().ok_or_else(|| Failure::new("expected a number"))).transpose()
    }

    fn integer(&mut self) -> Outcome<Option<i64>> {
        if let Some(LuaValue::Integer(exact)) = self.stack.slot(self.taken + 1).map(Slot::value) {
            self.taken += 1;
            return Ok(Some(exact));
        }
        let fits = |number: f64| {
            (i64::MIN as f64..i64::MAX as f64).contains(&number).then_some(number as i64)
        };
        self.number()?
            .map(|it| fits(it).ok_or_else(|| Failure::new("the number is out of range")))
            .transpose()
    }

    fn value(&mut self) -> Outcome<Value> {
        let mut copier = Copier::new(limits::VALUES);
        let value = copier.copy(self.next()?)?;
        fuel::burn(VALUE_COST * copier.copied)?;
        Ok(value)
    }

    fn object(&mut self) -> Outcome<ObjectId> {
        convert::object(self.plain()?)
    }

    fn amount(&mut self) -> Outcome<f32> {
        let amount = self.value()?.amount().filter(|&amount| amount >= 0.0);
        amount.ok_or_else(|| Failure::new("expected a number that is not negative"))
    }

    /// An optional last argument in milliseconds.
    fn time(&mut self) -> Outcome<Option<Ticks>> {
        let scale = self.host.now.world.content().scale();
        self.has_more().then(|| Ok(scale.milliseconds(self.amount()? as u32))).transpose()
    }

    fn time_shown(&mut self) -> Outcome<Ticks> {
        Ok(self.time()?.unwrap_or_default().max(Ticks(1)))
    }

    fn point(&mut self) -> Outcome<Vec3> {
        let table = self.next()?;
        let axis = |name, absent| match table?.field(name) {
            LuaValue::Integer(along) => Some(along as f32),
            LuaValue::Float(along) => Some(along as f32),
            _ => absent,
        };
        fuel::burn(POINT_COST)?;
        let point = axis(c"x", None).zip(axis(c"y", None)).zip(axis(c"z", Some(0.0)));
        let point = point
            .map(|((x, y), z)| Vec3::new(x, y, z))
            .filter(|point| point.abs().cmple(Vec3::splat(1e9)).all());
        point.ok_or_else(|| Failure::new("expected a point such as { x = 1, y = 2 }, within 10^9"))
    }

    fn text(&mut self) -> Outcome<String> {
        match self.value()? {
            Value::Text(text) => Ok((*text).to_owned()),
            _ => Err(Failure::new("expected a string")),
        }
    }

    fn name<N: Name>(&mut self) -> Outcome<Id<N>> {
        let (name, content) = (self.text()?, self.host.now.world.content());
        content.find(&name).ok_or_else(|| {
            let problem = Problem::error(format!("unknown {} `{name}`", N::DOMAIN.name()));
            Failure::new(problem.suggest(&name, content.names::<N>()))
        })
    }

    fn arguments(&mut self) -> Outcome<Arguments> {
        let misshapen = || Failure::new("expected a table of values by name");
        let mut arguments = Arguments::default();
        match self.value()? {
            Value::Nil => {}
            Value::List(items) if items.is_empty() => {}
            Value::Table(entries) => {
                for (key, value) in entries.iter() {
                    let Value::Text(name) = key else { return Err(misshapen()) };
                    arguments.set(name.clone(), value.clone());
                }
            }
            _ => return Err(misshapen()),
        }
        Ok(arguments)
    }
}
