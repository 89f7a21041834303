//! Cloth on a character.

use crate::stage::*;
use springald_math::{rotation_about, sin};
use springald_particles::Pusher;
use springald_particles::cloth::{Cloth, ClothOptions, Sheet};
use springald_physics::rig::Rig;
use springald_physics::world::{EmptyWorld, RigidMotion, ShapePose};
use springald_stage::Mannequin;
use std::f32::consts::PI;

const COLUMNS: usize = 7;

struct Wearer {
    rig: Rig,
    pose: Vec<ShapePose<3>>,
    cape: Cloth,
    /// Where each particle hangs, from the chest.
    skin: Vec<V>,
}

fn chest(pose: &[ShapePose<3>]) -> ShapePose<3> {
    pose[Mannequin::joint("Spine2")]
}

/// Its legs and arms are swung by `stride` radians.
fn running(rig: &Rig, model: &ShapePose<3>, stride: f32) -> Vec<ShapePose<3>> {
    let mut pose: Vec<_> = rig.joints().iter().map(|joint| joint.bind).collect();
    for (name, angle) in [("LeftUpLeg", stride), ("RightUpLeg", -stride)] {
        let joint = Mannequin::joint(name);
        pose[joint].rotation *=
            rotation_about(rig.bind_pose()[joint].rotation.inverse() * V::x(), angle);
    }
    rig.to_world(model, &mut pose).unwrap();
    pose
}

impl Wearer {
    fn new(feet: V) -> Self {
        let rig = Mannequin::Mixamo.rig();
        let pose = running(&rig, &ShapePose::at(feet), 0.0);
        let sheet = Sheet::new(feet + v(-0.24, 1.48, -0.2), V::x(), [0.0, -1.0, -0.05]);
        let options = ClothOptions::default().with_radius(0.02);
        let cape = Cloth::sheet(sheet.with_size(COLUMNS, 14).with_spacing(0.08), options).unwrap();
        let from_chest = |&at: &V| chest(&pose).relative(&ShapePose::at(at)).position;
        let skin = cape.positions().iter().map(from_chest).collect();
        Self { rig, pose, cape, skin }
    }

    fn skinned(&self, particle: usize) -> V {
        chest(&self.pose).compose(&ShapePose::at(self.skin[particle])).position
    }

    fn step(&mut self, model: &ShapePose<3>, stride: f32, leash: Option<f32>, dt: f32) {
        let next = running(&self.rig, model, stride);
        let bones = self.rig.bones(&self.pose, &next).unwrap();
        let pushers: Vec<_> = bones.map(|bone| Pusher::bone(&bone)).collect();
        self.pose = next;
        for particle in 0..self.skin.len() {
            match (particle / COLUMNS, leash) {
                (0, _) => self.cape.pin(particle, self.skinned(particle)).unwrap(),
                (row, Some(slack)) => {
                    self.cape.leash(particle, self.skinned(particle), slack * row as f32).unwrap()
                }
                _ => {}
            }
        }
        self.cape.step_with(&EmptyWorld, &pushers, dt).unwrap();
    }

    /// How far the deepest point of any link is within a bone.
    fn depth(&self) -> f32 {
        let bones: Vec<_> = self.rig.bones(&self.pose, &self.pose).unwrap().collect();
        let threads = self.cape.links().filter(|link| link.rest_length < 0.1);
        let points = threads.flat_map(|link| {
            (0..=4).map(move |k| link.ends[0].lerp(&link.ends[1], k as f32 / 4.0))
        });
        greatest(points.flat_map(|point| {
            bones.iter().map(move |bone| {
                let [axis, line] = [bone.ends[1] - bone.ends[0], point - bone.ends[0]];
                let along = (line.dot(&axis) / axis.norm_squared().max(1e-12)).clamp(0.0, 1.0);
                bone.radius - (line - axis * along).norm()
            })
        }))
    }
}

#[test]
fn a_cape_stays_near_its_pose_and_off_its_wearer_through_a_sprint_and_a_sharp_turn() {
    for (origin, rate) in [(V::zeros(), 60.0), (FAR, 60.0), (V::zeros(), 30.0), (FAR, 240.0)] {
        for leash in [None, Some(0.05)] {
            let mut wearer = Wearer::new(origin);
            let mut feet = V::zeros();
            let mut furthest = 0.0_f32;
            for tick in 1..=5 * rate as usize {
                // It reaches 8 m/s in a third of a second, turns about in a quarter, and stops dead.
                let time = tick as f32 / rate;
                let speed = if time < 3.5 { (24.0 * time).min(8.0) } else { 0.0 };
                let heading =
                    rotation_about(V::y(), 0.4 + PI * (4.0 * (time - 2.0)).clamp(0.0, 1.0));
                let start = rotation_about(V::y(), 0.4 * (time * 4.0).min(1.0) - 0.4);
                feet += heading * V::z() * (speed / rate);
                let model = ShapePose::at(origin + feet).with_rotation(start * heading);
                wearer.step(&model, 0.7 * sin(4.0 * PI * time.min(3.5)), leash, 1.0 / rate);

                assert!(
                    wearer.depth() < 0.01,
                    "{} m deep at {time} s, {rate} Hz, {leash:?}",
                    wearer.depth()
                );
                for (particle, at) in wearer.cape.positions().iter().enumerate().skip(COLUMNS) {
                    let slack = 0.05 * (particle / COLUMNS) as f32;
                    furthest = furthest.max((at - wearer.skinned(particle)).norm() - slack);
                }
            }
            assert_eq!(furthest < 0.02, leash.is_some(), "{furthest} m at {rate} Hz");
            let forward = rotation_about(V::y(), 0.4 + PI) * V::z();
            let ahead = greatest(
                wearer.cape.positions().iter().map(|at| (at - origin - feet).dot(&forward)),
            );
            assert!(ahead < 0.0, "{ahead} m at {rate} Hz, {leash:?}");
        }
    }
}

#[test]
fn a_cape_that_is_teleported_with_its_wearer_goes_on_as_if_it_had_not_been() {
    let home = ShapePose::at(V::zeros());
    let away = ShapePose::at(v(30.0, 2.0, -7.0)).with_rotation(rotation_about(V::y(), 3.0));
    let [mut stays, mut goes] = [(); 2].map(|()| Wearer::new(V::zeros()));
    for wearer in [&mut stays, &mut goes] {
        (0..20).for_each(|_| wearer.step(&home, 0.0, Some(0.05), DT));
        wearer.cape.apply_impulse(90, [0.0, 0.0, -2e-3]).unwrap();
    }
    goes.cape.teleport_by(&RigidMotion::between(&home, &away)).unwrap();
    goes.pose = running(&goes.rig, &away, 0.0);
    for _ in 0..10 {
        stays.step(&home, 0.0, Some(0.05), DT);
        goes.step(&away, 0.0, Some(0.05), DT);
        for (&here, there) in stays.cape.positions().iter().zip(goes.cape.positions()) {
            assert!((away.position + away.rotation * here - there).norm() < 1e-3);
        }
    }
}

#[test]
fn a_leash_draws_in_a_particle_that_is_far_off_without_flinging_it_and_can_be_taken_off() {
    let mut cape = Wearer::new(V::zeros()).cape;
    let target = cape.positions()[94] + v(0.0, 0.4, -0.6);
    cape.leash(94, target, 0.1).unwrap();
    for _ in 0..60 {
        cape.step(&EmptyWorld, DT).unwrap();
        assert!(cape.velocities()[94].norm() < 5.0);
    }
    assert!((0.09..0.1001).contains(&(cape.positions()[94] - target).norm()));
    cape.unleash(94).unwrap();
    (0..120).for_each(|_| _ = cape.step(&EmptyWorld, DT).unwrap());
    assert!((cape.positions()[94] - target).norm() > 0.4);

    assert!(cape.leash(98, target, 0.1).is_err() && cape.unleash(98).is_err());
    assert!(cape.leash(9, target, -1.0).is_err() && cape.leash(9, target * f32::NAN, 1.0).is_err());
}
