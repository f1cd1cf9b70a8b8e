//! The phases that a tick is divided into.

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Orders are applied and background work starts.
    PreAsync,
    /// Objects update in parallel, each writing only its own row.
    Async,
    /// Serial work on shared state. Background results are fetched.
    PostAsync,
    /// Removed objects go.
    Deletion,
    /// World transforms are computed.
    Transform,
    /// Whatever needs this tick's transforms.
    PostTransform,
}

impl Phase {
    /// All six, in order.
    pub const ALL: [Self; 6] = [
        Self::PreAsync,
        Self::Async,
        Self::PostAsync,
        Self::Deletion,
        Self::Transform,
        Self::PostTransform,
    ];

    /// The name that reports use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PreAsync => "pre-async",
            Self::Async => "async",
            Self::PostAsync => "post-async",
            Self::Deletion => "deletion",
            Self::Transform => "transform",
            Self::PostTransform => "post-transform",
        }
    }
}
