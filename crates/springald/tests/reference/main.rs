//! The library against answers from outside it. `data/README.md` says where they come from.

mod cases;
#[cfg(feature = "world-3d")]
mod turning;
#[cfg(all(feature = "world-2d", feature = "world-3d"))]
mod walk;

use cases::{Case, for_each};
use springald::ballistics::aim::{self, AimError, Gun, Loft, Solver, Target, Throw};
use springald::ballistics::flight::Ballistics;
use springald::math::{InvalidValue, Vector3};
use springald::orbits::{Orbit, OrbitBatch, OrbitState};
use springald::physics::dynamics::{
    Air, Atmosphere, DragLaw, Integrator, Projectile, QuadraticDrag, StandardAtmosphere,
};
use springald::physics::world::Cast;

fn throw(case: &Case) -> Throw<f64, 2> {
    Throw::new([0.0, 0.0], [case.number("x"), case.number("y")], case.number("gravity"))
}

fn windy_air(case: &Case) -> Result<Ballistics<f64, 3>, InvalidValue> {
    Ballistics::new()
        .with_integrator(Integrator::Rk4)
        .with_drag(QuadraticDrag::new(case.number("drag_coefficient"), case.number("area"))?)
        .with_atmosphere(Air::new(case.number("air_density"), 288.15)?)
        .with_wind(case.vector("wind"))?
        .with_gravity([0.0, -case.number("gravity"), 0.0])
}

#[test]
fn launch_angles() {
    for_each("launch_angles", |case| {
        [(Loft::Low, "want/low"), (Loft::High, "want/high")].into_iter().try_for_each(
            |(loft, want)| {
                let launch = throw(case).at_speed(case.number("speed"), loft);
                case.expect(launch, |launch| case.compare(want, launch.elevation))
            },
        )
    });
}

#[test]
fn launch_speed() {
    for_each("launch_speed", |case| {
        case.expect(throw(case).at_elevation(case.number("angle")), |launch| {
            case.compare("want", launch.speed)
        })
    });
}

#[test]
fn intercept() {
    for_each("intercept", |case| {
        let [shooter, target, velocity] =
            ["shooter", "target", "target_velocity"].map(|name| case.vector::<2>(name));
        let met = aim::intercept(shooter, case.number("speed"), target, velocity);
        case.expect(met, |met| case.compare_vector("want/point", met.point))
    });
}

#[test]
fn lead() {
    for_each("lead", |case| {
        let throw =
            Throw::new(case.vector::<3>("shooter"), case.vector("target"), case.number("gravity"));
        let lead = throw.leading(case.vector("target_velocity"));
        [(Loft::Low, "want/low"), (Loft::High, "want/high")].into_iter().try_for_each(
            |(loft, want)| {
                case.expect(lead.at_speed(case.number("speed"), loft), |launch| {
                    case.compare(&format!("{want}/time"), launch.time)?;
                    case.compare_vector(&format!("{want}/velocity"), launch.velocity)
                })
            },
        )
    });
}

#[test]
fn atmosphere() {
    for_each("atmosphere", |case| {
        let air = StandardAtmosphere::earth().air(case.number("altitude"));
        case.compare("want/density", air.density)?;
        case.compare("want/pressure", air.pressure)?;
        case.compare("want/temperature", air.temperature)?;
        case.compare("want/speed_of_sound", air.speed_of_sound)
    });
}

#[test]
fn flight() {
    for_each("flight", |case| {
        let air = windy_air(case)?;
        let mut round = Projectile::new([0.0; 3], case.vector("velocity"), case.number("mass"))?;
        for _ in 0..case.number("steps") as u32 {
            air.step(&mut round, case.number("dt"))?;
        }
        case.compare_vector("want/position", round.position)?;
        case.compare_vector("want/velocity", round.velocity)
    });
}

#[test]
fn aim_with_drag() {
    for_each("aim_with_drag", |case| {
        let air = windy_air(case)?;
        let loft = match case.text("arc") {
            "low" => Loft::Low,
            "high" => Loft::High,
            other => return Err(format!("unknown arc {other}").into()),
        };
        let solver = Solver::new(&air, 1.0 / 240.0)?.with_tolerance(1e-4).with_loft(loft);
        let gun = Gun::new([0.0; 3], case.number("speed"))?.with_mass(case.number("mass"));
        let shot = match solver
            .solve(&gun, Target::moving(case.vector("target"), case.vector("target_velocity")))
        {
            Err(AimError::OutOfRange) => None,
            solved => Some(solved?),
        };
        case.expect(shot, |shot| {
            case.compare("want/time", shot.time)?;
            case.compare_vector("want/velocity", shot.body.velocity)
        })
    });
}

#[test]
fn rifle() {
    for_each("rifle", |case| {
        let law = match case.text("table") {
            "G1" => DragLaw::g1(),
            "G7" => DragLaw::g7(),
            other => return Err(format!("unknown table {other}").into()),
        };
        let drag =
            QuadraticDrag::from_ballistic_coefficient(law, case.number("ballistic_coefficient"))?;
        let air = Ballistics::new().with_drag(drag).with_integrator(Integrator::Rk4);
        let mut bullet = Projectile::new([0.0, 0.0], [case.number("muzzle_speed"), 0.0], 0.01)?;
        let mut before = bullet;
        let range = case.number("range");
        while bullet.position.x < range && bullet.time < 100.0 {
            before = bullet;
            air.step(&mut bullet, 1e-4)?;
        }
        let fraction = (range - before.position.x) / (bullet.position.x - before.position.x);
        case.compare("want/time", before.time + (bullet.time - before.time) * fraction)?;
        case.compare("want/speed", before.velocity.lerp(&bullet.velocity, fraction).norm())?;
        case.compare("want/drop", -before.position.lerp(&bullet.position, fraction).y)
    });
}

#[test]
fn orbit() {
    for_each("orbit", |case| {
        let gm = case.number("gm");
        let time = case.number("time");
        let steps = case.number("steps");
        let start = OrbitState::new(case.vector("position"), case.vector("velocity"));
        let mut batch = OrbitBatch::new(gm, [start])?;
        for _ in 0..steps as u32 {
            batch.step(time / steps)?;
        }
        case.compare_vector("want/position", batch.get(0).unwrap().position)?;
        case.compare_vector("want/position", Orbit::new(gm, start)?.after(time)?.state().position)
    });
}

#[cfg(feature = "import")]
fn cast_at_meshes(name: &str, cast: impl Fn(&Case, [Vector3<f32>; 2]) -> Cast<3>) {
    use springald::physics::import::load_mesh;
    use springald::physics::world::{StaticWorld, World};
    use std::collections::BTreeMap;

    let folder =
        std::env::var_os("SPRINGALD_DATA").expect("SPRINGALD_DATA names the meshes' folder");
    let mut worlds = BTreeMap::new();
    for_each(name, |case| {
        let mesh = case.text("mesh");
        if !worlds.contains_key(mesh) {
            let mut world = StaticWorld::new();
            world.insert(load_mesh(std::path::Path::new(&folder).join(mesh))?)?;
            worlds.insert(mesh.to_owned(), world);
        }
        let hit = worlds[mesh]
            .cast(&cast(case, ["start", "end"].map(|end| case.vector::<3>(end).cast())));
        case.expect(hit, |hit| case.compare("want/distance", hit.distance.into()))
    });
}

#[cfg(not(feature = "import"))]
fn cast_at_meshes(name: &str, _: impl Fn(&Case, [Vector3<f32>; 2]) -> Cast<3>) {
    panic!("`{name}` reads meshes: run it with `--workspace` or `--features import`");
}

#[test]
#[ignore = "needs the meshes in SPRINGALD_DATA"]
fn ray() {
    cast_at_meshes("ray", |_, [start, end]| Cast::ray(start, end));
}

#[test]
#[ignore = "needs the meshes in SPRINGALD_DATA"]
fn sphere_sweep() {
    cast_at_meshes("sphere_sweep", |case, [start, end]| {
        Cast::sphere(start, end, case.number("radius") as f32)
    });
}

#[test]
#[ignore = "needs the meshes in SPRINGALD_DATA"]
fn capsule_sweep() {
    cast_at_meshes("capsule_sweep", |case, [start, end]| {
        Cast::capsule(
            start,
            end,
            case.number("radius") as f32,
            case.vector::<3>("half_axis").cast::<f32>(),
        )
    });
}
