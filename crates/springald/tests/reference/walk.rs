//! Where a character ends on a small course: in our world, in one that has only `cast`, and on rapier's colliders.

use crate::cases::{Case, Verdict, for_each};
use springald::character::{Character, CharacterOptions, CharacterShape};
use springald::math::{InvalidValue, SVector, rotation_about};
use springald::physics::world::{
    Layers, Mesh, Object, RigidMotion, Shape, ShapePose, StaticWorld, World,
};
use springald_stage::OnlyCast;

const SOLID: Layers = Layers::only(0);
const ONE_WAY: Layers = Layers::only(1);

/// Ticks in which nothing walks or moves.
const SETTLING: u32 = 10;

fn float(case: &Case, name: &str) -> f32 {
    case.number(name) as f32
}

fn points<const D: usize>(object: &Case, name: &str) -> Vec<SVector<f32, D>> {
    object.list(name).iter().map(|point| point.vector::<D>("").cast()).collect()
}

fn triangles(object: &Case) -> Vec<[u32; 3]> {
    points::<3>(object, "triangles")
        .iter()
        .map(|corners| corners.map(|at| at as u32).into())
        .collect()
}

fn layers(object: &Case) -> Layers {
    if object.is_set("one_way") { ONE_WAY } else { SOLID }
}

fn moves(object: &Case) -> bool {
    object.has("velocity") || object.has("spin")
}

/// Walks the course. `step` is told whether the objects move in that tick.
fn run<const D: usize>(
    case: &Case,
    mut step: impl FnMut(&mut Character<D>, bool, f32) -> Result<(), InvalidValue>,
) -> Verdict {
    let is_box = case.text("shape") == "box";
    let options = CharacterOptions::default()
        .with_shape(if is_box { CharacterShape::Box } else { CharacterShape::Capsule })
        .with_radius(float(case, "radius"))
        .with_height(float(case, "height"))
        .with_step_height(float(case, "step_height"))
        .with_snap_distance(float(case, "snap"))
        .with_max_slope(float(case, "max_slope"))
        .with_gravity(float(case, "gravity"))
        .with_one_way_layers(ONE_WAY);
    let vector = |name| case.vector::<D>(name).cast::<f32>();
    let mut hero = Character::new(vector("feet"), options)?.with_up(vector("up"))?;
    let dt = 1.0 / float(case, "rate");
    for _ in 0..SETTLING {
        step(&mut hero, false, dt)?;
    }
    hero.set_velocity(hero.velocity() + hero.up() * float(case, "jump"));
    let mut path = Vec::new();
    for tick in 0..case.number("ticks") as u32 {
        hero.walk(vector("walk"));
        step(&mut hero, true, dt)?;
        if case.is_set("grounded") && !hero.is_on_ground() || hero.is_crushed() {
            return Err(format!("at tick {tick} it is in the air or crushed: {hero:?}").into());
        }
        path.push(hero.feet());
    }
    let end = hero.feet();
    let stillness = (1e-4 * float(case, "unit")).max(2.0 * (end.amax().next_up() - end.amax()));
    let mut last = path.iter().rev().take(case.number("still") as usize);
    if let Some(place) = last.find(|place| (*place - end).norm() > stillness) {
        return Err(format!("it moved from {place:?} to {end:?}").into());
    }
    case.compare_vector("want", end.cast())
}

fn in_our_world<const D: usize>(case: &Case, object_of: impl Fn(&Case) -> Object<D>) -> Verdict
where
    StaticWorld<D>: World<D>,
{
    let objects = case.list("objects");
    let mut world = StaticWorld::new();
    let mut ids = Vec::new();
    for object in &objects {
        ids.push(world.insert(object_of(object).with_layers(layers(object)))?);
    }
    if !objects.iter().any(moves) {
        run(case, |hero, _, dt| hero.step(&OnlyCast(&world), dt))
            .map_err(|error| format!("with only `cast`, {error}"))?;
    }
    let mut ticks = 0.0;
    run(case, |hero, is_moving, dt| {
        ticks += f64::from(is_moving);
        for (object, &id) in
            objects.iter().zip(&ids).filter(|(object, _)| is_moving && moves(object))
        {
            let velocity =
                if object.has("velocity") { object.vector("velocity") } else { SVector::zeros() };
            let spin = if object.has("spin") { float(object, "spin") } else { 0.0 };
            let from = world.pose_of(id).expect("it was inserted").position;
            let to = object.vector::<D>("center") + velocity * (ticks / case.number("rate"));
            let motion = RigidMotion::turn_about(from, [0.0, spin * dt, 0.0]);
            world
                .move_by(id, motion.with_shift(to.cast::<f32>() - from), dt)
                .expect("it is in range");
        }
        hero.step(&world, dt)?;
        world.end_tick();
        Ok(())
    })
}

fn block<const D: usize>(object: &Case) -> Object<D> {
    let mut pose = ShapePose::at(object.vector::<D>("center").cast::<f32>());
    if D == 3 {
        pose = pose.with_rotation(rotation_about([0.0, 1.0, 0.0], float(object, "yaw")));
    }
    Object::new(Shape::cuboid([0.0; D], object.vector::<D>("half").cast::<f32>())).with_pose(pose)
}

#[cfg(all(feature = "rapier2d-036", feature = "rapier3d-036"))]
fn on_rapier(case: &Case) -> Verdict {
    macro_rules! walk_on {
        ($rapier:ident, $dimensions:literal, |$object:ident, $vectors:ident| $surface:expr, $turn:expr) => {{
            use $rapier::prelude::*;
            let mut engine = PhysicsWorld::new();
            for $object in &case.list("objects") {
                let vector = |name| {
                    Vector::from_array($object.vector::<$dimensions>(name).cast::<f32>().into())
                };
                let $vectors = |name| {
                    let points = points::<$dimensions>($object, name).into_iter();
                    points.map(|point| Vector::from_array(point.into())).collect()
                };
                let collider = if $object.has("half") {
                    let shape = SharedShape::new(Cuboid::new(vector("half")));
                    ColliderBuilder::new(shape).translation(vector("center")).rotation($turn)
                } else {
                    $surface
                };
                let groups = Group::from_bits_truncate(layers($object).0);
                let groups = InteractionGroups::all().with_memberships(groups);
                engine.insert_collider(collider.collision_groups(groups), None);
            }
            engine.step();
            run::<$dimensions>(case, |hero, _, dt| hero.step(&engine, dt))
        }};
    }
    if case.list("objects").iter().any(moves) {
        Ok(())
    } else if case.number("dim") == 2.0 {
        walk_on!(
            rapier2d,
            2,
            |object, vectors| ColliderBuilder::polyline(vectors("polyline"), None),
            0.0
        )
    } else {
        walk_on!(
            rapier3d,
            3,
            |object, vectors| ColliderBuilder::trimesh(vectors("vertices"), triangles(object))?,
            Vector::Y * float(object, "yaw")
        )
    }
}

#[test]
fn walk() {
    for_each("walk", |case| {
        #[cfg(all(feature = "rapier2d-036", feature = "rapier3d-036"))]
        on_rapier(case).map_err(|error| format!("on rapier, {error}"))?;
        if case.number("dim") == 2.0 {
            return in_our_world(case, |object| match object.has("polyline") {
                true => Shape::polyline(points::<2>(object, "polyline")).into(),
                false => block(object),
            });
        }
        in_our_world(case, |object| match object.has("vertices") {
            true => Mesh::new(points::<3>(object, "vertices"), triangles(object))
                .expect("a mesh")
                .into(),
            false => block(object),
        })
    });
}
