//! A coarse picture of who is strong where.

use phalanx_core::prelude::*;

use super::estate;
use crate::players::outlook::Outlook;

/// The side of a district in cells, unless the map would then have too many.
const SIDE: f32 = 22.0;
const MOST_ACROSS: f32 = 32.0;

/// The map, cut into squares.
#[derive(Clone, Copy)]
pub(super) struct Districts {
    pub(super) side: f32,
    size: IVec2,
}

impl Districts {
    pub(super) fn of(outlook: &Outlook<'_>) -> Self {
        let side = outlook.cells(SIDE).max(outlook.map_size().max_element() / MOST_ACROSS);
        Self { side, size: (outlook.map_size() / side).ceil().as_ivec2().max(IVec2::ONE) }
    }

    pub(super) fn count(self) -> usize {
        self.size.element_product() as usize
    }

    pub(super) fn index(self, at: Vec2) -> usize {
        let at = (at / self.side).as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        (at.y * self.size.x + at.x) as usize
    }

    pub(super) fn center(self, index: usize) -> Vec2 {
        (self.place(index).as_vec2() + 0.5) * self.side
    }

    fn place(self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    /// A district and its neighbours.
    fn around(self, index: usize) -> impl Iterator<Item = usize> {
        let (low, high) =
            ((self.place(index) - 1).max(IVec2::ZERO), (self.place(index) + 1).min(self.size - 1));
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).map(move |x| (y * self.size.x + x) as usize))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct District {
    pub(super) own: f32,
    pub(super) hostile: f32,
    /// The might of the enemy's units alone, and where one of them is.
    pub(super) intruders: Option<(f32, Vec2)>,
    pub(super) is_settled: bool,
}

pub(super) struct Influence {
    pub(super) districts: Districts,
    all: Vec<District>,
}

impl Influence {
    pub(super) fn of(outlook: &Outlook<'_>) -> Self {
        let districts = Districts::of(outlook);
        let mut all = vec![District::default(); districts.count()];
        for it in outlook.own() {
            let district = &mut all[districts.index(it.at)];
            district.own += it.might();
            district.is_settled |= it.can.is_structure && it.is_finished;
        }
        for it in outlook.enemies().iter().filter(|it| it.can.is_armed() && !it.can.is_jet) {
            let district = &mut all[districts.index(it.at)];
            district.hostile += it.might();
            district.intruders.get_or_insert((0.0, it.at)).0 += it.might();
        }
        for it in estate::enemy_structures(outlook) {
            all[districts.index(it.at)].hostile += it.might();
        }
        Self { districts, all }
    }

    /// Its own might and the enemy's, round a place.
    pub(super) fn balance(&self, at: Vec2) -> (f32, f32) {
        let near = self.districts.around(self.districts.index(at)).map(|it| &self.all[it]);
        near.fold((0.0, 0.0), |(own, hostile), it| (own + it.own, hostile + it.hostile))
    }

    /// The strongest group of enemies beside its structures that passes a test: their might and place.
    pub(super) fn worst_threat(&self, counts: impl Fn(f32, Vec2) -> bool) -> Option<(f32, Vec2)> {
        let is_at_home = |index| self.districts.around(index).any(|it| self.all[it].is_settled);
        let threats = self
            .all
            .iter()
            .enumerate()
            .filter_map(|(index, it)| it.intruders.filter(|_| is_at_home(index)));
        let threats = threats
            .map(|(might, at)| (might, self.balance(at).1, at))
            .filter(|it| counts(it.1, it.2));
        estate::least(threats, |it| -it.0).map(|(_, might, at)| (might, at))
    }
}
