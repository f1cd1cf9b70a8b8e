//! `GenerateMinefieldBehavior`.

use std::f32::consts::{PI, TAU};

use phalanx_core::prelude::*;
use phalanx_core::{ChangeTeam, Geometry, TeamChanged, Upgrade, math};

use crate::model::{ContentRoles, RemoveMine, is_land, module_lines, structures_at};

const MOST_MINES: usize = 1000;

/// Lays rings of touching mines round the object, once, except on water, cliffs and structures.
/// They change sides with it. There are no other patterns, and at most 1,000 mines.
#[derive(Params)]
#[params(unused = "SmartBorder AlwaysCircular BorderOnly MinesPerSquareFoot RandomJitter")]
#[params(unused = "SkipIfThisMuchUnderStructure")]
pub(super) struct GenerateMinefieldBehavior {
    #[param(flatten)]
    trigger: Trigger,
    /// What a mine is.
    mine_name: Option<TemplateId>,
    /// How far from its centre the rings go. There is always one.
    #[param(default = 40.0)]
    distance_around_object: f32,
    /// Whether the middle is left free.
    #[param(default = true)]
    smart_border_skip_interior: bool,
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
    fn lay(&self, mine: Option<TemplateId>, center: Vec2, cx: &mut Context<'_>) {
        let Some(mine) = mine.and_then(|id| cx.content().template(id)) else { return };
        let (world, cell) = (cx.world(), cx.content().scale().cell);
        let spots = self.spots(center, cx.template().radius(), mine.radius(), cell);
        for spot in spots.take(MOST_MINES) {
            if is_land(world, spot) && structures_at(world, spot).next().is_none() {
                cx.spawn(mine.id(), spot.extend(world.height(spot)));
            }
        }
        cx.play(self.effect);
    }

    /// Where mines would go, from the inside out, if there were no limit.
    fn spots(
        &self,
        center: Vec2,
        own_radius: f32,
        mine_radius: f32,
        cell: f32,
    ) -> impl Iterator<Item = Vec2> {
        let size = mine_radius.max(cell / 10.0);
        let (middle, first) = match self.smart_border_skip_interior {
            true => (None, own_radius + size),
            false => (Some(center), 2.0 * size),
        };
        let radii = std::iter::successors(Some(first), move |radius| {
            Some(radius + 2.0 * size).filter(|&next| next <= self.distance_around_object)
        });
        let ring = move |radius: f32| {
            let count = (PI * radius / size).ceil();
            (0..count as u32)
                .map(move |nth| center + math::direction(TAU * nth as f32 / count) * radius)
        };
        middle.into_iter().chain(radii.flat_map(ring))
    }

    /// Warns if the mines that a key names would be too many. Their template may not be compiled
    /// yet, so its size is read from its source.
    fn check_count(&self, key: &str, setup: &mut Setup<'_>) {
        let library = setup.sources();
        let named =
            module_lines::last(key, setup).and_then(|line| library.template(line.words().next()?));
        let Some(mine) = named else { return };
        let mine_radius = setup.read::<Geometry>(mine.entries()).circle_radius().min(1e7);
        let (own_radius, cell) = (setup.geometry().circle_radius(), setup.scale().cell);
        if self.spots(Vec2::ZERO, own_radius, mine_radius, cell).nth(MOST_MINES).is_some() {
            let message = format!(
                "only the innermost {MOST_MINES} of `{}` are laid; \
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
            self.lay(self.mine_name, at.xy(), cx);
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
        self.lay(self.upgraded_mine_name, at.xy(), cx);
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
            self.lay(self.mine_name, at.xy(), cx);
        }
    }
}

impl On<TeamChanged> for GenerateMinefieldBehavior {
    fn on(&self, mines: &mut Self::State, _: Self::Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        mines.iter().for_each(|&object| cx.defer(ChangeTeam { object, team: cx.team() }));
    }
}
