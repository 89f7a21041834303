//! How cloth hangs, drapes and flies.

use crate::stage::*;
use springald_math::{Aabb, Digest, atan2, sin_cos};
use springald_particles::Pusher;
use springald_particles::cloth::{Cloth, ClothOptions, LinkKind, PinMode, RenderMesh, Sheet};
use springald_physics::dynamics::FixedStep;
use springald_physics::world::{EmptyWorld, Shape, World};
use springald_stage::OnlyCast;

pub(crate) fn upright(columns: usize, rows: usize, spacing: f32) -> Sheet {
    Sheet::new([0.0; 3], V::x(), -V::y()).with_size(columns, rows).with_spacing(spacing)
}

/// A level square of side 2, centred on `center`.
pub(crate) fn level(center: V, side: usize) -> Sheet {
    Sheet::new(center - v(1.0, 0.0, 1.0), V::x(), V::z())
        .with_size(side, side)
        .with_spacing(2.0 / (side - 1) as f32)
}

pub(crate) fn make(sheet: Sheet) -> Cloth {
    Cloth::sheet(sheet, ClothOptions::default()).unwrap()
}

pub(crate) fn run(cloth: &mut Cloth, world: &(impl World<3> + ?Sized), ticks: usize) {
    (0..ticks).for_each(|_| _ = cloth.step(world, DT).unwrap());
}

pub(crate) fn stretch(cloth: &Cloth) -> f32 {
    greatest(cloth.links().map(|link| link.stretch))
}

pub(crate) fn mesh_of(cloth: &Cloth) -> RenderMesh {
    let mut mesh = RenderMesh::default();
    cloth.render_mesh(&mut mesh);
    mesh
}

#[test]
fn a_sheet_has_the_links_pins_and_triangles_of_its_grid() {
    let cloth = make(upright(4, 3, 0.18));
    let count = |kind| cloth.links().filter(|link| link.kind == kind).count();
    assert_eq!(
        (cloth.positions().len(), [LinkKind::Stretch, LinkKind::Shear, LinkKind::Bend].map(count)),
        (12, [17, 12, 10])
    );
    let pins = |mode| make(upright(4, 3, 0.18).with_pins(mode)).pins().collect::<Vec<_>>();
    assert_eq!((pins(PinMode::TopRow), pins(PinMode::TopCorners)), (vec![0, 1, 2, 3], vec![0, 3]));
    assert_eq!(
        (pins(PinMode::Corners), pins(PinMode::LeftColumn), pins(PinMode::None)),
        (vec![0, 3, 8, 11], vec![0, 4, 8], vec![])
    );

    let mesh = mesh_of(&make(upright(3, 2, 0.18)));
    assert_eq!(mesh.triangles, [[0, 3, 1], [1, 3, 4], [1, 4, 2], [2, 4, 5]]);
    assert_eq!(
        (mesh.normals, mesh.uvs[4], mesh.positions[4]),
        (vec![[0.0, 0.0, 1.0]; 6], [0.5, 1.0], [0.18, -0.18, 0.0])
    );
}

#[test]
fn a_curtain_hangs_from_its_pins_in_a_breeze() {
    let mut cloth = make(upright(5, 4, 0.15));
    let start = cloth.positions().to_vec();
    cloth.set_wind([1.5, 0.0, 0.4]).unwrap();
    run(&mut cloth, &EmptyWorld, 90);
    assert_eq!(
        (&cloth.positions()[..5], &cloth.velocities()[..5]),
        (&start[..5], &[V::zeros(); 5][..])
    );
    assert!(cloth.positions()[17].y < -0.2 && cloth.positions()[17].z > 0.001);

    let mut cloth = make(upright(6, 5, 0.15));
    cloth.set_wind([4.0, 0.0, 0.0]).unwrap();
    assert!((0..120).all(|_| (run(&mut cloth, &EmptyWorld, 1), stretch(&cloth) < 1.12).1));
}

#[test]
fn the_strain_limit_holds_on_large_sheets() {
    let cases = [
        (PinMode::TopRow, 0.0, 0.0),
        (PinMode::TopCorners, 0.0, 0.0),
        (PinMode::LeftColumn, 15.0, 0.0),
        (PinMode::TopCorners, 0.0, 0.1),
    ];
    let worst = cases.map(|(pins, wind, compliance)| {
        let options = ClothOptions::default().with_stretch_compliance(compliance);
        let mut cloth = Cloth::sheet(level(V::zeros(), 64).with_pins(pins), options).unwrap();
        cloth.set_wind([wind, 0.0, 0.3 * wind]).unwrap();
        greatest((0..100).map(|_| (run(&mut cloth, &EmptyWorld, 1), stretch(&cloth)).1))
    });

    assert!(greatest(worst) < 1.08 * 1.01, "{worst:?}");
}

/// The ball bears the sheet's weight, so tethers to the pins cannot.
#[test]
fn the_strain_limit_holds_on_a_fine_sheet_that_snags_on_a_ball() {
    let world = world_of([Shape::sphere([0.0; 3], 0.5)]);
    let sheet = level(V::y() * 0.6, 100);
    let options = ClothOptions::default().with_radius(0.01).with_air_density(0.0);
    let mut cloth = Cloth::sheet(sheet.with_pins(PinMode::TopCorners), options).unwrap();
    let worst = greatest((0..60).map(|_| (run(&mut cloth, &world, 1), stretch(&cloth)).1));
    assert!(worst < 1.08 * 1.01, "{worst}");
}

#[test]
fn elastic_cloth_stretches_by_its_compliance_at_any_quality() {
    // Two threads share the lower half of a square metre that weighs 0.2 kg.
    for substeps in [2, 8, 64] {
        let options = ClothOptions::default()
            .with_stretch_compliance(0.1)
            .with_drag(8.0)
            .with_substeps(substeps);
        let mut cloth = Cloth::sheet(upright(2, 2, 1.0).with_shear(false), options).unwrap();
        run(&mut cloth, &EmptyWorld, 200);
        assert_near(cloth.positions()[2].y + cloth.positions()[3].y, -2.0 - 0.1 * 0.1 * G, 1e-3);
    }
}

#[test]
fn a_sheet_sinks_flat_at_its_terminal_speed_and_edgeways_far_faster() {
    let mut flat = make(level(V::zeros(), 9).with_pins(PinMode::None));
    let mut edgeways = make(upright(9, 9, 0.25).with_pins(PinMode::None));
    run(&mut flat, &EmptyWorld, 60);
    run(&mut edgeways, &EmptyWorld, 60);
    assert_near(-flat.velocities()[40].y, (2.0 * 0.2 * G / (1.225 * 1.2)).sqrt(), 0.08);
    assert!(edgeways.velocities()[40].y < -7.0);
}

fn flag(origin: V, options: ClothOptions) -> Cloth {
    let sheet = Sheet::new(origin, V::x(), -V::y()).with_size(21, 13).with_spacing(0.075);
    let mut flag = Cloth::sheet(sheet.with_pins(PinMode::LeftColumn), options).unwrap();
    flag.set_wind([8.0, 0.0, 0.0]).unwrap();
    flag
}

#[test]
fn a_flag_flutters_at_a_mean_angle_that_quality_and_place_barely_move() {
    let angles = [(V::zeros(), 8), (V::zeros(), 16), (FAR, 8)].map(|(origin, substeps)| {
        let mut flag = flag(origin, ClothOptions::default().with_substeps(substeps));
        run(&mut flag, &EmptyWorld, 120);
        let pole = flag.positions()[6 * 21];
        let tips: Vec<_> = (0..900)
            .map(|_| (run(&mut flag, &EmptyWorld, 1), flag.positions()[7 * 21 - 1] - pole).1)
            .collect();
        let flaps = tips.windows(2).filter(|pair| pair[0].z * pair[1].z < 0.0).count();
        assert!(flaps > 20 && greatest(tips.iter().map(|tip| tip.z)) > 0.1, "{flaps} flaps");
        let mean: V = tips.iter().sum();
        atan2(-mean.y, mean.x).to_degrees()
    });
    assert!(
        angles.iter().all(|angle| (angle - angles[0]).abs() < 2.0 && *angle < 45.0),
        "{angles:?}"
    );
}

#[test]
fn the_frame_rate_does_not_change_a_flag() {
    let sums = [30.0, 60.0, 240.0].map(|rate| {
        let mut flag = flag(V::zeros(), ClothOptions::default());
        let mut clock = FixedStep::new(DT).unwrap();
        let mut ticks = 0;
        while ticks < 60 {
            let due = (clock.advance(1.0 / rate).unwrap().ticks as usize).min(60 - ticks);
            run(&mut flag, &EmptyWorld, due);
            mesh_of(&flag);
            ticks += due;
        }
        flag.checksum()
    });
    assert_eq!(sums, [sums[0]; 3]);
}

#[test]
fn a_sheet_drapes_over_a_ball_and_comes_to_rest() {
    let ball = |center| world_of([Shape::sphere(center, 0.5)]);
    let worlds: [(V, &dyn World<3>); 3] = [
        (V::zeros(), &ball(V::zeros())),
        (FAR, &ball(FAR)),
        (V::zeros(), &OnlyCast(ball(V::zeros()))),
    ];
    for (origin, world) in worlds {
        let mut cloth = make(level(origin + V::y() * 0.6, 25).with_pins(PinMode::None));
        run(&mut cloth, world, 480);
        assert_near(
            -greatest(cloth.positions().iter().map(|at| -(at - origin).norm())),
            0.53,
            0.002,
        );
        assert!(
            (cloth.positions()[312] - origin - V::y() * 0.53).norm() < 0.05
                && cloth.positions()[0].y - origin.y < -0.5
        );
        assert!(
            greatest(cloth.velocities().iter().map(V::norm)) < 0.2,
            "{}",
            greatest(cloth.velocities().iter().map(V::norm))
        );
    }
}

#[test]
fn the_interior_holds_free_particles_and_cancels_their_outward_velocity() {
    for origin in [V::zeros(), FAR] {
        let interior = Aabb::new(origin - v(2.0, 0.5, 0.25), origin + v(2.0, 3.0, 2.0));
        let options = ClothOptions::default().with_interior(interior);
        let mut cloth = Cloth::sheet(level(origin, 24).with_pins(PinMode::None), options).unwrap();
        let hook = origin + v(0.0, 0.0, -0.3);
        cloth.pin(12, hook).and(cloth.set_wind([9.0, -3.0, -4.0])).unwrap();
        for tick in 0..120 {
            run(&mut cloth, &EmptyWorld, 1);
            let outside: Vec<_> =
                cloth.positions().iter().filter(|&&at| !interior.contains(at)).collect();
            assert_eq!(outside, [&hook]);
            let limited = cloth.links().filter(|link| link.kind != LinkKind::Bend);
            assert!(
                greatest(limited.map(|link| link.stretch)) < 1.08 * 1.01 || tick < 10,
                "tick {tick}"
            );
        }
    }

    let options = ClothOptions::default().with_interior(Aabb::new([-2.0; 3], [2.0; 3]));
    let mut cloth = Cloth::sheet(level(V::zeros(), 5).with_pins(PinMode::None), options).unwrap();
    run(&mut cloth, &EmptyWorld, 120);
    assert!(cloth.positions().iter().all(|at| at.y == -2.0));
    assert!(cloth.velocities().iter().all(|velocity| velocity.y.abs() < 1e-4));
}

#[test]
fn moving_pins_carry_a_cape() {
    let mut cape = make(upright(12, 20, 0.06));
    let collar = cape.positions()[..12].to_vec();
    for tick in 1..=90 {
        let targets = collar.iter().map(|pin| pin + V::z() * (0.15 * tick as f32));
        targets.clone().enumerate().for_each(|(pin, target)| cape.pin(pin, target).unwrap());
        run(&mut cape, &EmptyWorld, 1);
        assert!(
            targets.eq(cape.positions()[..12].iter().copied()) && stretch(&cape) < 1.09,
            "tick {tick}: {}",
            stretch(&cape)
        );
    }
    assert!(cape.positions()[234].z < collar[0].z + 13.5 - 0.7);
    (0..12).for_each(|pin| cape.unpin(pin).unwrap());
    run(&mut cape, &EmptyWorld, 120);
    assert!(cape.positions()[0].y < -1.0);
}

#[test]
fn a_fast_ball_carries_cloth_before_it() {
    let mut cloth = make(level(V::zeros(), 21).with_pins(PinMode::None));
    cloth
        .step_with(&EmptyWorld, &[Pusher::sphere([0.0, -3.0, 0.0], [0.0, 3.0, 0.0], 0.4)], DT)
        .unwrap();
    assert!(cloth.positions()[220].y > 3.42);

    let mut cloth = make(level(V::zeros(), 21).with_pins(PinMode::None));
    let ball = |tick: i32| V::y() * (0.2 * tick as f32 - 1.0);
    for tick in 0..20 {
        cloth
            .step_with(&EmptyWorld, &[Pusher::sphere(ball(tick), ball(tick + 1), 0.4)], DT)
            .unwrap();
        let nearest = -greatest(cloth.positions().iter().map(|at| -(at - ball(tick + 1)).norm()));
        assert!(
            nearest > 0.4 && cloth.positions()[220].y > ball(tick + 1).y,
            "tick {tick}: {nearest}"
        );
    }
}

#[test]
fn self_collision_keeps_folds_apart() {
    let nearest = [false, true].map(|self_collision| {
        let sheet = Sheet::new([0.0, 2.1, 0.0], V::x(), [0.0, -1.0, 0.05])
            .with_size(8, 40)
            .with_spacing(0.05);
        let options =
            ClothOptions::default().with_self_collision(self_collision).with_air_density(0.0);
        let mut cloth = Cloth::sheet(sheet.with_pins(PinMode::None), options).unwrap();
        run(&mut cloth, &floor(V::zeros()), 180);
        let at = cloth.positions();
        -greatest((24..320).flat_map(|a| (0..a - 23).map(move |b| -(at[a] - at[b]).norm())))
    });
    assert!(nearest[0] < 0.02 && nearest[1] > 0.04, "{nearest:?}");
}

/// A cone of 24 by 10 vertices in a scrambled order, pinned round its waist.
pub(crate) fn skirt(origin: V) -> Cloth {
    let scramble = |k: u32| k * 77 % 240;
    let mut vertices = [V::zeros(); 240];
    for k in 0..240 {
        let (sin, cos) = sin_cos((k % 24) as f32 * 0.2618);
        let ring = (k / 24) as f32;
        vertices[scramble(k) as usize] =
            origin + v(cos, 0.0, sin) * (0.2 + 0.05 * ring) - V::y() * (0.03 * ring);
    }
    let quad = |k: u32| [k, k / 24 * 24 + (k + 1) % 24].map(|top| [top, top + 24].map(scramble));
    let triangles: Vec<_> =
        (0..216).map(quad).flat_map(|[[a, b], [c, d]]| [[a, c, b], [b, c, d]]).collect();
    let mut skirt =
        Cloth::mesh(vertices, &triangles, ClothOptions::default().with_bend_compliance(100.0))
            .unwrap();
    (0..24).map(|k| scramble(k) as usize).for_each(|pin| skirt.pin(pin, vertices[pin]).unwrap());
    skirt
}

#[test]
fn a_mesh_hangs_in_folds_and_keeps_its_edges() {
    let mut skirt = skirt(V::zeros());
    let count = |kind| skirt.links().filter(|link| link.kind == kind).count();
    assert_eq!([LinkKind::Stretch, LinkKind::Bend].map(count), [240 + 2 * 216, 3 * 216 - 24]);
    skirt.set_uvs(&[[0.25, 0.5]; 240]).unwrap();
    skirt.apply_impulse(239 * 77 % 240, [0.001, 0.0, 0.002]).unwrap();
    run(&mut skirt, &EmptyWorld, 180);
    let strain = greatest(
        skirt
            .links()
            .filter(|link| link.kind == LinkKind::Stretch)
            .map(|link| (link.stretch - 1.0).abs()),
    );

    assert!(strain < 0.08);
    assert!(greatest(skirt.positions().iter().map(|at| -at.y)) > 0.4);
    assert_eq!((mesh_of(&skirt).triangles.len(), mesh_of(&skirt).uvs[7]), (432, [0.25, 0.5]));
}
