//! The SPECIAL_POWER interface, and the checks between a [`Cast`] and the module that carries it
//! out.

use phalanx_content::Interfaces;
use phalanx_core::prelude::*;
use phalanx_core::{
    Class, Created, Dispatcher, Hook, Implements, Interface, OrderDispatcher, OrderTerms,
    Recreated, Visit,
};

use super::shared_timers::{ClaimPower, Cleared, RefundPower, SharedCharges, StartPower};
use crate::model::reasons::refusal;
use crate::model::{
    ButtonOption, Cast, CastOption, Casting, Charge, Charges, CommandSet, CommandSetOverride,
    Computers, ContentRoles, Deed, FreezeTimers, GrantScience, PowerTerms, Sciences, SetStatus,
    SpecialPower, Target, TargetKind, is_disabled_beyond, status,
};

/// SPECIAL_POWER: carries out a [`Cast`] of the power that it names.
///
/// The caster, the timer, the target and the range are checked first. Unless the module refuses,
/// the timer then restarts.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Cast, Castable, Casting, PowerTerms, Target};
///
/// /// Jumps to the target.
/// #[derive(Params)]
/// struct Blink {
///     #[param(flatten)]
///     terms: PowerTerms,
/// }
///
/// impl Module for Blink {
///     type State = ();
///     type Own<'a> = &'a mut Position;
/// }
///
/// impl Castable for Blink {
///     fn terms(&self) -> &PowerTerms {
///         &self.terms
///     }
///
///     fn cast(&self, _: &mut (), at: &mut Position, to: &Casting, _: &mut Context) -> Reply {
///         at.0 = to.at;
///         Reply::Done
///     }
/// }
///
/// let ini = "
///     SpecialPower Hop
///       StartsCharged = Yes
///     End
///     Object Imp
///       Behavior = Blink Tag
///         SpecialPowerTemplate = Hop
///       End
///     End";
/// let mut registry = phalanx_rts::registry();
/// registry.class(class!(Blink));
/// let layer = Layer::memory("game", [("imp.ini", ini)]);
/// let mut sim = Simulation::new(registry.load(&[layer]), Settings::default())?;
/// let imp = sim.spawn(Spawn::new(sim.content().find("Imp").unwrap(), Vec3::ZERO))?;
/// let power = sim.content().find("Hop").unwrap();
/// sim.order(Command::new([imp], Cast { power, target: Target::Point(Vec2::X) }))?;
/// sim.step()?;
/// assert_eq!(sim.get(imp), Some(&Position(Vec3::X)));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub trait Castable: Module {
    /// Which power it is, and how its timer behaves.
    fn terms(&self) -> &PowerTerms;

    /// Takes effect, starts on it, or refuses.
    fn cast(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply;
}

/// The interface of [`Castable`], for a class that lists its interfaces.
pub struct PowerInterface;

impl Interface for PowerInterface {
    type Call = Casting;
    type Answer = Reply;
    type Terms = PowerTerms;
    const FLAGS: Interfaces = Interfaces::SPECIAL_POWER;

    fn register(registry: &mut Registry) {
        registry.definitions::<SpecialPower>().event::<UsedPower>();
        registry.effect::<StartPower>().effect::<ClaimPower>().effect::<RefundPower>();
        registry
            .effect::<GrantScience>()
            .world_module::<Sciences>()
            .world_module::<SharedCharges>();
        registry.dispatcher::<Powers>("power timers").before("create");
        registry.dispatcher::<ChangedPowers>("changed power timers").before("recreate");
        registry.order_dispatcher::<Powers>("cast");
        registry.order_dispatcher::<ClearedCasts>("cleared cast");
        registry.order_dispatcher::<OptionCasts>("cast with an option");
        registry.dispatcher::<FrozenPowers>("frozen power timers");
    }
}

impl<M: Castable> Implements<PowerInterface, M> for Class {
    fn terms(module: &M, setup: &mut Setup<'_>) -> PowerTerms {
        setup.set_part(Charges::default());
        setup.set_part(phalanx_core::CurrentOrder::default());
        *module.terms()
    }

    fn call(
        module: &M,
        state: &mut M::State,
        own: M::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply {
        module.cast(state, own, casting, cx)
    }
}

/// An object has used a special power.
#[derive(State, Clone, Debug, PartialEq)]
#[state(name = "cast")]
#[non_exhaustive]
pub struct UsedPower {
    /// The power.
    pub power: Id<SpecialPower>,
    /// The object that it was cast on.
    pub target: Option<ObjectId>,
}

impl Event for UsedPower {
    const HEARD: bool = true;
}

/// The power modules of one template.
struct Powers(Vec<(Hook<PowerInterface>, PowerTerms)>);

/// Starts a new object's timers.
impl Dispatcher for Powers {
    type Message = Created;
    const INSTEAD: &'static str = "implement `Create`";

    fn new(template: &Template) -> Option<Self> {
        Some(Self::of(template)).filter(|powers| !powers.0.is_empty())
    }

    fn dispatch(&self, _: &Created, object: &mut Visit<'_>) {
        self.start_timers(object);
    }
}

struct ChangedPowers(Powers);

/// A power that both templates have keeps its timer.
impl Dispatcher for ChangedPowers {
    type Message = Recreated;
    const INSTEAD: &'static str = "hear `TemplateChanged`";

    fn new(template: &Template) -> Option<Self> {
        <Powers as Dispatcher>::new(template).map(Self)
    }

    fn dispatch(&self, _: &Recreated, object: &mut Visit<'_>) {
        let old = std::mem::take(charges(object));
        self.0.start_timers(object);
        let new = charges(object);
        for (power, charge) in old.powers().filter_map(|power| Some((power, old.get(power)?))) {
            if new.get(power).is_some() {
                new.set(power, charge);
            }
        }
    }
}

impl Powers {
    fn start_timers(&self, object: &mut Visit<'_>) {
        let cx = object.context();
        let (content, now, team) = (cx.content(), cx.tick(), cx.team());
        for (_, terms) in &self.0 {
            let Some(id) = terms.special_power_template else { continue };
            let Some(power) = content.definition(id) else { continue };
            let is_charged = power.starts_charged || power.shared_synced_timer;
            // One that needs a science is ready from when that is gained.
            let waits = !power.starts_charged && power.required_science.is_none();
            if power.shared_synced_timer && waits {
                object.context().defer(StartPower {
                    team,
                    power: id,
                    ready: now + power.reload_time,
                });
            }
            let left = if is_charged { Ticks(0) } else { power.reload_time };
            let charge = if terms.starts_paused {
                Charge::Paused(left)
            } else {
                Charge::ReadyAt(now + left)
            };
            charges(object).set(id, charge);
        }
    }
}

impl OrderDispatcher for Powers {
    type Order = Cast;

    fn new(template: &Template) -> Option<Self> {
        Some(Self::of(template))
    }

    fn dispatch(&self, &cast: &Cast, terms: OrderTerms, object: &mut Visit<'_>) -> Reply {
        self.try_cast(cast, 0, terms, false, object).unwrap_or_else(Reply::Refused)
    }
}

struct OptionCasts(Powers);

impl OrderDispatcher for OptionCasts {
    type Order = CastOption;

    fn new(template: &Template) -> Option<Self> {
        Some(Self(Powers::of(template)))
    }

    fn dispatch(
        &self,
        &CastOption { power, target, option }: &CastOption,
        terms: OrderTerms,
        object: &mut Visit<'_>,
    ) -> Reply {
        if !(1..=3).contains(&option) {
            return Reply::Refused(refusal::NO_SUCH_MODE);
        }
        self.0
            .try_cast(Cast { power, target }, option, terms, false, object)
            .unwrap_or_else(Reply::Refused)
    }
}

/// Timers stand still while their object is disabled.
struct FrozenPowers;

impl Dispatcher for FrozenPowers {
    type Message = FreezeTimers;
    const INSTEAD: &'static str = "hear `DisabledChanged`";

    fn new(template: &Template) -> Option<Self> {
        template.hooks::<PowerInterface>().next().map(|_| Self)
    }

    fn dispatch(&self, _: &FreezeTimers, object: &mut Visit<'_>) {
        let (is_frozen, now) =
            (is_disabled_beyond(object.status(), [status::OCCUPIED]), object.context().tick());
        charges(object).freeze(is_frozen, now);
    }
}

struct ClearedCasts(Powers);

impl OrderDispatcher for ClearedCasts {
    type Order = Cleared;

    fn new(template: &Template) -> Option<Self> {
        Some(Self(Powers::of(template)))
    }

    fn dispatch(
        &self,
        &Cleared(cast, option): &Cleared,
        terms: OrderTerms,
        object: &mut Visit<'_>,
    ) -> Reply {
        self.0.try_cast(cast, option, terms, true, object).unwrap_or_else(|reason| {
            let cx = object.context();
            cx.defer(RefundPower { team: cx.team(), power: cast.power });
            Reply::Refused(reason)
        })
    }
}

impl Powers {
    fn of(template: &Template) -> Self {
        Self(template.hooks::<PowerInterface>().map(|(hook, &terms)| (hook, terms)).collect())
    }

    fn try_cast(
        &self,
        cast: Cast,
        option: u8,
        terms: OrderTerms,
        is_cleared: bool,
        object: &mut Visit<'_>,
    ) -> Result<Reply, &'static str> {
        let cx = object.context();
        let (world, id, team, now) = (cx.world(), cx.id(), cx.team(), cx.tick());
        let module =
            self.0.iter().find(|(_, each)| each.special_power_template == Some(cast.power));
        let (&(hook, module), power) =
            module.zip(world.content().definition(cast.power)).ok_or(refusal::NO_SUCH_POWER)?;
        if module.scripted_special_power_only && terms.issuer().is_some() {
            return Err(refusal::POWER_NOT_FOR_PLAYERS);
        }
        let template = object.context().template();
        let set = CommandSet::current(
            world.content(),
            template,
            object.part::<CommandSetOverride>().as_deref(),
        );
        let button = set.and_then(|set| {
            set.buttons_for(Deed::Cast(cast.power, option), world.content()).next()
        });
        let has = |option| button.is_some_and(|it| it.options.has(option));
        let (flags, borne) = (
            object.status(),
            has(ButtonOption::IgnoresUnderpowered).then_some(status::UNDERPOWERED),
        );
        let is_disabled =
            flags.has(status::DISABLED) && (borne.is_none() || is_disabled_beyond(flags, borne));
        if is_disabled || flags.has(status::UNDER_CONSTRUCTION) || flags.has(status::SOLD) {
            return Err(refusal::CANNOT_CAST_NOW);
        }
        if power.required_science.is_some_and(|each| !Sciences::held(world.module(), team, each)) {
            return Err(refusal::LACKS_SCIENCE);
        }
        if !matches!(charges(object).get(cast.power), Some(Charge::ReadyAt(tick)) if tick <= now) {
            return Err(refusal::POWER_NOT_READY);
        }
        let is_by_hand = terms.issuer().is_some() && !Computers::has(world.module(), team);
        let casting = Casting { option, is_by_hand, ..aim(cast, power, object)? };
        if let Some(check) = ContentRoles::of(template).check_target {
            check(&power.behavior, &casting, object.context())?;
        }
        if power.shared_synced_timer && !is_cleared {
            object.context().defer(ClaimPower { object: id, team, cast, option, terms });
            return Ok(Reply::Done);
        }

        let reply = object.call(hook, &casting);
        if let Reply::Refused(reason) = reply {
            return Err(reason);
        }
        if !power.shared_synced_timer && !module.update_module_starts_attack {
            charges(object).set(cast.power, Charge::ReadyAt(now + power.reload_time));
        }
        if has(ButtonOption::SingleUseCommand) {
            object.context().defer(SetStatus(id, status::BUTTONS_SPENT, true));
        }
        object.context().report(UsedPower { power: cast.power, target: casting.target });
        Ok(reply)
    }
}

fn aim(cast: Cast, power: &SpecialPower, object: &mut Visit<'_>) -> Result<Casting, &'static str> {
    let (from, cx) = (object.position(), object.context());
    let world = cx.world();
    let (kind, target, at) = match cast.target {
        Target::Caster => (TargetKind::Caster, Some(cx.id()), from),
        Target::Point(at) if at.is_finite() => {
            (TargetKind::Point, None, at.extend(world.height(at)))
        }
        Target::Point(_) => return Err(refusal::NO_SUCH_PLACE),
        Target::Object(id) => {
            let seen = world.object(id).filter(|seen| seen.is_alive());
            let seen = seen.filter(|seen| world.sees(cx.team(), seen));
            (TargetKind::Object, Some(id), seen.ok_or(refusal::NO_SUCH_TARGET)?.position())
        }
    };
    if !power.cast_on.is_empty() && !power.cast_on.contains(&kind) {
        return Err(refusal::WRONG_KIND_OF_TARGET);
    }
    if power.range.is_some_and(|range| from.truncate().distance(at.truncate()) > range) {
        return Err(refusal::OUT_OF_RANGE);
    }
    Ok(Casting { power: cast.power, target, at, option: 0, is_by_hand: false })
}

pub(super) fn charges<'v>(object: &'v mut Visit<'_>) -> &'v mut Charges {
    object.part().expect("a template with a power has the part")
}
