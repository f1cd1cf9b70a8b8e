//! Hits, and the outcome that a body module gives for one.

use phalanx_ecs::State;

use crate::base::{DamageType, DeathType, Id, ObjectId, Team, damage, death};
use crate::object::{Context, TemplateId, View};
use crate::sim::{ArgumentKind, Order, OrderArgument, OrderForm};

/// A message that damages or heals its target. As an order, it is for scripts and tests.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The damage or healing, before armor.
    pub amount: f32,
    /// The type of damage, by which armor scales it.
    pub damage_type: Id<DamageType>,
    /// How the target dies, if this kills it.
    pub death_type: Id<DeathType>,
    /// The object that gets the credit. It may be gone.
    pub source: Option<ObjectId>,
    /// The source's team.
    pub team: Team,
    /// The source's template, for when the source may be gone as the hit lands.
    pub source_template: Option<TemplateId>,
    /// Whether it is meant to kill, whatever health the target has.
    pub fatal: bool,
}

impl Hit {
    /// A hit from nobody. [`Context::hit`](crate::Context::hit) makes one with a source.
    pub const fn new(amount: f32, damage_type: Id<DamageType>) -> Self {
        let (death_type, team) = (death::NORMAL, Team::NEUTRAL);
        Self {
            amount,
            damage_type,
            death_type,
            source: None,
            team,
            source_template: None,
            fatal: false,
        }
    }

    /// A hit that kills anything that can die.
    pub const fn kill() -> Self {
        Self { fatal: true, ..Self::new(0.0, damage::UNRESISTABLE) }
    }

    /// Sets who gets the credit.
    pub const fn by(self, source: Option<ObjectId>, team: Team) -> Self {
        Self { source, team, ..self }
    }

    /// Sets the source's template.
    pub const fn from_template(self, template: TemplateId) -> Self {
        Self { source_template: Some(template), ..self }
    }

    /// Sets the death type.
    pub const fn dying(self, death_type: Id<DeathType>) -> Self {
        Self { death_type, ..self }
    }

    /// The source's template, if the hit has it or the source still exists.
    pub(crate) fn template_of_source(&self, world: View<'_>) -> Option<TemplateId> {
        self.source_template.or_else(|| Some(world.template_of(self.source?)?.id()))
    }

    /// Walls stop what is shot at an object, but not what it or a script does to it.
    pub(crate) fn reaches_inside(&self) -> bool {
        self.source.is_none() || [damage::UNRESISTABLE, damage::HEALING].contains(&self.damage_type)
    }
}

impl Order for Hit {
    const FOR_PLAYERS: bool = false;
    const AS_MESSAGE: bool = true;
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Damage",
        &[
            OrderArgument::new("amount").kind(ArgumentKind::Amount),
            OrderArgument::new("damage_type").kind(ArgumentKind::Keyword),
            OrderArgument::new("death_type").kind(ArgumentKind::Keyword).or("\"NORMAL\""),
        ],
    )
    .fixed(&[("team", "0"), ("fatal", "false")])];
}

impl Context<'_> {
    /// A hit for which this object gets the credit, ready to [`send`](Self::send).
    #[inline]
    pub fn hit(&self, amount: f32, damage_type: Id<DamageType>) -> Hit {
        Hit::new(amount, damage_type)
            .by(Some(self.id()), self.team())
            .from_template(self.template().id())
    }

    /// Kills this object, later in the tick.
    pub fn kill(&mut self) {
        self.send(self.id(), Hit::kill());
    }
}

/// The outcome of a hit on a body. Amounts are after armor, and before clamping to the health left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Impact {
    /// The hit had no effect.
    Ignored,
    /// It lost health, or would have without its armor, and lives.
    Damaged(f32),
    /// It lives, but goes down as if it had died: of its DIE modules that give a weight, one runs.
    Felled(f32),
    /// It gained health.
    Healed(f32),
    /// It lost its last health. A body that has none gives `None`.
    Killed(Option<f32>),
}

impl Impact {
    /// The damage that the hit did, which is 0 for healing.
    pub fn damage(self) -> f32 {
        match self {
            Self::Damaged(amount) | Self::Felled(amount) | Self::Killed(Some(amount)) => amount,
            Self::Ignored | Self::Healed(_) | Self::Killed(None) => 0.0,
        }
    }
}

/// What DAMAGE modules hear, after the health has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wound {
    /// The hit.
    pub hit: Hit,
    /// The outcome of the hit.
    pub impact: Impact,
}
