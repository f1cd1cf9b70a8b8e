//! Choosing targets by circle and by cone.

use phalanx_core::descriptor::{Arguments, Operand, Value};
use phalanx_core::math::Turn;
use phalanx_core::prelude::*;
use phalanx_core::units::Degrees;

use crate::model::{Keys, kind};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Side {
    #[default]
    Enemies,
    Allies,
    Neutrals,
}

/// Who is close enough: the living objects that have health and are not UNATTACKABLE.
#[derive(Params)]
pub(super) struct Reach {
    /// How far their centres may be, seen from above.
    radius: Option<Operand>,
    /// Which of ENEMIES, ALLIES and NEUTRALS count. The default is ENEMIES.
    #[param(default = Keys::of(&[Side::Enemies]))]
    affects: Keys<Side>,
    /// Only so many of the nearest count. The default is all.
    max_targets: Option<u32>,
}

impl Reach {
    pub(super) fn check(&self, setup: &mut Setup<'_>) {
        self.radius.iter().for_each(|radius| radius.check_number(setup));
    }

    /// The accepted objects other than the context's own, nearest first and then by id.
    pub(super) fn find(
        &self,
        center: Vec2,
        accept: impl Fn(&Seen<'_>) -> bool,
        arguments: &Arguments,
        cx: &Context<'_>,
    ) -> Vec<ObjectId> {
        let radius = self.radius.as_ref().and_then(|radius| radius.evaluate(arguments).amount());
        let Some(radius) = radius.filter(|&radius| radius >= 0.0) else { return Vec::new() };
        let world = cx.world();
        let counts = |object: &Seen<'_>| {
            let side = match world.relation(cx.team(), object) {
                Relation::Enemy => Side::Enemies,
                Relation::Ally => Side::Allies,
                Relation::Neutral => Side::Neutrals,
            };
            self.affects.has(side) && object.id() != cx.id() && object.get::<Health>().is_some()
        };
        let nearby = world.near(center, radius).living().kind(kind::UNATTACKABLE, false);
        let found = nearby.iter().filter(|object| counts(object) && accept(object));
        let mut found: Vec<_> = found
            .map(|object| (object.position().truncate().distance_squared(center), object.id()))
            .collect();
        // The search gives them by id, and the sort is stable.
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.truncate(self.max_targets.map_or(usize::MAX, |most| most as usize));
        found.into_iter().map(|(_, id)| id).collect()
    }
}

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Area {
    #[default]
    None,
    Circle,
    Cone,
}

/// How `$targets` is chosen, among those that the object's team can see.
#[derive(Params)]
pub(super) struct Selection {
    /// A CIRCLE round `$point`, or a CONE from here towards it. The default keeps the old list.
    select: Area,
    /// The whole width of a cone, in degrees. The default is 90.
    #[param(via = Degrees, default = std::f32::consts::FRAC_PI_2)]
    angle: f32,
    #[param(flatten)]
    reach: Reach,
}

impl Selection {
    pub(super) fn check(&self, setup: &mut Setup<'_>) {
        self.reach.check(setup);
        if self.select != Area::None && self.reach.radius.is_none() {
            let message = format!("a module of `{}` has a `Select` but no `Radius`", setup.name());
            setup.diagnose(phalanx_content::Diagnostic::error(message));
        }
    }

    pub(super) fn apply(
        &self,
        from: Vec2,
        heading: Vec2,
        arguments: &mut Arguments,
        cx: &Context<'_>,
    ) {
        let aim = arguments.get("point").and_then(Value::point).map_or(from, Vec3::truncate);
        let is_seen = |object: &Seen<'_>| cx.world().sees(cx.team(), object);
        let targets = match self.select {
            Area::None => return,
            Area::Circle => self.reach.find(aim, is_seen, arguments, cx),
            Area::Cone => {
                let (axis, half) =
                    ((aim - from).normalize_or(heading), Turn::new(self.angle / 2.0));
                let bearing =
                    |object: &Seen<'_>| (object.position().truncate() - from).normalize_or(axis);
                self.reach.find(
                    from,
                    |object| half.spans(axis, bearing(object)) && is_seen(object),
                    arguments,
                    cx,
                )
            }
        };
        arguments.set("targets", Value::from_iter(targets));
    }
}
