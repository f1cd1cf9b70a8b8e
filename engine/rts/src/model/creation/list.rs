//! `ObjectCreationList` blocks. `classes::creation` has their steps, and reads them.

use phalanx_content::Repeat;
use phalanx_core::prelude::*;
use phalanx_core::{Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::origin::{CreationOptions, Origin};

/// An `ObjectCreationList` block: things to do, in order, for one source object.
#[derive(Default)]
pub struct CreationList(Vec<Box<dyn CreationStep>>);

/// One block of a [`CreationList`]. Weapons run lists and lists fire weapons, so a list knows its
/// steps only by this trait.
pub(crate) trait CreationStep: Send + Sync {
    fn run(&self, origin: &Origin, options: &mut CreationOptions, cx: &mut Context<'_>);
}

impl Name for CreationList {
    const DOMAIN: Domain = Domain::new("ObjectCreationList");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CreationList {
    const REPEAT: Repeat = Repeat::Replace;
}

impl CreationList {
    /// Runs it for the context's object, whose team the new objects join.
    pub fn run(&self, origin: &Origin, target: Option<Vec3>, cx: &mut Context<'_>) {
        self.run_with(origin, CreationOptions { target, ..CreationOptions::default() }, cx);
    }

    fn run_with(&self, origin: &Origin, mut options: CreationOptions, cx: &mut Context<'_>) {
        for step in &self.0 {
            step.run(origin, &mut options, cx);
        }
    }

    pub(crate) fn push(&mut self, step: impl CreationStep + 'static) {
        self.0.push(Box::new(step));
    }
}

impl Origin {
    /// Runs a creation list, if there is one.
    pub fn create(&self, list: Option<Id<CreationList>>, cx: &mut Context<'_>) {
        self.create_with(list, CreationOptions::default(), cx);
    }

    #[inline]
    pub(crate) fn create_with(
        &self,
        list: Option<Id<CreationList>>,
        options: CreationOptions,
        cx: &mut Context<'_>,
    ) {
        if let Some(list) = list.and_then(|list| cx.content().definition(list)) {
            list.run_with(self, options, cx);
        }
    }
}

/// A message that has an `OCLUpdate` start its interval afresh.
#[derive(State, Clone)]
pub(crate) struct RestartInterval;
