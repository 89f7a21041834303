//! Ragdolls dropped down stairs, and measured against the humanoid's limits by plain geometry.

use crate::stage::*;
use springald_math::{Rng, asin, atan2, rotation_about, rotation_between};
use springald_particles::ragdoll::{Humanoid, Pose, Ragdoll, RagdollOptions, Ragdolls};
use springald_physics::world::World;
use springald_stage::{Block, Level, OnlyCast, Setting};

pub(crate) fn humanoids() -> Ragdolls {
    Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default()).unwrap()
}

pub(crate) fn rest_pose() -> Vec<V> {
    Pose::from(Humanoid::standing([0.0; 3])).positions
}

pub(crate) const PARENTS: [usize; 11] = [0, 0, 0, 0, 3, 3, 3, 5, 6, 1, 2];
pub(crate) const MASSES: [f32; 11] = [16.0, 7.0, 7.0, 16.0, 5.0, 5.0, 5.0, 3.0, 3.0, 4.0, 4.0];

/// Carries directions from the frame of two lines in `pose` to that frame in the rest pose.
fn into_rest(pose: &[V], rest: &[V], lines: [[usize; 2]; 2]) -> impl Fn(V) -> V + use<> {
    let [now, then] = [pose, rest].map(|at| {
        let [first, second] = lines.map(|[a, b]| (at[b] - at[a]).normalize());
        let third = first.cross(&second).normalize();
        [first, third, first.cross(&third)]
    });
    move |direction| (0..3).map(|axis| then[axis] * now[axis].dot(&direction)).sum()
}

/// The most, in degrees, by which any bone is outside its limit.
pub(crate) fn excess(pose: &[V], rest: &[V]) -> f32 {
    let bone = |at: &[V], k: usize| (at[k] - at[PARENTS[k]]).normalize();
    let torso = into_rest(pose, rest, [[0, 3], [5, 6]]);
    let girdle = into_rest(pose, rest, [[5, 6], [0, 4]]);
    greatest((1..11).map(|k| {
        let mut now = if k == 3 { girdle(bone(pose, k)) } else { torso(bone(pose, k)) };
        let then = bone(rest, k);
        let parent_now = torso(bone(pose, PARENTS[k].max(1)));
        let parent_then = bone(rest, PARENTS[k].max(1));
        if k >= 9 {
            let [now_lines, rest_lines] =
                [parent_now, parent_then].map(|thigh| [V::zeros(), thigh, V::x()]);
            now = into_rest(&now_lines, &rest_lines, [[0, 1], [0, 2]])(now);
        } else if k >= 7 {
            now = rotation_between(parent_now, parent_then) * now;
        }
        let (axis, min, max, sideways) = match k {
            3..=6 => return angle(now, then).to_degrees() - [32.0, 45.0, 70.0, 70.0][k - 3],
            1 | 2 => (-V::x(), -8.0, 105.0, 25.0),
            7 | 8 => (then.cross(&V::z()).normalize(), -6.0, 132.0, 25.0),
            _ => (V::x(), -5.0, 95.0, 15.0),
        };
        let turn =
            atan2(then.cross(&now).dot(&axis), then.dot(&now) - then.dot(&axis) * now.dot(&axis))
                .to_degrees();
        let lean = (asin(now.dot(&axis)) - asin(then.dot(&axis))).to_degrees();
        greatest([min - turn, turn - max, lean.abs() - sideways])
    }))
}

/// For each kilogram.
pub(crate) fn energy(figure: &Ragdoll<'_>, origin: V) -> f32 {
    let part = |k: usize| {
        G * (figure.positions()[k].y - origin.y) + 0.5 * figure.velocities()[k].norm_squared()
    };
    (0..11).map(|k| MASSES[k] * part(k)).sum::<f32>() / 75.0
}

pub(crate) fn random_pose(hip: V, rng: &mut Rng) -> Pose {
    let velocity = v(rng.between(-1.0, 1.0), rng.between(-2.0, 2.0), rng.between(0.0, 4.0));
    let mut turn = |most: f32| {
        rotation_about(V::from_fn(|_, _| rng.between(-1.0, 1.0)), rng.between(-most, most))
    };
    let rest = rest_pose();
    let body = turn(3.1);
    let mut positions = vec![hip];
    for k in 1..11 {
        positions.push(positions[PARENTS[k]] + body * turn(1.5) * (rest[k] - rest[PARENTS[k]]));
    }
    Pose::new(positions).with_velocity(velocity)
}

fn drop_down_stairs(count: usize, origin: V, world: &impl World<3>) {
    let mut set = humanoids();
    let mut rng = Rng::new(5);
    let rest = rest_pose();
    for _ in 0..count {
        let hip = v(rng.between(-3.0, 3.0), rng.between(3.7, 5.0), rng.between(-0.3, 1.5));
        set.spawn(random_pose(origin + hip, &mut rng)).unwrap();
    }
    let stretch = |at: &[V]| {
        greatest((1..11).map(|k| {
            ((at[k] - at[PARENTS[k]]).norm() / (rest[k] - rest[PARENTS[k]]).norm() - 1.0).abs()
        }))
    };
    let mut energies: Vec<_> = set.iter().map(|figure| energy(&figure, origin)).collect();
    let mut worst_excess = 0.0_f32;
    let mut worst_stretch = 0.0_f32;
    let mut ticks = 0;
    while set.step(world, DT).unwrap().awake > 0 && ticks < 900 {
        ticks += 1;
        for (figure, least) in
            set.iter().zip(&mut energies).filter(|(figure, _)| !figure.is_asleep())
        {
            let at = figure.positions();
            assert!(
                at.iter().all(|at| at.y - origin.y > stair_height(at.z - origin.z)),
                "{:?} fell through",
                figure.id()
            );
            assert!(
                energy(&figure, origin) < *least + 0.1,
                "{:?} gained energy at tick {ticks}",
                figure.id()
            );
            *least = least.min(energy(&figure, origin));
            (worst_excess, worst_stretch) =
                (worst_excess.max(excess(at, &rest)), worst_stretch.max(stretch(at)));
        }
    }
    let awake = set.iter().filter(|figure| !figure.is_asleep()).count();
    let final_excess = greatest(set.iter().map(|figure| excess(figure.positions(), &rest)));
    let final_stretch = greatest(set.iter().map(|figure| stretch(figure.positions())));
    println!(
        "{awake} awake at tick {ticks}; at worst {worst_excess}° and {worst_stretch}; at rest {final_excess}° and {final_stretch}"
    );
    assert_eq!(awake, 0);
    assert!(worst_excess < 5.0 && worst_stretch < 0.05);
    assert!(final_excess < 1.0 && final_stretch < 0.01);
}

#[test]
fn a_thousand_drops_stay_whole_and_end_in_sleep() {
    drop_down_stairs(1000, V::zeros(), &staircase(V::zeros()));
}

#[test]
fn a_figure_gains_energy_only_by_being_lifted_and_is_then_left_motionless() {
    let mut lifts = Vec::new();
    for setting in Setting::<3>::many(1, 20) {
        let up = setting.direction([0.0, 1.0, 0.0]);
        let step = |k: u8| {
            let k = f64::from(k);
            Block::new(
                [-20.0, -1.0, -20.0],
                [20.0, 1.0 - 0.2 * k, if k < 5.0 { 0.3 * k } else { 20.0 }],
            )
        };
        let setting = Setting { size: 1.0, ..setting };
        let world = setting.level(&[0, 1, 2, 3, 4, 5].map(step));
        let mut set =
            Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default().with_gravity(up * -G))
                .unwrap();
        let mut rng = setting.rng;
        (0..8).for_each(|_| {
            _ = set.spawn(random_pose(setting.point([0.0, 2.5, 0.3]), &mut rng)).unwrap()
        });
        let joules = |figure: Ragdoll<'_>| -> f64 {
            let part = |k: usize| {
                let height = setting.local_point(figure.positions()[k]).y;
                f64::from(G) * height + 0.5 * figure.velocities()[k].cast::<f64>().norm_squared()
            };
            let mass =
                |k: usize| f64::from(MASSES[k] * figure.scale() * figure.scale() * figure.scale());
            (0..11).map(|k| mass(k) * part(k)).sum()
        };
        // What rounding each position to an `f32` can hide.
        let unseen = 2.0 * 75.0 * f64::from(G) * setting.rounding(4.0);
        for _ in 0..setting.ticks(4.0) {
            let before: Vec<_> = set.iter().map(joules).collect();
            set.step(&world, setting.dt).unwrap();
            for (figure, before) in set.iter().zip(before) {
                let gain = joules(figure) - before - unseen;
                if gain > 2e-6 * before {
                    assert_eq!(figure.velocities(), [V::zeros(); 11], "{gain} J in {setting:?}");
                    lifts.push(gain as f32);
                }
            }
        }
    }
    assert!(!lifts.is_empty() && greatest(lifts) < 1.0);
}

#[test]
fn drops_far_from_the_origin_do_the_same() {
    drop_down_stairs(100, FAR, &staircase(FAR));
}

#[test]
fn drops_in_a_world_that_only_casts_do_the_same() {
    drop_down_stairs(100, V::zeros(), &OnlyCast(staircase(V::zeros())));
}
