//! `StealthDetectorUpdate`.

use phalanx_core::prelude::*;

use super::effects::Detect;
use crate::model::{Detects, HiddenGarrisons, SwitchDetector, Traits, bonus, kind, stat, status};

/// Shows hidden enemies and neutrals to all players, until a tick after its next scan.
#[derive(Params)]
#[params(unused = "PingSound LoudPingSound IRParticleSysName IRBrightParticleSysName")]
#[params(unused = "IRGridParticleSysName IRBeaconParticleSysName IRParticleSysBone")]
pub(super) struct StealthDetectorUpdate {
    /// The time between two scans.
    detection_rate: Ticks,
    /// How far it sees them, between centres. The default is its `VisionRange`.
    detection_range: f32,
    /// They must have all of these.
    extra_required_kind_of: Flags<Kind>,
    /// They must have none of these.
    extra_forbidden_kind_of: Flags<Kind>,
    /// Whether it is switched off.
    initially_disabled: bool,
    /// Whether it works from a garrison.
    can_detect_while_garrisoned: bool,
    /// Whether it works from any other container.
    can_detect_while_contained: bool,
    #[param(skip)]
    vision_range: f32,
}

impl Module for StealthDetectorUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.detection_rate = self.detection_rate.max(Ticks(1));
        self.vision_range = Traits::of(setup).vision_range;
        if !self.initially_disabled && self.extra_required_kind_of.is_empty() {
            setup.set_facet(Detects);
        }
    }
}

impl Create for StealthDetectorUpdate {
    fn create(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        if !self.initially_disabled {
            let first = cx.random().ticks(Ticks(1), self.detection_rate);
            cx.sleep(Sleep::For(first));
        }
    }
}

impl Update for StealthDetectorUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let stats = cx.quick_stats(flags);
        let can_see_out = match stats.has(bonus::GARRISONED) {
            true => self.can_detect_while_garrisoned,
            false => self.can_detect_while_contained || !flags.has(status::CONTAINED),
        };
        if can_see_out && !flags.has(status::UNDER_CONSTRUCTION) {
            let own = Some(self.detection_range).filter(|&range| range > 0.0);
            let range = own.unwrap_or_else(|| stats.get(stat::VISION, self.vision_range).max(0.0));
            let near = cx.world().near(at.xy(), range).strangers_to(cx.team());
            let mut objects = Vec::new();
            if cx.world().module::<HiddenGarrisons>().is_some() {
                objects.extend(
                    near.clone()
                        .kind(kind::STRUCTURE, true)
                        .status(status::LOOKS_EMPTY, true)
                        .ids(),
                );
            }
            let hidden = near.status(status::STEALTHED, true);
            let hidden =
                self.extra_required_kind_of.iter().fold(hidden, |it, kind| it.kind(kind, true));
            objects.extend(
                self.extra_forbidden_kind_of
                    .iter()
                    .fold(hidden, |it, kind| it.kind(kind, false))
                    .ids(),
            );
            if !objects.is_empty() {
                cx.defer(Detect { objects, lasts: self.detection_rate + Ticks(2) });
            }
        }
        Sleep::For(self.detection_rate)
    }
}

impl On<SwitchDetector> for StealthDetectorUpdate {
    fn on(
        &self,
        (): &mut (),
        _: Self::Own<'_>,
        &SwitchDetector(on): &SwitchDetector,
        cx: &mut Context<'_>,
    ) {
        cx.sleep(if on { Sleep::NONE } else { Sleep::Forever });
    }
}
