//! A 64 × 64 sheet dropped over a ball. Both sides have the same particles and links, their default
//! quality, and no air or self-collision. The work is the greatest stretch that is left between neighbours.

use super::to_rapier;
use crate::{Agreement, Case, Lap, Setup};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SoftBodyBuilder, Vector};
use springald::math::Vector3;
use springald::particles::cloth::{Cloth, ClothOptions, PinMode, Sheet};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::particles::DT;

const SIDE: usize = 64;
const SPACING: f32 = 2.0 / (SIDE - 1) as f32;
const CORNER: Vector3<f32> = Vector3::new(-1.0, 0.6, -1.0);
const BALL_RADIUS: f32 = 0.5;
const TICKS: usize = 60;

fn stretch(position: impl Fn(usize) -> Vector) -> f64 {
    let across = (0..SIDE * SIDE).filter(|at| at % SIDE > 0).map(|at| [at - 1, at]);
    let down = (SIDE..SIDE * SIDE).map(|at| [at - SIDE, at]);
    let lengths = across.chain(down).map(|[a, b]| position(a).distance(position(b)));
    (lengths.fold(0.0, f32::max) / SPACING).into()
}

pub(super) fn setup() -> Setup {
    let mut world = StaticWorld::new();
    world.insert(Shape::sphere([0.0; 3], BALL_RADIUS))?;
    let sheet =
        Sheet::new(CORNER, Vector3::x(), Vector3::z()).with_size(SIDE, SIDE).with_spacing(SPACING);
    let options = ClothOptions::default().with_radius(0.5 * SPACING).with_air_density(0.0);
    let start = Cloth::sheet(sheet.with_pins(PinMode::None), options)?;
    let mut cloth = start.clone();
    let ours = move || {
        cloth.clone_from(&start);
        Lap::time(TICKS, || {
            for _ in 0..TICKS {
                cloth.step(&world, DT).expect("the step is valid");
            }
            stretch(|at| to_rapier(cloth.positions()[at]))
        })
    };
    let peer = move || {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::ball(BALL_RADIUS), None);
        let sheet = SoftBodyBuilder::cloth(
            to_rapier(CORNER),
            Vector::Z * SPACING,
            Vector::X * SPACING,
            SIDE,
            SIDE,
        );
        let cloth = world.insert_soft_body(sheet.mass(4.0 * options.density).can_sleep(false));
        // The first step builds rapier's caches.
        world.step();
        Lap::time(TICKS, || {
            (0..TICKS).for_each(|_| world.step());
            stretch(|at| world.soft_bodies[cloth].particle_position(at))
        })
    };
    let ours = Box::new(ours);
    let peer = Box::new(peer);
    Ok(vec![Case { label: "drape".into(), ours, peer, agreement: Agreement::NoWorse }])
}
