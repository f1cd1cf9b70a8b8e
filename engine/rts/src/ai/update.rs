//! `AIUpdateInterface`.

use std::sync::Arc;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use super::targeting::Appetite;
use super::{Attack, AttackMove, Guard, Move, Stop};
use crate::keys::Keys;
use crate::movement::Drive;
use crate::weapons::{Arsenal, Mounts, Shooter, Turret};
use crate::{
    Engagement, Goal, Motion, Standing, Traits, WeaponBonus, WeaponCondition, condition, status,
};

/// How often a chase is aimed at where the victim now is.
const CHASE_PERIOD: Ticks = Ticks(6);
/// A fight that it picked itself is dropped this many times its sight away.
const LEASH: f32 = 1.5;

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Eagerness {
    Yes,
    #[default]
    No,
    Stealthed,
    #[param(key = "NOTWHILEATTACKING")]
    NotWhileAttacking,
    AttackBuildings,
}

/// Takes the fighting orders, and picks fights.
#[derive(Params)]
#[params(unused = "ForbidPlayerCommands SurrenderDuration")]
pub(super) struct AIUpdateInterface {
    /// With YES, an idle object takes enemies in range. ATTACK_BUILDINGS adds unarmed buildings.
    auto_acquire_enemies_when_idle: Keys<Eagerness>,
    /// How often an idle object looks. The default is every two seconds.
    mood_attack_check_rate: Option<Ticks>,
    /// The first turret.
    #[param(block)]
    turret: Option<Turret>,
    /// The second turret.
    #[param(block)]
    alt_turret: Option<Turret>,
    /// Whether both turrets fire together.
    turrets_linked: bool,
    #[param(skip)]
    unit: Unit,
}

/// What it knows of its template.
#[derive(Default)]
struct Unit {
    arsenal: Option<Arc<Arsenal>>,
    sight: f32,
    mobile: bool,
    /// Whether it has to keep moving, and so attacks in passes.
    restless: bool,
    idle_period: Ticks,
    alert_period: Ticks,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Idle,
    Move,
    Attack,
    AttackMove(Goal),
    Guard(Goal),
}

#[derive(State, Clone, Default)]
pub(super) struct Mind {
    task: Task,
    /// Whether it had a victim when it last thought.
    fighting: bool,
    /// When it next looks for one, once that has been drawn.
    scan_at: Option<Tick>,
}

type Own<'a> = (
    (Option<&'a mut Motion>, Option<&'a mut Engagement>, &'a mut Flags<Condition>),
    (&'a Position, &'a Flags<Status>),
    (Option<&'a Flags<WeaponCondition>>, Option<&'a Flags<WeaponBonus>>),
);

impl Module for AIUpdateInterface {
    type State = Mind;
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (scale, drive) = (setup.scale(), Drive::of(setup));
        let idle_period =
            self.mood_attack_check_rate.unwrap_or(scale.milliseconds(2000)).max(Ticks(1));
        self.unit = Unit {
            arsenal: Arsenal::of(setup),
            sight: Traits::of(setup).vision_range.clamp(0.0, 1e9),
            mobile: drive.is_some(),
            restless: drive.is_some_and(|drive| drive.min_speed > 0.0),
            idle_period,
            alert_period: idle_period.min(scale.milliseconds(250)),
        };
        setup.set_facet(Mounts::new(
            self.turret.iter().chain(&self.alt_turret),
            self.turrets_linked,
            scale,
        ));
        setup.wake_on::<Motion>();
        setup.wake_on::<Engagement>();
    }
}

impl Update for AIUpdateInterface {
    const STAGE: Stage = Stage::Ai;

    #[inline]
    fn update(&self, mind: &mut Mind, own: Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((mut motion, engagement, _), (at, flags), (conditions, bonuses)) = own;
        let mut armed = engagement.zip(self.unit.arsenal.as_deref());
        if let Some((engagement, _)) = &mut armed
            && let Some(sleep) = self.fight(mind, engagement, motion.as_deref_mut(), at.xy(), cx)
        {
            return sleep;
        }
        self.carry_on(mind, motion, cx);

        let Some(((engagement, arsenal), (appetite, period))) =
            armed.zip(self.appetite(mind.task, flags))
        else {
            return Sleep::Forever;
        };
        // The first look is at a random moment, so that an army does not look all at once.
        let scan_at = *mind
            .scan_at
            .get_or_insert_with(|| cx.tick() + Ticks(cx.random().below(period.0.into()) as u32));
        if cx.tick() < scan_at {
            return Sleep::Until(scan_at);
        }
        mind.scan_at = Some(cx.tick() + period);
        let shooter = Shooter { position: at.0, conditions, bonuses, engagement };
        if let Some((victim, pursues)) = appetite.find(arsenal, &shooter, cx) {
            engagement.engage(victim, false, pursues);
            mind.fighting = true;
            cx.signal::<Engagement>();
        }
        Sleep::For(period)
    }
}

impl AIUpdateInterface {
    /// Keeps the victim in range. `None` says that there is no fight, or no longer.
    #[inline]
    fn fight(
        &self,
        mind: &Mind,
        engagement: &mut Engagement,
        motion: Option<&mut Motion>,
        at: Vec2,
        cx: &mut Context<'_>,
    ) -> Option<Sleep> {
        let (victim, standing) = (engagement.victim()?, engagement.standing());
        if standing == Standing::Unknown {
            return Some(Sleep::Forever);
        }
        if standing == Standing::InRange && !self.unit.restless {
            steer(motion, None, cx);
            return Some(Sleep::Forever);
        }
        let place = cx.world().object(victim).map(|victim| victim.position().truncate());
        let leash = LEASH * self.unit.sight;
        let worthwhile = |place: &Vec2| match mind.task {
            Task::Attack => true,
            _ if standing == Standing::InRange => true,
            Task::Guard(post) => engagement.pursues() && place.distance(post.to) <= leash,
            _ => engagement.pursues() && place.distance(at) <= leash,
        };
        let Some(place) = place.filter(worthwhile) else {
            engagement.disengage();
            cx.signal::<Engagement>();
            return None;
        };
        let to = match standing {
            Standing::TooClose => {
                at + (at - place).normalize_or(Vec2::X) * 10.0 * cx.content().scale().cell
            }
            _ => place,
        };
        steer(
            motion,
            Some(Goal { to: to.clamp(Vec2::ZERO, cx.world().map_size()), crowd: 0.0 }),
            cx,
        );
        Some(if self.unit.mobile { Sleep::For(CHASE_PERIOD) } else { Sleep::Forever })
    }

    /// Goes back to the task after a fight, and notices when the task is done.
    #[inline]
    fn carry_on(&self, mind: &mut Mind, motion: Option<&mut Motion>, cx: &mut Context<'_>) {
        let has_arrived = motion.as_ref().is_none_or(|motion| motion.goal.is_none());
        if std::mem::take(&mut mind.fighting) {
            mind.scan_at = Some(cx.tick());
            match mind.task {
                Task::AttackMove(goal) | Task::Guard(goal) => return steer(motion, Some(goal), cx),
                _ => steer(motion, None, cx),
            }
        } else if !has_arrived {
            return;
        }
        match mind.task {
            Task::Idle => {}
            // It goes on guarding, unless another order is queued.
            Task::Guard(_) => cx.finish_order(),
            Task::Move | Task::Attack | Task::AttackMove(_) => {
                mind.task = Task::Idle;
                cx.finish_order();
            }
        }
    }

    /// What it looks for during a task, and how often.
    #[inline]
    fn appetite(&self, task: Task, flags: &Flags<Status>) -> Option<(Appetite, Ticks)> {
        let (unit, eagerness) = (&self.unit, &self.auto_acquire_enemies_when_idle);
        let sight = if unit.mobile { unit.sight } else { 0.0 };
        let alert = |beat| (Appetite { sight, beat, buildings: true }, unit.alert_period);
        match task {
            _ if flags.has(status::HOLDING_FIRE) => None,
            Task::AttackMove(_) => Some(alert(None)),
            Task::Guard(post) => Some(alert(Some((post.to, sight)))),
            Task::Idle if eagerness.has(Eagerness::Yes) => {
                let buildings = eagerness.has(Eagerness::AttackBuildings);
                Some((Appetite { sight: 0.0, beat: None, buildings }, unit.idle_period))
            }
            _ => None,
        }
    }

    /// Drops what it is doing for another task.
    fn begin(
        &self,
        mind: &mut Mind,
        task: Task,
        goal: Option<Goal>,
        own: Own<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        let ((motion, engagement, _), ..) = own;
        *mind = Mind { task, ..Mind::default() };
        if let Some(engagement) = engagement.filter(|engagement| engagement.victim().is_some()) {
            engagement.disengage();
            cx.signal::<Engagement>();
        }
        steer(motion, goal, cx);
        cx.sleep(Sleep::NONE);
        Reply::Begun
    }

    fn travel(
        &self,
        mind: &mut Mind,
        to: Vec2,
        task: fn(Goal) -> Task,
        own: Own<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        if !to.is_finite() {
            return Reply::Refused("there is no such place");
        }
        // About the radius that the whole group needs to stand in.
        let crowd = cx.template().radius() * (1.0 + (cx.order_group() as f32).sqrt());
        let goal = Goal { to: to.clamp(Vec2::ZERO, cx.world().map_size()), crowd };
        if !self.unit.mobile && !matches!(task(goal), Task::Guard(_)) {
            return Reply::Refused("it cannot move");
        }
        self.begin(mind, task(goal), Some(goal), own, cx)
    }
}

#[inline]
fn steer(motion: Option<&mut Motion>, goal: Option<Goal>, cx: &mut Context<'_>) {
    if let Some(motion) = motion.filter(|motion| motion.goal != goal) {
        motion.goal = goal;
        cx.signal::<Motion>();
    }
}

impl Obey<Move> for AIUpdateInterface {
    fn obey(&self, mind: &mut Mind, own: Own<'_>, order: &Move, cx: &mut Context<'_>) -> Reply {
        self.travel(mind, order.to, |_| Task::Move, own, cx)
    }
}

impl Obey<AttackMove> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        own: Own<'_>,
        order: &AttackMove,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(mind, order.to, Task::AttackMove, own, cx)
    }
}

impl Obey<Guard> for AIUpdateInterface {
    fn obey(&self, mind: &mut Mind, own: Own<'_>, order: &Guard, cx: &mut Context<'_>) -> Reply {
        self.travel(mind, order.at, Task::Guard, own, cx)
    }
}

impl Obey<Stop> for AIUpdateInterface {
    fn obey(&self, mind: &mut Mind, own: Own<'_>, _: &Stop, cx: &mut Context<'_>) -> Reply {
        cx.finish_order();
        self.begin(mind, Task::Idle, None, own, cx)
    }
}

impl Obey<Attack> for AIUpdateInterface {
    fn obey(&self, mind: &mut Mind, own: Own<'_>, order: &Attack, cx: &mut Context<'_>) -> Reply {
        let ((motion, engagement, looks), (at, flags), (conditions, bonuses)) = own;
        let Some((engagement, arsenal)) = engagement.zip(self.unit.arsenal.as_deref()) else {
            return Reply::Refused("it has no weapon");
        };
        let target = cx
            .world()
            .object(order.target)
            .filter(|target| target.is_alive() && target.id() != cx.id());
        let Some(target) = target.filter(|target| cx.world().sees(cx.team(), target)) else {
            return Reply::Refused("there is no such target");
        };
        let shooter = Shooter { position: at.0, conditions, bonuses, engagement };
        if arsenal.assess(&shooter, &target, true, self.unit.mobile).is_none() {
            return Reply::Refused("none of its weapons can hurt the target");
        }
        let reply = self.begin(
            mind,
            Task::Attack,
            None,
            ((motion, None, looks), (at, flags), (None, None)),
            cx,
        );
        engagement.engage(target.id(), true, self.unit.mobile && !flags.has(status::HELD));
        mind.fighting = true;
        cx.signal::<Engagement>();
        reply
    }
}

impl On<TeamChanged> for AIUpdateInterface {
    fn on(&self, mind: &mut Mind, own: Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.obey(mind, own, &Stop, cx);
    }
}

impl On<Death> for AIUpdateInterface {
    fn on(&self, mind: &mut Mind, ((_, _, looks), ..): Own<'_>, _: &Death, _: &mut Context<'_>) {
        *mind = Mind::default();
        looks.insert(condition::DYING);
    }
}
