//! The world as it was when the tick began, which is all that a hook can read of other objects.

use phalanx_ecs::{CHUNK_ROWS, Entities, Location, ModuleStore};

use super::{Content, Nearby, Scene, Seen, Template, Terrain, Visibility, require_published};
use crate::base::math::{IVec2, Vec2, Vec3};
use crate::base::{ObjectId, Part, Position, Relation, Team, Teams, Tick, status};
use crate::grid::Grid;
use crate::mail::{Address, KindId};

/// Read-only access to published parts, teams and world modules.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let content = Registry::new().template("Tree", |_| {}).load(&[]);
/// let tree = |x| Spawn::new(content.find("Tree").unwrap(), Vec3::new(x, 0.0, 0.0));
/// let mut sim = Simulation::new(content.clone(), Settings::default())?;
/// let trees = sim.spawn_all([tree(10.0), tree(90.0)])?;
///
/// let nearest = sim.view().near(Vec2::new(70.0, 0.0), 100.0).nearest(|_| true);
/// assert_eq!(nearest.map(|tree| tree.id()), Some(trees[1]));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    scene: &'a Scene,
    entities: &'a Entities,
    pub(crate) modules: &'a ModuleStore,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(scene: &'a Scene, entities: &'a Entities, modules: &'a ModuleStore) -> Self {
        Self { scene, entities, modules }
    }

    #[inline]
    pub(crate) fn profiler(self) -> &'a super::Profiler {
        &self.scene.profiler
    }

    /// The tick being run.
    #[inline]
    pub fn tick(self) -> Tick {
        self.scene.tick
    }

    /// The templates and definitions.
    #[inline]
    pub fn content(self) -> &'a Content {
        &self.scene.content
    }

    /// The players.
    #[inline]
    pub fn teams(self) -> &'a Teams {
        &self.scene.teams
    }

    /// The far corner of the map, whose near corner is the origin.
    #[inline]
    pub fn map_size(self) -> Vec2 {
        self.scene.map_size
    }

    /// An object, unless it is gone or was spawned in this tick.
    #[inline]
    pub fn object(self, id: ObjectId) -> Option<Seen<'a>> {
        self.seen(id, self.entities.locate(id)?)
    }

    /// A [published](Part::PUBLISHED) part of an object. Asking for any other does not build.
    #[inline]
    pub fn get<P: Part>(self, id: ObjectId) -> Option<&'a P> {
        const { require_published::<P>() };
        self.object(id)?.get()
    }

    /// A search among the objects whose centres are within `radius` of a point, seen from above.
    #[inline]
    pub fn near(self, center: Vec2, radius: f32) -> Nearby<'a> {
        Nearby::new(self, center, radius)
    }

    /// A search among the objects whose bounding spheres are within `radius` of a point.
    #[inline]
    pub fn around(self, center: Vec3, radius: f32) -> Nearby<'a> {
        Nearby::sphere(self, center, radius)
    }

    /// The nearest living enemy that a team can see, with its centre within `range`.
    #[inline]
    pub fn nearest_enemy(self, team: Team, from: Vec2, range: f32) -> Option<Seen<'a>> {
        self.near(from, range).enemies_of(team).living().nearest(|enemy| self.sees(team, enemy))
    }

    /// Writes the [`repulsion`](Nearby::repulsion) at each point to the push of the same index.
    /// For a chunk's positions it is about twice as fast as a search for each.
    #[inline]
    pub fn repulsions(self, points: &[Position], radius: f32, strength: f32, pushes: &mut [IVec2]) {
        self.grid().repulsions(points, radius, strength, pushes);
    }

    /// How a team regards an object.
    #[inline]
    pub fn relation(self, team: Team, object: &Seen<'_>) -> Relation {
        Relation::of_sides(self.teams().side(team), object.tag().side())
    }

    /// The height of the ground.
    #[inline]
    pub fn height(self, at: Vec2) -> f32 {
        self.find::<dyn Terrain>().map_or(0.0, |terrain| terrain.height(at))
    }

    /// Whether a team can see an object.
    #[inline]
    pub fn sees(self, team: Team, object: &Seen<'_>) -> bool {
        let is_hidden = object.has(status::STEALTHED)
            && !object.has(status::DETECTED)
            && self.relation(team, object) != Relation::Ally;
        !(is_hidden || object.has(status::ENCLOSED))
            && self.find::<dyn Visibility>().is_none_or(|visibility| visibility.sees(team, object))
    }

    /// The world module that provides an interface such as `dyn Terrain`.
    #[inline]
    pub fn find<I: ?Sized + 'static>(self) -> Option<&'a I> {
        self.modules.find()
    }

    /// Reads something of an object, so that it is in the cache when it is wanted.
    #[inline]
    pub(crate) fn touch(self, id: ObjectId) -> u32 {
        self.object(id).map_or(0, |object| object.tag().0)
    }

    #[inline]
    pub(crate) fn pass(self) -> u32 {
        self.scene.pass
    }

    /// What the random numbers of this pass of this tick are keyed by.
    #[inline]
    pub(crate) fn pass_key(self) -> u64 {
        self.scene.pass_key
    }

    #[inline]
    pub(crate) fn grid(self) -> &'a Grid {
        &self.scene.grid
    }

    #[inline]
    pub(crate) fn records(self, kind: KindId) -> bool {
        self.scene.recording[kind.index()]
    }

    /// The template of any object, also one that is not published yet.
    #[inline]
    pub(crate) fn template_of(self, id: ObjectId) -> Option<&'a Template> {
        let table = &self.scene.directory.tables[self.entities.locate(id)?.table.index()];
        self.content().template(table.template)
    }

    /// Has some published parts of an object's chunk copied again.
    pub(crate) fn mark_written(self, id: ObjectId, parts: super::PartMask) {
        if let Some(at) = self.entities.locate(id) {
            self.scene.directory.mark_dirty(self.scene.directory.chunk_at(at), parts);
        }
    }

    /// Where to deliver a message, unless the object is gone or would do nothing with it.
    #[inline]
    pub(crate) fn address(self, id: ObjectId, kind: KindId) -> Option<Address> {
        let at = self.entities.locate(id)?;
        let table = &self.scene.directory.tables[at.table.index()];
        let accepts = self.content().templates[table.template.index()].dispatch.accepts(kind);
        let row = at.row as usize;
        accepts.then(|| Address::new(table.chunks[row / CHUNK_ROWS], row))
    }

    #[inline]
    pub(crate) fn id_in_slot(self, slot: u32) -> Option<ObjectId> {
        self.entities.in_slot(slot).map(|(id, _)| id)
    }

    #[inline]
    pub(crate) fn in_slot(self, slot: u32) -> Option<Seen<'a>> {
        let (id, at) = self.entities.in_slot(slot)?;
        self.seen(id, at)
    }

    #[inline]
    fn seen(self, id: ObjectId, at: Location) -> Option<Seen<'a>> {
        let table = &self.scene.directory.tables[at.table.index()];
        let row = at.row as usize;
        let chunk = self.scene.frozen.get(table.chunks[row / CHUNK_ROWS] as usize)?;
        Seen::new(id, &self.content().templates[table.template.index()], chunk, row % CHUNK_ROWS)
    }
}
