//! Joints and cloth that are asked for more than they can give.

use crate::stage::*;
use springald_particles::Pusher;
use springald_particles::cloth::{Cloth, ClothOptions, PinMode, Sheet};
use springald_particles::joints::{DistanceJoint, JointOptions, JointedSpheres, Limit, Rope};
use springald_physics::world::{EmptyWorld, Shape, World};
use springald_stage::{Block, Level, Setting};

const LINKS: [usize; 6] = [20, 2, 3, 7, 50, 100];
const LINK_MASSES: [f32; 7] = [0.1, 1e-3, 10.0, 0.1, 1.0, 1e-6, 1e4];

fn gravity(setting: &Setting<3>) -> V {
    setting.direction([0.0, -f64::from(G), 0.0])
}

fn fastest(velocities: &[V]) -> f32 {
    greatest(velocities.iter().map(V::norm))
}

/// A level rope of length 5, pinned `span` apart.
fn tightrope(
    setting: &Setting<3>,
    span: f64,
    links: usize,
    finish: impl Fn(Rope) -> Rope,
) -> JointedSpheres {
    let options = JointOptions::default()
        .with_gravity(gravity(setting))
        .with_radius(setting.length(1.0) / links as f32);
    let mut set = JointedSpheres::new(options).unwrap();
    let ends = [setting.point([0.0; 3]), setting.point([span, 0.0, 0.0])];
    set.add_rope(finish(Rope::new(ends[0], ends[1], links).with_length(setting.length(5.0))))
        .unwrap();
    set.pin(0, ends[0]).and(set.pin(links, ends[1])).unwrap();
    set
}

/// Steps for `seconds`, after telling `drive` the time at the end of each tick. Returns the greatest speed.
fn drive(
    set: &mut JointedSpheres,
    setting: &Setting<3>,
    world: &dyn World<3>,
    seconds: f64,
    drive: &dyn Fn(&mut JointedSpheres, f64),
) -> f32 {
    greatest((1..=setting.ticks(seconds)).map(|tick| {
        drive(set, f64::from(tick) * f64::from(setting.dt));
        set.step(world, setting.dt).unwrap();
        fastest(set.velocities())
    }))
}

fn hold(set: &mut JointedSpheres, setting: &Setting<3>, seconds: f64) -> f32 {
    drive(set, setting, &EmptyWorld, seconds, &|_, _| ())
}

/// Takes the far pin of a [`tightrope`] from 4 to `span` in about a second.
fn pull(set: &mut JointedSpheres, setting: &Setting<3>, span: f64) {
    drive(set, setting, &EmptyWorld, 1.2, &|set, time| {
        let x = 4.0 + (span - 4.0) * (time / 1.1).min(1.0);
        set.pin(set.positions().len() - 1, setting.point([x, 0.0, 0.0])).unwrap();
    });
}

#[test]
fn a_rope_pulled_past_its_length_lies_straight_and_still_and_is_let_go_gently() {
    for (case, setting) in Setting::<3>::many(1, 30).enumerate() {
        let links = LINKS[case % LINKS.len()];
        let mass = LINK_MASSES[case % LINK_MASSES.len()];
        let mut set = tightrope(&setting, 4.0, links, |rope| rope.with_link_mass(mass));
        if case >= 18 {
            set.set_mass(links / 2, 1000.0 * mass).unwrap();
        }
        pull(&mut set, &setting, if case / 6 % 2 == 0 { 5.1 } else { 9.0 });
        let speed = hold(&mut set, &setting, 0.2);
        let sag =
            greatest(set.positions().iter().map(|&at| setting.local_point(at).yz().norm() as f32));
        assert!(speed < 1e-3, "case {case}: {speed} m/s");
        assert!(f64::from(sag) < 1e-5 + 2.0 * setting.rounding(9.0), "case {case}: {sag}");

        let mut cut = set.clone();
        cut.cut(links / 2).and(set.unpin(links)).unwrap();
        for mut set in [set, cut] {
            set.step(&EmptyWorld, setting.dt).unwrap();
            assert!(fastest(set.velocities()) < 1.5 * G * setting.dt, "case {case}");
        }
    }
}

#[test]
fn a_rope_pinned_at_its_length_has_the_tension_that_its_weight_and_sag_imply() {
    let mut tensions = Vec::new();
    for (case, mut setting) in Setting::<3>::many(2, 15).enumerate() {
        // Far out, an `f32` cannot show a sag of millimetres, so the rope is brought back to be measured.
        let origin = core::mem::take(&mut setting.origin).cast::<f32>().map(f32::round);
        setting.size = 1.0;
        let links = [20, 2, 60][case % 3];
        let mut set = tightrope(&setting, 5.0, links, |rope| rope.with_break_force(1e6));
        // Rounding would move the far pin of a turned rope, and so change its span.
        let offset = if setting.rotation == Default::default() { origin } else { V::zeros() };
        set.teleport(offset).unwrap();
        hold(&mut set, &setting, 4.0);
        set.teleport(-offset).unwrap();

        // The moments about one pin of half of the rope.
        let sag = -setting.local_point(set.positions()[links / 2]).y as f32;
        let implied = 0.1 * G * links as f32 * 5.0 / (8.0 * sag);
        let tension = set.tension(0).expect("it holds");
        assert!(sag < 0.01, "case {case}: {sag}");
        assert_near(tension, implied, 0.05 * implied);
        tensions.extend((links == 20).then_some(tension));
    }
    assert!(tensions.iter().all(|tension| (3000.0..5000.0).contains(tension)), "{tensions:?}");
}

#[test]
fn an_overstretched_rope_follows_hookes_law_and_breaks_once_without_recoil() {
    for (case, setting) in Setting::<3>::many(3, 12).enumerate() {
        let links = LINKS[case % LINKS.len()];
        let mut steel = tightrope(&setting, 4.0, links, |rope| rope.with_compliance(5e-7));
        pull(&mut steel, &setting, 5.1);
        hold(&mut steel, &setting, 0.5);
        let stretch =
            (steel.positions()[links] - steel.positions()[0]).norm() - setting.length(5.0);
        assert_near(steel.tension(links / 2).unwrap(), stretch / 5e-7, 0.005 * stretch / 5e-7);

        let mut rigid = tightrope(&setting, 5.0, links, |rope| rope.with_break_force(1e7));
        hold(&mut rigid, &setting, 0.2);
        rigid.pin(links, setting.point([7.0, 0.0, 0.0])).unwrap();
        let dragged = hold(&mut rigid, &setting, setting.dt.into());
        assert_eq!(rigid.broken().len(), 1, "case {case}");
        assert!(hold(&mut rigid, &setting, setting.dt.into()) < 1.01 * dragged, "case {case}");
    }
}

#[test]
fn a_straight_rope_whose_ends_are_pushed_together_buckles() {
    for setting in Setting::<3>::many(4, 5) {
        let mut set = JointedSpheres::new(JointOptions::default().with_gravity([0.0; 3])).unwrap();
        let start = setting.point([0.0; 3]);
        set.add_rope(Rope::new(start, setting.point([5.0, 0.0, 0.0]), 20)).unwrap();
        set.pin(0, start).unwrap();
        let speed = drive(&mut set, &setting, &EmptyWorld, 1.0, &|set, time| {
            set.pin(20, setting.point([5.0 - time, 0.0, 0.0])).unwrap();
        });
        assert!(speed < setting.length(5.0), "{speed} m/s");
        let length = set.positions().windows(2).map(|at| (at[1] - at[0]).norm()).sum();
        assert_near(length, setting.length(5.0), 0.005);
    }
}

#[test]
fn a_rope_in_the_plane_of_a_2d_game_stays_in_it() {
    let setting = Setting::plain();
    for end in [V::x(), V::y(), v(0.6, -0.8, 0.0)] {
        let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
        set.add_rope(Rope::new(V::zeros(), end * 5.0, 20)).unwrap();
        set.pin(0, V::zeros()).unwrap();
        drive(&mut set, &setting, &EmptyWorld, 1.0, &|set, time| {
            set.pin(20, end * (5.0 - time as f32)).unwrap();
        });
        assert!(set.positions().iter().all(|at| at.z == 0.0));
    }
}

/// Runs a scene whose pins stop within 2.5 s, and checks that it never thrashes and ends at rest.
fn assert_calm(
    mut set: JointedSpheres,
    setting: &Setting<3>,
    world: &dyn World<3>,
    pins: &dyn Fn(&mut JointedSpheres, f64),
) {
    let peak = drive(&mut set, setting, world, 4.0, pins);
    assert!(peak < 40.0, "{peak} m/s in {setting:?}");
    assert!(fastest(set.velocities()) < 0.01, "{} m/s in {setting:?}", fastest(set.velocities()));
}

fn damped(setting: &Setting<3>) -> JointedSpheres {
    let options = JointOptions::default().with_gravity(gravity(setting)).with_drag(4.0);
    JointedSpheres::new(options.with_radius(setting.length(0.05))).unwrap()
}

#[test]
fn ropes_that_share_a_knot_come_to_rest_when_pulled_apart() {
    let spokes = [[1.0, 0.0, 0.0], [-0.5, 0.0, 0.87], [-0.5, 0.1, -0.87]];
    for setting in Setting::<3>::many(5, 5) {
        let along = |spoke: [f64; 3], distance: f64| setting.point(spoke.map(|x| x * distance));
        let mut set = damped(&setting);
        let knot = set.add_particle(setting.point([0.0; 3]), 0.1).unwrap();
        let ends = spokes.map(|spoke| {
            let rope = set.add_rope(Rope::new(along(spoke, 2.0), along(spoke, 0.25), 7)).unwrap();
            set.add_joint(DistanceJoint::new(rope.last, knot)).unwrap();
            rope.first
        });
        assert_calm(set, &setting, &EmptyWorld, &|set, time| {
            for (end, spoke) in ends.into_iter().zip(spokes) {
                set.pin(end, along(spoke, 2.0 + time.min(0.3))).unwrap();
            }
        });
    }
}

#[test]
fn a_rope_comes_to_rest_when_it_is_pulled_round_a_beam_or_caught_behind_a_wall() {
    for setting in Setting::<3>::many(6, 5) {
        let [near, far] = [-9.0, 9.0].map(|z| setting.point([0.0, 0.0, z]));
        let beam = world_of([Shape::capsule(near, far, setting.length(0.5))]);
        let mut set = damped(&setting);
        let [left, right] = [-2.0, 2.0].map(|x| setting.point([x, 1.7, 0.0]));
        set.add_rope(Rope::new(left, right, 30).with_length(setting.length(4.3))).unwrap();
        assert_calm(set, &setting, &beam, &|set, time| {
            for (end, x) in [(0, -2.0), (30, 2.0)] {
                set.pin(end, setting.point([x, 1.7 - time.min(2.3), 0.0])).unwrap();
            }
        });

        let wall = setting.level(&[Block::new([2.07, -9.0, -9.0], [2.12, 9.0, 9.0])]);
        let mut set = damped(&setting);
        set.add_rope(Rope::new(setting.point([0.0; 3]), setting.point([2.2, 0.0, 0.0]), 11))
            .unwrap();
        set.set_mass(11, 10.0).unwrap();
        assert_calm(set, &setting, &wall, &|set, time| {
            set.pin(0, setting.point([-time.min(0.3), 0.0, 0.0])).unwrap();
        });
    }
}

#[test]
fn a_frame_whose_lengths_contradict_each_other_does_not_spin() {
    for (case, setting) in Setting::<3>::many(10, 20).enumerate() {
        let mut rng = setting.rng;
        let options = JointOptions::default().with_gravity([0.0; 3]).with_drag(2.0);
        let mut set = JointedSpheres::new(options.with_self_collision(false)).unwrap();
        for corner in 0..5 + case % 4 {
            let place = [1, 2, 4].map(|bit| if corner & bit == 0 { 0.0 } else { 1.0 });
            let a = set.add_particle(setting.point(place), rng.between(0.5, 2.0)).unwrap();
            for b in 0..a {
                let length =
                    (set.positions()[a] - set.positions()[b]).norm() * rng.between(0.9, 1.1);
                set.add_joint(DistanceJoint::new(a, b).with_length(length)).unwrap();
            }
        }
        hold(&mut set, &setting, 3.0);
        assert!(fastest(set.velocities()) < 0.1, "case {case}: {}", fastest(set.velocities()));
    }
}

#[test]
fn a_net_comes_to_rest_when_it_is_overstretched_or_overloaded() {
    for (case, setting) in Setting::<3>::many(11, 6).enumerate() {
        let (stretch, load) = [(1.2, 0.1), (2.0, 0.1), (0.9, 100.0)][case % 3];
        let knot = |k: usize, scale: f64| {
            setting.point([k % 6, 0, k / 6].map(|cell| 0.4 * scale * cell as f64))
        };
        let mut set = damped(&setting);
        (0..36).for_each(|k| _ = set.add_particle(knot(k, 1.0), 0.1).unwrap());
        let rows = (0..30).map(|k| [k + k / 5, k + k / 5 + 1]);
        let columns = (0..30).map(|k| [k % 5 * 6 + k / 5, k % 5 * 6 + k / 5 + 6]);
        rows.chain(columns).for_each(|[a, b]| _ = set.add_joint(DistanceJoint::new(a, b)).unwrap());
        set.set_mass(14, load).unwrap();
        assert_calm(set, &setting, &EmptyWorld, &|set, time| {
            for corner in [0, 5, 30, 35] {
                set.pin(corner, knot(corner, 1.0 + (stretch - 1.0) * time.min(1.0))).unwrap();
            }
        });
    }
}

#[test]
fn limits_give_way_to_anchors_that_bend_a_chain_past_them() {
    for setting in Setting::<3>::many(7, 5) {
        let mut set = damped(&setting);
        set.add_rope(Rope::new(setting.point([0.0; 3]), setting.point([2.0, 0.0, 0.0]), 4))
            .unwrap();
        for link in 0..4 {
            set.add_limit([link, link + 1], setting.direction([1.0, 0.0, 0.0]), Limit::swing(0.2))
                .unwrap();
        }
        set.pin(0, setting.point([0.0; 3])).unwrap();
        assert_calm(set, &setting, &EmptyWorld, &|set, time| {
            set.pin(4, setting.point([2.0 - 0.3 * time.min(1.0), time.min(1.0), 0.0])).unwrap();
        });
    }
}

/// A level square of side 2.
fn square(setting: &Setting<3>, side: usize, pins: PinMode) -> Cloth {
    let [right, down] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| setting.direction(axis));
    let sheet = Sheet::new(setting.point([0.0; 3]), right, down)
        .with_size(side, side)
        .with_spacing(setting.length(2.0) / (side - 1) as f32);
    let options = ClothOptions::default().with_gravity(gravity(setting)).with_drag(2.0);
    Cloth::sheet(sheet.with_pins(pins), options).unwrap()
}

#[test]
fn cloth_whose_pins_are_pulled_too_far_apart_stays_calm() {
    let mut speeds = Vec::new();
    for (case, setting) in Setting::<3>::many(8, 18).enumerate() {
        let pins = [PinMode::TopCorners, PinMode::Corners, PinMode::TopRow][case % 3];
        let stretch = [1.15, 1.5, 3.0][case / 3 % 3];
        let mut cloth = square(&setting, [12, 17][case % 2], pins);
        let pins: Vec<_> =
            cloth.pins().map(|pin| (pin, setting.local_point(cloth.positions()[pin]))).collect();
        for tick in 0..setting.ticks(4.0) {
            let scale = 1.0 + (stretch - 1.0) * (f64::from(tick) * f64::from(setting.dt)).min(1.0);
            for &(pin, at) in &pins {
                cloth.pin(pin, setting.point((at * scale).into())).unwrap();
            }
            cloth.step(&EmptyWorld, setting.dt).unwrap();
        }
        speeds.push(fastest(cloth.velocities()) / setting.length(1.0));
    }
    assert!(greatest(speeds.clone()) < 1.0, "{speeds:?}");
}

#[test]
fn pinned_cloth_that_a_pusher_stretches_too_far_stays_calm() {
    let mut speeds = Vec::new();
    for (case, setting) in Setting::<3>::many(9, 5).enumerate() {
        let mut cloth = square(&setting, [12, 17][case % 2], PinMode::Corners);
        let ball = |tick: u32| {
            setting.point([
                1.0,
                1.6 * (f64::from(tick) * f64::from(setting.dt)).min(1.0) - 1.0,
                1.0,
            ])
        };
        for tick in 0..setting.ticks(2.0) {
            let pusher = Pusher::sphere(ball(tick), ball(tick + 1), setting.length(0.6));
            cloth.step_with(&EmptyWorld, &[pusher], setting.dt).unwrap();
        }
        assert!(greatest(cloth.links().map(|link| link.stretch)) > 1.2);
        speeds.push(fastest(cloth.velocities()) / setting.length(1.0));
    }
    assert!(greatest(speeds.clone()) < 1.0, "{speeds:?}");
}
