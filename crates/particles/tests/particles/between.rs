//! What comes between particles: beams, poles and spikes, against links and triangles.

use crate::stage::*;
use springald_particles::Pusher;
use springald_particles::cloth::{Cloth, ClothOptions, PinMode, RenderMesh, Sheet};
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_physics::world::{Cast, EmptyWorld, Mesh, RigidMotion, Shape, World};
use springald_stage::{Block, Level, Setting};

fn gravity(setting: &Setting<3>) -> V {
    setting.vector([0.0, -f64::from(G), 0.0])
}

/// A level rope 8 long, whose middle link is over the origin.
fn rope(setting: &Setting<3>, links: usize, height: f64, options: JointOptions) -> JointedSpheres {
    let options = options.with_gravity(gravity(setting)).with_radius(setting.length(0.05));
    let mut set = JointedSpheres::new(options.with_drag(1.0)).unwrap();
    let off_middle = if links.is_multiple_of(2) { 4.0 / links as f64 } else { 0.0 };
    let [left, right] = [-4.0, 4.0].map(|x| setting.point([x + off_middle, height, 0.0]));
    set.add_rope(Rope::new(left, right, links)).unwrap();
    set
}

fn highest(setting: &Setting<3>, points: &[V]) -> f32 {
    greatest(points.iter().map(|&point| setting.local_point(point).y as f32))
}

fn is_crossed(set: &JointedSpheres, world: &impl World<3>) -> bool {
    set.positions().windows(2).any(|link| world.is_blocked(&Cast::ray(link[0], link[1])))
}

#[test]
fn a_rope_of_sixteen_links_hangs_over_a_beam_that_is_narrower_than_one() {
    for (case, setting) in Setting::<3>::many(1, 24).enumerate() {
        let [near, far] = [-9.0, 9.0].map(|z| setting.point([0.0, 0.0, z]));
        let world = match case % 3 {
            0 => world_of([Shape::capsule(near, far, setting.length(0.15))]),
            1 => world_of([Shape::capsule(near, far, setting.length(0.005))]),
            _ => {
                let beam = Block::new([-0.15, -0.15, -9.0], [0.15, 0.15, 9.0]);
                setting.level(&[beam])
            }
        };
        let height = [0.3, 3.0][case / 3 % 2];
        let mut set = rope(&setting, 16, height, JointOptions::default());
        for tick in 0..setting.ticks(4.0) {
            set.step(&world, setting.dt).unwrap();
            assert!(!is_crossed(&set, &world), "case {case}, tick {tick} in {setting:?}");
        }
        assert!(highest(&setting, set.positions()) > -0.2, "case {case} in {setting:?}");

        let mut beads = rope(&setting, 16, 0.3, JointOptions::default().with_link_collision(false));
        (0..setting.ticks(1.0)).for_each(|_| beads.step(&world, setting.dt).unwrap());
        assert!(case % 3 != 1 || highest(&setting, beads.positions()) < -2.0);
    }
}

#[test]
fn a_beam_bears_a_rope_with_a_man_on_each_end() {
    for (case, setting) in Setting::<3>::many(2, 12).enumerate() {
        let [near, far] = [-9.0, 9.0].map(|z| setting.point([0.0, 0.0, z]));
        let world = world_of([Shape::capsule(near, far, setting.length(0.15))]);
        let links = [7, 9, 17][case % 3];
        let mut set =
            rope(&setting, links, 0.3, JointOptions::default().with_self_collision(false));
        set.set_mass(0, 80.0).and(set.set_mass(links, 80.0)).unwrap();
        for tick in 0..setting.ticks(8.0) {
            set.step(&world, setting.dt).unwrap();
            assert!(!is_crossed(&set, &world), "case {case}, tick {tick} in {setting:?}");
        }
        let length: f32 = set.positions().windows(2).map(|link| (link[1] - link[0]).norm()).sum();
        assert_near(length / setting.length(8.0), 1.0, 0.02);
        assert!(highest(&setting, set.positions()) > -0.5, "case {case} in {setting:?}");
    }
}

/// A level square of side 2, with cells of a quarter, whose middle is at `center`.
fn square(setting: &Setting<3>, center: [f64; 3], pins: PinMode) -> Cloth {
    let [right, down] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| setting.direction(axis));
    let corner = setting.point([center[0] - 1.0, center[1], center[2] - 1.0]);
    let sheet = Sheet::new(corner, right, down).with_size(9, 9).with_spacing(setting.length(0.25));
    let options =
        ClothOptions::default().with_gravity(gravity(setting)).with_radius(setting.length(0.03));
    Cloth::sheet(sheet.with_pins(pins), options.with_air_density(0.0).with_drag(1.0)).unwrap()
}

fn is_pierced(cloth: &Cloth, [from, to]: [V; 2]) -> bool {
    let mut mesh = RenderMesh::default();
    cloth.render_mesh(&mut mesh);
    let corners = cloth.positions().iter().map(|position| position - from);
    world_of([Mesh::new(corners, mesh.triangles).unwrap().into()])
        .is_blocked(&Cast::ray(V::zeros(), to - from))
}

#[test]
fn cloth_falls_on_no_spike_or_thin_pole_but_it_stays_outside() {
    for (case, mut setting) in Setting::<3>::many(3, 36).enumerate() {
        let [x, z] = [(); 2].map(|()| setting.rng.between(-0.125, 0.125));
        let [start, end] = [[[0.0; 3], [0.0, -3.0, 0.0]], [[0.3, 0.0, -3.0], [-0.3, 0.0, 3.0]]]
            [usize::from(case % 3 == 2)]
        .map(|point| setting.point(point));
        let world = if case % 3 == 1 {
            let foot = [[0.05, -3.0, 0.0], [-0.03, -3.0, 0.04], [-0.03, -3.0, -0.04]];
            let corners = [start].into_iter().chain(foot.map(|point| setting.point(point)));
            world_of([Mesh::new(corners, [[0, 1, 2], [0, 2, 3], [0, 3, 1]]).unwrap().into()])
        } else {
            world_of([Shape::capsule(start, end, setting.length(0.005))])
        };
        let mut cloth = square(&setting, [x, [0.1, 1.0][case / 3 % 2], z], PinMode::None);
        for tick in 0..setting.ticks(2.0) {
            cloth.step(&world, setting.dt).unwrap();
            assert!(!is_pierced(&cloth, [start, end]), "case {case}, tick {tick} in {setting:?}");
        }
        assert!(highest(&setting, cloth.positions()) > -0.3, "case {case} in {setting:?}");
    }
}

#[test]
fn a_spear_that_is_thrust_at_the_middle_of_a_cell_lifts_the_cloth() {
    for (case, setting) in Setting::<3>::many(4, 24).enumerate() {
        let mut cloth = square(&setting, [0.08, 0.0, 0.15], PinMode::None);
        let speed = [1.0, 6.0][case / 2 % 2];
        let spear = |tick: u32| {
            let tip = speed * f64::from(tick) * f64::from(setting.dt) - 0.2;
            [tip, tip - 2.0].map(|y| setting.point([0.0, y, 0.0]))
        };
        let radius = setting.length(0.01);
        let mut world = world_of([]);
        let object = world.insert(Shape::capsule(spear(0)[0], spear(0)[1], radius)).unwrap();
        let mut top = 0.0_f32;
        for tick in 0..setting.ticks(1.0) {
            if case % 2 == 0 {
                let pusher = Pusher::capsule(spear(tick), spear(tick + 1), radius);
                cloth.step_with(&EmptyWorld, &[pusher], setting.dt).unwrap();
            } else {
                let thrust = RigidMotion::shift_by(spear(tick + 1)[0] - spear(tick)[0]);
                world.move_by(object, thrust, setting.dt).unwrap();
                cloth.step(&world, setting.dt).unwrap();
                world.end_tick();
            }
            assert!(!is_pierced(&cloth, spear(tick + 1)), "case {case}, {tick} in {setting:?}");
            top = top.max(highest(&setting, cloth.positions()));
        }
        assert!(top > 0.5, "case {case} in {setting:?}");
    }
}
