//! `GenerateMinefieldBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{ChangeTeam, Geometry, Random, TeamChanged, Upgrade};

use super::minefield::LaidFrom;
use super::pattern::Pattern;
use crate::map::Footprint;
use crate::model::{ContentRoles, RemoveMine, SaleBegun, is_land, kind, module_lines};

const MOST_MINES: usize = 1000;

/// Lays mines round the object, once, except on water, cliffs and structures. They change sides
/// with it, and go when it is sold. There are at most 1,000.
#[derive(Params)]
pub(super) struct GenerateMinefieldBehavior {
    #[param(flatten)]
    trigger: Trigger,
    /// What a mine is.
    mine_name: Option<TemplateId>,
    #[param(flatten)]
    pattern: Pattern,
    /// A mine is left out if it touches a structure when it is shrunk to this share of its radius.
    #[param(via = Percent, default = 0.33, range = 0.0..=100.0)]
    skip_if_this_much_under_structure: f32,
    /// Whether it acts as it dies, instead of on its trigger.
    generate_only_on_death: bool,
    /// Whether an upgrade swaps the mines for others.
    upgradable: bool,
    /// The upgrade that swaps them. In the Generals preset, the default is `Upgrade_ChinaEMPMines`.
    upgraded_triggered_by: Option<Id<Upgrade>>,
    /// The mines that the upgrade lays instead.
    upgraded_mine_name: Option<TemplateId>,
    /// Played as they are laid.
    #[param(key = "GenerationFX")]
    effect: Option<Id<Cue>>,
}

impl GenerateMinefieldBehavior {
    fn lay(&self, mine: Option<TemplateId>, at: &Position, cx: &mut Context<'_>) {
        let Some(mine) = mine.and_then(|id| cx.content().template(id)) else { return };
        let (world, core) = (cx.world(), self.skip_if_this_much_under_structure * mine.radius());
        let heading = world.get::<Heading>(cx.id()).copied().unwrap_or_default().0;
        let size = mine.radius().max(cx.content().scale().cell / 10.0);
        for spot in self.pattern.spots(cx.template().geometry(), size, MOST_MINES, &mut cx.random())
        {
            let spot = at.xy() + heading.rotate(spot);
            let structures = world.near(spot, core).touching().living().kind(kind::STRUCTURE, true);
            if is_land(world, spot)
                && !structures.any(|it| Footprint::of_object(it).gap_to(spot) <= core)
            {
                cx.spawn(mine.id(), spot.extend(world.height(spot))).with(LaidFrom(at.0));
            }
        }
        cx.play(self.effect);
    }

    /// Warns if the mines that a key names would be too many. Their template may not be compiled
    /// yet, so its size is read from its source.
    fn check_count(&self, key: &str, setup: &mut Setup<'_>) {
        let library = setup.sources();
        let named =
            module_lines::last(key, setup).and_then(|line| library.template(line.words().next()?));
        let Some(mine) = named else { return };
        let mine_radius = setup.read::<Geometry>(mine.entries()).circle_radius().min(1e7);
        let size = mine_radius.max(setup.scale().cell / 10.0);
        if self.pattern.spots(setup.geometry(), size, MOST_MINES + 1, &mut Random::keyed(&[])).len()
            > MOST_MINES
        {
            let message = format!(
                "only {MOST_MINES} of `{}` are laid; \
                 lessen `DistanceAroundObject`, or use a larger mine",
                mine.name()
            );
            module_lines::warn_at(key, message, setup);
        }
    }
}

impl Module for GenerateMinefieldBehavior {
    /// The mines.
    type State = Vec<ObjectId>;
    type Own<'a> = (&'a Position, &'a Flags<Upgrade>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.pattern.install(setup);
        self.check_count("MineName", setup);
        self.check_count("UpgradedMineName", setup);
    }
}

impl Upgradable for GenerateMinefieldBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, mines: &mut Self::State, (at, _): Self::Own<'_>, cx: &mut Context<'_>) {
        if !self.generate_only_on_death && mines.is_empty() {
            self.lay(self.mine_name, at, cx);
            cx.sleep(Sleep::For(Ticks(1)));
        }
    }
}

/// Watches for the second upgrade, since a module has only one trigger.
impl Update for GenerateMinefieldBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        mines: &mut Self::State,
        (at, own): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let upgrade =
            self.upgraded_triggered_by.or(ContentRoles::of(cx.template()).minefield_upgrade);
        let Some(upgrade) = upgrade.filter(|_| self.upgradable) else { return Sleep::Forever };
        if !own.has(upgrade) && !cx.world().teams().get(cx.team()).upgrades().has(upgrade) {
            return Sleep::For(cx.content().scale().milliseconds(500));
        }
        mines.drain(..).for_each(|mine| cx.send(mine, RemoveMine));
        self.lay(self.upgraded_mine_name, at, cx);
        Sleep::Forever
    }
}

impl On<Spawned> for GenerateMinefieldBehavior {
    fn on(&self, mines: &mut Self::State, _: Self::Own<'_>, new: &Spawned, _: &mut Context<'_>) {
        mines.push(new.id);
    }
}

impl On<Death> for GenerateMinefieldBehavior {
    fn on(&self, _: &mut Self::State, (at, _): Self::Own<'_>, _: &Death, cx: &mut Context<'_>) {
        if self.generate_only_on_death {
            self.lay(self.mine_name, at, cx);
        }
    }
}

impl On<TeamChanged> for GenerateMinefieldBehavior {
    fn on(&self, mines: &mut Self::State, _: Self::Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        mines.iter().for_each(|&object| cx.defer(ChangeTeam { object, team: cx.team() }));
    }
}

impl On<SaleBegun> for GenerateMinefieldBehavior {
    fn on(&self, mines: &mut Self::State, _: Self::Own<'_>, _: &SaleBegun, cx: &mut Context<'_>) {
        mines.drain(..).for_each(|mine| cx.send(mine, RemoveMine));
        cx.sleep(Sleep::Forever);
    }
}
