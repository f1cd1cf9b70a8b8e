//! Hooks give orders, forbid them, and hear what becomes of them and of their object.

use phalanx_core::Killed;
use phalanx_core::event::{OrderBegan, OrderEnded, OrderQueued};

use crate::support::*;

/// Has a `Sergeant` send an object to one place and then to another.
#[derive(State, Clone)]
struct Dispatch(ObjectId, [Vec2; 2]);

/// Has it begin a mission of its own.
#[derive(State, Clone)]
struct Undertake(Mission);

/// Keeps a diary of what it hears, and will not go north of a line.
#[derive(Params)]
struct Sergeant {}

impl Module for Sergeant {
    type State = Vec<String>;
    type Own<'a> = &'a mut Errand;
}

impl On<Dispatch> for Sergeant {
    fn on(&self, _: &mut Vec<String>, _: &mut Errand, message: &Dispatch, cx: &mut Context) {
        let &Dispatch(who, [first, second]) = message;
        cx.order(who, Move { to: first });
        cx.queue_order(who, Move { to: second });
    }
}

impl On<Undertake> for Sergeant {
    fn on(&self, _: &mut Vec<String>, errand: &mut Errand, it: &Undertake, cx: &mut Context) {
        errand.begin(it.0, cx);
    }
}

impl Veto for Sergeant {
    fn veto(
        &self,
        _: &mut Vec<String>,
        _: &mut Errand,
        order: Proposal,
        _: &mut Context,
    ) -> Option<&'static str> {
        order.get::<Move>().filter(|it| it.to.y > 500.0).map(|_| "it is too far north")
    }
}

macro_rules! notes {
    ($($message:ty: $note:expr,)*) => {$(
        impl On<$message> for Sergeant {
            fn on(&self, diary: &mut Vec<String>, _: &mut Errand, it: &$message, _: &mut Context) {
                diary.push($note(it).into());
            }
        }
    )*};
}

notes! {
    Fired: |_| "fired",
    Killed: |_| "killed",
    Promoted: |_| "promoted",
    Reached: |_| "arrived",
    OrderEnded: |it: &OrderEnded| format!("{} {:?}", it.order, it.outcome),
}

const INI: &str = "
    ChildObject Leader Soldier
      IsTrainable = Yes
      ExperienceRequired = 0 1 5 9
      TransportSlotCount = 1
      Behavior = Sergeant Diary
      End
    End
    ChildObject Gnat Walker
      ExperienceValue = 1
      Body = ActiveBody Body
        MaxHealth = 10
      End
    End
    ChildObject Barn House
      Behavior = GarrisonContain Loft
        ContainMax = 2
      End
    End
    ChildObject Bomb Dummy
      Behavior = FireWeaponWhenDeadBehavior Blast
        DeathWeapon = Burst
        StartsActive = Yes
      End
      Behavior = DestroyDie Gone
      End
    End";

fn leader() -> (Game, ObjectId) {
    let mut registry = registry();
    registry.class(
        class!(Sergeant, hears Dispatch, Undertake, Fired, Killed, Promoted, Reached, OrderEnded),
    );
    let files = [("common.ini", include_str!("../menagerie/common.ini")), ("test.ini", INI)];
    let content = registry.load(&[Layer::memory("test", files)]);
    assert!(content.diagnostics().is_empty(), "{}", content.diagnostics());
    let mut game = Game::of(content, Settings::default());
    let leader = game.spawn("Leader", Blue, (100.0, 100.0));
    (game, leader)
}

fn diary(game: &Game, leader: ObjectId) -> String {
    game.sim.state::<Sergeant>(leader, "Diary").unwrap().join(", ")
}

#[test]
fn a_hook_orders_itself_or_another_and_can_queue() {
    for is_own in [true, false] {
        let (mut game, leader) = leader();
        let who = if is_own { leader } else { game.spawn("Walker", Blue, (100.0, 130.0)) };
        game.send(leader, Dispatch(who, [Vec2::new(150.0, 130.0), Vec2::new(150.0, 200.0)]));
        game.run_until(80, |game| game.distance(who, (150.0, 130.0)) < 6.0);
        game.run(120);
        assert!(game.distance(who, (150.0, 200.0)) < 6.0);
        let began = game.told::<OrderBegan>(who, "number");
        assert_eq!(game.told::<OrderQueued>(who, "number"), began[1..]);
        assert_eq!(game.told::<OrderEnded>(who, "number"), began);
    }
}

#[test]
fn a_veto_leaves_the_object_at_what_it_was_doing() {
    let (mut game, leader) = leader();
    for to in [Vec2::new(900.0, 100.0), Vec2::new(150.0, 100.0), Vec2::new(100.0, 600.0)] {
        game.order(leader, Move { to });
        game.run(5);
    }
    game.run(80);
    assert_eq!(game.refusals(leader), ["it is too far north"]);
    assert_eq!(diary(&game, leader), "Move Cancelled, Move Failed, arrived, Move Done");
}

#[test]
fn a_module_hears_its_object_fire_kill_and_rise() {
    let (mut game, leader) = leader();
    let target = game.spawn("Gnat", Red, (150.0, 100.0));
    game.order(leader, Attack { target });
    game.run(10);
    assert_eq!(diary(&game, leader), "fired, killed, promoted, Attack Done");
}

#[test]
fn every_order_ends_once_however_its_object_is_lost() {
    let losses: [fn(&mut Game, ObjectId); 4] = [
        |game, it| game.kill(it),
        |game, it| game.sim.remove(it).unwrap(),
        |game, it| game.sim.change_team(it, game.team(Red)).unwrap(),
        |game, it| game.order(it, Stop),
    ];
    for (case, lose) in losses.into_iter().enumerate() {
        let (mut game, leader) = leader();
        game.send(leader, Dispatch(leader, [Vec2::new(900.0, 100.0), Vec2::ZERO]));
        game.run(5);
        lose(&mut game, leader);
        game.run(5);
        let ended = game.told::<OrderEnded>(leader, "order");
        assert_eq!(ended.iter().filter(|it| *it == "Move").count(), 2, "{case}");
    }
}

#[test]
fn missions_fight_on_the_way_guard_and_enter() {
    let (mut game, leader) = leader();
    let gnat = game.spawn("Gnat", Red, (350.0, 150.0));
    game.send(leader, Undertake(Mission::AttackMove(Vec2::new(500.0, 100.0))));
    game.run_until(600, |game| game.distance(leader, (500.0, 100.0)) < 6.0);
    assert!(!game.is_alive(gnat));

    game.send(leader, Undertake(Mission::Guard(Vec2::new(500.0, 200.0))));
    game.run(150);
    let gnat = game.spawn("Gnat", Red, (560.0, 200.0));
    game.run_until(60, |game| !game.is_alive(gnat));

    let barn = game.spawn("Barn", Blue, (500.0, 300.0));
    game.send(leader, Undertake(Mission::Enter(barn)));
    game.run_until(200, |game| container_of(&game.sim, leader) == Some(barn));
}

#[test]
fn a_death_names_the_team_and_template_of_a_killer_that_is_gone() {
    let (mut game, _) = leader();
    let bomb = game.spawn("Bomb", Blue, (600.0, 600.0));
    let gnat = game.spawn("Gnat", Red, (615.0, 600.0));
    game.run(1);
    game.order(bomb, Hit::kill());
    game.run(1);
    let died =
        game.sim.events().find(|it| it.object == gnat && it.get::<Died>().is_some()).unwrap();
    let &Died { source_team, source_template, .. } = died.get().unwrap();
    assert_eq!((source_team, source_template), (game.team(Blue), Some(game.id("Bomb"))));
    assert_eq!((died.team, game.exists(bomb), game.exists(gnat)), (game.team(Red), false, false));
}
