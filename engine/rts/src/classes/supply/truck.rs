//! `SupplyTruckAIUpdate`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use super::center::Takings;
use super::dock::{Departed, Docks, Line, is_at};
use super::warehouse::TakeBox;
use crate::model::{
    AiKeys, Arrived, Center, Enter, Errand, GameData, Gather, Hauls, Hold, Jettison, Mission,
    PASS_ON, Progress, Stock, Ticket, condition, status,
};

/// Carries boxes from the nearest warehouse to its owner's nearest supply centre, from its creation
/// until it gets another order. `Gather` starts it again, and so does `Enter` with a dock to prefer.
#[derive(Params, Clone)]
#[params(unused = "SuppliesDepletedVoice")]
pub(crate) struct SupplyTruckAIUpdate {
    /// How many it carries.
    max_boxes: u32,
    /// How long unloading them all takes.
    supply_center_action_delay: Ticks,
    /// How long loading each takes.
    supply_warehouse_action_delay: Ticks,
    /// How far it looks for a warehouse.
    #[param(default = 100.0)]
    supply_warehouse_scan_distance: f32,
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
pub(crate) struct Haul {
    boxes: u32,
    ticket: Ticket,
    /// Where it is going or waiting.
    dock: Option<ObjectId>,
    /// When the loading or unloading that has begun is over.
    due_at: Option<Tick>,
    /// When it looks for a dock again, having found none.
    retry_at: Tick,
    /// The warehouse and the centre that the player chose.
    preferred: [Option<ObjectId>; 2],
    /// A dock that it could not get to.
    shunned: Option<ObjectId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Leg {
    Fetch,
    Deliver,
}

impl Leg {
    fn to(dock: &Seen<'_>) -> Option<Self> {
        match dock.template().facet::<Center>() {
            Some(_) => Some(Self::Deliver),
            None => dock.get::<Stock>().map(|_| Self::Fetch),
        }
    }

    fn is_served_at(self, dock: &Seen<'_>, cx: &Context<'_>) -> bool {
        let is_open = dock.is_alive() && !dock.has(status::UNDER_CONSTRUCTION);
        is_open
            && Self::to(dock) == Some(self)
            && match self {
                Self::Deliver => dock.team() == cx.team(),
                Self::Fetch => {
                    cx.world().relation(cx.team(), dock) != Relation::Enemy
                        && dock.get().is_some_and(|&Stock(boxes)| boxes > 0)
                }
            }
    }
}

#[derive(Parts)]
pub(crate) struct HarvesterParts<'a> {
    errand: &'a mut Errand,
    position: &'a Position,
    looks: &'a mut Flags<Condition>,
    hold: Option<&'a Hold>,
}

impl Module for SupplyTruckAIUpdate {
    type State = Haul;
    type Own<'a> = HarvesterParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Hauls);
        setup.wake_on::<Errand>();
    }
}

impl Haul {
    fn leave(&mut self, cx: &mut Context<'_>) -> Option<ObjectId> {
        self.due_at = None;
        self.dock.take().inspect(|&dock| cx.send(dock, Departed(cx.id())))
    }

    /// Waiting holds on to the AI too, so that an order is noticed.
    fn head_for(&mut self, dock: Option<ObjectId>, errand: &mut Errand, cx: &mut Context<'_>) {
        self.leave(cx);
        let gap = cx.content().scale().cell / 2.0;
        let mission = dock.map_or(Mission::Wait, |target| Mission::Approach { target, gap });
        (self.dock, self.ticket) = (dock, errand.begin(mission, cx));
    }
}

impl SupplyTruckAIUpdate {
    fn choose(&self, haul: &Haul, at: Vec2, cx: &Context<'_>) -> Option<ObjectId> {
        let (world, leg) = (cx.world(), if haul.boxes == 0 { Leg::Fetch } else { Leg::Deliver });
        let open = |id: ObjectId| {
            world.object(id).filter(|dock| Some(id) != haul.shunned && leg.is_served_at(dock, cx))
        };
        let distance = |dock: &Seen<'_>| dock.position().truncate().distance(at);
        let suits = |dock: &Seen<'_>| {
            leg == Leg::Deliver
                || (distance(dock) <= self.supply_warehouse_scan_distance
                    && dock.get::<Line>().is_some_and(Line::has_room))
        };
        let nearest = || {
            let known = world.module::<Docks>()?.0.iter().filter_map(|&id| open(id));
            known.filter(suits).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        haul.preferred[leg as usize].and_then(open).or_else(nearest).map(|dock| dock.id())
    }

    /// Waits its turn at the dock and does its business. `None` says that it is finished there.
    fn call_at(&self, haul: &mut Haul, at: Vec3, cx: &mut Context<'_>) -> Option<Sleep> {
        let (dock, now) = (cx.world().object(haul.dock?)?, cx.tick());
        let leg = Leg::to(&dock).filter(|leg| leg.is_served_at(&dock, cx))?;
        is_at(&dock, at, cx.template().radius(), cx.content().scale().cell).then_some(())?;
        let place = dock.get::<Line>()?.visitors.iter().position(|&visitor| visitor == cx.id());
        if place != Some(0) {
            haul.due_at = None;
            if place.is_none() {
                cx.send(dock.id(), Arrived::new(cx.id()));
            }
            return Some(Sleep::NONE);
        }
        let delay = match leg {
            Leg::Fetch => self.supply_warehouse_action_delay,
            Leg::Deliver => self.supply_center_action_delay,
        };
        let due_at = *haul.due_at.get_or_insert(now + delay);
        if now < due_at {
            return Some(Sleep::Until(due_at));
        }
        cx.finish_order();
        match leg {
            Leg::Deliver if haul.boxes > 0 => self.unload(haul, cx),
            Leg::Fetch if haul.boxes < self.max_boxes => {
                cx.send(dock.id(), TakeBox);
                (haul.boxes, haul.due_at) = (haul.boxes + 1, Some(now + delay));
                return Some(Sleep::For(delay));
            }
            _ => {}
        }
        None
    }

    fn unload(&self, haul: &mut Haul, cx: &mut Context<'_>) {
        let each = cx.content().globals().map_or(0, |GameData(it)| it.value_per_supply_box);
        let held = cx.world().teams().get(cx.team()).upgrades();
        let is_boosted = self.boosted_by.is_some_and(|upgrade| held.has(upgrade));
        let boost = if is_boosted { self.upgraded_supply_boost } else { 0 };
        let worth = i64::from(each).saturating_mul(std::mem::take(&mut haul.boxes).into());
        cx.defer(Takings(cx.team(), worth.saturating_add(boost.into())));
    }

    /// Goes to the next dock, or looks again in a second.
    fn move_on(
        &self,
        haul: &mut Haul,
        own: &mut HarvesterParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let HarvesterParts { errand, position: at, hold, .. } = own;
        haul.leave(cx);
        if cx.tick() < haul.retry_at {
            return Sleep::Until(haul.retry_at);
        }
        let has_riders = hold.is_some_and(|hold| !hold.riders.is_empty());
        if let Some(dock) = self.choose(haul, at.xy(), cx).filter(|_| !has_riders) {
            haul.head_for(Some(dock), errand, cx);
            return Sleep::Forever;
        }
        cx.finish_order();
        haul.shunned = None;
        haul.retry_at = cx.tick() + cx.content().scale().milliseconds(1000);
        Sleep::Until(haul.retry_at)
    }
}

impl Create for SupplyTruckAIUpdate {
    fn create(
        &self,
        haul: &mut Haul,
        HarvesterParts { errand, .. }: HarvesterParts<'_>,
        cx: &mut Context<'_>,
    ) {
        if !self.waits_to_be_told {
            haul.head_for(None, errand, cx);
        }
    }
}

impl Update for SupplyTruckAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, haul: &mut Haul, mut own: HarvesterParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let sleep = match own.errand.progress(haul.ticket) {
            Progress::Underway => Sleep::Forever,
            Progress::Over => {
                haul.leave(cx);
                Sleep::Forever
            }
            Progress::Failed => {
                haul.shunned = haul.leave(cx).or(haul.shunned);
                self.move_on(haul, &mut own, cx)
            }
            Progress::Done => self
                .call_at(haul, own.position.0, cx)
                .unwrap_or_else(|| self.move_on(haul, &mut own, cx)),
        };
        own.looks.set(condition::CARRYING, haul.boxes > 0);
        own.looks.set(condition::DOCKING, haul.due_at.is_some());
        sleep
    }
}

impl On<Jettison> for SupplyTruckAIUpdate {
    fn on(
        &self,
        haul: &mut Haul,
        HarvesterParts { looks, .. }: HarvesterParts<'_>,
        _: &Jettison,
        _: &mut Context<'_>,
    ) {
        haul.boxes = 0;
        looks.remove(condition::CARRYING);
    }
}

impl Obey<Gather> for SupplyTruckAIUpdate {
    fn obey(
        &self,
        haul: &mut Haul,
        HarvesterParts { errand, .. }: HarvesterParts<'_>,
        _: &Gather,
        cx: &mut Context,
    ) -> Reply {
        haul.retry_at = cx.tick();
        haul.head_for(None, errand, cx);
        Reply::Begun
    }
}

impl Obey<Enter> for SupplyTruckAIUpdate {
    fn obey(
        &self,
        haul: &mut Haul,
        own: HarvesterParts<'_>,
        order: &Enter,
        cx: &mut Context<'_>,
    ) -> Reply {
        let served = |dock: Seen<'_>| Leg::to(&dock).filter(|leg| leg.is_served_at(&dock, cx));
        let Some(leg) = cx.world().object(order.target).and_then(served) else { return PASS_ON };
        haul.preferred[leg as usize] = Some(order.target);
        (haul.shunned, haul.retry_at) = (None, cx.tick());
        haul.head_for(Some(order.target), own.errand, cx);
        Reply::Begun
    }
}
