//! Bodies, sieges, places, piles and fast things.

mod bodies;
mod endings;
mod fast;
mod places;
mod sieges;

use crate::support::*;

/// The templates of the exhibit of crowds, and some more.
fn game(more: &str) -> Game {
    Game::new(&format!("{}\n{more}", include_str!("../../menagerie/crowds.ini")))
}

impl Game {
    /// So many columns and rows of units, with so much between their centres.
    fn block(
        &mut self,
        (template, side): (&str, Side),
        corner: (f32, f32),
        (columns, rows): (usize, usize),
        pitch: f32,
    ) -> Vec<ObjectId> {
        let at = |n| (corner.0 + pitch * (n / rows) as f32, corner.1 + pitch * (n % rows) as f32);
        (0..columns * rows).map(|n| self.spawn(template, side, at(n))).collect()
    }

    fn order_all(&mut self, group: &[ObjectId], order: impl Order) {
        self.sim.order(Command::new(group.iter().copied(), order)).unwrap();
    }

    /// How many of a group stand more than half inside another.
    fn stacked(&self, group: &[ObjectId]) -> usize {
        let places: Vec<_> = group.iter().map(|&unit| self.place(unit)).collect();
        let radius = self.sim.template_of(group[0]).unwrap().radius();
        let around = |at: &Vec2| places.iter().filter(|it| it.distance(*at) < radius).count();
        places.iter().filter(|at| around(at) > 1).count()
    }

    /// Whether nothing moves or looks round in the next 50 ticks.
    fn is_at_rest(&mut self) -> bool {
        let updates = |game: &Self| {
            let modules = game.sim.profile().modules;
            modules.iter().filter(|it| it.class == "Locomotion").map(|it| it.updates).sum::<u64>()
        };
        let before = updates(self);
        self.run(50);
        updates(self) == before
    }

    #[track_caller]
    fn come_to_rest(&mut self, limit: u32) {
        assert!((0..limit / 50).any(|_| self.is_at_rest()), "someone is still awake");
    }
}

#[test]
fn fast_units_that_march_with_a_slow_one_are_not_held_back_by_those_who_stand_in_the_way() {
    let ini = "Locomotor Crawl\n Surfaces = GROUND\n Speed = 12\n End
               ChildObject Snail Walker\n Locomotor = SET_NORMAL Crawl\n End";
    let mut game = game(ini);
    game.block(("Walker", Blue), (400.0, 440.0), (8, 12), 11.0);
    let mut group = game.block(("Walker", Blue), (300.0, 480.0), (4, 4), 12.0);
    group.push(game.spawn("Snail", Blue, (500.0, 300.0)));
    game.order_all(&group, Move { to: Vec2::new(800.0, 480.0) });
    game.run_until(1800, |game| group.iter().all(|&unit| game.place(unit).x > 650.0));
}
