//! A 64 × 64 sheet dropped over a ball. Both sides have the same particles and links, and no air or self-collision.
//! The work is the greatest stretch that is left between neighbours.

use super::to_rapier;
use crate::peers::jolt::{Fabric, Link, Scene};
use crate::{Agreement, Case, Lap, Setup, Side};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SoftBodyBuilder, Vector};
use springald::math::Vector3;
use springald::particles::cloth::{Cloth, ClothOptions, PinMode, Sheet};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::particles::DT;
use std::error::Error;

const SIDE: usize = 64;
const SPACING: f32 = 2.0 / (SIDE - 1) as f32;
const CORNER: Vector3<f32> = Vector3::new(-1.0, 0.6, -1.0);
const BALL_RADIUS: f32 = 0.5;
const TICKS: usize = 60;

/// With these, Jolt's sheet ends about 1% more stretched than ours.
const JOLT_ITERATIONS: u32 = 12;

/// Ours, against Jolt. A sheet this fine that lies on something is quicker with these than with the default.
const SUBSTEPS: usize = 16;

fn stretch(position: impl Fn(usize) -> Vector) -> f64 {
    let across = (0..SIDE * SIDE).filter(|at| at % SIDE > 0).map(|at| [at - 1, at]);
    let down = (SIDE..SIDE * SIDE).map(|at| [at - SIDE, at]);
    let lengths = across.chain(down).map(|[a, b]| position(a).distance(position(b)));
    (lengths.fold(0.0, f32::max) / SPACING).into()
}

fn options() -> ClothOptions {
    ClothOptions::default().with_radius(0.5 * SPACING).with_air_density(0.0)
}

fn sheet(options: ClothOptions) -> Result<Cloth, Box<dyn Error>> {
    let sheet =
        Sheet::new(CORNER, Vector3::x(), Vector3::z()).with_size(SIDE, SIDE).with_spacing(SPACING);
    Ok(Cloth::sheet(sheet.with_pins(PinMode::None), options)?)
}

fn ours(options: ClothOptions) -> Result<Side, Box<dyn Error>> {
    falling_on(Shape::sphere([0.0; 3], BALL_RADIUS), sheet(options)?)
}

fn falling_on(shape: Shape<3>, start: Cloth) -> Result<Side, Box<dyn Error>> {
    let mut world = StaticWorld::new();
    world.insert(shape)?;
    let mut cloth = start.clone();
    Ok(Box::new(move || {
        cloth.clone_from(&start);
        Lap::time(TICKS, || {
            for _ in 0..TICKS {
                cloth.step(&world, DT).expect("the step is valid");
            }
            stretch(|at| to_rapier(cloth.positions()[at]))
        })
    }))
}

fn drape(ours: Side, peer: Side, agreement: Agreement) -> Setup {
    Ok(vec![Case { label: "drape".into(), ours, peer, agreement }])
}

pub(super) fn against_rapier() -> Setup {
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
        let cloth = world.insert_soft_body(sheet.mass(4.0 * options().density).can_sleep(false));
        // The first step builds rapier's caches.
        world.step();
        Lap::time(TICKS, || {
            (0..TICKS).for_each(|_| world.step());
            stretch(|at| world.soft_bodies[cloth].particle_position(at))
        })
    };
    drape(ours(options())?, Box::new(peer), Agreement::NoWorse)
}

pub(super) fn against_jolt() -> Setup {
    if Scene::ball(BALL_RADIUS)?.is_none() {
        return Ok(Vec::new());
    }
    let options = options().with_substeps(SUBSTEPS);
    let start = sheet(options)?;
    let fabric = Fabric {
        inverse_mass: (SIDE * SIDE) as f32 / (4.0 * options.density),
        radius: options.radius,
        friction: options.friction,
        damping: options.drag,
        compliances: [
            options.stretch_compliance,
            options.shear_compliance,
            options.bend_compliance,
        ],
        iterations: JOLT_ITERATIONS,
    };
    let links = start
        .links()
        .map(|link| Link { ends: link.particles.map(|end| end as u32), kind: link.kind as u32 });
    let links: Vec<_> = links.collect();
    let peer = move || {
        let mut scene = Scene::ball(BALL_RADIUS).ok().flatten().expect("it was made before");
        scene.add_cloth(&fabric, start.positions(), &links);
        Lap::time(TICKS, || {
            (0..TICKS).for_each(|_| scene.step(DT));
            stretch(|at| to_rapier(scene.position(0, at)))
        })
    };
    drape(ours(options)?, Box::new(peer), Agreement::NoWorse)
}

/// The drape; a flag in the wind; and a sheet that falls edge first, into a heap.
pub(super) fn self_collision() -> Setup {
    let upright = |down: [f32; 3], pins: PinMode, wind: f32, options: ClothOptions| {
        let sheet = Sheet::new([0.0, 2.1, 0.0], [1.0, 0.0, 0.05], down).with_pins(pins);
        let options = options.with_air_density(ClothOptions::default().air_density);
        let mut cloth = Cloth::sheet(sheet.with_size(SIDE, SIDE).with_spacing(SPACING), options)?;
        cloth.set_wind([wind, 0.0, 0.0])?;
        falling_on(Shape::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 9.0]), cloth)
    };
    let case = |label: &str, side: &dyn Fn(ClothOptions) -> Result<Side, Box<dyn Error>>| {
        let ours = side(options().with_self_collision(true))?;
        Ok(Case {
            label: label.into(),
            ours,
            peer: side(options())?,
            agreement: Agreement::Within(0.05),
        })
    };
    [
        case("drape", &ours),
        case("flag", &|options| upright([0.0, -1.0, 0.0], PinMode::LeftColumn, 8.0, options)),
        case("heap", &|options| upright([0.02, -1.0, 0.1], PinMode::None, 0.0, options)),
    ]
    .into_iter()
    .collect()
}
