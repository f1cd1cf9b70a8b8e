//! Plays a look's clips.

use super::look::{Clip, Look};
use super::params::Mode;
use crate::model::ClipId;
use crate::stage::Context;

/// How far a drawable is through a clip.
#[derive(Clone, Copy, Default)]
pub(super) struct Playback {
    clip: u8,
    /// How much has played, in lengths of the clip, whichever way it plays.
    played: f32,
    speed: f32,
}

impl Playback {
    /// Draws one of a look's clips.
    pub(super) fn start(look: &Look, cx: &mut Context<'_>) -> Self {
        let mut lot = cx.random() * look.clips.iter().map(|clip| clip.weight).sum::<f32>();
        let drawn = look.clips.iter().position(|clip| {
            lot -= clip.weight;
            lot < 0.0
        });
        let [played, speed] = [look.start, look.speed].map(|span| span.at(cx.random()));
        Self { clip: drawn.unwrap_or(0) as u8, played, speed }
    }

    pub(super) fn at(played: f32) -> Self {
        Self { clip: 0, played, speed: 1.0 }
    }

    pub(super) fn continue_from(&mut self, earlier: Self) {
        self.played = earlier.played;
    }

    /// Whether a clip that ends has yet to.
    pub(super) fn is_busy(&self, look: &Look) -> bool {
        !look.clips.is_empty() && ends(look) && self.played < 1.0
    }

    pub(super) fn skip(&mut self, look: &Look) {
        if ends(look) && !look.idles {
            self.played = 1.0;
        }
    }

    /// Gives the clip and its progress, unless the look has none.
    #[inline]
    pub(super) fn advance(
        &mut self,
        look: &Look,
        pace: f32,
        cx: &mut Context<'_>,
    ) -> Option<(ClipId, f32)> {
        if look.idles && self.played >= 1.0 && !look.clips.is_empty() {
            *self = Self { played: 0.0, ..Self::start(look, cx) };
        }
        let mode = if look.idles { Mode::Once } else { look.mode };
        Some(self.play(look.clips.get(usize::from(self.clip))?, mode, pace, cx.elapsed()))
    }

    /// `pace` is the drawable's speed.
    #[inline]
    pub(super) fn play(
        &mut self,
        clip: &Clip,
        mode: Mode,
        pace: f32,
        elapsed: f32,
    ) -> (ClipId, f32) {
        let rate = if clip.distance > 0.0 { pace / clip.distance } else { 1.0 / clip.seconds };
        let played = self.played + rate * self.speed * elapsed;
        self.played = match mode {
            Mode::Manual => self.played,
            Mode::Once | Mode::OnceBackwards => played.min(1.0),
            Mode::Loop | Mode::LoopBackwards => played.fract(),
            Mode::LoopPingpong => played % 2.0,
        };
        let progress = match mode {
            Mode::Manual | Mode::Once | Mode::Loop => self.played,
            Mode::OnceBackwards | Mode::LoopBackwards => 1.0 - self.played,
            Mode::LoopPingpong => 1.0 - (1.0 - self.played).abs(),
        };
        (clip.id, progress)
    }
}

fn ends(look: &Look) -> bool {
    look.idles || matches!(look.mode, Mode::Once | Mode::OnceBackwards)
}
