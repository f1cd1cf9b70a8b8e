//! `StructureCollapseUpdate`.

use phalanx_core::prelude::*;

use super::phases::{self, ByPhase, during};
use crate::model::{CreationList, GameData, Origin, OriginParts, condition};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum CollapsePhase {
    #[default]
    Initial,
    Delay,
    Burst,
    Final,
}

/// Has a dead structure fall in, with effects along the way. It never removes the object.
#[derive(Params)]
#[params(unused = "MaxShudder")]
pub(super) struct StructureCollapseUpdate {
    #[param(flatten)]
    when: DieFilter,
    /// The least time that it stands after dying.
    min_collapse_delay: Ticks,
    /// The most time that it stands after dying.
    max_collapse_delay: Ticks,
    /// The share of gravity that is taken off its fall.
    #[param(range = ..=1.0)]
    collapse_damping: f32,
    /// The least time between two effects as it falls.
    #[param(default = Ticks(9999))]
    min_burst_delay: Ticks,
    /// The most time between two effects as it falls.
    max_burst_delay: Ticks,
    /// One in so many of those is a BURST, and the others are DELAY.
    big_burst_frequency: u32,
    /// INITIAL, DELAY, BURST or FINAL, and creation lists to pick from.
    #[param(key = "OCL", repeat)]
    lists: ByPhase<CollapsePhase, CreationList>,
    /// A phase, and effects to pick from.
    #[param(key = "FXList", repeat)]
    effects: ByPhase<CollapsePhase, Cue>,
    /// How long it takes to drop by its own height.
    #[param(skip)]
    fall_time: Ticks,
}

/// When it is down, once it has begun to fall.
#[derive(State, Clone, Default)]
pub(super) struct Collapse(Option<Tick>);

#[derive(Parts)]
pub(super) struct CollapseParts<'a> {
    position: &'a Position,
    looks: &'a mut Flags<Condition>,
    origin: OriginParts<'a>,
}

impl Module for StructureCollapseUpdate {
    type State = Collapse;
    type Own<'a> = CollapseParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let gravity = setup.globals::<GameData>().gravity(setup.scale()).abs();
        let pull = (gravity * (1.0 - self.collapse_damping)).max(1e-4);
        self.fall_time = Ticks((2.0 * setup.geometry().height / pull).sqrt().ceil() as u32);
    }
}

impl StructureCollapseUpdate {
    fn perform(&self, phase: CollapsePhase, own: &CollapseParts<'_>, cx: &mut Context<'_>) {
        let (effects, lists) = (during(phase, &self.effects), during(phase, &self.lists));
        phases::perform(effects, lists, [].iter(), &Origin::new(*own.position, own.origin), cx);
    }
}

impl Die for StructureCollapseUpdate {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, _: &mut Collapse, own: CollapseParts<'_>, _: &Hit, cx: &mut Context<'_>) {
        self.perform(CollapsePhase::Initial, &own, cx);
        let delay = cx.random().ticks(self.min_collapse_delay, self.max_collapse_delay);
        cx.sleep(Sleep::For(delay));
    }
}

impl Update for StructureCollapseUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        collapse: &mut Collapse,
        own: CollapseParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (now, random) = (cx.tick(), &mut cx.random());
        let phase = match collapse.0 {
            Some(down_at) if now >= down_at => CollapsePhase::Final,
            Some(_) if random.below(self.big_burst_frequency.into()) > 0 => CollapsePhase::Delay,
            _ => CollapsePhase::Burst,
        };
        self.perform(phase, &own, cx);
        if phase == CollapsePhase::Final {
            own.looks.remove(condition::RUBBLE);
            own.looks.insert(condition::POST_COLLAPSE);
            return Sleep::Forever;
        }
        let down_at = *collapse.0.get_or_insert(now + self.fall_time);
        Sleep::Until(down_at.min(now + random.ticks(self.min_burst_delay, self.max_burst_delay)))
    }
}
