//! The hierarchy, against a model that recomputes everything from its definition.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use phalanx_ecs::state::{Source, Symbols, mix};
use phalanx_ecs::{Entity, Error, Hierarchy, Rotation, State, Transform};
use phalanx_jobs::{Executor, Pool, Serial};

use crate::faults::{PanickingExecutor, attempt};

fn entity(index: u64) -> Entity {
    Entity::from_bits(index).unwrap()
}

fn bytes(tree: &Hierarchy) -> Vec<u8> {
    let mut bytes = Vec::new();
    tree.write(&mut bytes);
    bytes
}

/// A tree in which `parent` gives each node's parent, and each is one step along x from it.
fn grown(count: u64, parent: impl Fn(u64) -> Option<u64>) -> Hierarchy {
    let mut tree = Hierarchy::default();
    for index in 0..count {
        tree.insert(entity(index), Transform::IDENTITY);
        tree.set_parent(entity(index), parent(index).map(entity), Transform::at(Vec3::X)).unwrap();
    }
    tree
}

#[derive(Default)]
struct Model(BTreeMap<Entity, (Option<Entity>, Transform)>);

impl Model {
    fn world(&self, node: Entity) -> Transform {
        let (parent, local) = self.0[&node];
        parent.map_or(local, |parent| self.world(parent) * local)
    }

    fn is_under(&self, node: Entity, top: Entity) -> bool {
        node == top || self.0[&node].0.is_some_and(|parent| self.is_under(parent, top))
    }
}

#[test]
fn random_edits_agree_with_the_model_and_with_a_copy_that_is_reloaded() {
    let mut count = 0;
    let mut below = |bound: u64| {
        count += 1;
        mix(count) % bound
    };
    let (mut model, mut trees) = (Model::default(), [Hierarchy::default(), Hierarchy::default()]);
    let mut refused = 0;
    for step in 0..6000 {
        let (node, other) = (entity(below(300)), entity(below(300)));
        let [x, y, z, turn] = [(); 4].map(|()| below(100) as f32 / 10.0);
        let rotation = Rotation::about(Vec3::new(z, x, y), turn);
        let local = Transform::at(Vec3::new(x, y, z)).rotated(rotation).scaled(0.5 + x / 10.0);
        match below(40) {
            _ if !model.0.contains_key(&node) => {
                model.0.insert(node, (None, local));
                trees.iter_mut().for_each(|tree| tree.insert(node, local));
            }
            0 => {
                let gone = model.0.keys().filter(|&&each| model.is_under(each, node));
                let gone: Vec<_> = gone.copied().collect();
                model.0.retain(|each, _| !gone.contains(each));
                for tree in &mut trees {
                    let mut removed = tree.remove(node);
                    removed.sort();
                    assert_eq!(removed, gone);
                }
            }
            1..25 => {
                let parent = Some(other).filter(|other| model.0.contains_key(other));
                let is_cycle = parent.is_some_and(|parent| model.is_under(parent, node));
                let expected = if is_cycle { Err(Error::OwnAncestor(node, other)) } else { Ok(()) };
                for tree in &mut trees {
                    assert_eq!(tree.set_parent(node, parent, local), expected);
                }
                refused += u32::from(is_cycle);
                if !is_cycle {
                    model.0.insert(node, (parent, local));
                }
            }
            _ => {
                model.0.get_mut(&node).unwrap().1 = local;
                trees.iter_mut().for_each(|tree| tree.set_local(node, local).unwrap());
            }
        }
        if step % 37 == 0 {
            let saved = bytes(&trees[1]);
            assert_eq!(saved, bytes(&trees[0]));
            trees[1] = Hierarchy::read(&mut Source::new(&saved, &Symbols::default())).unwrap();
        }
        if step % 20 == 0 {
            for tree in &mut trees {
                tree.propagate(&Serial);
                assert!(model.0.keys().all(|&each| tree.world(each) == Some(model.world(each))));
            }
        }
    }
    assert!(refused > 10, "only {refused} cycles were tried");
}

#[test]
fn only_what_moved_is_computed_on_any_number_of_threads() {
    let pool = Pool::new(3).unwrap();
    let results = [&Serial as &dyn Executor, &pool].map(|executor| {
        // 4,000 roots, each with four children.
        let mut tree = grown(20_000, |index| (index % 5 > 0).then_some(index / 5 * 5));
        assert_eq!(tree.propagate(executor).count(), 20_000);
        assert_eq!(tree.propagate(executor).count(), 0);
        tree.set_local(entity(500), Transform::at(Vec3::Y)).unwrap();
        tree.set_local(entity(7), Transform::at(Vec3::Z)).unwrap();
        assert_eq!(tree.world(entity(501)).unwrap().position, Vec3::X * 2.0);
        let moved = tree.propagate(executor);
        let mut moved: Vec<_> = moved.iter().map(|(each, _)| each.index()).collect();
        moved.sort_unstable();
        assert_eq!(moved, [7, 500, 501, 502, 503, 504]);
        bytes(&tree)
    });
    assert!(results[0] == results[1]);
}

#[test]
fn a_long_chain_needs_no_stack() {
    let mut tree = grown(20_000, |index| index.checked_sub(1));
    tree.propagate(&Serial);
    assert_eq!(tree.world(entity(19_999)).unwrap().position.x, 20_000.0);
    assert!(tree.set_parent(entity(0), Some(entity(19_999)), Transform::IDENTITY).is_err());
    assert_eq!(tree.remove(entity(1)).len(), 19_999);
}

#[test]
fn nothing_endless_is_stored() {
    let mut tree = grown(4, |index| index.checked_sub(1));
    let endless = Transform::at(Vec3::NAN);
    assert_eq!(tree.set_local(entity(0), endless), Err(Error::NotFinite(entity(0))));
    for index in 0..4 {
        tree.set_local(entity(index), Transform::at(Vec3::X).scaled(1e30)).unwrap();
    }
    assert!(tree.propagate(&Serial).iter().all(|(_, world)| world.is_finite()));
}

#[test]
fn transforms_turn_scale_and_undo() {
    let near = |a: Vec3, b: Vec3| assert!(a.distance(b) < 1e-5, "{a} is not {b}");
    let parent = Transform::at(Vec3::X).rotated(Rotation::about(Vec3::Z, FRAC_PI_2)).scaled(2.0);
    let local = Transform::at(Vec3::X).rotated(Rotation::from_angles(Vec3::Y * FRAC_PI_2));
    near((parent * local).position, Vec3::new(1.0, 2.0, 0.0));
    near((parent * local).rotation * Vec3::Z, Vec3::Y);
    near((parent * local).relative_to(parent) * Vec3::ONE, local * Vec3::ONE);
    for heading in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::new(-0.6, 0.8), Vec2::new(-0.6, -0.8)]
    {
        near(Rotation::facing(heading).heading().extend(0.0), heading.extend(0.0));
    }
}

#[test]
fn a_panicking_executor_loses_no_move() {
    // The middle level is wide enough to be shared among threads.
    let parent = |index| if index < 4000 { (index > 0).then_some(0) } else { Some(index - 3999) };
    let mut tree = grown(4010, parent);
    let mut expected = tree.clone();
    expected.propagate(&Serial);
    assert_eq!(attempt(|| tree.propagate(&PanickingExecutor(0)).count()), None);
    assert!(bytes(&tree) == bytes(&expected));
}
