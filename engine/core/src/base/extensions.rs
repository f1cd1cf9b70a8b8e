//! Data that a higher layer keeps in a value of a lower one, which cannot name its type.

use std::any::{Any, TypeId};
use std::sync::Arc;

/// At most one value of each type. Copies share a value until one of them changes it.
#[derive(Clone, Default)]
pub(crate) struct Extensions(Vec<(TypeId, Arc<dyn Any + Send + Sync>)>);

impl Extensions {
    #[inline]
    pub(crate) fn get<T: 'static>(&self) -> Option<&T> {
        self.0.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.downcast_ref()
    }

    /// The value of a type, which starts as its default.
    pub(crate) fn entry<T: Clone + Default + Send + Sync + 'static>(&mut self) -> &mut T {
        let id = TypeId::of::<T>();
        let index = self.0.iter().position(|(each, _)| *each == id).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push((id, Arc::new(T::default())));
        }
        let value = &mut self.0[index].1;
        if Arc::get_mut(value).is_none() {
            *value = Arc::new(value.downcast_ref::<T>().cloned().unwrap_or_default());
        }
        let unique = Arc::get_mut(value).and_then(|value| value.downcast_mut());
        unique.expect("it is not shared, and is stored under its own type")
    }
}
