//! Bad input, and input at the ends of its range.

use super::*;
use crate::stage::{floor, v};
use springald_math::Digest;
use springald_particles::rigged::Grip;
use springald_particles::{ParticleError, Shockwave};
use springald_physics::rig::RigError;

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let rig = PERSON.rig();
    let world = floor(V::zeros());
    let pose = standing(&ShapePose::default());
    let mut set = new_set();
    let gone = throw(&mut set, &pose, V::zeros());
    assert!(set.remove(gone) && !set.remove(gone) && set.is_empty());
    let id = throw(&mut set, &pose, V::zeros());
    assert!(id != gone && id.index() == gone.index() && set.contains(id) && set.len() == 1);
    let before = set.checksum();

    let mut bad = pose.clone();
    bad[5].position.x = f32::NAN;
    let hand = Grip::new(id, Mannequin::joint("LeftHand"), [0.0; 3]);
    let short = ParticleError::Rig(RigError::WrongLength { expected: 26, found: 25 });
    assert_eq!(set.spawn(&rig, &pose[1..], &pose, DT), Err(short));
    assert_eq!(set.drive(id, &pose[1..], |_| 1.0), Err(short));
    assert_eq!(set.wake(gone), Err(ParticleError::NoSuchRagdoll));
    let tiny = standing(&ShapePose::default().with_scale(0.02));
    for (outcome, cause) in [
        (set.spawn(&rig, &pose, &bad, DT).map(drop), "joint 5"),
        (set.spawn(&rig, &pose, &pose, 0.0).map(drop), "dt"),
        (set.spawn(&rig, &tiny, &tiny, DT).map(drop), "radius"),
        (set.spawn(&rig, &pose, &shifted(&pose, V::x() * 2e7), DT).map(drop), "position"),
        (set.drive(id, &bad, |_| 1.0), "joint 5"),
        (set.drive(id, &pose, |joint| if joint == 20 { -1.0 } else { 1.0 }), "strength"),
        (set.apply_impulse(id, [0.0; 3], [f32::INFINITY; 3]), "impulse"),
        (set.pin(&hand, [f32::NAN; 3]), "target"),
        (set.pin(&hand.with_max_force(-1.0), [0.0; 3]), "max_force"),
        (set.pin(&Grip::new(id, 0, [0.0; 3]), [0.0; 3]), "bone"),
        (set.pin(&set.get(id).unwrap().grip([f32::NAN; 3]), [0.0; 3]), "pin"),
        (set.kick(&Shockwave::new([0.0; 3], -1.0), &world).map(drop), "radius"),
        (set.step(&world, f32::NAN).map(drop), "dt"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(set.checksum(), before);

    let pin = |set: &mut RiggedRagdolls, k: u8| {
        set.pin(&Grip::new(id, hand.joint, [k.into(), 0.0, 0.0]), [0.0; 3])
    };
    assert!(
        (0..64).all(|k| pin(&mut set, k).is_ok())
            && pin(&mut set, 64).is_err()
            && pin(&mut set, 3).is_ok()
    );
}

#[test]
fn the_wildest_valid_input_leaves_a_state_that_is_finite_and_can_be_saved() {
    let rng = &mut Rng::new(1);
    let world = floor(V::zeros());
    for trial in 0..60 {
        let mut pick =
            |values: &[f32]| values[rng.between(0.0, values.len() as f32 - 0.01) as usize];
        let options = RiggedOptions::default()
            .with_gravity(v(0.0, pick(&[0.0, -9.8, -1e5]), 0.0))
            .with_friction(pick(&[0.0, 0.6, 100.0]))
            .with_joint_friction(pick(&[0.0, 1e3]))
            .with_max_speed(pick(&[0.0, 500.0, 1e5]))
            .with_substeps(pick(&[1.0, 6.0]) as usize);
        let [dt, scale, impulse, force, far] = [
            &[1e-6, DT, 1.0][..],
            &[0.03, 1.0, 500.0],
            &[0.0, 1e12],
            &[0.0, f32::MAX],
            &[0.0, 9.9e6],
        ]
        .map(pick);
        let mut set = RiggedRagdolls::new(options).unwrap();
        let pose = standing(
            &ShapePose::at(V::x() * if scale > 1.0 { far } else { 0.0 }).with_scale(scale),
        );
        let ids = [0.0, 1e6].map(|speed| {
            set.spawn(&PERSON.rig(), &shifted(&pose, V::y() * speed), &pose, 1e-6).unwrap()
        });
        set.apply_impulse(ids[0], [0.0; 3], any_vector(rng) * impulse).unwrap();
        set.pin(&Grip::new(ids[1], 1, [0.0; 3]).with_max_force(force), V::z() * far).unwrap();
        set.drive(ids[0], &standing(&tumbled(V::zeros(), rng).with_scale(scale)), |_| 100.0)
            .unwrap();
        for _ in 0..4 {
            set.step(&world, dt).unwrap();
            assert!(
                ids.iter().flat_map(|&id| pose_of(&set, id)).all(|joint| joint.validate().is_ok()),
                "trial {trial}"
            );
        }
        #[cfg(feature = "serde")]
        postcard::from_bytes::<RiggedRagdolls>(&postcard::to_allocvec(&set).unwrap()).unwrap();
    }
}
