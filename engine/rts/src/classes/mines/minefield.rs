//! `MinefieldBehavior`.

use phalanx_core::Maker;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use crate::model::{CreationList, GameData, Keys, Origin, RemoveMine, Weapon, damage, kind};

/// How many of those who set it off are remembered.
const MEMORY: usize = 16;

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum DetonatedBy {
    Allies,
    #[default]
    Enemies,
    Neutral,
}

/// Goes off under the infantry and vehicles that move over it. It stands for several mines, each of
/// which is an equal share of its health.
#[derive(Params)]
pub(super) struct MinefieldBehavior {
    /// Set off where the victim is.
    detonation_weapon: Option<Id<Weapon>>,
    /// ENEMIES, NEUTRAL or both. Allies never set it off.
    #[param(default = Keys::of(&[DetonatedBy::Enemies, DetonatedBy::Neutral]))]
    detonated_by: Keys<DetonatedBy>,
    /// How far a victim must move to set off another.
    #[param(default = 1.0)]
    repeat_detonate_move_thresh: f32,
    /// How many mines it stands for.
    #[param(default = 1, range = 1..)]
    num_virtual_mines: u16,
    /// Whether it stays once they are used up, so that healing brings them back.
    regenerates: bool,
    /// Whether it decays once its maker is gone.
    #[param(default = true)]
    stops_regen_after_creator_dies: bool,
    /// How fast it then decays.
    #[param(via = Percent)]
    degen_percent_per_second_after_creator_dies: f32,
    /// How often it looks whether its maker is gone. The default is once a second.
    creator_death_check_rate: Option<Ticks>,
    /// Whether infantry that are DOZER set it off.
    workers_detonate: bool,
    /// For how long a new one slides from its maker to its place, if it does not fall for longer. It is
    /// harmless meanwhile.
    scoot_from_starting_point_time: Ticks,
    /// Run each time that it goes off.
    creation_list: Option<Id<CreationList>>,
}

impl Module for MinefieldBehavior {
    /// Who has set it off, and where.
    type State = Vec<(ObjectId, Vec2)>;
    type Own<'a> = MineParts<'a>;
}

#[derive(Parts)]
pub(super) struct MineParts<'a> {
    health: Option<&'a mut Health>,
    maker: &'a Maker,
    position: &'a mut Position,
    scoot: &'a mut Scoot,
}

/// The first message of a mine: where its maker is.
#[derive(State, Clone, Copy)]
pub(super) struct LaidFrom(pub(super) Vec3);

/// Where it is sliding to, and for how many more ticks.
#[derive(State, Clone, Default)]
pub(super) struct Scoot(Vec3, u32);

impl Part for Scoot {}

impl On<LaidFrom> for MinefieldBehavior {
    fn on(
        &self,
        _: &mut Self::State,
        own: MineParts<'_>,
        &LaidFrom(from): &LaidFrom,
        cx: &mut Context<'_>,
    ) {
        if self.scoot_from_starting_point_time > Ticks(0) {
            let gravity = cx
                .content()
                .globals::<GameData>()
                .map_or(1.0, |it| it.gravity(cx.content().scale()).abs().max(1e-3));
            let fall = (2.0 * (from.z - own.position.0.z).max(0.0) / gravity).sqrt() as u32;
            *own.scoot = Scoot(
                std::mem::replace(&mut own.position.0, from),
                self.scoot_from_starting_point_time.0.max(fall),
            );
            cx.sleep(Sleep::NONE);
        }
    }
}

impl MinefieldBehavior {
    fn is_orphan(&self, maker: &Maker, world: View<'_>) -> bool {
        self.stops_regen_after_creator_dies
            && maker.0.is_some_and(|id| world.object(id).is_none_or(|maker| !maker.is_alive()))
    }

    fn is_victim(&self, other: &Seen<'_>, cx: &Context<'_>) -> bool {
        let is_enemy = cx.world().relation(cx.team(), other) == Relation::Enemy;
        let is_worker = other.is(kind::INFANTRY) && other.is(kind::DOZER);
        (other.is(kind::INFANTRY) || other.is(kind::VEHICLE))
            && (self.workers_detonate || !is_worker)
            && self.detonated_by.has(if is_enemy {
                DetonatedBy::Enemies
            } else {
                DetonatedBy::Neutral
            })
    }
}

impl Collide for MinefieldBehavior {
    const WITH_ALLIES: bool = false;

    fn collide(
        &self,
        past: &mut Self::State,
        own: Self::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    ) {
        let MineParts { health, maker, position, scoot } = own;
        let victim =
            cx.world().object(contact.other).filter(|it| scoot.1 == 0 && self.is_victim(it, cx));
        let Some((id, at)) = victim.map(|it| (it.id(), it.position())) else { return };
        let count = f32::from(self.num_virtual_mines);
        let left = health.as_ref().map_or(1.0, |health| (health.ratio() * count).round());
        let is_repeat = |&(each, place): &(ObjectId, Vec2)| {
            each == id && place.distance(at.truncate()) <= self.repeat_detonate_move_thresh
        };
        if left < 1.0 || past.iter().any(is_repeat) {
            return;
        }
        past.retain(|&(each, _)| each != id);
        past.insert(0, (id, at.truncate()));
        past.truncate(MEMORY);
        Origin::at(at, Vec2::X).explode(self.detonation_weapon, cx);
        Origin::at(position.0, Vec2::X).create(self.creation_list, cx);

        let stays = left > 1.0 || (self.regenerates && !self.is_orphan(maker, cx.world()));
        match health.filter(|_| stays) {
            // A trace of health keeps an empty field alive.
            Some(health) => health.current = health.max * (left - 1.0).max(0.01) / count,
            None => cx.remove(),
        }
    }
}

impl Update for MinefieldBehavior {
    fn update(
        &self,
        _: &mut Self::State,
        MineParts { health, maker, position, scoot }: MineParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if scoot.1 > 0 {
            position.0 = position.0.lerp(scoot.0, 1.0 / scoot.1 as f32);
            scoot.1 -= 1;
            return Sleep::NONE;
        }
        let scale = cx.content().scale();
        let period =
            self.creator_death_check_rate.unwrap_or(scale.milliseconds(1000)).max(Ticks(1));
        let rate = self.degen_percent_per_second_after_creator_dies;
        let Some(health) = health.filter(|_| rate > 0.0 && maker.0.is_some()) else {
            return Sleep::Forever;
        };
        if self.is_orphan(maker, cx.world()) {
            cx.send(cx.id(), Hit::new(health.max * rate, damage::UNRESISTABLE));
            return Sleep::For(scale.milliseconds(1000));
        }
        Sleep::For(period)
    }
}

impl On<RemoveMine> for MinefieldBehavior {
    fn on(&self, _: &mut Self::State, _: Self::Own<'_>, _: &RemoveMine, cx: &mut Context<'_>) {
        cx.remove();
    }
}
