//! Objects that C knows by number. No number is given twice, so a stale one is only ever an error.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};

use crate::boundary::{Failure, Outcome, PHX_ERROR_BUSY, PHX_ERROR_HANDLE};

static OBJECTS: RwLock<BTreeMap<u64, Arc<dyn Any + Send + Sync>>> = RwLock::new(BTreeMap::new());

/// Each thread takes numbers in blocks, since every call of a hook needs one.
#[inline]
pub(crate) fn fresh_number() -> u64 {
    const BLOCK: u64 = 1 << 16;
    static NEXT_BLOCK: AtomicU64 = AtomicU64::new(0);
    thread_local! {
        static NEXT: Cell<u64> = const { Cell::new(0) };
    }
    let mut number = NEXT.get();
    if number.is_multiple_of(BLOCK) {
        number = NEXT_BLOCK.fetch_add(BLOCK, Ordering::Relaxed) + 1;
    }
    NEXT.set(number + 1);
    number
}

pub(crate) fn stale(name: &str) -> Failure {
    Failure::new(PHX_ERROR_HANDLE, format_args!("the {name} is zero, stale or of another type"))
}

pub(crate) trait Handle: Copy {
    const NAME: &str;
    type Object: Send + Sync + 'static;

    fn from_number(number: u64) -> Self;
    fn number(self) -> u64;

    fn create(object: impl Into<Self::Object>) -> Self {
        let (number, object) = (fresh_number(), Arc::new(object.into()));
        OBJECTS.write().unwrap_or_else(PoisonError::into_inner).insert(number, object);
        Self::from_number(number)
    }

    fn get(self) -> Outcome<Arc<Self::Object>> {
        let objects = OBJECTS.read().unwrap_or_else(PoisonError::into_inner);
        let object = objects.get(&self.number()).cloned();
        object.and_then(|object| object.downcast().ok()).ok_or_else(|| stale(Self::NAME))
    }

    /// Has the object to itself for some work. It never waits, so it cannot deadlock.
    fn with<T, R>(self, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R>
    where
        Self: Handle<Object = Mutex<T>>,
    {
        match self.get()?.try_lock() {
            Ok(mut object) => work(&mut object),
            Err(TryLockError::Poisoned(object)) => work(&mut object.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(Failure::new(PHX_ERROR_BUSY, format_args!("the {} is in use", Self::NAME)))
            }
        }
    }

    /// A call that is still using the object keeps it until it returns.
    fn destroy(self) -> Outcome {
        // Held, so that the object is dropped after the lock is.
        let _object = self.get()?;
        let mut objects = OBJECTS.write().unwrap_or_else(PoisonError::into_inner);
        objects.remove(&self.number());
        if objects.is_empty() {
            // An emptied map keeps a node, which leak checkers would report.
            *objects = BTreeMap::new();
        }
        Ok(())
    }
}

macro_rules! handle {
    ($name:ident => $object:ty) => {
        impl $crate::handles::Handle for $name {
            const NAME: &str = stringify!($name);
            type Object = $object;

            fn from_number(id: u64) -> Self {
                Self { id }
            }

            fn number(self) -> u64 {
                self.id
            }
        }
    };
}
pub(crate) use handle;
