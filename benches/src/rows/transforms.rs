//! Transform propagation against bevy's. Both move some roots and then propagate, on equal threads.
//!
//! Bevy's scale may differ between axes, and ours may not. This workload uses one scale.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy_ecs::prelude::{ChildOf, Entity, IntoScheduleConfigs, Schedule, World};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy_transform::components::{GlobalTransform, Transform as BevyTransform};
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
    sync_simple_transforms,
};
use phalanx::ecs::{Hierarchy, Rotation, Transform};
use phalanx::math::Vec3;

use crate::harness::{Bench, Rival, Row, Run, THREADS, grouped, timed};

const FRAMES: usize = 20;

/// A third of a turn about the diagonal. With it and a scale of 2 all sums are exact, so the rivals
/// can be compared bit for bit.
const TURN: [f32; 4] = [0.5; 4];
const SCALE: f32 = 2.0;

/// Equal trees, in which every inner node has three children.
#[derive(Clone, Copy)]
struct Forest {
    trees: usize,
    nodes_per_tree: usize,
    /// One root in this many moves.
    stride: usize,
}

impl Forest {
    /// The parent and the offset of each node, parents first.
    fn nodes(self) -> impl Iterator<Item = (Option<usize>, [f32; 3])> {
        (0..self.trees * self.nodes_per_tree).map(move |index| {
            let within = index % self.nodes_per_tree;
            let parent = within.checked_sub(1).map(|rank| index - within + rank / 3);
            (parent, [(within % 3) as f32, 1.0, (index % 5) as f32])
        })
    }

    fn moving<T: Copy>(self, nodes: &[T]) -> impl Iterator<Item = T> {
        nodes.iter().copied().step_by(self.nodes_per_tree * self.stride)
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let (trees, large) = bench.size((2500, 100_000), (100, 400));
    for (name, forest) in [
        ("small trees, all moving", Forest { trees, nodes_per_tree: 40, stride: 1 }),
        ("small trees, 1% moving", Forest { trees, nodes_per_tree: 40, stride: 100 }),
        ("one moving tree", Forest { trees: 1, nodes_per_tree: large, stride: 1 }),
    ] {
        let [ours, bevy] = bench.race_often(3, [ours(forest, bench)?, bevy(forest)])?;
        let nodes = grouped(forest.trees * forest.nodes_per_tree);
        let name = format!("Transforms of {nodes} nodes in {name}: ours / bevy");
        bench.report(Row::ratio(name, &ours, &bevy).level());
    }
    Ok(())
}

fn ours(forest: Forest, bench: &Bench) -> Result<Rival<'static>> {
    let local = |at: Vec3| Transform::at(at).rotated(Rotation::from_array(TURN)).scaled(SCALE);
    let (mut world, mut tree) = (phalanx::ecs::World::new(), Hierarchy::default());
    let mut nodes = Vec::new();
    for (parent, offset) in forest.nodes() {
        let node = world.spawn(((),))?;
        tree.insert(node, Transform::IDENTITY);
        tree.set_parent(node, parent.map(|parent| nodes[parent]), local(offset.into()))?;
        nodes.push(node);
    }
    let pool = bench.pool();
    tree.propagate(&*pool);
    Ok(Rival::new("ours", move || {
        let (moved, time) = timed(|| {
            (0..FRAMES).try_for_each(|frame| {
                let place = local(Vec3::X * frame as f32);
                forest.moving(&nodes).try_for_each(|root| tree.set_local(root, place))?;
                tree.propagate(&*pool);
                anyhow::Ok(())
            })
        });
        moved?;
        finish(time, nodes.iter().map(|&node| Some(tree.world(node)?.position.into())))
    }))
}

fn bevy(forest: Forest) -> Rival<'static> {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
    let mut world = World::new();
    world.init_resource::<StaticTransformOptimizations>();
    let mut nodes: Vec<Entity> = Vec::new();
    for (parent, offset) in forest.nodes() {
        let mut local =
            BevyTransform::from_translation(offset.into()).with_scale([SCALE; 3].into());
        [local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w] = TURN;
        nodes.push(match parent {
            Some(parent) => world.spawn((local, ChildOf(nodes[parent]))).id(),
            None => world.spawn(local).id(),
        });
    }
    let mut schedule = Schedule::default();
    schedule.add_systems(
        (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain(),
    );
    schedule.run(&mut world);
    Rival::new("bevy", move || {
        let (moved, time) = timed(|| {
            (0..FRAMES).try_for_each(|frame| {
                for root in forest.moving(&nodes) {
                    world.get_mut::<BevyTransform>(root)?.translation =
                        [frame as f32, 0.0, 0.0].into();
                }
                schedule.run(&mut world);
                world.clear_trackers();
                Some(())
            })
        });
        moved.context("a root is gone")?;
        let place = |&node: &Entity| Some(world.get::<GlobalTransform>(node)?.translation().into());
        finish(time, nodes.iter().map(place))
    })
}

fn finish(time: Duration, mut places: impl Iterator<Item = Option<[f32; 3]>>) -> Result<Run> {
    let fold = |digest: u64, along: f32| digest.wrapping_mul(31).wrapping_add(along as u64);
    let digest = places.try_fold(0, |digest, place| Some(place?.into_iter().fold(digest, fold)));
    Ok(Run::new(time, digest.context("a node is gone")?).per(FRAMES))
}
