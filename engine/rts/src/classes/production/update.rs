//! `ProductionUpdate`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::{TeamChanged, Upgrade};

use super::door::DoorTimes;
use super::exit::ExitState;
use super::requests::{FactoryAction, Queued, Request, refund_all};
use crate::model::{
    Cancel, Counted, Door, Item, Keys, Learn, MaxQueueLength, Produce, Queue, Research, SaleBegun,
    condition, is_disabled_beyond, status,
};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Disablement {
    #[default]
    #[param(key = "DISABLED_HELD")]
    Held,
    #[param(key = "DISABLED_UNDERPOWERED")]
    Underpowered,
    #[param(key = "DISABLED_UNMANNED")]
    Unmanned,
    #[param(key = "DISABLED_SUBDUED")]
    Subdued,
    #[param(key = "DISABLED_EMP")]
    Emp,
    #[param(key = "DISABLED_HACKED")]
    Hacked,
    #[param(key = "DISABLED_PARALYZED")]
    Paralyzed,
    Default,
    #[param(key = "DISABLED_FREEFALL")]
    Freefall,
    #[param(key = "DISABLED_AWESTRUCK")]
    Awestruck,
    #[param(key = "DISABLED_BRAINWASHED")]
    Brainwashed,
    #[param(key = "DISABLED_SCRIPT_DISABLED")]
    ScriptDisabled,
    #[param(key = "DISABLED_SCRIPT_UNDERPOWERED")]
    ScriptUnderpowered,
}

impl Disablement {
    fn reasons(self) -> &'static [Id<Status>] {
        match self {
            Self::Underpowered => &[status::UNDERPOWERED],
            Self::Unmanned => &[status::UNMANNED],
            Self::Subdued => &[status::SUBDUED],
            Self::Emp | Self::Hacked => &[status::JAMMED],
            Self::Paralyzed => &[status::STUNNED, status::PARALYZED],
            _ => &[],
        }
    }
}

/// Makes units and researches upgrades, one at a time. They are paid for as they are queued, and
/// refunded if the factory dies or changes hands.
#[derive(Params)]
#[params(unused = "ConstructionCompleteDuration")]
pub(super) struct ProductionUpdate {
    /// How long the queue may be.
    #[param(default = 9)]
    max_queue_entries: u32,
    #[param(flatten)]
    door: DoorTimes,
    /// A template, and how many of it one order makes.
    #[param(repeat)]
    quantity_modifier: Vec<Quantity>,
    /// It goes on working while it is disabled only for these reasons.
    disabled_types_to_process: Keys<Disablement>,
    #[param(skip)]
    any_death: DieFilter,
}

/// A template, and how many of it one order makes.
#[derive(Clone, Copy, Default)]
struct Quantity(Option<TemplateId>, u32);

impl Field for Quantity {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let Counted(template, count) = reader.value(words)?;
        *self = Self(template, reader.clamp(count, 1.., 1.0));
        Ok(())
    }
}

#[derive(Parts)]
pub(super) struct FactoryParts<'a> {
    queue: &'a mut Queue,
    flags: &'a Flags<Status>,
    looks: &'a mut Flags<Condition>,
    exit_state: Option<&'a ExitState>,
}

impl Module for ProductionUpdate {
    type State = ();
    type Own<'a> = FactoryParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(MaxQueueLength(self.max_queue_entries));
        setup.on_removal(refund_all);
        // An upgrade that triggers no module must be remembered too, or it could be bought again.
        if setup.part::<Flags<Upgrade>>().is_none() {
            setup.set_part(Flags::<Upgrade>::new());
        }
    }
}

impl ProductionUpdate {
    fn is_stalled(&self, flags: &Flags<Status>) -> bool {
        let borne = self.disabled_types_to_process.iter().flat_map(Disablement::reasons);
        flags.has(status::DISABLED) && is_disabled_beyond(flags, borne.copied())
    }

    fn ask(action: FactoryAction, cx: &mut Context<'_>) -> Reply {
        cx.defer(Request(cx.id(), action));
        Reply::Done
    }
}

impl Update for ProductionUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, (): &mut (), own: FactoryParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let (FactoryParts { queue, flags, looks, exit_state }, now) = (own, cx.tick());
        let Some(line) = queue.0.as_deref_mut() else { return Sleep::Forever };
        if let Some(job) = line.jobs.front_mut().filter(|_| !self.is_stalled(flags)) {
            job.elapsed = job.elapsed.saturating_add(1);
            job.is_due = job.elapsed >= job.duration(cx.content(), cx.world().module())
                && (matches!(job.item, Item::Upgrade(_))
                    || (exit_state.is_none_or(|exit_state| exit_state.is_clear(now))
                        && self.door.admit(&mut line.door, now)));
            if job.is_due {
                Self::ask(FactoryAction::Deliver, cx);
            }
        }
        self.door.swing(&mut line.door, looks, now);
        looks.set(condition::ACTIVELY_CONSTRUCTING, !line.jobs.is_empty());
        if line.jobs.is_empty() && line.door == Door::Closed {
            queue.0 = None;
            return Sleep::Forever;
        }
        Sleep::NONE
    }
}

impl On<Queued> for ProductionUpdate {
    fn on(&self, (): &mut (), _: FactoryParts<'_>, _: &Queued, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

impl On<TeamChanged> for ProductionUpdate {
    fn on(
        &self,
        (): &mut (),
        FactoryParts { queue, .. }: FactoryParts<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if queue.len() > 0 {
            Self::ask(FactoryAction::Refund, cx);
        }
    }
}

impl Die for ProductionUpdate {
    fn filter(&self) -> &DieFilter {
        &self.any_death
    }

    fn die(
        &self,
        (): &mut (),
        FactoryParts { queue, looks, .. }: FactoryParts<'_>,
        _: &Hit,
        cx: &mut Context<'_>,
    ) {
        if queue.len() > 0 {
            looks.remove(condition::ACTIVELY_CONSTRUCTING);
            Self::ask(FactoryAction::Refund, cx);
        }
    }
}

impl Obey<Produce> for ProductionUpdate {
    fn obey(
        &self,
        (): &mut (),
        _: FactoryParts<'_>,
        order: &Produce,
        cx: &mut Context<'_>,
    ) -> Reply {
        let modifier = self.quantity_modifier.iter().rfind(|line| line.0 == Some(order.template));
        let (item, count) = (Item::Unit(order.template), modifier.map_or(1, |line| line.1));
        Self::ask(FactoryAction::Enqueue { item, count, label: order.label.clone() }, cx)
    }
}

impl Obey<Research> for ProductionUpdate {
    fn obey(
        &self,
        (): &mut (),
        _: FactoryParts<'_>,
        order: &Research,
        cx: &mut Context<'_>,
    ) -> Reply {
        let item = Item::Upgrade(order.upgrade);
        Self::ask(FactoryAction::Enqueue { item, count: 1, label: None }, cx)
    }
}

impl Obey<Cancel> for ProductionUpdate {
    fn obey(&self, (): &mut (), _: FactoryParts<'_>, _: &Cancel, cx: &mut Context<'_>) -> Reply {
        Self::ask(FactoryAction::Cancel, cx)
    }
}

impl Obey<Learn> for ProductionUpdate {
    fn obey(&self, (): &mut (), _: FactoryParts<'_>, order: &Learn, cx: &mut Context<'_>) -> Reply {
        Self::ask(FactoryAction::Learn(order.science), cx)
    }
}

impl On<SaleBegun> for ProductionUpdate {
    fn on(&self, (): &mut (), _: FactoryParts<'_>, _: &SaleBegun, cx: &mut Context<'_>) {
        Self::ask(FactoryAction::Refund, cx);
    }
}
