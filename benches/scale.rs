//! Runs each workload at ten times the size of its benchmark, in a process of its own, and prints its time and
//! the process's peak memory. Name workloads to run only those.

use springald::character::{Character, CharacterOptions, Crowd};
use springald::math::{Aabb, SVector};
use springald::particles::cloth::LinkKind;
use springald::physics::import;
use springald::physics::world::{Tile, TileGrid, TileMap};
use springald::prelude::*;
use springald_examples::barrage::{self, Barrage, DT, Gunnery, Surfaces};
use springald_examples::{level, orbits};
use std::fmt::Write;
use std::time::Instant;
use std::{env, error::Error, fs, process::Command};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Workload = (&'static str, fn() -> Outcome);

const WORKLOADS: [Workload; 15] = [
    ("mesh", mesh),
    ("import", import_obj),
    ("layout", layout),
    ("landscape", landscape),
    ("lobs", || lobs(1_000_000, 0, 600, false)),
    ("hitboxes", || lobs(1_000_000, 10_000, 600, false)),
    ("threads", || lobs(10_000_000, 0, 100, true)),
    ("plane", plane),
    ("verbs", verbs),
    ("crowd", crowd),
    ("tiles", tiles),
    ("craters", craters),
    ("ragdolls", ragdolls),
    ("cloth", cloth),
    ("orbits", orbit_batch),
];

fn main() -> Outcome {
    let names: Vec<_> = env::args().skip(1).collect();
    if let [name] = &names[..] {
        let (_, run) = WORKLOADS.iter().find(|(own, _)| own == name).ok_or("no such workload")?;
        println!("{name}");
        run()?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        println!("  peak memory: {}", peak.unwrap_or("known only on Linux").trim());
        return Ok(());
    }
    let all = WORKLOADS.map(|(name, _)| name.to_owned());
    for name in if names.is_empty() { &all[..] } else { &names } {
        if !Command::new(env::current_exe()?).arg(name).status()?.success() {
            return Err(format!("{name} failed").into());
        }
    }
    Ok(())
}

/// Prints how long each of `count` of `what` took.
fn time<T>(what: &str, count: usize, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let started = Instant::now();
    let result = work()?;
    let each = started.elapsed().as_secs_f64() * 1e9 / count as f64;
    println!("  {what}: {:.2?} for {count}, {each:.1} ns each", started.elapsed());
    Ok(result)
}

fn steps<E: Error + 'static>(
    what: &str,
    [count, ticks]: [usize; 2],
    mut step: impl FnMut() -> Result<(), E>,
) -> Outcome {
    time(what, count * ticks, || Ok((0..ticks).try_for_each(|_| step())?))
}

fn saved_and_loaded<S>(state: &S, count: usize) -> Outcome
where
    S: Digest + serde::Serialize + serde::de::DeserializeOwned,
{
    let bytes =
        time("saving", count, || Ok(postcard::to_allocvec(state).map_err(|e| e.to_string())?))?;
    let copy: S =
        time("loading", count, || Ok(postcard::from_bytes(&bytes).map_err(|e| e.to_string())?))?;
    println!("  snapshot: {} bytes each", bytes.len() / count);
    assert_eq!(copy.checksum(), state.checksum());
    Ok(())
}

/// A square kilometre in five million triangles.
fn fine_terrain() -> level::Geometry {
    level::terrain(1, 1582).geometry()
}

fn mesh() -> Outcome {
    const CASTS: usize = 1_000_000;
    let geometry = fine_terrain();
    let mut world = StaticWorld::new();
    let rng = &mut Rng::new(1);
    let mesh = time("building", geometry.triangles.len(), || Ok(geometry.mesh()?))?;
    drop(geometry);
    let bounds = mesh.bounds();
    let triangles = mesh.triangles().len();
    world.insert(mesh)?;
    for (what, radius) in [("rays", 0.0), ("sweeps", 0.3)] {
        let hits = time(what, CASTS, || {
            let drop = |_: &usize| {
                let [x, z] = [0, 2].map(|axis| rng.between(bounds.min[axis], bounds.max[axis]));
                let [from, to] = [bounds.max.y + 1.0, bounds.min.y - 1.0].map(|y| [x, y, z]);
                world.cast(&Cast::sphere(from, to, radius)).is_some()
            };
            Ok((0..CASTS).filter(drop).count())
        })?;
        assert_eq!(hits, CASTS);
    }
    saved_and_loaded(&world, triangles)
}

fn import_obj() -> Outcome {
    let geometry = fine_terrain();
    let mut text = String::new();
    geometry.vertices.iter().try_for_each(|at| writeln!(text, "v {} {} {}", at.x, at.y, at.z))?;
    geometry
        .triangles
        .iter()
        .try_for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1))?;
    let count = geometry.triangles.len();
    drop(geometry);
    let mesh = time("triangles", count, || Ok(import::mesh_from_bytes(text.as_bytes())?))?;
    println!("  file: {} MB", text.len() / 1_000_000);
    assert_eq!(mesh.triangles().len(), count);
    Ok(())
}

/// A city of copies of one small mesh, half of them stretched in one of ten ways.
fn layout() -> Outcome {
    const COPIES: usize = 100_000;
    let node = |at: usize| {
        let [x, z, height] = [at % 316 * 3, at / 316 * 3, 1 + at % 2 * (at % 20)];
        format!(
            r#"{{"name":"Hut.{at}","mesh":0,"translation":[{x},0,{z}],"rotation":[0,{at},0,9999],"scale":[1,{height},1]}}"#
        )
    };
    let nodes = (0..COPIES).map(node).collect::<Vec<_>>().join(",");
    let file = format!(
        r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
        "accessors":[{{"bufferView":0,"componentType":5121,"type":"VEC3","count":3000}}],
        "bufferViews":[{{"buffer":0,"byteLength":9000}}],"buffers":[{{"uri":"hut.bin","byteLength":9000}}]}}"#
    );
    let hut = |_: &str| Ok((0..9000_u32).map(|at| (at * at % 7 % 3) as u8).collect());
    let options = import::LayoutOptions::default().with_resolver(hut);
    let layout =
        time("read", COPIES, || Ok(import::layout_from_bytes(file.as_bytes(), &options)?))?;
    let mut world = StaticWorld::new();
    time("inserted", COPIES, || Ok(layout.insert_into(&mut world)?))?;
    assert_eq!(world.len(), COPIES);
    Ok(())
}

/// The largest that Unreal exports.
fn landscape() -> Outcome {
    const SIDE: usize = 8129;
    let height = |at: usize| ((at % SIDE).abs_diff(4000) * (at / SIDE % 16)) as u16;
    let file: Vec<u8> = (0..SIDE * SIDE).flat_map(|at| height(at).to_le_bytes()).collect();
    let options = import::HeightmapOptions::default().with_raw(import::RawFormat::U16);
    let ground =
        time("samples", SIDE * SIDE, || Ok(import::heightmap_from_bytes(&file, options)?))?;
    assert_eq!(ground.rows(), SIDE);
    Ok(())
}

fn pacing<const D: usize>(homes: impl Iterator<Item = SVector<f32, D>>) -> Vec<Hitbox<D>> {
    let motion = SVector::<f32, D>::from_fn(|axis, _| if axis == 0 { 4.0 * DT } else { 0.0 });
    homes
        .zip(0..)
        .map(|(home, entity)| Hitbox::sphere(entity, home, 0.75).with_motion(motion))
        .collect()
}

fn lobs(rounds: usize, targets: usize, ticks: usize, is_parallel: bool) -> Outcome {
    let mesh = level::terrain(1, 500).geometry().mesh()?;
    let rng = &mut Rng::new(3);
    let bounds = mesh.bounds().grow([1.0; 3]);
    let ground = Surfaces::of(&mesh, |_| true);
    let targets = pacing((0..targets).map(|_| ground.point(rng) + Vector3::y() * 2.0));
    let shots = Gunnery::LOBS.shots(&mesh, rounds, rng);
    let mut barrage =
        Barrage::new(shots, targets, bounds.including(bounds.max + Vector3::y() * 1e3))?;
    let forces = barrage::forces()?;
    let mut world = StaticWorld::new();
    world.insert(mesh)?;
    steps("round-steps", [rounds, ticks], || barrage.step(&forces, &world, is_parallel).map(drop))?;
    saved_and_loaded(&barrage.swarm, rounds)
}

fn plane() -> Outcome {
    const ROUNDS: usize = 1_000_000;
    // Ten times the area too, so that flights are as long.
    let arena = Aabb::new([-632.0; 2], [632.0; 2]);
    let rng = &mut Rng::new(5);
    let mut world = StaticWorld::new();
    for [start, along] in barrage::flat_shots(&arena, 5000, rng) {
        world.insert(Shape::segment(start, start + along * 0.1))?;
    }
    let targets = pacing(barrage::flat_shots(&arena, 2000, rng).into_iter().map(|[at, _]| at));
    let mut barrage = Barrage::new(barrage::flat_shots(&arena, ROUNDS, rng), targets, arena)?;
    steps("round-steps", [ROUNDS, 200], || barrage.step(&Pipeline::new(), &world, false).map(drop))
}

fn verbs() -> Outcome {
    const BODIES: usize = 100_000;
    let mut cars = vec![RigidBody2::new(1.0, 1.0)?; BODIES];
    steps("bodies", [BODIES, 100], || {
        for car in std::hint::black_box(&mut cars) {
            car.drive_along([0.8, 0.6], 20.0, 25.0, DT);
            car.stick_to([-0.6, 0.8], 4.0, DT);
            car.apply_drag(0.1, DT);
            car.clamp_top_speed(18.0);
            car.aim_at(1.0, 12.0, 7.0, 25.0, DT);
        }
        Ok::<_, std::convert::Infallible>(())
    })
}

/// A person to each square of 1.5 m, who all walk their own ways.
fn crowd() -> Outcome {
    let mut world = StaticWorld::new();
    let rng = &mut Rng::new(1);
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [600.0, 1.0, 600.0]))?;
    for side in [32, 100, 317] {
        let mut people = Vec::new();
        let mut wishes = Vec::new();
        for index in 0..side * side {
            let feet = [1.5 * (index % side) as f32, 0.0, 1.5 * (index / side) as f32];
            people.push(Character::new(feet, CharacterOptions::default())?);
            wishes.push([rng.between(-2.0, 2.0), 0.0, rng.between(-2.0, 2.0)]);
        }
        let mut crowd = Crowd::new();
        steps("steps", [people.len(), 120], || {
            people.iter_mut().zip(&wishes).for_each(|(person, &wish)| person.walk(wish));
            crowd.step(&mut people, &world, DT)
        })?;
    }
    Ok(())
}

fn tiles() -> Outcome {
    const SIDE: usize = 4096;
    let rng = &mut Rng::new(1);
    let caves = |[x, y]: [usize; 2]| {
        let is_rock = math::sin(0.11 * x as f32) + math::sin(0.07 * (x + 2 * y) as f32) > 0.0;
        if is_rock { Tile::SOLID } else { Tile::EMPTY }
    };
    let map = time("building", SIDE * SIDE, || {
        Ok(TileMap::from_fn([SIDE; 2], TileGrid::y_down([16.0; 2]), caves)?)
    })?;
    let mut world = StaticWorld::new();
    let level = world.insert(map)?;
    steps("tiles set", [1, 1_000_000], || {
        let place = [(); 2].map(|()| rng.between(0.0, SIDE as f64) as usize);
        world.set_tile(
            level,
            place,
            if caves(place).is_empty() { Tile::SOLID } else { Tile::EMPTY },
        )
    })?;
    saved_and_loaded(&world, SIDE * SIDE)
}

fn craters() -> Outcome {
    const SIDE: usize = 4097;
    let rng = &mut Rng::new(1);
    let mut world = StaticWorld::new();
    let hills = |x: f32, z: f32| math::sin(0.1 * x) * math::sin(0.1 * z);
    let ground = world.insert(Heightfield::from_fn([SIDE; 2], [0.5; 2], hills)?)?;
    steps("craters", [1, 10_000], || {
        world.dig_crater(ground, [rng.between(0.0, 2048.0), 0.0, rng.between(0.0, 2048.0)], 3.0)
    })
}

fn ragdolls() -> Outcome {
    const FIGURES: usize = 2000;
    let mut world = StaticWorld::new();
    let mut rng = Rng::new(1);
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [400.0, 1.0, 400.0]))?;
    let options = RagdollOptions::default().with_sleep_speed(0.0);
    let mut figures = Ragdolls::new(Humanoid::skeleton(), options)?;
    for index in 0..FIGURES {
        let ground = [6.0 * (index % 50) as f32, rng.between(0.7, 1.7), 6.0 * (index / 50) as f32];
        figures.spawn(Humanoid::standing(ground).with_velocity([
            rng.between(-1.0, 1.0),
            0.0,
            1.5,
        ]))?;
    }
    steps("ragdoll-steps", [FIGURES, 90], || figures.step(&world, DT).map(drop))?;
    saved_and_loaded(&figures, FIGURES)
}

fn cloth() -> Outcome {
    const SIDE: usize = 203;
    let mut world = StaticWorld::new();
    let spacing = 2.0 / (SIDE - 1) as f32;
    world.insert(Shape::sphere([0.0; 3], 0.5))?;
    let sheet = Sheet::new([-1.0, 0.6, -1.0], Vector3::x(), Vector3::z()).with_size(SIDE, SIDE);
    let options = ClothOptions::default().with_radius(0.5 * spacing).with_air_density(0.0);
    let mut cloth = Cloth::sheet(sheet.with_spacing(spacing).with_pins(PinMode::None), options)?;
    steps("particle-steps", [SIDE * SIDE, 60], || cloth.step(&world, DT).map(drop))?;
    let limited = cloth.links().filter(|link| link.kind != LinkKind::Bend);
    println!("  greatest stretch: {:.3}", limited.map(|link| link.stretch).fold(0.0, f32::max));
    saved_and_loaded(&cloth, SIDE * SIDE)
}

fn orbit_batch() -> Outcome {
    const BODIES: usize = 100_000;
    let mut batch = orbits::debris(BODIES)?;
    steps("body-steps", [BODIES, 1000], || batch.step(1.0))?;
    saved_and_loaded(&batch, BODIES)
}
