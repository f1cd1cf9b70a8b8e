//! Values that can be read from the words of one line.

use super::reader::Reader;
use crate::diagnostics::{Problem, Severity};
use crate::text::{Entry, Words};

/// The value of a key.
///
/// Derive it for an enum without fields. A variant is written in `SCREAMING_SNAKE_CASE`, or as
/// `#[param(key = "..")]` says, and matched in any case. Any other word is a warning.
///
/// ```
/// use phalanx_content::{Diagnostics, Field, Problem, Reader, Words};
///
/// #[derive(Default)]
/// struct Share(f32);
///
/// impl Field for Share {
///     fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
///         self.0 = reader.number(words.word("a percentage")?)? / 100.0;
///         Ok(())
///     }
/// }
///
/// let mut diagnostics = Diagnostics::default();
/// let share: Share = Reader::new(&mut diagnostics, &mut ()).value(&mut Words::new("50%"))?;
/// assert_eq!(share.0, 0.5);
/// # Ok::<(), Problem>(())
/// ```
pub trait Field {
    /// Whether a line of it only chooses what is seen and heard.
    const ART: bool = false;

    /// Takes the words it needs. Any that the line still has then draw a warning. Reading is in
    /// place, so that a line can edit or add to the value that earlier lines left.
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem>;
}

impl Reader<'_> {
    /// Reads a whole [`line`](Self::line) into a field.
    #[inline(never)]
    pub fn field<T: Field>(&mut self, entry: &Entry, field: &mut T) -> Result<(), Problem> {
        self.line(entry, |words, reader| field.read(words, reader))
    }

    /// Reads a whole [`line`](Self::line) as a new value, starting from its default.
    #[inline(never)]
    pub fn line_value<T: Field + Default>(&mut self, entry: &Entry) -> Result<T, Problem> {
        self.line(entry, |words, reader| reader.value(words))
    }

    /// Reads a new value, starting from its default.
    pub fn value<T: Field + Default>(&mut self, words: &mut Words<'_>) -> Result<T, Problem> {
        let mut value = T::default();
        value.read(words, self)?;
        Ok(value)
    }
}

/// Makes `Option<Self>` a [`Field`], which a crate that does not own `Option` cannot do directly.
pub trait OptionalField: Sized {
    /// [`Field::ART`].
    const ART: bool = false;

    /// Takes the words it needs, and gives `None` if they say that there is no value.
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem>;
}

impl<T: OptionalField> Field for Option<T> {
    const ART: bool = T::ART;

    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = T::read_optional(words, reader)?;
        Ok(())
    }
}

/// `Yes` or `No`, in any case.
impl Field for bool {
    fn read(&mut self, words: &mut Words<'_>, _: &mut Reader<'_>) -> Result<(), Problem> {
        *self = match words.word("`Yes` or `No`")? {
            word if word.eq_ignore_ascii_case("Yes") => true,
            word if word.eq_ignore_ascii_case("No") => false,
            word => {
                let problem = Problem::error(format!("expected `Yes` or `No`, found `{word}`"));
                return Err(problem.suggest(word, ["Yes", "No"]));
            }
        };
        Ok(())
    }
}

impl Field for f32 {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = reader.number(words.word("a number")?)?;
        Ok(())
    }
}

/// Real content has counts that make no sense, or that stand for "endless", so they only draw a
/// warning.
fn whole_number(
    words: &mut Words<'_>,
    reader: &mut Reader<'_>,
    [least, most]: [i64; 2],
) -> Result<i64, Problem> {
    let word = words.word("a whole number")?;
    let number = reader.whole_number(word)?;
    let nearest = number.clamp(least, most);
    if nearest != number {
        let message = format!("expected a number from {least} to {most}, found `{word}`");

        reader.report(Problem::warning(format!("{message}; {nearest} is used")).about(word));
    }
    Ok(nearest)
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Field for $integer {
            fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
                *self = whole_number(words, reader, [Self::MIN.into(), Self::MAX.into()])? as Self;
                Ok(())
            }
        }
    )*};
}

integers!(i32, i64, u8, u16, u32);

/// A word, or several in quotes.
impl Field for String {
    fn read(&mut self, words: &mut Words<'_>, _: &mut Reader<'_>) -> Result<(), Problem> {
        words.string()?.clone_into(self);
        Ok(())
    }
}

/// A blank, or the word `None` in any case, is no string.
impl OptionalField for String {
    fn read_optional(words: &mut Words<'_>, _: &mut Reader<'_>) -> Result<Option<Self>, Problem> {
        let string = words.string()?;
        let is_none = string.is_empty() || string.eq_ignore_ascii_case("None");
        Ok((!is_none).then(|| string.to_owned()))
    }
}

macro_rules! present_once_given {
    ($($scalar:ty),*) => {$(
        impl OptionalField for $scalar {
            fn read_optional(
                words: &mut Words<'_>,
                reader: &mut Reader<'_>,
            ) -> Result<Option<Self>, Problem> {
                reader.value(words).map(Some)
            }
        }
    )*};
}

present_once_given!(bool, f32, i32, i64, u8, u16, u32);

/// Every word of the line, in place of the old list. An item that draws a warning is left out.
impl<T: Field + Default> Field for Vec<T> {
    const ART: bool = T::ART;

    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.clear();
        while has_more(words) {
            let before = words.rest().len();
            match reader.value(words) {
                Ok(item) => self.push(item),
                Err(problem) if problem.severity() == Severity::Warning => reader.report(problem),
                Err(problem) => return Err(problem),
            }
            // An item that takes no word would be read for ever.
            if words.rest().len() == before {
                break;
            }
        }
        Ok(())
    }
}

/// As many items as the line gives. The others keep their values.
impl<T: Field, const N: usize> Field for [T; N] {
    const ART: bool = T::ART;

    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        for item in self {
            if has_more(words) {
                item.read(words, reader)?;
            }
        }
        Ok(())
    }
}

/// Authors write `//` comments, which work wherever a field has had all its words.
fn has_more(words: &Words<'_>) -> bool {
    words.peek().is_some_and(|word| !word.starts_with("//"))
}

impl<A: Field, B: Field> Field for (A, B) {
    /// The first says when or where, as in `FX = INITIAL Smoke`.
    const ART: bool = B::ART;

    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0.read(words, reader)?;
        self.1.read(words, reader)
    }
}

impl<A: Field, B: Field, C: Field> Field for (A, B, C) {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0.read(words, reader)?;
        self.1.read(words, reader)?;
        self.2.read(words, reader)
    }
}
