//! The macros, and a world in which a little of everything happens.

use phalanx_content::Interfaces;
use phalanx_core::prelude::*;
use phalanx_core::{Class, event};

use crate::support::*;

keywords! {
    mod damage: DamageType, after phalanx_core::damage { BITE, ACID }
}

#[test]
fn a_class_has_the_interfaces_of_its_traits() {
    let summary = |class: Class| (class.name().to_owned(), class.interfaces(), class.keys().len());
    assert_eq!(summary(class!(Acts)), ("Acts".into(), Interfaces::UPDATE, 0));
    assert_eq!(summary(class!(crate::support::Born)), ("Born".into(), Interfaces::CREATE, 0));
    assert_eq!(summary(class!(Flesh)), ("Flesh".into(), Interfaces::BODY, 0));
    assert_eq!(summary(class!(Epitaph)), ("Epitaph".into(), Interfaces::DIE, 6));
    assert_eq!(class!(Perk).interfaces(), Interfaces::UPGRADE);
}

#[test]
fn keywords_continue_the_numbers_of_earlier_ones() {
    let content = load(Registry::new().keywords(damage::KEYWORDS), "");
    assert_eq!([damage::HEALING, damage::BITE, damage::ACID].map(Id::index), [1, 2, 3]);
    assert_eq!(content.find("acid"), Some(damage::ACID));
    assert_eq!(content.name(damage::BITE), "BITE");
}

#[test]
fn a_hunter_walks_up_to_its_prey_kills_it_and_leaves_a_mark() {
    fn hunt(at: &mut Position, cx: &mut Context) -> Sleep {
        if let Some(prey) = cx.world().nearest_enemy(cx.team(), at.xy(), 2.0) {
            cx.send(prey.id(), cx.hit(4.0, damage::BITE));
        } else if at.0.x < 10.0 {
            at.0.x += 1.0;
        } else {
            cx.spawn(cx.content().find("Mark").unwrap(), at.0);
            return Sleep::Forever;
        }
        Sleep::NONE
    }
    let mut registry = registry();
    registry.keywords(damage::KEYWORDS).template("Mark", |_| {});
    registry.template("Hunter", |setup| setup.attach("hunt", Acts(hunt)));
    let mut game = Game::new(&registry, "Object Prey\n Body = Flesh Tag\n End\nEnd");
    game.spawn("Hunter", 0.0, game.red);
    let prey = game.spawn("Prey", 7.0, game.blue);

    game.run(7);
    assert_eq!(game.sim.get::<Health>(prey).unwrap().current, 2.0);
    game.run(1);
    assert_eq!(game.sim.get::<Health>(prey), None);
    game.run(10);
    let mark = game.sim.objects().last().unwrap();
    assert_eq!(game.sim.template_of(mark).unwrap().name(), "Mark");
    assert_eq!(game.sim.get(mark), Some(&Position(Vec3::X * 10.0)));
    assert_eq!(game.sim.get(mark), Some(&game.red));
    assert_eq!((game.sim.kills(), game.sim.count::<event::Damaged>()), (1, 3));
}
