//! Rapier's world as state, through its own serialization. Contacts are in it too, since they
//! affect the next step.

use phalanx::ecs::State;
use phalanx::ecs::state::{ReadError, Shape, Sink, Source};
use rapier3d::prelude::PhysicsWorld;

pub struct Stored(pub Box<PhysicsWorld>);

impl Stored {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.0).expect("rapier's own shapes can all be serialized")
    }
}

impl Clone for Stored {
    fn clone(&self) -> Self {
        Self(postcard::from_bytes(&self.to_bytes()).expect("it was just written"))
    }
}

impl State for Stored {
    const NAME: &'static str = "RapierWorld";

    fn shape() -> Shape {
        <Vec<u8>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        self.to_bytes().write(sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let bytes = <Vec<u8>>::read(source)?;
        postcard::from_bytes(&bytes).map(Self).map_err(|_| ReadError::Invalid("rapier world"))
    }
}
