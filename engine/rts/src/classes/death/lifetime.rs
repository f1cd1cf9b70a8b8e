//! `LifetimeUpdate`.

use phalanx_core::prelude::*;

use crate::model::Lifetime;

/// A random span of time.
#[derive(Params)]
pub(super) struct Span {
    /// The least time that the object lasts.
    min_lifetime: Ticks,
    /// The most time that the object lasts.
    max_lifetime: Ticks,
}

impl Span {
    pub(super) fn start(&self, cx: &mut Context<'_>) {
        let span = cx.random().ticks(self.min_lifetime, self.max_lifetime);
        cx.sleep(Sleep::For(span));
    }
}

/// Kills the object after a while, so that its DIE modules run.
#[derive(Params)]
pub(super) struct LifetimeUpdate {
    #[param(flatten)]
    span: Span,
}

impl Module for LifetimeUpdate {
    type State = ();
    type Own<'a> = ();
}

impl Create for LifetimeUpdate {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        self.span.start(cx);
    }
}

impl On<Lifetime> for LifetimeUpdate {
    fn on(&self, (): &mut (), (): (), &Lifetime(span): &Lifetime, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(span));
    }
}

impl Update for LifetimeUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (): (), cx: &mut Context<'_>) -> Sleep {
        cx.kill();
        Sleep::Forever
    }
}
