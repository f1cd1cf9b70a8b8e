//! Registers plain types.

use std::any::Any;
use std::sync::Arc;

use phalanx_ecs::ModuleKind;
use phalanx_ecs::plain::{Plain, PlainType, TypeKey};
use phalanx_ecs::state::{Member, ReadError, Shape, Sink, Source, State};

use crate::base::{ObjectId, Reflected};
use crate::features::{Broadcast, Heard};
use crate::mail::{Category, MessageKind, downcast};
use crate::object::{Content, Registry};
use crate::sim::{Order, OrderTerms, OrderType, Ordered, Registered, Simulation};

/// What a plain effect does, or an order that is given to no object.
pub type PlainEffect = Arc<dyn Fn(&Plain, &mut Simulation) + Send + Sync>;

/// Who can read a plain part, beyond its object's own modules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlainPart {
    /// Whether other objects can.
    pub is_published: bool,
    /// Whether snapshots have it, as a column with its name.
    pub is_shown: bool,
}

/// The one Rust type of all plain mail. Its kind knows the shape, and how to read it.
#[derive(Clone)]
pub(super) struct Payload(pub(super) Plain);

impl Payload {
    #[inline]
    pub(super) fn reflect(&self) -> Reflected<'_> {
        Reflected::plain(self.0.of(), self.0.bytes())
    }

    fn read_as(of: Option<PlainType>, source: &mut Source<'_>) -> Result<Self, ReadError> {
        Plain::read(of.ok_or(ReadError::Invalid("plain type"))?, source).map(Self)
    }

    fn shape_as(of: Option<PlainType>) -> Shape {
        of.map_or_else(<()>::shape, |of| of.shape().clone())
    }

    fn apply_as(&self, category: Category, simulation: &mut Simulation) {
        let content = Arc::clone(simulation.content());
        let mut all = Declared::of(&content).into_iter().flat_map(|it| &it.effects);
        if let Some((.., apply)) = all.find(|it| (it.0, it.1) == (self.0.of(), category)) {
            apply(&self.0, simulation);
        }
    }
}

impl State for Payload {
    const NAME: &'static str = "plain";

    fn shape() -> Shape {
        Self::shape_as(None)
    }

    fn write(&self, sink: &mut impl Sink) {
        self.0.of().write(self.0.bytes(), sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        Self::read_as(None, source)
    }
}

impl Order for Payload {
    fn apply(&self, simulation: &mut Simulation) {
        self.apply_as(Category::Order, simulation);
    }
}

impl Broadcast for Payload {}

/// This layer's part of a registry.
#[derive(Clone, Default)]
pub(super) struct Declared {
    effects: Vec<(PlainType, Category, PlainEffect)>,
    pub(super) parts: Vec<(PlainType, PlainPart)>,
}

impl Declared {
    fn of(content: &Content) -> Option<&Self> {
        content.registry.extensions.get()
    }
}

/// The kind of a plain type, which travels in a `T`.
fn kind<T: State>(of: PlainType, category: Category) -> MessageKind {
    MessageKind {
        id: TypeKey { plain: Some(of), ..TypeKey::of::<T>() },
        payload: of.key(),
        state_name: of.name(),
        shape: Payload::shape_as,
        read: |of, source| Ok(Box::new(Payload::read_as(of, source)?)),
        reflect: |message| downcast::<Payload>(message).reflect(),
        ..MessageKind::of::<T>(category)
    }
}

/// Plain types. Each goes by the name of its struct, and replaces a plain type of that name.
impl Registry {
    /// Adds a message.
    pub fn plain_message(&mut self, of: PlainType) -> &mut Self {
        self.add_plain(kind::<Payload>(of, Category::Message))
    }

    /// Adds an event that objects [announce](crate::Context::announce_given) to subscribers.
    pub fn plain_broadcast(&mut self, of: PlainType) -> &mut Self {
        self.add_plain(MessageKind {
            shape: |of| {
                let (sender, event) = (ObjectId::shape(), Payload::shape_as(of));
                Shape::Record(vec![Member::new("0", sender), Member::new("1", event)])
            },
            read: |of, source| {
                let (sender, event) = (State::read(source)?, Payload::read_as(of, source)?);
                Ok(Box::new(Heard { sender, event }))
            },
            reflect: |heard| downcast::<Heard<Payload>>(heard).event.reflect(),
            ..kind::<Heard<Payload>>(of, Category::Message)
        })
    }

    /// Adds an event for the game and the view.
    pub fn plain_event(&mut self, of: PlainType) -> &mut Self {
        self.add_plain(kind::<Payload>(of, Category::Event))
    }

    /// Adds an effect.
    pub fn plain_effect(&mut self, of: PlainType, apply: PlainEffect) -> &mut Self {
        let kind = kind::<Payload>(of, Category::Effect);
        let run = |effect: &dyn Any, simulation: &mut Simulation| {
            downcast::<Payload>(effect).apply_as(Category::Effect, simulation);
        };
        self.set_handler(of, Category::Effect, Some(apply)).add_plain(kind).add_effect(&kind, run)
    }

    /// Adds an order. `apply` is what it does when it is given to no object.
    pub fn plain_order(
        &mut self,
        of: PlainType,
        for_players: bool,
        apply: Option<PlainEffect>,
    ) -> &mut Self {
        let kind = MessageKind {
            shape: |of| {
                let (terms, order) = (OrderTerms::shape(), Payload::shape_as(of));
                Shape::Record(vec![Member::new("terms", terms), Member::new("order", order)])
            },
            read: |of, source| {
                let (terms, order) = (State::read(source)?, Payload::read_as(of, source)?);
                Ok(Box::new(Ordered { terms, order }))
            },
            reflect: |ordered| downcast::<Ordered<Payload>>(ordered).order.reflect(),
            ..kind::<Ordered<Payload>>(of, Category::Order)
        };
        let order = OrderType {
            for_players,
            plain: Some(of),
            reflect: |order| downcast::<Payload>(order).reflect(),
            ..OrderType::of::<Payload>(of.name())
        };
        self.set_handler(of, Category::Order, apply).add_plain(kind).add_order(&kind, order)
    }

    /// Adds a part, which a template gets when a module [requires](crate::Setup::require_named) or
    /// [sets](crate::Setup::set_given) it.
    pub fn plain_part(&mut self, of: PlainType, readers: PlainPart) -> &mut Self {
        let parts = &mut self.extensions.entry::<Declared>().parts;
        parts.retain(|(other, _)| other.name() != of.name());
        parts.push((of, readers));
        if readers.is_shown && of.size() > 0 { self.show_plain(of) } else { self }
    }

    /// Adds a [plain world module](ModuleKind::plain). This does not create the module.
    pub fn plain_world_module(&mut self, kind: ModuleKind<Simulation>) -> &mut Self {
        self.extensions.entry::<Registered>().world_modules.insert(kind.name(), kind);
        self
    }

    fn add_plain(&mut self, kind: MessageKind) -> &mut Self {
        let is_replaced = |other: &MessageKind| {
            (other.category, other.state_name) == (kind.category, kind.state_name)
        };
        self.messages.retain(|other| other.id.plain.is_none() || !is_replaced(other));
        self.add_message(kind);
        self
    }

    fn set_handler(
        &mut self,
        of: PlainType,
        role: Category,
        apply: Option<PlainEffect>,
    ) -> &mut Self {
        let effects = &mut self.extensions.entry::<Declared>().effects;
        effects.retain(|it| (it.0, it.1) != (of, role));
        effects.extend(apply.map(|apply| (of, role, apply)));
        self
    }
}
