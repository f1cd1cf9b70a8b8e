//! How an order is written in a scenario, where that differs from its fields.

/// One way to write an order: a name and its arguments. An order lists these as
/// [`Order::FORMS`](crate::Order::FORMS).
///
/// An order needs none. It can always be written with the name and the fields of its type, unless
/// one of its forms has that name.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// #[derive(State, Clone)]
/// struct Fire {
///     direction: Vec2,
///     shots: u32,
/// }
///
/// impl Order for Fire {
///     // A scenario can then write `Fire(facing: 90)` or `Fire(facing: 90, shots: 3)`.
///     const FORMS: &[OrderForm] = &[OrderForm::new(
///         "Fire",
///         &[
///             OrderArgument::new("facing").field("direction").kind(ArgumentKind::Angle),
///             OrderArgument::new("shots").or("1"),
///         ],
///     )];
/// }
///
/// let content = Registry::new().order::<Fire>().load(&[]);
/// assert!(content.order_info().any(|order| order.name == "Fire" && order.forms.len() == 1));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OrderForm {
    /// The name that is written.
    pub name: &'static str,
    /// What is written between the brackets.
    pub arguments: &'static [OrderArgument],
    /// The fields that no argument gives, with their values in RON. An option may be left out.
    pub fixed: &'static [(&'static str, &'static str)],
    /// Optional arguments, of which at least one must be given.
    pub needs_one_of: &'static [&'static str],
    /// Whether it is for the map, so that giving it to objects is an error.
    pub is_for_map: bool,
    /// If this argument is given, the form is used in place of another order's of the same name.
    pub chosen_by: Option<&'static str>,
}

impl OrderForm {
    /// A form whose arguments give all that the order needs.
    pub const fn new(name: &'static str, arguments: &'static [OrderArgument]) -> Self {
        Self { name, arguments, fixed: &[], needs_one_of: &[], is_for_map: false, chosen_by: None }
    }

    /// Sets the fields that no argument gives.
    pub const fn fixed(self, fixed: &'static [(&'static str, &'static str)]) -> Self {
        Self { fixed, ..self }
    }

    /// Requires at least one of some optional arguments.
    pub const fn needs_one_of(self, needs_one_of: &'static [&'static str]) -> Self {
        Self { needs_one_of, ..self }
    }

    /// Has it stand in for another order's form of the same name, whenever an argument is given.
    pub const fn chosen_by(self, argument: &'static str) -> Self {
        Self { chosen_by: Some(argument), ..self }
    }

    /// Says that it is for the map, and not for objects.
    pub const fn for_map(self) -> Self {
        Self { is_for_map: true, ..self }
    }
}

/// One named value in an [`OrderForm`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OrderArgument {
    /// The name that is written.
    pub name: &'static str,
    /// The field that it gives. It is empty for an order that only wraps one value.
    pub field: &'static str,
    /// The variant that it goes into, if the field is an enum.
    pub variant: Option<&'static str>,
    /// Its value in RON, if it is left out.
    pub default: Option<&'static str>,
    /// What it stands for.
    pub kind: ArgumentKind,
    /// Words that can be written for the numbers from 0 up.
    pub words: &'static [&'static str],
}

impl OrderArgument {
    /// An argument that gives the field of the same name.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            field: name,
            variant: None,
            default: None,
            kind: ArgumentKind::ByType,
            words: &[],
        }
    }

    /// Has it give a field of another name.
    pub const fn field(self, field: &'static str) -> Self {
        Self { field, ..self }
    }

    /// Has it give the contents of one variant of its field.
    pub const fn variant(self, variant: &'static str) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// Sets its value in RON, for when it is left out.
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Lets words be written for the numbers from 0 up.
    pub const fn words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    /// Says what it stands for, where the type of its field does not.
    pub const fn kind(self, kind: ArgumentKind) -> Self {
        Self { kind, ..self }
    }
}

/// What an [`OrderArgument`] stands for, which decides how it is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// What its type suggests. An object is a label, an id is a name, and a `Vec2` is a point that
    /// should be on the map.
    ByType,
    /// A number or a vector in units of distance, which need not be on the map.
    Distance,
    /// One of the two corners of a rectangle, which may overhang the map.
    Corner,
    /// Degrees counter-clockwise from +x, for a `Vec2` that is a direction. `None` gives zero.
    Angle,
    /// A number that is not negative.
    Amount,
    /// A name in any case.
    Keyword,
    /// The name of one of the scenario's players, for a `String`.
    Player,
    /// The label that what the order makes will get.
    NewLabel,
}
