//! A jet's airfield, and the places on it.

use phalanx_core::prelude::*;

use crate::model::{Airfield, ParkingSpaces, kind};

/// A jet's airfield, as it sees it.
pub(super) struct HomeAirfield<'a> {
    pub(super) airfield: Seen<'a>,
    pub(super) layout: &'a Airfield,
    pub(super) parking: &'a ParkingSpaces,
    space: Option<u32>,
}

impl<'a> HomeAirfield<'a> {
    pub(super) fn of(home: ObjectId, cx: &Context<'a>) -> Option<Self> {
        let airfield = cx.world().object(home).filter(Seen::is_alive)?;
        let (layout, parking) = (airfield.template().facet()?, airfield.get::<ParkingSpaces>()?);
        Some(Self { airfield, layout, parking, space: parking.space_of(cx.id()) })
    }

    pub(super) fn center(&self) -> Vec2 {
        self.airfield.position().truncate()
    }

    /// Whether the context's jet may land there.
    pub(super) fn accepts(&self, cx: &Context<'_>) -> bool {
        let uses_pad =
            cx.world().object(cx.id()).is_some_and(|it| it.is(kind::PRODUCED_AT_HELIPAD));
        (self.space.is_some() || uses_pad)
            && cx.world().relation(cx.team(), &self.airfield) == Relation::Ally
    }

    fn place(&self, local: Vec2) -> Vec3 {
        let heading = self.airfield.get::<Heading>().copied().unwrap_or_default();
        self.airfield.position() + heading.0.rotate(local).extend(0.0)
    }

    pub(super) fn stand(&self) -> Vec3 {
        self.place(self.layout.space(self.space))
    }

    pub(super) fn runway(&self) -> [Vec3; 2] {
        self.layout.runway(self.space).map(|end| self.place(end))
    }
}
