//! The minimal battle in the classic design: a heap object for each unit, modules behind virtual
//! calls, a heap of sleeping modules, cells that list their objects, and one thread.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

use anyhow::Result;
use phalanx::math::{IVec2, Vec2};

use super::Minimal;
use super::plane::CELL;
use super::rules::{self, DAMAGE, HEALTH, PUSH, SCAN_PERIOD, SteeringState, UnitStart, VISION};

struct Object {
    team: usize,
    position: Vec2,
    /// Where it will stand when the tick ends.
    destination: Vec2,
    target: Option<u32>,
    health: i32,
}

struct World {
    side: f32,
    /// The objects, indexed by id.
    objects: Vec<Option<Box<Object>>>,
    /// Cells to a side.
    width: usize,
    /// For each cell and team, the ids there.
    cells: Vec<[Vec<u32>; 2]>,
}

impl World {
    fn get(&self, id: u32) -> Option<&Object> {
        self.objects[id as usize].as_deref()
    }

    fn get_mut(&mut self, id: u32) -> Option<&mut Object> {
        self.objects[id as usize].as_deref_mut()
    }

    fn locate(&self, at: Vec2) -> [usize; 2] {
        at.to_array().map(|along| ((along / CELL) as usize).min(self.width - 1))
    }

    fn cell(&mut self, at: Vec2, team: usize) -> &mut Vec<u32> {
        let [column, line] = self.locate(at);
        &mut self.cells[line * self.width + column][team]
    }

    /// Visits a team's objects in the cells within reach, each with the offset from it to `center`.
    fn visit(&self, team: usize, center: Vec2, reach: f32, mut visit: impl FnMut(u32, Vec2)) {
        let [[left, bottom], [right, top]] = [-reach, reach].map(|way| self.locate(center + way));
        for line in bottom..=top {
            for cell in &self.cells[line * self.width..][left..=right] {
                for &id in &cell[team] {
                    self.get(id).into_iter().for_each(|other| visit(id, center - other.position));
                }
            }
        }
    }
}

trait UpdateModule {
    /// Returns how long to sleep, or `None` if its object is gone.
    fn update(&mut self, world: &mut World) -> Option<u32>;
}

struct Lookout {
    owner: u32,
}

impl UpdateModule for Lookout {
    fn update(&mut self, world: &mut World) -> Option<u32> {
        let object = world.get(self.owner)?;
        let mut best = (VISION * VISION, None);
        world.visit(1 - object.team, object.position, VISION, |id, offset| {
            let candidate = (offset.length_squared(), Some(id));
            if candidate < best {
                best = candidate;
            }
        });
        world.get_mut(self.owner)?.target = best.1;
        Some(SCAN_PERIOD)
    }
}

struct Fighter {
    owner: u32,
    steering: SteeringState,
}

impl UpdateModule for Fighter {
    fn update(&mut self, world: &mut World) -> Option<u32> {
        let &Object { position, target, .. } = world.get(self.owner)?;
        let target = target.and_then(|id| world.get_mut(id));
        let (velocity, shoots) =
            self.steering.steer(position, target.as_ref().map(|it| it.position));
        if let Some(target) = target.filter(|_| shoots) {
            target.health -= DAMAGE;
        }
        let mut push = IVec2::ZERO;
        for team in 0..2 {
            world.visit(team, position, 1.0, |_, offset| {
                if offset.length_squared() < 1.0 {
                    push += (offset * ((1.0 - offset.length_squared()) * PUSH)).as_ivec2();
                }
            });
        }
        world.get_mut(self.owner)?.destination =
            rules::advance(position, velocity, push, world.side);
        Some(1)
    }
}

pub struct Classic {
    tick: u32,
    alive: usize,
    world: World,
    /// Each object's modules, in the order in which they run.
    modules: Vec<Box<dyn UpdateModule>>,
    /// The tick at which each module is due, and its index.
    sleepers: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Classic {
    pub fn new(units: usize) -> Self {
        let side = rules::side(units);
        let width = (side / CELL) as usize + 1;
        let cells = vec![Default::default(); width * width];
        let world = World { side, objects: Vec::new(), width, cells };
        let (modules, sleepers) = Default::default();
        let mut battle = Self { tick: 0, alive: units, world, modules, sleepers };
        for UnitStart { id, team, position, steering } in rules::starting_units(units) {
            let object =
                Object { team, position, destination: position, target: None, health: HEALTH };
            battle.world.objects.push(Some(Box::new(object)));
            battle.world.cell(position, team).push(id);
            battle.attach(Lookout { owner: id }, rules::ticks_to_scan(id, 0));
            battle.attach(Fighter { owner: id, steering }, 0);
        }
        battle
    }

    fn attach(&mut self, module: impl UpdateModule + 'static, due: u32) {
        self.sleepers.push(Reverse((due, self.modules.len() as u32)));
        self.modules.push(Box::new(module));
    }

    /// Moves an object to its destination, or removes it if it has died.
    fn settle(&mut self, id: u32) {
        let world = &mut self.world;
        let Some(object) = world.get_mut(id) else { return };
        let Object { team, position: from, destination: to, health, .. } = *object;
        object.position = to;
        if health > 0 && world.locate(from) == world.locate(to) {
            return;
        }
        world.cell(from, team).retain(|&other| other != id);
        if health > 0 {
            world.cell(to, team).push(id);
        } else {
            world.objects[id as usize] = None;
            self.alive -= 1;
        }
    }
}

impl Minimal for Classic {
    fn step(&mut self) -> Result<()> {
        while let Some(mut first) = self.sleepers.peek_mut().filter(|first| first.0.0 <= self.tick)
        {
            match self.modules[first.0.1 as usize].update(&mut self.world) {
                Some(sleep) => first.0.0 = self.tick + sleep,
                None => _ = PeekMut::pop(first),
            }
        }
        (0..self.world.objects.len() as u32).for_each(|id| self.settle(id));
        self.tick += 1;
        Ok(())
    }

    fn alive(&self) -> usize {
        self.alive
    }

    fn checksum(&mut self) -> u64 {
        let digest = |id| self.world.get(id).map(|it| rules::digest(id, it.position, it.health));
        (0..self.world.objects.len() as u32).filter_map(digest).fold(0, u64::wrapping_add)
    }
}
