//! `TransitionDamageFX`, and the numbered slots that it shares with `BoneFXUpdate`.

use glam::Vec3;
use phalanx_content::{Entry, Key, OptionalField, Params, Problem, Reader, Words};

use crate::stage::values::{Span, Xyz, optional_number};
use crate::stage::{
    Anchor, Context, Drawable, EffectId, Emitter, Pass, Setup, Spot, SystemId, ViewModule,
};

/// The states of a body, from the best to the worst, as keys and as flags spell them.
const STATES: [(&str, &str); 4] = [
    ("Pristine", ""),
    ("Damaged", "DAMAGED"),
    ("ReallyDamaged", "REALLYDAMAGED"),
    ("Rubble", "RUBBLE"),
];

#[derive(Clone, Copy)]
pub(super) enum Show {
    System(SystemId),
    Effect(EffectId),
}

/// One line, such as `DamagedParticleSystem1 = Bone:Smoke RandomBone:Yes PSys:Fumes`.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) anchor: Anchor,
    pub(super) show: Show,
    pub(super) only_once: bool,
    /// The delay before it plays, in milliseconds.
    pub(super) delay: Span,
}

/// For each state, its lines with their keys.
#[derive(Default)]
pub(super) struct Slots([Vec<(String, Slot)>; 4]);

impl Params for Slots {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let key = entry.key();
        let stem = key.trim_end_matches(|it: char| it.is_ascii_digit());
        let state = stem.strip_suffix("ParticleSystem").or_else(|| stem.strip_suffix("FXList"));
        let Some(state) = STATES.iter().position(|&(name, _)| Some(name) == state) else {
            let is_unused =
                ["DamageFXTypes", "DamageParticleTypes", "DamageOCLTypes"].contains(&key);
            return (is_unused || stem.ends_with("OCL")).then_some(Ok(()));
        };
        self.0[state].retain(|(other, _)| other != key);
        let slot = reader.line(entry, Slot::read);
        Some(slot.map(|slot| self.0[state].extend(slot.map(|slot| (key.to_owned(), slot)))))
    }

    fn keys() -> Vec<Key> {
        let names = [
            "DamagedParticleSystem1",
            "ReallyDamagedParticleSystem1",
            "RubbleParticleSystem1",
            "DamagedFXList1",
            "ReallyDamagedFXList1",
            "RubbleFXList1",
        ];
        names.map(|name| Key { name, used: true, art: true, doc: "", children: Vec::new() }).into()
    }
}

impl Slot {
    /// Gives `None` if the line names nothing that exists.
    fn read(words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<Option<Self>, Problem> {
        let anchor = match words.labelled("Bone") {
            Some(bone) => Anchor::new(Some(bone.to_owned()), Vec3::ZERO),
            None => {
                // The first coordinate may be joined to the label.
                let is_label = |start: &&str| start.eq_ignore_ascii_case("Loc");
                let (_, rest) = words
                    .rest()
                    .split_once(':')
                    .filter(|(start, _)| is_label(start))
                    .ok_or_else(|| Problem::error("expected `Bone:` or `Loc:`"))?;
                *words = Words::new(rest);
                Anchor::new(None, reader.value::<Xyz>(words)?.0)
            }
        };
        // A stem always picks one of its numbered bones.
        words.labelled("RandomBone");
        let only_once = words.labelled("OnlyOnce").is_none_or(|it| it.eq_ignore_ascii_case("Yes"));
        let least = optional_number(words, reader).unwrap_or(0.0);
        let delay = Span(least, optional_number(words, reader).unwrap_or(least));
        let show = if let Some(name) = words.labelled("PSys") {
            SystemId::read_optional(&mut Words::new(name), reader)?.map(Show::System)
        } else if let Some(name) = words.labelled("FXList") {
            EffectId::read_optional(&mut Words::new(name), reader)?.map(Show::Effect)
        } else {
            return Err(Problem::error("expected `PSys:` or `FXList:`"));
        };
        Ok(show.map(|show| Self { anchor, show, only_once, delay }))
    }

    pub(super) fn play(&self, effect: EffectId, drawable: &Drawable, cx: &mut Context<'_>) {
        let choice = cx.effects.random().usize(..);
        let at = cx.locate(drawable, &self.anchor, choice).translation.into();
        cx.play(effect, &Spot::on(drawable, at));
    }
}

/// Slots, and the flags that tell which of them apply.
pub(super) struct ByState {
    slots: [Vec<Slot>; 4],
    flags: [u128; 4],
}

impl ByState {
    pub(super) fn new(Slots(slots): Slots, setup: &mut Setup<'_>) -> Self {
        Self {
            slots: slots.map(|slots| slots.into_iter().map(|(_, slot)| slot).collect()),
            flags: STATES.map(|(_, flag)| if flag.is_empty() { 0 } else { setup.condition(flag) }),
        }
    }

    /// A drawable's state, as a number that grows with damage, and its slots.
    #[inline]
    pub(super) fn of(&self, drawable: &Drawable) -> (usize, &[Slot]) {
        let state =
            self.flags.iter().rposition(|flag| drawable.conditions & flag != 0).unwrap_or(0);
        (state, &self.slots[state])
    }
}

/// Plays effects and starts particle systems as the body's state worsens. Any change stops those.
pub(super) struct TransitionDamageFx(ByState);

impl ViewModule for TransitionDamageFx {
    type Params = Slots;
    /// The body's state, and an emitter for each of its slots if it got there by damage.
    type State = (usize, Vec<Emitter>);
    const PASS: Pass = Pass::Dress;

    fn new(slots: Slots, setup: &mut Setup<'_>) -> Self {
        Self(ByState::new(slots, setup))
    }

    #[inline]
    fn frame(
        &self,
        (was, emitters): &mut Self::State,
        drawable: &mut Drawable,
        cx: &mut Context<'_>,
    ) {
        let (state, slots) = self.0.of(drawable);
        let has_worsened = state > *was;
        if std::mem::replace(was, state) != state {
            emitters.clear();
            emitters.resize(if has_worsened { slots.len() } else { 0 }, Emitter::default());
        }
        for (slot, emitter) in slots.iter().zip(emitters) {
            match slot.show {
                Show::System(system) => cx.emit(system, emitter, drawable, &slot.anchor),
                Show::Effect(effect) if has_worsened && !drawable.is_entering => {
                    slot.play(effect, drawable, cx)
                }
                Show::Effect(_) => {}
            }
        }
    }
}
