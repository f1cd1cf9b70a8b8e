//! Values of any registered type, as they come from C and go back: in a struct, or as JSON.

use std::ffi::c_void;

use phalanx_core::hosted::{ByNameError, Given, PlainType, Reflected};
use phalanx_ecs::state::{Symbols, Value};

use crate::arguments::{array, null};
use crate::boundary::{Failure, Outcome};
use crate::json;
use crate::text::PhxText;
use crate::types::{self, PhxType};

/// A message, an order, an effect, an event, a part or a question. Give either a struct, whose name
/// says which it is, or a name and JSON. Only optional fields may be left out.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxValue {
    /// The type of the struct, or 0.
    pub value_type: PhxType,
    /// The struct.
    pub data: *const c_void,
    /// Without a struct: the name of the type.
    pub name: PhxText,
    /// Without a struct: its fields, such as `{"to": [5, 5]}`, or null if it has none.
    pub json: PhxText,
}

impl PhxValue {
    /// # Safety
    /// Its pointers are valid, and `data` has as many bytes as its type.
    #[inline]
    pub(crate) unsafe fn given<R>(
        value: Option<&Self>,
        work: impl FnOnce(Given<'_>) -> Outcome<R>,
    ) -> Outcome<R> {
        let value = value.ok_or_else(|| null("value"))?;
        if value.value_type != 0 {
            let of = types::named(value.value_type)?;
            // SAFETY: by the contract.
            return work(Given::Plain(of, unsafe { array(value.data.cast(), of.size()) }?));
        }
        // SAFETY: by the contract.
        let (name, fields) =
            unsafe { (value.name.required("value's name")?, value.json.optional()?) };
        work(Given::Named(name, &fields.map_or(Ok(Value::Record(Vec::new())), json::parse)?))
    }
}

/// The game's room for some values of one type. It counts those that do not fit, too.
pub(crate) struct Room {
    of: PlainType,
    first: *mut u8,
    capacity: usize,
    count: usize,
    outcome: Outcome,
}

impl Room {
    /// # Safety
    /// Unless it is null, `first` leads to room for `capacity` values, for as long as this lasts.
    pub(crate) unsafe fn new(of: PhxType, first: *mut c_void, capacity: usize) -> Outcome<Self> {
        let of = types::plain(of)?;
        if first.is_null() && capacity > 0 && of.size() > 0 {
            return Err(null("place for the result"));
        }
        Ok(Self { of, first: first.cast(), capacity, count: 0, outcome: Ok(()) })
    }

    pub(crate) fn of(&self) -> PlainType {
        self.of
    }

    /// The next place, zeroed, if there is one.
    pub(crate) fn next(&mut self) -> Option<&mut [u8]> {
        let (index, size) = (self.count, self.of.size());
        self.count += 1;
        (index < self.capacity && size > 0).then(|| {
            // SAFETY: it is within the room, and is written before a reference to it is made.
            unsafe {
                let place = self.first.add(index * size);
                place.write_bytes(0, size);
                std::slice::from_raw_parts_mut(place, size)
            }
        })
    }

    pub(crate) fn push(&mut self, value: Reflected<'_>, symbols: &Symbols) {
        let of = self.of;
        if let Some(Err(misfit)) = self.next().map(|place| value.copy_to(of, place, symbols)) {
            self.outcome = Err(misfit.into());
        }
    }

    /// How many values there were.
    pub(crate) fn finish(self) -> Outcome<usize> {
        self.outcome.map(|()| self.count)
    }
}

impl From<ByNameError> for Failure {
    fn from(error: ByNameError) -> Self {
        match error {
            ByNameError::Unknown { what, name } => Self::not_found(format_args!("{what} `{name}`")),
            ByNameError::Simulation(error) => error.into(),
            _ => Self::argument(error),
        }
    }
}
