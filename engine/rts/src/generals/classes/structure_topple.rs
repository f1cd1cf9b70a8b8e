//! `StructureToppleUpdate`.

use std::f32::consts::{FRAC_PI_2, PI};

use phalanx_core::math;
use phalanx_core::prelude::*;

use crate::model::{Origin, Shot, Weapon, condition};

/// The distance in cells between two points at which it crushes.
const SPACING: f32 = 2.5;
/// The most such points along it, or across it.
const MOST_POINTS: u32 = 64;

/// Has a dead structure fall away from its killer, and crush what it comes down on. It never removes
/// the object.
#[derive(Params)]
#[params(unused = "MinToppleBurstDelay MaxToppleBurstDelay DamageFXTypes AngleFX OCL")]
#[params(unused = "TopplingFX ToppleDelayFX ToppleStartFX ToppleDoneFX CrushingFX")]
pub(super) struct StructureToppleUpdate {
    #[param(flatten)]
    when: DieFilter,
    /// The least time that it stands after dying.
    min_topple_delay: Ticks,
    /// The most time that it stands after dying.
    max_topple_delay: Ticks,
    /// The share of its weight that it withstands at first.
    #[param(default = 0.1, range = 0.0..=1.0)]
    structural_integrity: f32,
    /// What that is multiplied by in each tick.
    #[param(range = 0.0..=1.0)]
    structural_decay: f32,
    /// Fired at the ground that it covers, during the last third of its fall.
    crushing_weapon_name: Option<Id<Weapon>>,
}

#[derive(State, Clone, Default)]
pub(super) struct Toppling {
    direction: Vec2,
    tilt: f32,
    rate: f32,
    integrity: f32,
    /// How many rows of points it has crushed.
    rows: u32,
}

impl Module for StructureToppleUpdate {
    type State = Toppling;
    type Own<'a> = (&'a Position, &'a mut Flags<Condition>);
}

impl Die for StructureToppleUpdate {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, state: &mut Toppling, (at, _): Self::Own<'_>, hit: &Hit, cx: &mut Context<'_>) {
        let (mut random, killer) = (cx.random(), hit.source.and_then(|id| cx.world().object(id)));
        let away = killer.and_then(|it| (at.0 - it.position()).truncate().try_normalize());
        let direction = math::direction(random.between(-PI / 8.0, PI / 8.0))
            .rotate(away.unwrap_or(random.direction()));
        *state = Toppling {
            direction,
            tilt: 0.001,
            rate: 0.0,
            integrity: self.structural_integrity,
            rows: 0,
        };
        cx.sleep(Sleep::For(random.ticks(self.min_topple_delay, self.max_topple_delay)));
    }
}

impl StructureToppleUpdate {
    /// Fires at the rows that its top has passed over.
    fn crush(&self, state: &mut Toppling, at: Vec3, cx: &mut Context<'_>) {
        let Some(weapon) = self.crushing_weapon_name else { return };
        let (geometry, spacing) = (cx.template().geometry(), SPACING * cx.content().scale().cell);
        let rows = ((geometry.height * math::direction(state.tilt).y / spacing) as u32)
            .min(MOST_POINTS)
            + 1;
        let aside = ((geometry.major_radius / 2.0 / spacing) as u32).min(MOST_POINTS / 2) as i32;
        for row in std::mem::replace(&mut state.rows, rows)..rows {
            for column in -aside..=aside {
                let point = at.truncate()
                    + state.direction.rotate(Vec2::new(row as f32, column as f32) * spacing);
                Shot::fire_at_point(
                    weapon,
                    &Origin::at(at, state.direction),
                    point.extend(cx.world().height(point)),
                    cx,
                );
            }
        }
    }
}

impl Update for StructureToppleUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        state: &mut Toppling,
        (at, looks): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        state.rate += 0.02 * math::direction(state.tilt).y * (1.0 - state.integrity);
        (state.tilt, state.integrity) =
            ((state.tilt + state.rate).min(FRAC_PI_2), state.integrity * self.structural_decay);
        if state.tilt >= PI / 3.0 {
            self.crush(state, at.0, cx);
        }
        if state.tilt < FRAC_PI_2 {
            return if state.integrity < 1.0 { Sleep::NONE } else { Sleep::Forever };
        }
        looks.remove(condition::RUBBLE);
        looks.insert(condition::POST_COLLAPSE);
        Sleep::Forever
    }
}
