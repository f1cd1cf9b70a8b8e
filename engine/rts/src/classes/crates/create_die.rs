//! `CreateCrateDie`, and the `CrateData` blocks that it names.

use phalanx_core::prelude::*;
use phalanx_core::{Definition, Name, Random, Rank, Spelling, Veterancy};
use phalanx_ecs::state::Domain;

use crate::map::blocks_cells;
use crate::model::{Science, Sciences, is_land, rank};
use crate::paths::settle_near;

/// When a death leaves a crate, and which.
#[derive(Params, Debug)]
pub struct CrateData {
    /// From 0 to 1.
    creation_chance: f32,
    /// The victim must have exactly this rank.
    veterancy_level: Option<Id<Rank>>,
    /// The killer must have all of these.
    killed_by_type: Flags<Kind>,
    /// The killer's owner must have this science.
    killer_science: Option<Id<Science>>,
    /// A template and its share of the draw, from 0 to 1.
    #[param(repeat)]
    crate_object: Vec<(Option<TemplateId>, f32)>,
    /// Whether the crate belongs to the victim's owner, instead of to nobody.
    owned_by_maker: bool,
}

impl Name for CrateData {
    const DOMAIN: Domain = Domain::new("CrateData");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CrateData {}

impl CrateData {
    fn applies(&self, rank: Id<Rank>, hit: &Hit, world: View<'_>) -> bool {
        let is_right_killer = || {
            let killer = hit.source.and_then(|id| world.object(id));
            killer.is_some_and(|killer| killer.kinds().has_all(&self.killed_by_type))
        };
        self.veterancy_level.is_none_or(|level| level == rank)
            && self.killer_science.is_none_or(|it| Sciences::held(world.module(), hit.team, it))
            && (self.killed_by_type.is_empty() || is_right_killer())
    }

    fn draw(&self, random: &mut Random) -> Option<TemplateId> {
        if random.between(0.0, 1.0) >= self.creation_chance {
            return None;
        }
        let mut left = random.between(0.0, 1.0);
        let drawn = self.crate_object.iter().find(|(_, share)| {
            left -= share;
            left < 0.0
        });
        drawn?.0
    }
}

/// May leave crates, unless an ally killed it.
#[derive(Params)]
pub(super) struct CreateCrateDie {
    #[param(flatten)]
    when: DieFilter,
    /// Each line is tried.
    #[param(repeat)]
    crate_data: Vec<Option<Id<CrateData>>>,
}

impl Module for CreateCrateDie {
    type State = ();
    type Own<'a> = (&'a Position, Option<&'a Veterancy>);
}

impl Die for CreateCrateDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (at, veterancy): Self::Own<'_>, hit: &Hit, cx: &mut Context<'_>) {
        let (world, rank) = (cx.world(), veterancy.map_or(rank::REGULAR, |it| it.0));
        if hit.source.is_some() && world.teams().relation(hit.team, cx.team()) == Relation::Ally {
            return;
        }
        let all = self.crate_data.iter().filter_map(|&id| world.content().definition(id?));
        for data in all.filter(|data| data.applies(rank, hit, world)) {
            let mut random = cx.random();
            if let Some(template) = data.draw(&mut random) {
                let team = if data.owned_by_maker { cx.team() } else { Team::NEUTRAL };
                let spot = at.0.with_z(world.height(at.xy()));
                // What has died no longer stands in the way, though the map has yet to hear of it.
                let is_ashore = is_land(world, at.xy()) && blocks_cells(cx.template());
                let moved = if is_ashore { None } else { settle_near(template, spot, spot, cx) };
                cx.spawn(template, moved.unwrap_or(spot)).facing(random.direction()).team(team);
            }
        }
    }
}
