//! Holds the tables of `docs/limits.md` to the library.

use serde::Serialize;
use springald::ballistics::aim::Path;
use springald::ballistics::hitbox::MAX_HITBOXES;
use springald::ballistics::terrain::TerrainStepper;
use springald::character::{Character, CharacterOptions, CharacterShape, Crowd};
use springald::math::geometry::Polygon;
use springald::orbits::OrbitError;
use springald::particles::joints::{BoneFrame, DistanceJoint};
use springald::particles::ragdoll::{Bone, Skeleton};
use springald::particles::rigged::{Grip, RiggedOptions, RiggedRagdolls};
use springald::particles::{MAX_PARTICLES, ParticleError};
use springald::physics::dynamics::{Attractor, PointMasses};
use springald::physics::import::{self, ImportErrorKind};
use springald::physics::rig::{Rig, RigBone, RigError, RigJoint};
use springald::physics::world::{RigidMotion, ShapePose, TileGrid, TileMap};
use springald::prelude::*;
use std::iter::repeat_n;

const DT: f32 = 1.0 / 60.0;

/// The cells of each row that has `columns`.
fn rows(columns: usize) -> Vec<Vec<&'static str>> {
    let lines =
        include_str!("../../../docs/limits.md").lines().filter_map(|line| line.strip_prefix("| "));
    let rows = lines.map(|line| line.split_terminator('|').map(str::trim).collect::<Vec<_>>());
    rows.filter(|row| row.len() == columns).skip(1).collect()
}

fn number(cell: &str) -> Option<f64> {
    (!cell.is_empty()).then(|| cell.replace(',', "").parse().expect(cell))
}

/// How a limit is found.
enum Probe {
    /// Whether so many are accepted.
    Count(fn(usize) -> bool),
    /// Whether this much is.
    Amount(fn(f32) -> bool),
    Precise(fn(f64) -> bool),
    /// The most, where reaching it would take too long.
    Most(f64),
}
use Probe::{Amount, Count, Most, Precise};

fn fits(shape: Shape<3>) -> bool {
    StaticWorld::new().insert(shape).is_ok()
}

fn circle(count: usize) -> impl Iterator<Item = [f32; 2]> + Clone {
    (0..count).map(move |k| math::sin_cos(k as f32 / count as f32 * std::f32::consts::TAU).into())
}

fn import_limit(file: &[u8]) -> Probe {
    limit_of(import::mesh_from_bytes(file))
}

fn limit_of<T: std::fmt::Debug>(loaded: Result<T, import::ImportError>) -> Probe {
    match loaded.unwrap_err().kind {
        ImportErrorKind::TooLarge { limit, .. } => Most(limit as f64),
        other => panic!("{other}"),
    }
}

/// It promises more triangles than any limit, and holds no data.
const HOLLOW_GLTF: &str = r#"{
    "asset": { "version": "2.0" },
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 4294967295 }]
}"#;

/// The limit that a Tiled map with this in it is past. Every file that it names is a template of itself.
#[cfg(feature = "integrations")]
fn map_limit(body: &str) -> Probe {
    let map = format!(
        r#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">{body}</map>"#
    );
    let options = import::LayoutOptions::default()
        .with_resolver(|_| Ok(br#"<template><object template="a"/></template>"#.into()));
    limit_of(import::tiled_from_bytes(map.as_bytes(), &options))
}

fn person(options: CharacterOptions) -> Result<Character<3>, math::InvalidValue> {
    Character::new([0.0; 3], options)
}

fn joints() -> JointedSpheres {
    let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
    set.add_rope(Rope::new([0.0; 3], [1.0, 0.0, 0.0], 1)).unwrap();
    set
}

fn ball(options: SphereOptions) -> Result<BouncingSphere, ParticleError> {
    BouncingSphere::new([0.0; 3], [0.0; 3], options)
}

fn sheet(side: usize, options: ClothOptions) -> Result<Cloth, ParticleError> {
    Cloth::sheet(Sheet::new([0.0; 3], Vector3::x(), Vector3::z()).with_size(side, side), options)
}

/// Joints in a row, of which the first have bones.
fn chain(joints: usize, bones: usize, radius: f32) -> Result<Rig, RigError> {
    Rig::new((0..joints).map(|k| {
        let joint = RigJoint::new("", k.checked_sub(1), ShapePose::at([0.0, 0.3, 0.0]));
        let bone = RigBone::capsule([0.0; 3], [0.0, 0.3, 0.0], radius);
        if k < bones { joint.with_bone(bone) } else { joint }
    }))
}

fn corpse(rig: &Rig) -> Result<(RiggedRagdolls, RagdollId), ParticleError> {
    let mut set = RiggedRagdolls::new(RiggedOptions::default())?;
    let id = set.spawn(rig, rig.bind_pose(), rig.bind_pose(), DT)?;
    Ok((set, id))
}

const CIRCLING: OrbitState =
    OrbitState { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(0.0, 1.0, 0.0) };

fn most_steps(bodies: usize) -> f64 {
    match OrbitBatch::new(1.0, repeat_n(CIRCLING, bodies)).unwrap().advance(1e20, 1.0) {
        Err(OrbitError::TooManySteps { limit, .. }) => limit,
        other => panic!("{other:?}"),
    }
}

/// `None` for a bound on the work of a step or an import, which no cheap call reveals.
fn probe(of: &str, what: &str) -> Option<Probe> {
    let first_words = what.split([',', ':', '(']).next().unwrap().trim();
    Some(match (of, first_words) {
        ("World", "A coordinate") => Amount(|x| fits(Shape::sphere([x, 0.0, 0.0], 0.0))),
        ("World", "A radius or half extent") => Amount(|r| fits(Shape::sphere([0.0; 3], r))),
        ("World", "A pose's scale") => {
            Amount(|scale| ShapePose::<3>::default().with_scale(scale).validate().is_ok())
        }
        ("World", "A turn in one tick") => {
            Amount(|angle| RigidMotion::turn_by_angle([0.0; 2], angle).validate().is_ok())
        }
        ("World", "A move's `dt`") => Amount(|dt| {
            let mut world = StaticWorld::new();
            let id = world.insert(Shape::sphere([0.0; 3], 1.0)).unwrap();
            world.move_to(id, ShapePose::at([1.0; 3]), dt).is_ok()
        }),
        ("World", "Objects") => Most(StaticWorld::<3>::MAX_OBJECTS as f64),
        ("World", "Triangles") => Most(Mesh::MAX_TRIANGLES as f64),
        ("World", "Samples in a heightfield") => Most(Heightfield::MAX_SAMPLES as f64),
        ("World", "Samples along a heightfield's side") => {
            Count(|n| Heightfield::from_fn([n, 2], [1.0; 2], |_, _| 0.0).is_ok())
        }
        ("World", "Tiles in a map") => Most(TileMap::MAX_TILES as f64),
        ("World", "Tiles along a map's side") => {
            Count(|n| TileMap::new([n, 1], TileGrid::y_up([1.0; 2])).is_ok())
        }
        ("World", "Points in a convex hull") => {
            Count(|n| fits(Shape::convex_hull(repeat_n([0.0; 3], n))))
        }
        ("World", "Corners of a polygon") => Count(|n| Polygon::new(circle(n)).is_ok()),
        ("Import", "Bytes in a file") => {
            let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/hollow.obj");
            std::fs::File::create(path).unwrap().set_len((1 << 30) + 1).unwrap();
            let loaded = import::load_mesh(path);
            std::fs::remove_file(path).unwrap();
            limit_of(loaded)
        }
        ("Import", "Triangles") => import_limit(HOLLOW_GLTF.as_bytes()),
        ("Import", "JSON objects and lists in a file") => import_limit(&vec![b'{'; 1 << 24]),
        ("Import", "JSON values in a file") => {
            import_limit(&[&b"{"[..], &vec![b','; (1 << 26) + 1]].concat())
        }
        ("Import", "Nodes") => {
            let file = "o\n".repeat(1 << 21) + "v 0 0 0\nf 1 1 1\n";
            limit_of(import::layout_from_bytes(file.as_bytes(), &import::LayoutOptions::default()))
        }
        ("Import", "Ancestors of a layout's node") => Count(|n| {
            let parents: String =
                (1..=n).map(|child| format!(r#"{{ "children": [{child}] }},"#)).collect();
            let file =
                format!(r#"{{ "asset": {{ "version": "2.0" }}, "nodes": [{parents} {{}}] }}"#);
            import::layout_from_bytes(file.as_bytes(), &import::LayoutOptions::default()).is_ok()
        }),
        #[cfg(feature = "integrations")]
        ("Import", "Cells in all the layers of a map") => {
            map_limit(r#"<layer width="99999" height="99999"/>"#)
        }
        #[cfg(feature = "integrations")]
        ("Import", "XML elements within each other") => map_limit(&"<group>".repeat(99)),
        #[cfg(feature = "integrations")]
        ("Import", "Tiled files that name each other in turn") => {
            map_limit(r#"<objectgroup><object template="a"/></objectgroup>"#)
        }
        ("Forces", "Knots in a drag or lift curve") => Count(|n| {
            DragLaw::by_mach(&(0..n).map(|k| (k as f64, 0.3)).collect::<Vec<_>>()).is_ok()
        }),
        ("Forces", "Sources of gravity in a model") => {
            Count(|n| PointMasses::new(repeat_n(Attractor::new(1.0, [0.0; 3]).unwrap(), n)).is_ok())
        }
        ("Verbs", "Steps in a prediction") => Most(math::motion::MAX_STEPS.into()),
        ("Verbs", "Substeps in a `StepModel`") => Count(|n| {
            StepModel::new(Scheme::Parabolic, DT, [0.0; 2]).unwrap().with_substeps(n as u32).is_ok()
        }),
        ("Aiming", "Waypoints in a path") => Count(|n| Path::new(repeat_n([0.0; 2], n)).is_ok()),
        ("Rounds", "Rounds in a swarm") => Most(Swarm::<3>::MAX_ROUNDS as f64),
        ("Rounds", "Hitboxes in a tick") => Most(MAX_HITBOXES as f64),
        ("Rounds", "Ticks in a history") => Count(|n| History::<3>::new(n).is_ok()),
        ("Rounds", "The number of a recorded tick") => {
            Count(|n| History::<3>::new(1).unwrap().record(n as u64, &[]).is_ok())
        }
        ("Rounds", "Ticks in a preview") => Count(|n| {
            let round = Round::new([0.0; 2], [0.0; 2]).with_lifetime(1);
            round.preview(&Scene::new(&Pipeline::new(), &EmptyWorld), 0.0, DT, n as u32).is_ok()
        }),
        ("Rounds", "Rounds in an emitter's volley") => Count(|n| Emitter::<f32>::ring(n).is_ok()),
        ("Splash", "Samples of cover") => {
            Count(|n| Blast::new([0.0; 3], 1.0).unwrap().with_samples(n).is_ok())
        }
        ("Terrain", "Steps in a flight") => {
            Count(|n| TerrainStepper::<f32>::default().with_max_steps(n as u32).is_ok())
        }
        ("Terrain", "A step's length") => {
            Amount(|dt| TerrainStepper::default().with_dt(dt).is_ok())
        }
        ("Particles", "Particles in a simulation") => Most(MAX_PARTICLES as f64),
        ("Particles", "A coordinate") => Amount(|x| joints().add_particle([x; 3], 1.0).is_ok()),
        ("Particles", "A velocity") => Amount(|v| joints().set_velocity(0, [v; 3]).is_ok()),
        ("Particles", "Gravity") => {
            Amount(|g| ball(SphereOptions::default().with_gravity([g; 3])).is_ok())
        }
        ("Particles", "A radius") => {
            Amount(|r| ball(SphereOptions::default().with_radius(r)).is_ok())
        }
        ("Particles", "A mass") => Amount(|mass| joints().set_mass(0, mass).is_ok()),
        ("Particles", "A joint's or bone's length") => Amount(|length| {
            joints().add_joint(DistanceJoint::new(0, 1).with_length(length)).is_ok()
        }),
        ("Particles", "`dt`") => Amount(|dt| joints().step(&EmptyWorld, dt).is_ok()),
        ("Particles", "Substeps") => {
            Count(|n| ball(SphereOptions::default().with_substeps(n)).is_ok())
        }
        ("Particles", "Pushers in a step") => Count(|n| {
            joints()
                .step_with(&EmptyWorld, &vec![Pusher::sphere([9.0; 3], [9.0; 3], 1.0); n], DT)
                .is_ok()
        }),
        ("Particles", "Joints in a set") => {
            let mut set = joints();
            Most(
                std::iter::from_fn(|| set.add_joint(DistanceJoint::new(0, 1)).ok()).last()? as f64
                    + 1.0,
            )
        }
        ("Particles", "Bones in a skeleton") => Count(|n| {
            let limbs = (1..n).map(|k| Bone::new(0, [1.0, k as f32, 0.0]));
            Skeleton::new(
                [Bone::root([0.0; 3])].into_iter().chain(limbs),
                BoneFrame::new([0, 1], [0, 2]),
            )
            .is_ok()
        }),
        ("Particles", "Triangles round a vertex of cloth") => Count(|n| {
            let fan: Vec<_> = (0..n as u32).map(|k| [n as u32, k, (k + 1) % n as u32]).collect();
            Cloth::mesh(
                circle(n).chain([[0.0; 2]]).map(|[x, z]| [x, 0.0, z]),
                &fan,
                ClothOptions::default(),
            )
            .is_ok()
        }),
        ("Particles", "Strain passes") => {
            Count(|n| sheet(2, ClothOptions::default().with_strain_passes(n)).is_ok())
        }
        ("Particles", "Wind") => {
            Amount(|wind| sheet(2, ClothOptions::default()).unwrap().set_wind([wind; 3]).is_ok())
        }
        ("Rigs", "Joints in a rig") => Count(|n| chain(n, 1, 0.1).is_ok()),
        ("Rigs", "Bones in a rig") => Count(|n| chain(99, n, 0.1).is_ok()),
        ("Rigs", "Bytes in a joint's name") => Count(|n| {
            let mut joints = chain(1, 1, 0.1).unwrap().joints().to_vec();
            joints[0].name = "x".repeat(n);
            Rig::new(joints).is_ok()
        }),
        ("Rigs", "A ragdoll's bone's radius") => {
            Amount(|r| chain(1, 1, r).is_ok_and(|rig| corpse(&rig).is_ok()))
        }
        ("Rigs", "Ragdolls in a set") => Most(RiggedRagdolls::MAX_RAGDOLLS as f64),
        ("Rigs", "Pins on a ragdoll") => Count(|n| {
            let (mut set, id) = corpse(&chain(1, 1, 0.1).unwrap()).unwrap();
            (0..n).all(|k| set.pin(&Grip::new(id, 0, [1e-3 * k as f32; 3]), [0.0; 3]).is_ok())
        }),
        ("Characters", "A radius or height") => Amount(|size| {
            let options = CharacterOptions::default().with_shape(CharacterShape::Box);
            Character::new([0.0; 2], options.with_radius(size).with_height(size)).is_ok()
        }),
        ("Characters", "A step's height") => {
            Amount(|height| person(CharacterOptions::default().with_step_height(height)).is_ok())
        }
        ("Characters", "The steepest slope") => {
            Amount(|slope| person(CharacterOptions::default().with_max_slope(slope)).is_ok())
        }
        ("Characters", "A coordinate") => Amount(|radii| {
            Character::new([0.25 * radii; 3], CharacterOptions::default().with_radius(0.25)).is_ok()
        }),
        ("Characters", "`dt`") => {
            Amount(|dt| person(CharacterOptions::default()).unwrap().step(&EmptyWorld, dt).is_ok())
        }
        ("Characters", "Characters in a crowd") => Most(Crowd::<3>::MAX_CHARACTERS as f64),
        ("Orbits", "Bodies in a batch") => Most(OrbitBatch::MAX_BODIES as f64),
        ("Orbits", "`gm`") => Precise(|gm| OrbitBatch::new(gm, []).is_ok()),
        ("Orbits", "A coordinate") => {
            Precise(|x| OrbitBatch::new(1.0, [OrbitState::new([x; 3], [x; 3])]).is_ok())
        }
        ("Orbits", "Steps in a call") => Most(most_steps(1)),
        ("Orbits", "Steps times bodies in a call") => Most(most_steps(10_000) * 1e4),
        _ => return None,
    })
}

#[test]
fn each_limit_is_where_the_page_says() {
    let mut probed = 0;
    for row in rows(5) {
        let Some(probe) = probe(row[0], row[1]) else { continue };
        probed += 1;
        let ends = [(number(row[2]), -1), (number(row[3]), 1)];
        for (end, outward) in ends.into_iter().filter_map(|(end, outward)| Some((end?, outward))) {
            let past = end + outward as f64 * (1e-6 * end.abs()).max(1e-40);
            let holds = match probe {
                Count(accepts) => {
                    accepts(end as usize) && !accepts((end as usize).wrapping_add_signed(outward))
                }
                Amount(accepts) => accepts(end as f32) && !accepts(past as f32),
                Precise(accepts) => accepts(end) && !accepts(past),
                Most(most) => most == end,
            };
            assert!(holds, "{row:?}");
        }
    }
    assert_eq!(
        probed,
        if cfg!(feature = "integrations") { 68 } else { 65 },
        "a row has been renamed"
    );
}

/// Bytes in memory and saved, for each of `count` elements.
fn sizes<S: Serialize>(count: usize, build: impl FnOnce() -> S) -> [f64; 2] {
    let mut built = None;
    let held = allocation_counter::measure(|| built = Some(build())).bytes_current;
    [held as f64, postcard::to_allocvec(&built).unwrap().len() as f64]
        .map(|bytes| bytes / count as f64)
}

#[test]
fn each_element_takes_about_the_memory_that_the_page_says() {
    const SIDE: usize = 128;
    const COUNT: usize = SIDE * SIDE;
    let places = || (0..COUNT).map(|k| [(k % SIDE) as f32, 0.0, (k / SIDE) as f32]);
    let hills = || Heightfield::from_fn([SIDE; 2], [1.0; 2], |x, z| math::sin(x * z)).unwrap();
    macro_rules! stepped {
        ($count:expr, $simulation:ident = $new:expr, $fill:expr) => {
            sizes($count, || {
                let mut $simulation = $new.unwrap();
                $fill;
                $simulation.step(&EmptyWorld, DT).unwrap();
                $simulation
            })
        };
    }
    let measured = [
        sizes(2 * COUNT, || {
            Mesh::new(hills().vertices(), hills().triangles().collect::<Vec<_>>()).unwrap()
        }),
        sizes(COUNT, hills),
        sizes(COUNT, || {
            let mut world = StaticWorld::new();
            places().for_each(|at| _ = world.insert(Shape::cuboid(at, [0.4; 3])).unwrap());
            world
        }),
        sizes(COUNT, || {
            let mut swarm = Swarm::with_capacity(COUNT);
            places().for_each(|at| _ = swarm.spawn(Round::new(at, at)).unwrap());
            swarm
        }),
        sizes(COUNT, || {
            let mut history = History::new(1).unwrap();
            history
                .record(0, &places().map(|at| Hitbox::sphere(7, at, 0.4)).collect::<Vec<_>>())
                .unwrap();
            history
        }),
        stepped!(
            COUNT,
            pile = SpherePile::new(PileOptions::default()),
            places().for_each(|at| _ = pile.push(at, [0.0; 3]).unwrap())
        ),
        stepped!(
            COUNT,
            set = JointedSpheres::new(JointOptions::default()),
            set.add_rope(Rope::new([0.0; 3], [4e3, 0.0, 0.0], COUNT - 1)).unwrap()
        ),
        stepped!(
            SIDE,
            crowd = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default()),
            places().take(SIDE).for_each(|at| _ = crowd.spawn(Humanoid::standing(at)).unwrap())
        ),
        stepped!(SIDE, crowd = RiggedRagdolls::new(RiggedOptions::default()), {
            let rig = springald_stage::Mannequin::Vrm.rig();
            for at in places().take(SIDE) {
                let model = ShapePose::at(Vector3::from(at) * 3.0);
                let pose: Vec<_> = rig.bind_pose().iter().map(|it| model.compose(it)).collect();
                crowd.spawn(&rig, &pose, &pose, DT).unwrap();
            }
        }),
        stepped!(
            COUNT,
            cloth = sheet(SIDE, ClothOptions::default()),
            cloth.set_wind([1.0; 3]).unwrap()
        ),
        sizes(COUNT, || OrbitBatch::new(1.0, repeat_n(CIRCLING, COUNT)).unwrap()),
    ];
    let stated: Vec<_> =
        rows(3).iter().map(|row| [row[1], row[2]].map(|cell| number(cell).unwrap())).collect();
    let is_near = |(stated, measured): (&f64, &f64)| (measured / stated - 1.0).abs() < 0.15;
    let agree = stated.as_flattened().iter().zip(measured.as_flattened()).all(is_near);
    assert!(agree && stated.len() == measured.len(), "measured {measured:.0?}");
}
