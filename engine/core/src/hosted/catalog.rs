//! Lists what other languages can reach by name.

use std::collections::BTreeMap;

use phalanx_ecs::state::Shape;

use super::questions::Questions;
use crate::mail::Category;
use crate::object::Content;

/// What a type is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TypeRole {
    /// It is given to objects, or to the world.
    Order,
    /// It is reported to the game.
    Event,
    /// It is sent to an object.
    Message,
    /// It is applied to the world.
    Effect,
    /// Some template has it.
    Part,
    /// It is asked between ticks, or in an effect.
    Question,
    /// It is asked anywhere.
    HookQuestion,
}

/// A type that can be reached by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeInfo {
    /// What it is used as.
    pub role: TypeRole,
    /// Its name.
    pub name: &'static str,
    /// Its fields.
    pub shape: Shape,
    /// For a question, the fields of each answer.
    pub answer: Option<Shape>,
    /// For a question, what it asks.
    pub doc: &'static str,
}

impl Content {
    /// All such types, by role and then by name.
    pub fn types(&self) -> Vec<TypeInfo> {
        let info = |role, name, shape| TypeInfo { role, name, shape, answer: None, doc: "" };
        let mut all: Vec<_> =
            self.orders().map(|(name, it)| info(TypeRole::Order, name, it)).collect();
        all.extend(self.message_kinds().iter().filter_map(|kind| {
            let role = match kind.category {
                Category::Event => TypeRole::Event,
                Category::Message => TypeRole::Message,
                Category::Effect => TypeRole::Effect,
                Category::Order => return None,
            };
            let shape = kind.id.plain.map_or_else(|| kind.shape(), |of| of.shape().clone());
            Some(info(role, kind.state_name, shape))
        }));
        let parts = self.templates.iter().flat_map(|template| {
            template.parts.iter().map(|part| (part.name, &template.state_types[part.column]))
        });
        let parts: BTreeMap<_, _> = parts.collect();
        all.extend(parts.into_iter().map(|(name, it)| info(TypeRole::Part, name, it.shape())));
        let questions =
            self.registry.extensions.get::<Questions>().into_iter().flat_map(|it| &it.0);
        all.extend(questions.map(|(name, it)| {
            let role = if it.is_for_hooks { TypeRole::HookQuestion } else { TypeRole::Question };
            TypeInfo { answer: Some((it.answer)()), doc: it.doc, ..info(role, name, (it.shape)()) }
        }));
        all.sort_by_key(|it| (it.role, it.name));
        all
    }
}
