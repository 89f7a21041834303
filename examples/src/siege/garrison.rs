//! What stands in the line of fire.

use springald::ballistics::hitbox::Hitbox;
use springald::math::{Aabb, Vector3};
use springald::physics::world::{Object, ObjectId, Shape, StaticWorld, WorldError};

/// A smashed crate is replaced after this many ticks.
const RESTOCK_TICKS: u32 = 480;

/// A soldier who paces between two points.
#[derive(Clone, Debug, PartialEq)]
pub struct Defender {
    /// Where the feet are.
    pub position: Vector3<f32>,
    /// From the feet to the crown, in metres.
    pub height: f32,
    /// How many rounds have hit.
    pub hits: u64,
    beat: [Vector3<f32>; 2],
    /// From 0 to 1 on the way out, and on to 2 on the way back.
    progress: f32,
}

impl Defender {
    pub(super) fn new(beat: [Vector3<f32>; 2], progress: f32, height: f32) -> Self {
        let mut defender = Self { position: beat[0], height, hits: 0, beat, progress };
        defender.walk(0.0);
        defender
    }

    /// The radius of the body, which is a capsule.
    pub fn radius(&self) -> f32 {
        self.height / 5.0
    }

    /// The ends of the body's axis.
    pub fn spine(&self) -> [Vector3<f32>; 2] {
        [self.radius(), self.height - self.radius()].map(|up| self.position + Vector3::y() * up)
    }

    /// Walks on for `dt`, and gives the hitbox for that tick.
    pub(super) fn pace(&mut self, entity: u64, dt: f32) -> Hitbox<3> {
        let [hips, head] = self.spine();
        let from = self.position;
        self.walk(self.height * dt);
        Hitbox::capsule(entity, hips, head, self.radius()).with_motion(self.position - from)
    }

    fn walk(&mut self, distance: f32) {
        let [from, to] = self.beat;
        self.progress = (self.progress + distance / (to - from).norm().max(self.height)) % 2.0;
        self.position = from.lerp(&to, 1.0 - (1.0 - self.progress).abs());
    }
}

/// A box in the world that enough hits smash.
#[derive(Clone, Debug, PartialEq)]
pub struct Crate {
    /// Where it stands.
    pub bounds: Aabb<f32, 3>,
    pub(super) object: Option<ObjectId>,
    hits: usize,
    ticks_to_restock: u32,
}

impl Crate {
    /// A crate that the next [`restock`](Self::restock) puts on the ground at `foot`.
    pub(super) fn new(foot: Vector3<f32>, side: f32) -> Self {
        let bounds = Aabb::around(foot + Vector3::y() * side / 2.0, [side / 2.0; 3]);
        Self { bounds, object: None, hits: 0, ticks_to_restock: 0 }
    }

    /// Whether it is whole.
    pub fn is_standing(&self) -> bool {
        self.object.is_some()
    }

    /// Takes a hit, and says whether that was one too many.
    pub(super) fn strike(&mut self, world: &mut StaticWorld<3>, toughness: usize) -> bool {
        self.hits += 1;
        let Some(object) = self.object.take_if(|_| self.hits >= toughness) else { return false };
        world.remove(object);
        (self.hits, self.ticks_to_restock) = (0, RESTOCK_TICKS);
        true
    }

    /// Counts a tick toward replacing it, if it is smashed.
    pub(super) fn restock(&mut self, world: &mut StaticWorld<3>) -> Result<(), WorldError> {
        self.ticks_to_restock = self.ticks_to_restock.saturating_sub(1);
        if self.object.is_none() && self.ticks_to_restock == 0 {
            let shape = Shape::cuboid(self.bounds.center(), self.bounds.size() / 2.0);
            self.object =
                Some(world.insert(Object::new(shape).with_material(super::battle::CRATE))?);
        }
        Ok(())
    }
}
