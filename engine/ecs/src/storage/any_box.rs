//! A box of any type that knows which.

use std::any::{Any, TypeId};

/// Like a `Box<dyn Any>`, but looking inside takes no dynamic call.
pub struct AnyBox {
    id: TypeId,
    value: Box<dyn Any + Send + Sync>,
}

impl AnyBox {
    /// Boxes a value.
    pub fn new<T: Send + Sync + 'static>(value: T) -> Self {
        Self { id: TypeId::of::<T>(), value: Box::new(value) }
    }

    /// The value, if it is a `T`.
    #[inline(always)]
    pub fn get<T: 'static>(&self) -> Option<&T> {
        // SAFETY: `id` is the type of the value, which is never replaced.
        (self.id == TypeId::of::<T>()).then(|| unsafe { &*(&raw const *self.value).cast() })
    }

    /// The value, to change, if it is a `T`.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.value.downcast_mut()
    }
}
