//! `OCLUpdate`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{
    Completed, CreationList, CreationOptions, DisabledChanged, Origin, OriginParts,
    RestartInterval, Traits, faction_of, nearest_edge, serial, status,
};

/// Once it is finished, runs a creation list at intervals, with itself as the target. The time
/// stands still while it is disabled.
#[derive(Params)]
pub(super) struct OCLUpdate {
    /// The creation list to run.
    #[param(key = "OCL")]
    list: Option<Id<CreationList>>,
    /// The shortest interval.
    min_delay: Ticks,
    /// The longest interval.
    max_delay: Ticks,
    /// Whether the list's origin is the nearest edge of the map.
    create_at_edge: bool,
    /// Whether its owner's side picks the list instead. Each new owner starts a fresh interval.
    faction_triggered: bool,
    /// `Faction:side OCL:list`. A player's side is that of its faction, or else of its first object that has one.
    #[param(key = "FactionOCL", repeat)]
    by_side: Vec<SideList>,
}

#[derive(Default)]
struct SideList(String, Option<Id<CreationList>>);

impl Field for SideList {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (side, list) = (words.labelled("Faction").zip(words.labelled("OCL")))
            .ok_or_else(|| Problem::error("expected `Faction:side OCL:list`"))?;
        *self = Self(side.to_owned(), Id::resolve(list, reader));
        Ok(())
    }
}

#[derive(State, Clone, Default)]
pub(super) struct Schedule {
    due: Tick,
    stopped_at: Option<Tick>,
    side: Option<String>,
}

impl OCLUpdate {
    fn wait(&self, schedule: &mut Schedule, cx: &mut Context<'_>) -> Sleep {
        schedule.due = cx.tick() + cx.random().ticks(self.min_delay, self.max_delay);
        schedule.stopped_at = schedule.stopped_at.map(|_| cx.tick());
        if self.faction_triggered && schedule.side.is_none() {
            cx.defer(FindSide(cx.id()));
        }
        Sleep::Until(schedule.due)
    }
}

impl Module for OCLUpdate {
    type State = Schedule;
    type Own<'a> = (&'a Position, &'a Flags<Status>, OriginParts<'a>);
}

impl Create for OCLUpdate {
    fn create(&self, schedule: &mut Schedule, _: Self::Own<'_>, cx: &mut Context<'_>) {
        let wait = self.wait(schedule, cx);
        cx.sleep(wait);
    }
}

impl On<Completed> for OCLUpdate {
    fn on(&self, schedule: &mut Schedule, own: Self::Own<'_>, _: &Completed, cx: &mut Context<'_>) {
        self.create(schedule, own, cx);
    }
}

impl On<RestartInterval> for OCLUpdate {
    fn on(
        &self,
        schedule: &mut Schedule,
        own: Self::Own<'_>,
        _: &RestartInterval,
        cx: &mut Context<'_>,
    ) {
        self.create(schedule, own, cx);
    }
}

impl On<TeamChanged> for OCLUpdate {
    fn on(
        &self,
        schedule: &mut Schedule,
        own: Self::Own<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if self.faction_triggered {
            schedule.side = None;
            self.create(schedule, own, cx);
        }
    }
}

impl On<DisabledChanged> for OCLUpdate {
    fn on(
        &self,
        schedule: &mut Schedule,
        (_, flags, _): Self::Own<'_>,
        _: &DisabledChanged,
        cx: &mut Context<'_>,
    ) {
        if flags.has(status::DISABLED) {
            schedule.stopped_at.get_or_insert(cx.tick());
        } else if let Some(since) = schedule.stopped_at.take().filter(|&since| since < schedule.due)
        {
            schedule.due = schedule.due + cx.tick().since(since);
            cx.sleep(Sleep::Until(schedule.due));
        }
    }
}

impl Update for OCLUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        schedule: &mut Schedule,
        (at, flags, parts): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let line = self.by_side.iter().find(|line| Some(&line.0) == schedule.side.as_ref());
        let list = if self.faction_triggered { line.and_then(|line| line.1) } else { self.list };
        if !flags.has(status::UNDER_CONSTRUCTION) {
            let from = if self.create_at_edge { nearest_edge(cx.world(), at.xy()) } else { at.0 };
            let options = CreationOptions {
                target: Some(at.0),
                source: Some(at.0),
                ..CreationOptions::default()
            };
            Origin::new(Position(from), parts).create_with(list, options, cx);
        }
        self.wait(schedule, cx)
    }
}

/// Asks for the side of an object's owner.
#[derive(State, Clone)]
pub(super) struct FindSide(ObjectId);

/// The answer.
#[derive(State, Clone)]
pub(super) struct OwnersSide(String);

impl Effect for FindSide {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(team) = serial::living_owner(simulation, self.0).filter(|&it| it != Team::NEUTRAL)
        else {
            return;
        };
        if let Some(faction) =
            faction_of(simulation, team).and_then(|it| simulation.content().definition(it))
        {
            return serial::send(simulation, self.0, OwnersSide(faction.side.clone()));
        }
        let side = |template: &Template| template.facet::<Traits>()?.side.clone();
        // What can be captured from nobody has a side of its own.
        let own = simulation.template_of(self.0).and_then(side);
        let first =
            serial::owned(simulation, team, |it| side(it).is_some_and(|it| Some(it) != own))
                .into_iter()
                .min();
        if let Some(side) = first.and_then(|id| side(simulation.template_of(id)?)).or(own) {
            serial::send(simulation, self.0, OwnersSide(side));
        }
    }
}

impl On<OwnersSide> for OCLUpdate {
    fn on(
        &self,
        schedule: &mut Schedule,
        _: Self::Own<'_>,
        side: &OwnersSide,
        _: &mut Context<'_>,
    ) {
        schedule.side = Some(side.0.clone());
    }
}
