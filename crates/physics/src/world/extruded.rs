//! A 2D world, for simulations that are in 3D.

use super::contact::convex::lifted;
use super::contact::fraction_along;
use super::{
    Cast, Contact, Edit, Hit, Layers, MAX_COORDINATE, ObjectId, Probe, RigidMotion, ShapePose,
    World,
};
use springald_math::{Aabb, Vector2, Vector3};
use std::cell::Cell;

thread_local! {
    /// The 2D answers of an overlap, kept so that a warm query allocates nothing.
    static CONTACTS: Cell<Vec<Contact<2>>> = const { Cell::new(Vec::new()) };
}

/// A 2D world drawn out along Z without end, so that ropes, balls and ragdolls collide with it. What starts in one
/// plane of Z, and is pushed only along that, stays in it.
///
/// ```
/// use springald_physics::world::{Extruded, Shape, StaticWorld, World};
///
/// let mut level = StaticWorld::new();
/// level.insert(Shape::cuboid([0.0, -1.0], [50.0, 1.0]))?;
/// assert_eq!(Extruded(&level).raycast([0.0, 2.0, 9.0], [0.0, -6.0, 9.0]).unwrap().distance, 2.0);
/// # Ok::<(), springald_physics::world::WorldError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Extruded<W>(pub W);

fn flat_box(bounds: &Aabb<f32, 3>) -> Aabb<f32, 2> {
    Aabb::new(bounds.min.xy(), bounds.max.xy())
}

fn endless(bounds: &Aabb<f32, 2>) -> Aabb<f32, 3> {
    if bounds.is_empty() {
        return Aabb::empty();
    }
    Aabb::new(bounds.min.push(-MAX_COORDINATE), bounds.max.push(MAX_COORDINATE))
}

fn flat_probe(probe: &Probe<3>) -> Probe<2> {
    Probe::capsule(probe.center.xy(), probe.radius, probe.half_axis.xy())
        .with_filter(probe.filter)
        .at_moment(probe.moment)
}

/// `point`, as deep as the nearest part of the axis that reaches `half_axis` each way from `center`.
fn beside(point: Vector2<f32>, center: Vector3<f32>, half_axis: Vector3<f32>) -> Vector3<f32> {
    let along = fraction_along(point - (center - half_axis).xy(), half_axis.xy() * 2.0);
    point.push(center.z + half_axis.z * (2.0 * along - 1.0))
}

fn deepened(contact: &Contact<2>, probe: &Probe<3>) -> Contact<3> {
    Contact {
        point: beside(contact.point, probe.center, probe.half_axis),
        normal: lifted(contact.normal),
        distance: contact.distance,
        surface: contact.surface,
        surface_velocity: lifted(contact.surface_velocity),
    }
}

impl<W: World<2>> World<3> for Extruded<W> {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        let Cast { start, end, radius, half_axis, filter, exits, moments, touching, .. } = *cast;
        let flat = Cast::capsule(start.xy(), end.xy(), radius, half_axis.xy());
        let flat = Cast { filter, exits, moments, touching, ..flat };
        let hit = cast.is_valid().then(|| self.0.cast(&flat))??;
        let center = hit.center.push(start.z + (end.z - start.z) * hit.fraction);
        let point = beside(hit.point, center, half_axis);
        Some(Hit {
            fraction: hit.fraction,
            distance: (end - start).norm() * hit.fraction,
            center,
            point,
            normal: lifted(hit.normal),
            depth: hit.depth,
            from_behind: hit.from_behind,
            surface: hit.surface,
            face_normal: lifted(hit.face_normal),
            local_point: hit.local_point.push(point.z),
            surface_velocity: lifted(hit.surface_velocity),
        })
    }

    fn overlap(&self, probe: &Probe<3>, contacts: &mut Vec<Contact<3>>) {
        let mut flat = CONTACTS.take();
        self.0.overlap(&flat_probe(probe), &mut flat);
        contacts.clear();
        contacts.extend(flat.iter().map(|contact| deepened(contact, probe)));
        CONTACTS.set(flat);
    }

    fn closest(&self, probe: &Probe<3>) -> Option<Contact<3>> {
        self.0.closest(&flat_probe(probe)).map(|contact| deepened(&contact, probe))
    }

    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<3>> {
        let ShapePose { position, rotation, scale } = self.0.pose_of(object)?;
        Some(ShapePose { position: lifted(position), rotation, scale })
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<3>> {
        let RigidMotion { pivot, shift, turn } = self.0.motion_of(object)?;
        Some(RigidMotion { pivot: lifted(pivot), shift: lifted(shift), turn })
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, 3>, layers: Layers) -> bool {
        self.0.has_movers_within(&flat_box(bounds), layers)
    }

    fn revision(&self) -> Option<u64> {
        self.0.revision()
    }

    fn added_since(&self, revision: u64) -> Option<Aabb<f32, 3>> {
        self.0.added_since(revision).as_ref().map(endless)
    }

    fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<3>)) -> bool {
        self.0.visit_edits_since(revision, &mut |edit| {
            visit(&Edit { added: endless(&edit.added), disturbed: endless(&edit.disturbed) });
        })
    }

    fn clearance(&self, from: &Aabb<f32, 3>, to: &Aabb<f32, 3>, layers: Layers) -> f32 {
        self.0.clearance(&flat_box(from), &flat_box(to), layers)
    }
}
