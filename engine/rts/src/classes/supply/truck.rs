//! `SupplyTruckAIUpdate`.

use phalanx_core::prelude::*;
use phalanx_core::{Resource, Upgrade};

use super::center::{DepositSupplies, LendsStealth};
use super::dock::{Departed, DockLine, Docks, is_at};
use super::warehouse::TakeBox;
use crate::model::{
    AiKeys, Arrived, Cargo, DropBoxes, Enter, Errand, GameData, Gather, IsHarvester,
    IsSupplyCenter, LendStealth, Mission, MissionId, PASS_ON, Progress, RiderList, Stock,
    condition, resource, status,
};
use crate::paths::Places;

/// Carries boxes from the nearest warehouse to its owner's nearest supply centre, from its creation
/// until it gets another order. `Gather` starts it again, and so does `Enter` with a dock to
/// prefer.
#[derive(Params, Clone)]
#[params(unused = "SuppliesDepletedVoice")]
pub(crate) struct SupplyTruckAIUpdate {
    /// How many it carries.
    max_boxes: u32,
    /// How long unloading them all takes.
    supply_center_action_delay: Ticks,
    /// How long loading each takes.
    supply_warehouse_action_delay: Ticks,
    /// How far it looks for a warehouse. The default is ten cells.
    supply_warehouse_scan_distance: Option<f32>,
    /// The resources that it gathers, such as `NONE +WOOD`. The default is all. It keeps to that of its
    /// last load while there is any in reach.
    resources: Filter<Resource>,
    /// What the owner's upgrade adds to the worth of a load.
    upgraded_supply_boost: u32,
    #[param(flatten)]
    _ai: AiKeys,
    #[param(skip)]
    boosted_by: Option<Id<Upgrade>>,
    #[param(skip)]
    waits_to_be_told: bool,
}

impl SupplyTruckAIUpdate {
    /// Attaches it as a part of another AI class.
    pub(crate) fn attach(&self, boosted_by: &str, waits_to_be_told: bool, setup: &mut Setup<'_>) {
        if self.max_boxes > 0 {
            let boosted_by = setup.find(boosted_by);
            setup.attach("Hauling", Self { boosted_by, waits_to_be_told, ..self.clone() });
        }
    }
}

#[derive(State, Clone, Default)]
#[state(name = "Haul")]
pub(crate) struct HarvesterState {
    boxes: u32,
    /// What those hold, or what the last load did.
    cargo: Option<Cargo>,
    #[state(name = "ticket")]
    mission_id: MissionId,
    /// Where it is going or waiting.
    dock: Option<ObjectId>,
    /// When the loading or unloading that has begun is over.
    due_at: Option<Tick>,
    /// When it looks for a dock again, having found none.
    retry_at: Tick,
    /// The warehouse and the centre that the player chose.
    preferred: [Option<ObjectId>; 2],
    /// A dock that it could not get to.
    #[state(name = "shunned")]
    unreachable_dock: Option<ObjectId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Leg {
    Fetch,
    Deliver,
}

impl Leg {
    fn to(dock: &Seen<'_>) -> Option<Self> {
        match dock.template().facet::<IsSupplyCenter>() {
            Some(_) => Some(Self::Deliver),
            None => dock.get::<Stock>().map(|_| Self::Fetch),
        }
    }
}

impl SupplyTruckAIUpdate {
    /// The leg that a dock would serve now, if any.
    fn business_at(
        &self,
        dock: &Seen<'_>,
        state: &HarvesterState,
        cx: &Context<'_>,
    ) -> Option<Leg> {
        let is_open = dock.is_alive()
            && ![status::UNDER_CONSTRUCTION, status::SOLD, status::CLOSED]
                .into_iter()
                .any(|it| dock.has(it));
        let leg = Leg::to(dock).filter(|_| is_open)?;
        let carried = (state.boxes > 0).then(|| state.load(cx));
        let is_served = match dock.template().facet() {
            Some(IsSupplyCenter(taken)) => {
                dock.team() == cx.team() && carried.is_none_or(|cargo| taken.passes(cargo.resource))
            }
            None => {
                let offered = cargo_of(dock.template().facet().copied(), cx);
                cx.world().relation(cx.team(), dock) != Relation::Enemy
                    && dock.get().is_some_and(|&Stock(boxes)| boxes > 0)
                    && self.resources.passes(offered.resource)
            }
        };
        is_served.then_some(leg)
    }
}

/// Boxes that nothing else is known of hold money.
fn cargo_of(known: Option<Cargo>, cx: &Context<'_>) -> Cargo {
    known.unwrap_or_else(|| {
        let amount = cx.content().globals().map_or(0, |GameData(it)| it.value_per_supply_box);
        Cargo { resource: resource::MONEY, amount }
    })
}

#[derive(Parts)]
pub(crate) struct HarvesterParts<'a> {
    errand: &'a mut Errand,
    position: &'a Position,
    looks: &'a mut Flags<Condition>,
    rider_list: Option<&'a RiderList>,
}

impl Module for SupplyTruckAIUpdate {
    type State = HarvesterState;
    type Own<'a> = HarvesterParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(IsHarvester(self.resources.clone()));
        setup.wake_on::<Errand>();
    }
}

impl HarvesterState {
    fn load(&self, cx: &Context<'_>) -> Cargo {
        cargo_of(self.cargo, cx)
    }

    fn leave(&mut self, cx: &mut Context<'_>) -> Option<ObjectId> {
        self.due_at = None;
        self.dock.take().inspect(|&dock| cx.send(dock, Departed(cx.id())))
    }

    /// Waiting holds on to the AI too, so that an order is noticed.
    fn head_for(&mut self, dock: Option<ObjectId>, errand: &mut Errand, cx: &mut Context<'_>) {
        self.leave(cx);
        let gap = cx.content().scale().cell / 2.0;
        let mission = dock.map_or(Mission::Wait, |target| Mission::Approach { target, gap });
        (self.dock, self.mission_id) = (dock, errand.begin(mission, cx));
    }
}

impl SupplyTruckAIUpdate {
    fn choose(&self, state: &HarvesterState, at: Vec2, cx: &Context<'_>) -> Option<ObjectId> {
        let (world, leg) = (cx.world(), if state.boxes == 0 { Leg::Fetch } else { Leg::Deliver });
        let open = |id: ObjectId| {
            world.object(id).filter(|dock| {
                Some(id) != state.unreachable_dock && self.business_at(dock, state, cx) == Some(leg)
            })
        };
        let distance = |dock: &Seen<'_>| dock.position().truncate().distance(at);
        let scan = self.supply_warehouse_scan_distance.unwrap_or(10.0 * cx.content().scale().cell);
        let suits = |dock: &Seen<'_>| {
            leg == Leg::Deliver
                || (distance(dock) <= scan
                    && dock.get::<DockLine>().is_some_and(DockLine::has_room))
        };
        let differs = |dock: &Seen<'_>| {
            let offered = dock.template().facet::<Cargo>();
            offered.zip(state.cargo).is_some_and(|(a, b)| a.resource != b.resource)
        };
        let best = |ids: &mut dyn Iterator<Item = ObjectId>| {
            let mut docks: smallvec::SmallVec<[_; 8]> =
                ids.filter_map(open).filter(suits).collect();
            docks.sort_by(|a, b| {
                differs(a)
                    .cmp(&differs(b))
                    .then(distance(a).total_cmp(&distance(b)))
                    .then(a.id().cmp(&b.id()))
            });
            let places = Places::of(world, cx.template(), cx.team());
            docks.into_iter().find(|dock| places.can_get_to(at, dock))
        };
        let nearest = || {
            let Docks(all) = world.module()?;
            // Ever wider searches are quicker than the list, until they find more objects than it has.
            let mut reach = 16.0 * cx.content().scale().cell;
            while let Some(near) = world
                .near(at, reach)
                .few(all.len() / 4)
                .filter(|_| reach < world.map_size().max_element())
            {
                let found = best(&mut near.map(|it| it.seen().id()).filter(|id| all.contains(id)));
                if found.as_ref().is_some_and(|it| !differs(it))
                    || (leg == Leg::Fetch && reach > scan)
                {
                    return found;
                }
                reach *= 2.0;
            }
            best(&mut all.iter().copied())
        };

        state.preferred[leg as usize].and_then(open).or_else(nearest).map(|dock| dock.id())
    }

    /// Waits its turn at the dock and does its business. `None` says that it is finished there.
    fn use_dock(
        &self,
        state: &mut HarvesterState,
        at: Vec3,
        cx: &mut Context<'_>,
    ) -> Option<Sleep> {
        let (dock, now) = (cx.world().object(state.dock?)?, cx.tick());
        let leg = self.business_at(&dock, state, cx)?;
        is_at(&dock, at, cx.template().radius(), cx.content().scale().cell).then_some(())?;
        let place = dock.get::<DockLine>()?.visitors.iter().position(|&visitor| visitor == cx.id());
        if place != Some(0) {
            state.due_at = None;
            if place.is_none() {
                cx.send(dock.id(), Arrived::new(cx.id()));
            }
            return Some(Sleep::NONE);
        }
        let delay = match leg {
            Leg::Fetch => self.supply_warehouse_action_delay,
            Leg::Deliver => self.supply_center_action_delay,
        };
        let due_at = *state.due_at.get_or_insert(now + delay);
        if now < due_at {
            return Some(Sleep::Until(due_at));
        }
        cx.finish_order();
        let offered = cargo_of(dock.template().facet().copied(), cx);
        match leg {
            Leg::Deliver if state.boxes > 0 => {
                self.unload(state, cx);
                if let Some(&LendsStealth(lasts)) = dock.template().facet() {
                    cx.defer(LendStealth { center: dock.id(), visitor: cx.id(), lasts });
                }
            }
            // A load is all of one kind.
            Leg::Fetch if state.boxes > 0 && state.load(cx) != offered => {}
            Leg::Fetch if state.boxes < self.max_boxes => {
                state.cargo = Some(offered);
                cx.send(dock.id(), TakeBox);
                (state.boxes, state.due_at) = (state.boxes + 1, Some(now + delay));
                return Some(Sleep::For(delay));
            }
            _ => {}
        }
        None
    }

    fn unload(&self, state: &mut HarvesterState, cx: &mut Context<'_>) {
        let Cargo { resource, amount: each } = state.load(cx);
        let held = cx.world().teams().get(cx.team()).upgrades();
        let is_boosted = self.boosted_by.is_some_and(|upgrade| held.has(upgrade));
        let boost = if is_boosted { self.upgraded_supply_boost } else { 0 };
        let worth = i64::from(each).saturating_mul(std::mem::take(&mut state.boxes).into());
        cx.defer(DepositSupplies(cx.team(), worth.saturating_add(boost.into()), Some(resource)));
    }

    /// Goes to the next dock, or looks again in a second.
    fn move_on(
        &self,
        state: &mut HarvesterState,
        own: &mut HarvesterParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let HarvesterParts { errand, position: at, rider_list, .. } = own;
        state.leave(cx);
        if cx.tick() < state.retry_at {
            return Sleep::Until(state.retry_at);
        }
        let has_riders = rider_list.is_some_and(|rider_list| !rider_list.riders.is_empty());
        if let Some(dock) = self.choose(state, at.xy(), cx).filter(|_| !has_riders) {
            state.head_for(Some(dock), errand, cx);
            return Sleep::Forever;
        }
        cx.finish_order();
        state.unreachable_dock = None;
        state.retry_at = cx.tick() + cx.content().scale().milliseconds(1000);
        Sleep::Until(state.retry_at)
    }
}

impl Create for SupplyTruckAIUpdate {
    fn create(
        &self,
        state: &mut HarvesterState,
        HarvesterParts { errand, .. }: HarvesterParts<'_>,
        cx: &mut Context<'_>,
    ) {
        if !self.waits_to_be_told {
            state.head_for(None, errand, cx);
        }
    }
}

impl Update for SupplyTruckAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        state: &mut HarvesterState,
        mut own: HarvesterParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let sleep = match own.errand.progress(state.mission_id) {
            Progress::Underway => Sleep::Forever,
            Progress::Over => {
                state.leave(cx);
                Sleep::Forever
            }
            Progress::Failed => {
                state.unreachable_dock = state.leave(cx).or(state.unreachable_dock);
                self.move_on(state, &mut own, cx)
            }
            Progress::Done => self
                .use_dock(state, own.position.0, cx)
                .unwrap_or_else(|| self.move_on(state, &mut own, cx)),
        };
        own.looks.set(condition::CARRYING, state.boxes > 0);
        own.looks.set(condition::DOCKING, state.due_at.is_some());
        sleep
    }
}

impl On<DropBoxes> for SupplyTruckAIUpdate {
    fn on(
        &self,
        state: &mut HarvesterState,
        HarvesterParts { looks, .. }: HarvesterParts<'_>,
        _: &DropBoxes,
        _: &mut Context<'_>,
    ) {
        state.boxes = 0;
        looks.remove(condition::CARRYING);
    }
}

impl Obey<Gather> for SupplyTruckAIUpdate {
    fn obey(
        &self,
        state: &mut HarvesterState,
        HarvesterParts { errand, .. }: HarvesterParts<'_>,
        _: &Gather,
        cx: &mut Context,
    ) -> Reply {
        state.retry_at = cx.tick();
        state.head_for(None, errand, cx);
        Reply::Begun
    }
}

impl Obey<Enter> for SupplyTruckAIUpdate {
    fn obey(
        &self,
        state: &mut HarvesterState,
        own: HarvesterParts<'_>,
        order: &Enter,
        cx: &mut Context<'_>,
    ) -> Reply {
        let served = |dock: Seen<'_>| self.business_at(&dock, state, cx);
        let Some(leg) = cx.world().object(order.target).and_then(served) else { return PASS_ON };
        state.preferred[leg as usize] = Some(order.target);
        (state.unreachable_dock, state.retry_at) = (None, cx.tick());
        state.head_for(Some(order.target), own.errand, cx);
        Reply::Begun
    }
}
