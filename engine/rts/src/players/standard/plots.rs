//! Finds room for a structure.

use std::f32::consts::TAU;

use phalanx_core::math::direction;
use phalanx_core::prelude::*;
use phalanx_core::{Ground, Random};

use super::estate::{self, least};
use super::wishes::{Spot, Wish};
use crate::model::Build;
use crate::players::known::Known;
use crate::players::outlook::Outlook;

/// How many places one search draws, and how many of them get the full check.
const DRAWN: usize = 24;
const CHECKED: usize = 4;

/// A place for a wish, if a few tries find one. With more `misses` it looks farther, and asks for less.
pub(super) fn find(
    wish: &Wish<'_>,
    builder: &Known<'_>,
    home: Vec2,
    misses: u32,
    outlook: &Outlook<'_>,
) -> Option<Build> {
    let (can, random) = (wish.can, &mut outlook.random(builder.id.index()));
    let (slack, front) = (misses as f32, estate::front(home, outlook));
    let own: Vec<_> = estate::structures(outlook).collect();
    let core: Vec<_> =
        own.iter().filter(|it| misses >= 8 || it.at.distance(home) < outlook.cells(45.0)).collect();
    let draw = |random: &mut Random| {
        let (anchor, least, spread) = match wish.spot {
            Spot::Beside(source) => {
                (source.at, source.can.radius + 0.7 * can.radius + outlook.cells(2.0), 5.0 + slack)
            }
            Spot::Guarding(at) => {
                (at + estate::front(at, outlook) * outlook.cells(12.0), 0.0, 7.0 + slack)
            }
            // A base grows from its edge.
            Spot::Base => match random.pick(&core) {
                Some(it) => (
                    it.at,
                    0.8 * (it.can.radius + can.radius) + outlook.cells(3.0),
                    5.0 + 3.0 * slack,
                ),
                None => (home, 0.0, 10.0 + 3.0 * slack),
            },
        };
        anchor + random.direction() * (least + random.between(0.0, outlook.cells(spread)))
    };
    let (goal, heading): (Vec2, &dyn Fn(Vec2) -> Vec2) = match wish.spot {
        // Its door is at the side, so that new harvesters do not come out into the source.
        Spot::Beside(source) => {
            (source.at, &move |at| (source.at - at).perp().normalize_or(Vec2::X))
        }
        Spot::Guarding(at) => (at + front * outlook.cells(12.0), &|_| front),
        // Where there is little room, some other way round may fit.
        Spot::Base if misses >= 11 => (home, &|_| front.rotate(direction(slack))),
        Spot::Base => (home, &|_| front),
    };
    let (lane, blocked_sides) = match misses {
        ..6 => (outlook.cells(3.0), 0),
        6..11 => (outlook.cells(2.0), 2),
        _ => (outlook.cells(1.0), 4),
    };
    let is_roomy = |&at: &Vec2| {
        let gap = |it: &Known<'_>| it.at.distance(at) - 0.8 * (it.can.radius + can.radius);
        let kept = |it: &Known<'_>| match wish.spot {
            Spot::Beside(_) => 0.0,
            _ if it.can.holds.is_some() => outlook.cells(9.0),
            _ => lane,
        };
        own.iter().all(|it| gap(it) >= lane)
            && outlook.landmarks().iter().all(|it| gap(it) >= kept(it))
    };
    let mut places: Vec<_> = (0..DRAWN).map(|_| draw(random)).filter(is_roomy).collect();
    // A way all round it keeps it from closing a pass, or its own door.

    places.retain(|&at| {
        let is_blocked = |side: &u8| {
            let way = heading(at).rotate(direction(TAU * f32::from(*side) / 8.0));
            outlook.ground(at + way * (0.9 * can.radius + lane)) != Ground::Clear
        };
        !is_blocked(&0) && (0..8).filter(is_blocked).count() <= blocked_sides
    });
    (0..CHECKED).find_map(|_| {
        let nearest = least(0..places.len(), |&index| places[index].distance(goal))?;
        let at = places.swap_remove(nearest);
        let is_fit = outlook.check_site(can.template, at, heading(at)).is_ok()
            && outlook.can_reach(builder.can.template, builder.at, at)
            && !estate::is_dangerous(at, outlook);
        is_fit.then(|| Build { heading: heading(at), ..Build::new(can.template, at) })
    })
}
