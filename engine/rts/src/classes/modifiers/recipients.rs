//! Who gets which modifiers from an aura or a power.

use phalanx_core::prelude::*;

use crate::model::{Keys, kind};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Affects {
    #[param(key = "SELF")]
    Source,
    #[default]
    Allies,
    Enemies,
    Neutrals,
}

#[derive(Params)]
pub(super) struct Recipients {
    /// The modifiers to give.
    modifier: Vec<Option<Id<Modifier>>>,
    /// How far it reaches, to the edge of an object.
    #[param(range = 0.0..=1e9)]
    pub(super) radius: f32,
    /// Which of SELF, ALLIES, ENEMIES and NEUTRALS get them. The default is the first two.
    #[param(default = Keys::of(&[Affects::Source, Affects::Allies]))]
    affects: Keys<Affects>,
    /// They must have one of these, if any are given. Otherwise only projectiles are left out.
    kind_of: Flags<Kind>,
    /// They must have none of these.
    forbidden_kind_of: Flags<Kind>,
}

impl Recipients {
    pub(super) fn includes(&self, object: &Seen<'_>, cx: &Context<'_>) -> bool {
        let standing = match cx.world().relation(cx.team(), object) {
            _ if object.id() == cx.id() => Affects::Source,
            Relation::Ally => Affects::Allies,
            Relation::Enemy => Affects::Enemies,
            Relation::Neutral => Affects::Neutrals,
        };
        let is_of_kind = match self.kind_of.is_empty() {
            true => !object.is(kind::PROJECTILE),
            false => object.kinds().has_any(&self.kind_of),
        };
        self.affects.has(standing) && is_of_kind && !object.kinds().has_any(&self.forbidden_kind_of)
    }

    /// Gives the modifiers to all who are included round a place. `or_lasting` is for those that
    /// have no duration of their own.
    pub(super) fn give_around(&self, at: Vec2, or_lasting: Option<Ticks>, cx: &mut Context<'_>) {
        let near = cx.world().near(at, self.radius).touching().living();
        let wants = |first, second| self.affects.has(first) || self.affects.has(second);
        let near = match (
            wants(Affects::Source, Affects::Allies),
            wants(Affects::Enemies, Affects::Neutrals),
        ) {
            (true, false) => near.allies_of(cx.team()),
            (false, true) => near.strangers_to(cx.team()),
            _ => near,
        };
        for object in near.iter() {
            if self.includes(&object, cx) {
                self.give(object.id(), or_lasting, cx);
            }
        }
    }

    pub(super) fn give(&self, to: ObjectId, or_lasting: Option<Ticks>, cx: &mut Context<'_>) {
        for &modifier in self.modifier.iter().flatten() {
            let own = cx.content().definition(modifier).and_then(|it| it.duration);
            cx.modify(
                to,
                own.or(or_lasting).into_iter().fold(Modify::new(modifier), Modify::lasting),
            );
        }
    }
}
