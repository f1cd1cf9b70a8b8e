//! Questions: functions of the world that any binding can call by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::State;
use phalanx_ecs::plain::TypeKey;
use phalanx_ecs::state::{ReadError, Shape, Source, Symbols};

use crate::base::{ByNameError, Given, Reflected};
use crate::object::{Registry, View};
use crate::sim::Simulation;

/// It is given each answer in turn.
type Answers<'a> = dyn FnMut(Reflected<'_>, &Symbols) + 'a;

type Ask = dyn Fn(&mut Source<'_>, View<'_>, Option<&Simulation>, &mut Answers<'_>) -> Result<(), ReadError>
    + Send
    + Sync;

#[derive(Clone)]
pub(super) struct Question {
    key: TypeKey,
    pub(super) doc: &'static str,
    pub(super) shape: fn() -> Shape,
    pub(super) answer: fn() -> Shape,
    pub(super) is_for_hooks: bool,
    ask: Arc<Ask>,
}

/// This layer's part of a registry.
#[derive(Clone, Default)]
pub(super) struct Questions(pub(super) BTreeMap<&'static str, Question>);

impl Registry {
    /// Lets other languages ask something by the name of `Q`, between ticks or in an effect. It has
    /// any number of answers. `doc` is for the reference.
    pub fn question<Q: State, A: State, All: IntoIterator<Item = A>>(
        &mut self,
        doc: &'static str,
        answer: impl Fn(Q, &Simulation, View<'_>) -> All + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_question(doc, false, move |question, world, sim| {
            Some(answer(question, sim?, world))
        })
    }

    /// Like [`question`](Self::question), for one that hooks can ask too.
    pub fn view_question<Q: State, A: State, All: IntoIterator<Item = A>>(
        &mut self,
        doc: &'static str,
        answer: impl Fn(Q, View<'_>) -> All + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_question(doc, true, move |question, world, _| Some(answer(question, world)))
    }

    fn add_question<Q: State, A: State, All: IntoIterator<Item = A>>(
        &mut self,
        doc: &'static str,
        is_for_hooks: bool,
        answer: impl Fn(Q, View<'_>, Option<&Simulation>) -> Option<All> + Send + Sync + 'static,
    ) -> &mut Self {
        let ask: Arc<Ask> = Arc::new(move |source, world, sim, each| {
            let all = answer(Q::read(source)?, world, sim).into_iter().flatten();
            all.for_each(|one| each(Reflected::of(&one), world.content().symbols()));
            Ok(())
        });
        let (key, shape, answer) = (TypeKey::of::<Q>(), Q::shape, A::shape);
        let question = Question { key, doc, shape, answer, is_for_hooks, ask };
        self.extensions.entry::<Questions>().0.insert(Q::NAME, question);
        self
    }
}

impl View<'_> {
    /// Asks a [question for hooks](Registry::view_question), and gives `each` its answers.
    pub fn ask(self, question: Given<'_>, each: &mut Answers<'_>) -> Result<(), ByNameError> {
        ask(self, None, question, each)
    }
}

impl Simulation {
    /// Asks any [question](Registry::question), and gives `each` its answers.
    pub fn ask(&mut self, question: Given<'_>, each: &mut Answers<'_>) -> Result<(), ByNameError> {
        let (sim, world) = self.with_view();
        ask(world, Some(sim), question, each)
    }
}

fn ask(
    world: View<'_>,
    sim: Option<&Simulation>,
    given: Given<'_>,
    each: &mut Answers<'_>,
) -> Result<(), ByNameError> {
    let (content, name, mut bytes) = (world.content(), given.name(), Vec::with_capacity(64));
    let found = content.registry.extensions.get::<Questions>().and_then(|all| all.0.get(name));
    let what = if sim.is_some() { "question" } else { "question for hooks" };
    let found = found.filter(|it| it.is_for_hooks || sim.is_some());
    let question = found.ok_or_else(|| ByNameError::unknown(what, name))?;
    given
        .encode(question.key, &question.shape, content.symbols(), &mut bytes)
        .and_then(|()| {
            Ok((question.ask)(&mut Source::new(&bytes, content.symbols()), world, sim, each)?)
        })
        .map_err(|misfit| ByNameError::unfit(name, misfit))
}
