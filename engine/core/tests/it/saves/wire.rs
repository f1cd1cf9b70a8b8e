//! Orders as bytes.

use phalanx_core::event::Refused;
use phalanx_core::{OrderError, Random};

use super::damage::mutate;
use super::*;

fn fly(sim: &Simulation, objects: impl IntoIterator<Item = ObjectId>, x: f32) -> Command<Fly> {
    Command::new(objects, Fly { to: Vec2::splat(x), dream: sim.content().find("Stone") })
}

fn packed<O: Order>(sim: &Simulation, command: Command<O>) -> Vec<u8> {
    command.named(sim.content()).to_bytes()
}

#[test]
fn bytes_give_the_same_order_and_take_about_a_byte_an_object() {
    let [mut direct, mut remote] = [(); 2].map(|()| hive(400));
    direct.run(20);
    remote.run(20);
    let mut ids: Vec<_> = direct.sim.objects().collect();
    assert!(ids.iter().any(|id| id.to_bits() >> 32 > 0), "some slots have been used again");
    assert!(packed(&direct.sim, fly(&direct.sim, ids.clone(), 1.0)).len() < 100 + 2 * ids.len());

    ids.reverse();
    ids.extend(
        [u64::from(u32::MAX), 0xffff_fffe << 32].map(|bits| ObjectId::from_bits(bits).unwrap()),
    );
    let command = fly(&direct.sim, ids, 5.0).queued(true);
    remote.sim.order_from(remote.red, &packed(&direct.sim, command.clone())).unwrap();
    direct.sim.order(command.by(direct.red)).unwrap();
    assert_eq!(remote.sim.hash(), direct.sim.hash());
}

#[test]
fn a_player_cannot_script_nor_hold_up_another() {
    let mut game = Game::new(&hive_registry(), HIVE);
    let bee = game.spawn("Bee", 0.0, game.red);
    let (sim, blue) = (&mut game.sim, game.blue);
    let before = sim.hash();
    let hit = packed(sim, Command::new([bee], blow(1.0)));
    assert_eq!(sim.order_from(game.red, &hit), Err(OrderError::NotForPlayers("Hit".into())));
    let nowhere = packed(sim, fly(sim, [bee], f32::NAN));
    assert!(matches!(sim.order_from(game.red, &nowhere), Err(OrderError::Unfit { .. })));
    assert_eq!(sim.hash(), before);

    for team in [blue, blue, game.red] {
        sim.order_from(team, &packed(sim, fly(sim, [bee], 700.0).queued(true))).unwrap();
    }
    assert_eq!(sim.pending_orders().filter(|each| each.order().name == "Fly").count(), 3);
    sim.step().unwrap();
    assert_eq!(sim.count::<Refused>(), 2);
    assert_eq!(sim.state::<Forager>(bee, "Mind").unwrap().dreams.len(), 1);
}

#[test]
fn mutated_orders_are_taken_or_refused() {
    let mut game = hive(6);
    let sound = packed(&game.sim, fly(&game.sim, game.sim.objects(), 5.0));
    let taken = (0..3000).filter(|&seed| {
        let mut bytes = sound.clone();
        mutate(&mut bytes, &mut Random::keyed(&[seed]));
        game.sim.order_from(game.red, &bytes).is_ok()
    });
    assert!((100..2900).contains(&taken.count()));
    game.run(3);
}
