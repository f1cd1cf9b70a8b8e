//! `OCLUpdate`.

use phalanx_core::prelude::*;

use crate::model::{
    Completed, CreationList, CreationOptions, Origin, OriginParts, nearest_edge, status,
};

/// Once it is finished, runs a creation list at intervals, with itself as the target.
#[derive(Params)]
#[params(unused = "FactionTriggered FactionOCL")]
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
}

impl OCLUpdate {
    fn wait(&self, cx: &mut Context<'_>) -> Sleep {
        Sleep::For(cx.random().ticks(self.min_delay, self.max_delay))
    }
}

impl Module for OCLUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>, OriginParts<'a>);
}

impl Create for OCLUpdate {
    fn create(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        let wait = self.wait(cx);
        cx.sleep(wait);
    }
}

impl On<Completed> for OCLUpdate {
    fn on(&self, (): &mut (), own: Self::Own<'_>, _: &Completed, cx: &mut Context<'_>) {
        self.create(&mut (), own, cx);
    }
}

impl Update for OCLUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        (): &mut (),
        (at, flags, parts): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if !flags.has(status::UNDER_CONSTRUCTION) {
            let from = if self.create_at_edge { nearest_edge(cx.world(), at.xy()) } else { at.0 };
            let options = CreationOptions {
                target: Some(at.0),
                source: Some(at.0),
                ..CreationOptions::default()
            };
            Origin::new(Position(from), parts).create_with(self.list, options, cx);
        }
        self.wait(cx)
    }
}
