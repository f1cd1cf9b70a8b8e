//! `CrushDie`.

use phalanx_core::prelude::*;

use crate::model::{condition, damage};

/// Shows which end a crusher has flattened: FRONTCRUSHED, BACKCRUSHED or both.
#[derive(Params)]
#[params(unused = "TotalCrushSoundPercent BackEndCrushSoundPercent FrontEndCrushSoundPercent")]
pub(super) struct CrushDie {
    #[param(flatten)]
    when: DieFilter,
    /// Played if both are.
    total_crush_sound: Option<Id<Cue>>,
    /// Played if the front is.
    front_end_crush_sound: Option<Id<Cue>>,
    /// Played if the back is.
    back_end_crush_sound: Option<Id<Cue>>,
}

impl Module for CrushDie {
    type State = ();
    type Own<'a> = (&'a Position, &'a Heading, &'a mut Flags<Condition>);
}

impl Die for CrushDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(
        &self,
        (): &mut (),
        (at, heading, looks): Self::Own<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) {
        if hit.damage_type != damage::CRUSH {
            return;
        }
        let crusher = hit.source.and_then(|id| cx.world().object(id));
        let ahead = crusher.map_or(0.0, |it| heading.0.dot(it.position().truncate() - at.xy()));
        let middle = cx.template().geometry().major_radius / 4.0;
        let (front, back) = (ahead >= -middle, ahead <= middle);
        looks.set(condition::FRONTCRUSHED, front);
        looks.set(condition::BACKCRUSHED, back);
        cx.play(match (front, back) {
            (true, true) => self.total_crush_sound,
            (true, false) => self.front_end_crush_sound,
            (false, _) => self.back_end_crush_sound,
        });
    }
}
