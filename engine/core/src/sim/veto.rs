//! The VETO interface.

use std::any::Any;

use phalanx_ecs::plain::TypeKey;

use super::{Order, OrderTerms};
use crate::base::{Reflected, Team};
use crate::object::{Class, ClassBuilder, Context, Module, Vetoes, run_hook};

/// VETO: sees each order as it is about to start, before any module is asked to take it.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// #[derive(State, Clone)]
/// struct Jump(f32);
///
/// impl Order for Jump {}
///
/// struct Vertigo;
/// # impl Module for Vertigo {
/// #     type State = ();
/// #     type Own<'a> = ();
/// # }
///
/// impl Veto for Vertigo {
///     fn veto(&self, _: &mut (), _: (), order: Proposal, _: &mut Context) -> Option<&'static str> {
///         order.get::<Jump>().filter(|jump| jump.0 > 2.0).map(|_| "it is too high")
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.order::<Jump>().class(class!(Vertigo));
/// registry.template("Goat", |setup| setup.attach("fear", Vertigo));
/// let mut sim = Simulation::new(registry.load(&[]), Settings::default())?;
/// let goat = sim.spawn(Spawn::new(sim.content().find("Goat").unwrap(), Vec3::ZERO))?;
/// sim.record::<phalanx_core::event::Refused>(true);
/// sim.order(Command::new([goat], Jump(3.0)))?;
/// sim.step()?;
/// let refused = sim.events().find_map(|it| it.get::<phalanx_core::event::Refused>());
/// assert_eq!(refused.unwrap().reason, "it is too high");
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub trait Veto: Module {
    /// The reason to refuse the order, if there is one. The object then goes on as it was.
    fn veto(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        order: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str>;
}

/// An order of any type, which an object is about to be asked to take.
#[derive(Clone, Copy)]
pub struct Proposal<'a> {
    name: &'static str,
    order: &'a dyn Any,
    reflect: fn(&dyn Any) -> Reflected<'_>,
    terms: OrderTerms,
}

/// What is put to each of an object's vetoes, and the answer.
pub(super) struct Hearing {
    pub(super) name: &'static str,
    pub(super) reflect: fn(&dyn Any) -> Reflected<'_>,
    pub(super) terms: OrderTerms,
    pub(super) reason: Option<&'static str>,
}

impl<'a> Proposal<'a> {
    /// The name of its type.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The order, if it is an `O`.
    pub fn get<O: Order>(self) -> Option<&'a O> {
        self.order.downcast_ref()
    }

    /// The order, for another language to read.
    pub fn reflect(self) -> Reflected<'a> {
        (self.reflect)(self.order)
    }

    /// The player who gave it. An order from a script or a hook has none.
    pub fn issuer(self) -> Option<Team> {
        self.terms.issuer
    }
}

impl Class {
    pub(crate) fn add_veto<M: Veto>(&mut self) {
        self.push_unflagged_hook(TypeKey::of::<Vetoes>(), |bound, chunk, order, hearing, cx| {
            let hearing: &mut Hearing = hearing.downcast_mut().expect("`ask_vetoes` passes one");
            let Hearing { name, reflect, terms, .. } = *hearing;
            let proposal = Proposal { name, order, reflect, terms };
            hearing.reason = run_hook(bound, chunk, cx, |module: &M, state, own, cx| {
                module.veto(state, own, proposal, cx)
            });
        });
    }
}

impl<M: Veto> ClassBuilder<M> {
    /// Adds the VETO interface.
    pub fn veto(self) -> Self {
        self.with(Class::add_veto::<M>)
    }
}
