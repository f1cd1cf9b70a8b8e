//! What the standard classes put in snapshots.

use phalanx_core::{Content, Registry};
use phalanx_snapshot::{Cue, CueKind, column};

use crate::model::{Aim, Fired, Turrets, Weapon};

pub(crate) fn register(registry: &mut Registry) {
    let aim = |aim: Aim| column::Aim { yaw: aim.yaw.into(), pitch: aim.pitch.into() };
    registry.show(move |turrets: &Turrets| column::Turrets(turrets.0.map(aim)));

    registry.cue_names::<Weapon>(CueKind::SHOT).show_event(shot);
}

/// One event gives the shot, its effect and its sound, which keeps a busy tick's journal short.
fn shot(fired: &Fired, subject: Cue, content: &Content, cues: &mut Vec<Cue>) {
    let shot = Cue { slot: u16::from(fired.slot) + 1, target: fired.target.into(), ..subject };
    cues.push(Cue { kind: CueKind::SHOT, name: fired.weapon.index() as u32, ..shot });
    let Some(weapon) = content.definition(fired.weapon) else { return };
    for (kind, name) in [(CueKind::EFFECT, weapon.fire_effect), (CueKind::SOUND, weapon.fire_sound)]
    {
        cues.extend(name.map(|name| Cue { kind, name: name.index() as u32, ..shot }));
    }
}
