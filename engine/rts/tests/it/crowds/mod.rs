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
fn those_who_keep_a_slow_pace_get_past_friends_who_stand_at_a_corner() {
    let ini = "Locomotor Crawl\n Surfaces = GROUND\n Speed = 6\n End
               ChildObject Snail Walker\n Locomotor = SET_NORMAL Crawl\n End";
    let mut game = game(ini);
    game.paint((600.0, 0.0), (620.0, 520.0), phalanx_core::Ground::Cliff);
    game.block(("Walker", Blue), (570.0, 525.0), (6, 3), 10.0);
    let mut group = game.block(("Walker", Blue), (450.0, 300.0), (10, 10), 12.0);
    group.push(game.spawn("Snail", Blue, (700.0, 200.0)));
    game.order_all(&group, Move { to: Vec2::new(800.0, 300.0) });
    game.run_until(4800, |game| group.iter().all(|&unit| game.place(unit).x > 680.0));
}
