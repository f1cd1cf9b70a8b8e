//! `HordeUpdate`.

use phalanx_core::prelude::*;

use crate::model::{ContentRoles, bonus, switch_modifier};

pub(super) const BONUSES: [Id<Modifier>; 3] = [bonus::HORDE, bonus::NATIONALISM, bonus::FANATICISM];

/// Gives the weapon bonus HORDE to an object among enough of its like.
#[derive(Params)]
#[params(unused = "Action FlagSubObjectNames")]
pub(super) struct HordeUpdate {
    /// How often it counts. The default is once a second.
    update_rate: Option<Ticks>,
    /// How near the others must be, from edge to edge.
    radius: f32,
    /// How many make a horde, itself included.
    count: i32,
    /// The others must have all of these.
    kind_of: Flags<Kind>,
    /// Whether they must be allies.
    #[param(default = true)]
    allies_only: bool,
    /// Whether they must be of its own template.
    exact_match: bool,
    /// One full member among them, this near, is enough too. The default is two cells.
    rub_off_radius: Option<f32>,
    /// With No, it has neither NATIONALISM nor FANATICISM while it is in a horde.
    #[param(default = true)]
    allowed_nationalism: bool,
}

/// The part that shows an object to be one that forms hordes.
#[derive(State, Clone, Default)]
pub(super) struct Horde {
    full_member: bool,
}

impl Part for Horde {
    const PUBLISHED: bool = true;
}

impl Module for HordeUpdate {
    type State = ();
    type Own<'a> = (&'a mut Horde, &'a Flags<Status>, &'a Position);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.update_rate.get_or_insert(setup.scale().milliseconds(1000));
    }
}

impl Create for HordeUpdate {
    fn create(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        let first = cx.random().ticks(Ticks(1), self.update_rate.unwrap_or_default());
        cx.sleep(Sleep::For(first));
    }
}

impl Update for HordeUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        (): &mut (),
        (horde, flags, at): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (world, template) = (cx.world(), cx.template());
        let geometry = template.geometry();
        let rub_off_radius = self.rub_off_radius.unwrap_or(2.0 * cx.content().scale().cell);
        let search = |radius| {
            let near = world.around(geometry.center(at.0), radius).living().except(cx.id());
            let near = self.kind_of.iter().fold(near, |near, kind| near.kind(kind, true));
            if self.allies_only { near.allies_of(cx.team()) } else { near }
        };
        let fellow = |other: &Seen<'_>| {
            let is_alike = !self.exact_match || other.template().id() == template.id();
            other.get::<Horde>().filter(|_| is_alike).map(|theirs| theirs.full_member)
        };
        let rubs_off = |other: &Seen<'_>| {
            other.position().truncate().distance(at.xy()) <= rub_off_radius
                && fellow(other) == Some(true)
        };
        let radius = self.radius + geometry.sphere_radius();
        let others = usize::try_from(self.count.saturating_sub(1)).unwrap_or(0);
        horde.full_member = search(radius).at_least(others, |other| fellow(other).is_some());
        let beside_one = || search(radius.min(rub_off_radius)).any(rubs_off);
        let is_in_horde = horde.full_member || beside_one();

        let held = world.teams().get(cx.team()).upgrades();
        let upgrades = ContentRoles::of(template).horde_upgrades;
        let [national, fanatic] = upgrades.map(|upgrade| upgrade.is_some_and(|id| held.has(id)));
        let national = national && (self.allowed_nationalism || !is_in_horde);
        let stats = cx.quick_stats(flags);
        for (bonus, on) in BONUSES.into_iter().zip([is_in_horde, national, national && fanatic]) {
            if stats.has(bonus) != on {
                switch_modifier(bonus, on, cx);
            }
        }
        Sleep::For(self.update_rate.unwrap_or_default())
    }
}
