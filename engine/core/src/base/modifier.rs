//! The definition of a modifier, and what some of them do to a stat.

use phalanx_content::{Field, Params, Problem, Reader, Words};
use phalanx_ecs::state::Domain;

use super::{Condition, Definition, Flags, Id, Name, Stat, Ticks};

/// The largest amount and the largest factor, which keeps every result finite.
const MOST: f32 = 1e9;

/// A `Modifier` block: changes to some stats, which an object has for a time or for good.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::stat;
///
/// let hardy = Modifier::default().times(stat::MAX_HEALTH, 1.5).lasting(Ticks(2)).stacking(3);
/// let mut registry = Registry::new();
/// registry.define("Hardy", hardy).template("Ox", |setup| setup.set_part(Health::full(40.0)));
/// let mut sim = Simulation::new(registry.load(&[]), Settings::default())?;
/// let ox = sim.spawn(Spawn::new(sim.content().find("Ox").unwrap(), Vec3::ZERO))?;
///
/// let hardy: Id<Modifier> = sim.content().find("Hardy").unwrap();
/// (0..2).try_for_each(|_| sim.modify(ox, hardy))?;
/// assert_eq!(sim.get(ox), Some(&Health::full(90.0)));
/// (0..2).try_for_each(|_| sim.step())?;
/// assert_eq!(sim.get(ox), Some(&Health::full(40.0)));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(Params, Clone, Debug)]
#[non_exhaustive]
pub struct Modifier {
    /// A stat and an amount to add, in the unit that content gives that stat in.
    #[param(repeat)]
    add: Vec<Term<false>>,
    /// A stat and a factor, such as `0.5` or `50%`. Factors multiply.
    #[param(repeat)]
    times: Vec<Term<true>>,
    /// Like `Times`, but bonuses add up: 150% with 125% is 175%.
    #[param(repeat)]
    bonus: Vec<Term<true>>,
    /// How long each stack lasts. The default is for ever.
    pub duration: Option<Ticks>,
    /// How often an object can have it. One too many renews the stack that would end first.
    #[param(default = 1, range = 1..=1000)]
    pub max_stacks: u32,
    /// The conditions that the object shows meanwhile.
    pub condition: Flags<Condition>,
}

impl Name for Modifier {
    const DOMAIN: Domain = Domain::new("Modifier");
}

impl Definition for Modifier {}

/// It changes nothing, does not stack, and lasts for ever.
impl Default for Modifier {
    fn default() -> Self {
        Self::blank()
    }
}

impl Modifier {
    /// Has it add to a stat.
    #[must_use]
    pub fn adding(mut self, stat: Id<Stat>, amount: f32) -> Self {
        self.add.push(Term(Some(stat), amount));
        self
    }

    /// Has it multiply a stat.
    #[must_use]
    pub fn times(mut self, stat: Id<Stat>, factor: f32) -> Self {
        self.times.push(Term(Some(stat), factor));
        self
    }

    /// Gives it a factor that adds up with other bonuses, instead of multiplying them.
    #[must_use]
    pub fn bonus(mut self, stat: Id<Stat>, factor: f32) -> Self {
        self.bonus.push(Term(Some(stat), factor));
        self
    }

    /// Sets how long each stack lasts.
    #[must_use]
    pub fn lasting(self, duration: Ticks) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// Sets how often an object can have it.
    #[must_use]
    pub fn stacking(self, max_stacks: u32) -> Self {
        Self { max_stacks, ..self }
    }

    /// The stats that it changes, some perhaps repeatedly.
    pub fn stats(&self) -> impl Iterator<Item = Id<Stat>> + '_ {
        let factors = self.times.iter().chain(&self.bonus).map(|term| term.0);
        self.add.iter().map(|term| term.0).chain(factors).flatten()
    }

    /// Adds what one stack does to a stat.
    #[inline]
    pub fn adjust(&self, stat: Id<Stat>, adjustment: &mut Adjustment) {
        self.adjust_by(stat, 1.0, adjustment);
    }

    #[inline]
    pub(crate) fn adjust_by(&self, stat: Id<Stat>, strength: f32, adjustment: &mut Adjustment) {
        let stat = Some(stat);
        // At full strength this is exactly the factor.
        let scaled = |factor: f32| (factor * strength + (1.0 - strength)).max(0.0);
        self.add
            .iter()
            .filter(|it| it.0 == stat)
            .for_each(|it| adjustment.added += it.1 * strength);
        self.bonus
            .iter()
            .filter(|it| it.0 == stat)
            .for_each(|it| adjustment.add_bonus(scaled(it.1)));
        for term in self.times.iter().filter(|it| it.0 == stat) {
            adjustment.product = (adjustment.product * scaled(term.1)).min(MOST);
        }
    }
}

/// A stat, and an amount or a factor.
#[derive(Clone, Copy, Debug, Default)]
struct Term<const IS_FACTOR: bool>(Option<Id<Stat>>, f32);

impl<const IS_FACTOR: bool> Field for Term<IS_FACTOR> {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let stat = Id::resolve(words.word("a stat")?, reader);
        let word = words.word(if IS_FACTOR { "a factor" } else { "an amount" })?;
        let (number, is_percent) = (reader.number(word)?, word.ends_with('%'));
        if is_percent && !IS_FACTOR {
            let message =
                format!("`Add` takes an amount; for a share such as `{word}`, use `Times`");
            return Err(Problem::error(message).about(word));
        }
        let (least, unit) =
            (if IS_FACTOR { 0.0 } else { -MOST }, if is_percent { 100.0 } else { 1.0 });
        *self = Self(stat, reader.clamp(number / unit, least..=MOST, 1.0 / unit));
        Ok(())
    }
}

/// What all of an object's modifiers do to one stat: `(base + added) * factor`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustment {
    added: f32,
    bonuses: f32,
    product: f32,
}

impl Adjustment {
    /// It leaves a stat as it is.
    pub const NONE: Self = Self { added: 0.0, bonuses: 1.0, product: 1.0 };

    /// The stat.
    #[inline]
    pub fn apply(self, base: f32) -> f32 {
        (base + self.added) * self.factor()
    }

    /// The sum of what is added to the base.
    #[inline]
    pub fn added(self) -> f32 {
        self.added
    }

    /// What the result is then multiplied by. It is never negative.
    #[inline]
    pub fn factor(self) -> f32 {
        let factor = self.bonuses * self.product;
        if factor > 0.0 { factor.min(MOST) } else { 0.0 }
    }

    /// Counts in one more [bonus](Modifier::bonus).
    #[inline]
    pub fn add_bonus(&mut self, factor: f32) {
        self.bonuses += factor - 1.0;
    }
}
