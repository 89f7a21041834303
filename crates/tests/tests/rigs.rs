//! One rig, for fitting, hitboxes and a thousand deaths.

use rayon::prelude::*;
use springald::math::{Rng, rotation_about};
use springald::particles::rigged::{RiggedOptions, RiggedRagdolls};
use springald::physics::import;
use springald::physics::rig::{BoneLimits, Rig, RigBone, RigError, RigJoint};
use springald::physics::world::{Mesh, Probe, ShapePose};
use springald::prelude::*;
use springald_examples::corpses::Corpses;
use springald_examples::level;
use springald_stage::{Mannequin, any_pose, beyond_limits, is_through};
use std::f32::consts::PI;

const DT: f32 = 1.0 / 60.0;

type Pose = Vec<ShapePose<3>>;

fn standing(rig: &Rig, model: &ShapePose<3>) -> Pose {
    let mut pose: Pose = rig.joints().iter().map(|joint| joint.bind).collect();
    rig.to_world(model, &mut pose).unwrap();
    pose
}

fn boned(rig: &Rig) -> Vec<usize> {
    (0..rig.joints().len()).filter(|&joint| rig.joints()[joint].bone.is_some()).collect()
}

fn renamed(rename: impl Fn(usize, &str) -> String) -> Vec<RigJoint> {
    let mut joints = Mannequin::Mixamo.joints();
    joints.iter_mut().enumerate().for_each(|(at, joint)| joint.name = rename(at, &joint.name));
    joints
}

#[test]
fn one_person_gets_the_same_bones_whatever_his_names_axes_and_units() {
    let bones = |mannequin: Mannequin| {
        let rig = mannequin.rig();
        let pose = standing(&rig, &mannequin.standing(Vector3::zeros()));
        let mut set = RiggedRagdolls::new(RiggedOptions::default()).unwrap();
        let id = set.spawn(&rig, &pose, &pose, DT).unwrap();
        assert!((set.get(id).unwrap().mass() - 75.0).abs() < 5.0);
        rig.bones(&pose, &pose).unwrap().collect::<Vec<_>>()
    };
    let [mixamo, unreal, vrm] = Mannequin::ALL.map(bones);
    assert_eq!(mixamo.len(), 16);
    for (index, bone) in mixamo.iter().enumerate() {
        // Unreal's arms are bound lower.
        let is_arm = bone.ends[0].x.abs() > 0.19;
        for (other, has_moved) in [(unreal[index], is_arm), (vrm[index], false)] {
            assert_eq!(other.joint, bone.joint);
            assert!((other.radius - bone.radius).abs() < 1e-4);
            assert!(
                has_moved || (0..2).all(|end| (other.ends[end] - bone.ends[end]).norm() < 1e-4)
            );
        }
    }
}

#[test]
fn names_are_found_through_what_exporters_add_to_them() {
    let expected = boned(&Mannequin::Mixamo.rig());
    let dialects: [fn(usize, &str) -> String; 6] = [
        |_, name| name.replace("mixamorig:", ""),
        |_, name| name.replace("mixamorig:", "mixamorig"),
        |_, name| name.replace("mixamorig:", "Armature|mixamorig7:").to_uppercase(),
        |at, name| format!("{}_{at:02}", name.replace(':', "_")),
        |_, name| {
            name.replace("mixamorig:Left", "J_Bip_L_")
                .replace("mixamorig:Right", "J_Bip_R_")
                .replace("mixamorig:", "J_Bip_C_")
        },
        |_, name| match (name.strip_prefix("mixamorig:Left"), name.strip_prefix("mixamorig:Right"))
        {
            (Some(stem), _) => format!("{stem}.L"),
            (_, Some(stem)) => format!("{stem}.R"),
            _ => name.to_owned(),
        },
    ];
    for dialect in dialects {
        assert_eq!(boned(&Rig::humanoid(renamed(dialect)).unwrap()), expected);
    }
    let maimed = Rig::humanoid(renamed(|_, name| name.replace("RightForeArm", "Hook")));
    assert_eq!(maimed, Err(RigError::MissingJoint("rightLowerArm")));
}

#[test]
fn knees_bend_backward_on_a_right_handed_rig_and_on_a_mirrored_one() {
    let mirrored =
        renamed(|_, name| name.replace("Left", "#").replace("Right", "Left").replace('#', "Right"));
    let mut rng = Rng::new(1);
    for (rig, side) in [(Mannequin::Mixamo.rig(), 1.0), (Rig::humanoid(mirrored).unwrap(), -1.0)] {
        let left_hand = rig.find("mixamorig:LeftHand").unwrap();
        assert!(rig.bind_pose()[left_hand].position.x * side > 0.5);
        // In the middle of their ranges the thighs are forward, and the shins swept back from those.
        let pose = any_pose(&rig, &ShapePose::default(), 0.0, &mut rng);
        let [hip, knee, ankle] =
            ["LeftUpLeg", "LeftLeg", "LeftFoot"].map(|name| pose[Mannequin::joint(name)].position);
        assert!(knee.z > hip.z + 0.2 && ankle.z < knee.z);
    }
}

#[test]
fn joints_that_make_no_rig_are_refused_with_the_reason() {
    let bone = RigBone::capsule([0.0; 3], [0.0, 1.0, 0.0], 0.1);
    let joint = |parent| RigJoint::new("joint", parent, ShapePose::default());
    let boned = |parent| joint(parent).with_bone(bone);
    assert_eq!(Rig::new([boned(Some(1)), joint(Some(0))]), Err(RigError::NoRoot(0)));
    assert_eq!(Rig::new([boned(None), joint(Some(7))]), Err(RigError::NoRoot(1)));
    assert_eq!(
        Rig::new([joint(None), boned(Some(0)), boned(Some(0))]),
        Err(RigError::TwoRoots([1, 2]))
    );
    assert!(Rig::new([]).is_err() && Rig::new([joint(None)]).is_err());
    assert!(Rig::new(std::iter::repeat(boned(None))).is_err());
    for bad in [bone.with_density(f32::NAN), bone.with_limits(BoneLimits::swing(4.0))] {
        let refused = Rig::new([boned(None), joint(Some(0)).with_bone(bad)]);
        assert!(matches!(refused, Err(RigError::BadJoint { joint: 1, .. })), "{refused:?}");
    }
    let mut heap = Mannequin::Vrm.joints();
    heap.iter_mut().for_each(|joint| joint.bind = ShapePose::default());
    assert!(Rig::humanoid(heap).is_err());
    let short = Mannequin::Vrm.rig().to_world(&ShapePose::default(), &mut []);
    assert_eq!(short, Err(RigError::WrongLength { expected: 26, found: 0 }));
}

#[test]
fn a_rigs_hitboxes_turn_with_its_bones_and_name_their_joints() {
    let rig = Mannequin::Mixamo.rig();
    let turned = |angle: f32| {
        standing(&rig, &ShapePose::default().with_rotation(rotation_about(Vector3::y(), angle)))
    };
    let [from, halfway, to] = [0.0, 0.15, 0.3].map(turned);
    let bones = rig.bones(&from, &to).unwrap();
    let hitboxes: Vec<_> = bones.map(|bone| Hitbox::bone(7, &bone)).collect();
    let hand = Mannequin::joint("LeftHand");
    let palm = halfway[Mannequin::joint("LeftHandMiddle1")].position;
    let shot = Cast::ray(palm + Vector3::y(), palm - Vector3::y());
    for (fraction, hit) in [(0.0, None), (0.5, Some(hand as u32)), (1.0, None)] {
        let then: Vec<_> = hitboxes.iter().map(|hitbox| hitbox.at(fraction)).collect();
        assert_eq!(hitscan(&shot, &EmptyWorld, &then, None).and_then(|it| it.tag()), hit);
    }
}

#[test]
fn the_examples_runners_all_die_and_sleep() {
    let mut scene = Corpses::new().unwrap();
    (0..420).for_each(|_| scene.step().unwrap());
    assert!(scene.runners.iter().all(|runner| runner.wound.is_some()));
    assert_eq!(scene.ragdolls.iter().filter(|corpse| corpse.is_asleep()).count(), 3);
}

/// Figures die in any pose and motion near the triangles of `mesh`, with only their hips in the open.
fn expect_good_deaths(mesh: Mesh, count: u64) {
    let mut world = StaticWorld::new();
    world.insert(mesh.clone()).unwrap();
    // Some start outside the walls.
    let bottom = mesh.vertices().iter().map(|at| at.y).fold(f32::MAX, f32::min);
    world.insert(Shape::cuboid([0.0, bottom - 3.0, 0.0], [1e3, 1.0, 1e3])).unwrap();
    let die = |seed: u64| {
        let mut rng = Rng::new(seed);
        let mannequin = Mannequin::ALL[seed as usize % 3];
        let rig = mannequin.rig();
        let any = |rng: &mut Rng| Vector3::from_fn(|_, _| rng.between(-1.0, 1.0));
        let pose = loop {
            let corners =
                mesh.triangles()[rng.between(0.0, mesh.triangles().len() as f64) as usize];
            let near =
                corners.iter().map(|&at| mesh.vertices()[at as usize] / 3.0).sum::<Vector3<f32>>();
            let hips = near + any(&mut rng) * 0.7 + Vector3::y() * 0.7;
            let turn = rotation_about(any(&mut rng), rng.between(-PI, PI));
            let model = ShapePose::at(hips - turn * Vector3::y()).with_rotation(turn);
            let pose = any_pose(
                &rig,
                &model.compose(&mannequin.standing(Vector3::zeros())),
                1.0,
                &mut rng,
            );
            if world.closest(&Probe::sphere(hips, 0.2)).is_none() {
                break pose;
            }
        };
        let back = ShapePose::at(any(&mut rng) * (4.0 * DT));
        let before: Pose = pose.iter().map(|joint| back.compose(joint)).collect();
        let mut set = RiggedRagdolls::new(RiggedOptions::default()).unwrap();
        let id = set.spawn(&rig, &before, &pose, DT).unwrap();
        assert!((0..1800).any(|_| set.step(&world, DT).unwrap().awake == 0), "{seed} is awake");
        let mut end = Pose::new();
        set.get(id).unwrap().pose(&mut end);
        assert!(beyond_limits(&rig, &end) < 1_f32.to_radians(), "{seed} is beyond a limit");
        assert!(!is_through(&rig, &end, &world), "{seed} is through a surface");
        u64::from(is_through(&rig, &pose, &world))
    };
    let born_through: u64 = (0..count).into_par_iter().map(die).sum();
    assert!(born_through > count / 5, "only {born_through} began through a surface");
}

#[test]
fn thirty_deaths_in_a_dungeon_end_asleep_within_limits_and_through_nothing() {
    expect_good_deaths(level::dungeon().geometry.mesh().unwrap(), 30);
}

/// In Recast Navigation's dungeon, if `SPRINGALD_DATA` names its folder.
#[test]
#[ignore = "long"]
fn so_do_a_thousand() {
    let mesh = match std::env::var_os("SPRINGALD_DATA") {
        Some(folder) => {
            import::load_mesh(std::path::Path::new(&folder).join("dungeon.obj")).unwrap()
        }
        None => level::dungeon().geometry.mesh().unwrap(),
    };
    expect_good_deaths(mesh, 1000);
}
