//! Blades, shockwaves and tears.

use crate::cloth::{level, make, mesh_of, run, skirt, upright};
use crate::stage::*;
use springald_math::Rng;
use springald_particles::cloth::{Blade, Cloth, ClothOptions, PinMode};
use springald_particles::{Pusher, Shockwave};
use springald_physics::world::EmptyWorld;

/// No link or triangle joins two pieces.
fn assert_parted(cloth: &Cloth) {
    let piece = cloth.pieces();
    assert!(cloth.links().all(|link| piece[link.particles[0]] == piece[link.particles[1]]));
    assert!(
        mesh_of(cloth).triangles.iter().all(|corners| corners
            .iter()
            .all(|&k| piece[k as usize] == piece[corners[0] as usize]))
    );
}

#[test]
fn an_upright_blade_cuts_the_links_that_cross_it() {
    let mut cloth = make(upright(6, 4, 0.2).with_shear(false).with_bend(false));
    let cut = cloth
        .cut_with_blade(&Blade::new([0.5, 0.2, 0.0], [0.5, -0.8, 0.0]).with_half_thickness(0.06))
        .unwrap();
    assert_eq!((cut.severed, cut.remaining, cut.pieces), (4, 34, 2));
    assert_eq!(cloth.pieces(), [0, 0, 0, 1, 1, 1].repeat(4));
    assert_eq!(mesh_of(&cloth).triangles.len(), 30 - 6);
    assert_parted(&cloth);
}

#[test]
fn a_shockwave_cuts_and_kicks() {
    let mut cloth = make(upright(8, 6, 0.15));
    let shockwave = Shockwave::new(cloth.positions()[2 * 8 + 3], 0.28).with_speed(4.0);
    assert!(cloth.cut_with_shockwave(&shockwave).unwrap().severed > 3);
    assert!(
        cloth
            .links()
            .all(|link| ((link.ends[0] + link.ends[1]) / 2.0 - shockwave.center).norm() > 0.28)
    );
    assert_eq!((cloth.kick(&shockwave), cloth.velocities()[19]), (Ok(9), V::y() * 4.0));
    assert!((cloth.velocities()[20] - V::x() * (4.0 * (1.0 - 0.15 / 0.28))).norm() < 1e-5);
}

#[test]
fn cutting_the_threads_drops_the_links_over_the_gap_and_the_piece_falls() {
    let mut cloth = make(upright(10, 10, 0.1));
    run(&mut cloth, &EmptyWorld, 5);
    let cut = cloth.cut_where(|link| {
        link.particles[0] / 10 == 4 && link.particles[1] == link.particles[0] + 10
    });
    assert_eq!((cut.severed, cut.pieces), (10 + 18 + 20, 2));
    assert_parted(&cloth);
    run(&mut cloth, &EmptyWorld, 60);
    assert!(cloth.positions()[45].y > -0.41 && cloth.positions()[55].y < -4.0);
    assert_eq!(cloth.cut_where(|_| false).severed, 0);
    assert_eq!(cloth.cut_where(|_| true).pieces, 100);
    run(&mut cloth, &EmptyWorld, 2);
    assert!(mesh_of(&cloth).triangles.is_empty());
}

#[test]
fn a_swept_blade_cuts_what_a_dense_series_of_still_ones_does() {
    let mut rng = Rng::new(7);
    let mut total = 0;
    for _ in 0..25 {
        let [heel, tip, next_heel, next_tip] =
            [(); 4].map(|()| V::from_fn(|_, _| rng.between(-1.5, 1.5)));
        let sheet = level(V::zeros(), 8).with_shear(false).with_bend(false);
        let mut swept = make(sheet);
        let blade =
            Blade::new(heel, tip).with_sweep_to(next_heel, next_tip).with_half_thickness(0.02);
        total += swept.cut_with_blade(&blade).unwrap().severed;
        // Between samples the blade moves under 0.006.
        let [thinner, thicker] = [0.0199, 0.026].map(|thickness| {
            let mut cloth = make(sheet);
            for time in (0..=500).map(|k| k as f32 / 500.0) {
                let still = Blade::new(heel.lerp(&next_heel, time), tip.lerp(&next_tip, time));
                cloth.cut_with_blade(&still.with_half_thickness(thickness)).unwrap();
            }
            cloth
        });
        let holds =
            |a: &Cloth, b: &Cloth| b.links().all(|link| a.links().any(|other| other == link));
        assert!(holds(&thinner, &swept) && holds(&swept, &thicker));
    }
    assert!(total > 50);
}

#[test]
fn a_blade_of_no_thickness_halves_a_mesh_in_one_stroke() {
    let mut skirt = skirt(FAR);
    let edge = |z: f32| [-2.0, 2.0].map(|x| FAR + v(x, -0.135, z));
    let blade =
        Blade::new(edge(-50.0)[0], edge(-50.0)[1]).with_sweep_to(edge(50.0)[0], edge(50.0)[1]);
    assert_eq!(skirt.cut_with_blade(&blade.with_half_thickness(0.0)).unwrap().pieces, 2);
    assert_eq!(mesh_of(&skirt).triangles.len(), 432 - 48);
    assert_parted(&skirt);
}

#[test]
fn cloth_tears_when_forced_but_not_under_its_own_weight() {
    let options = ClothOptions::default().with_tear_stretch(1.3);
    let mut cloth =
        Cloth::sheet(upright(20, 20, 0.05).with_pins(PinMode::TopCorners), options).unwrap();
    assert!((0..90).all(|_| cloth.step(&EmptyWorld, DT).unwrap().torn == 0));
    let before = cloth.links().count();
    let mut torn = 0;
    for tick in 0..90 {
        cloth.pin(19, [0.95 + 0.03 * tick as f32, 0.0, 0.0]).unwrap();
        torn += cloth.step(&EmptyWorld, DT).unwrap().torn;
    }
    assert_eq!(cloth.links().count() + torn, before);
    assert!(cloth.pieces()[0] != cloth.pieces()[19] && torn < before / 4, "{torn} of {before}");
    assert_parted(&cloth);
}

#[test]
fn a_ball_tears_through_an_awning() {
    let mut cloth = Cloth::sheet(
        level(V::zeros(), 21).with_pins(PinMode::Corners),
        ClothOptions::default().with_tear_stretch(1.2),
    )
    .unwrap();
    let ball = |tick: i32| V::y() * (0.5 - 0.1 * tick as f32);
    let steps = (0..40).map(|tick| {
        cloth
            .step_with(&EmptyWorld, &[Pusher::sphere(ball(tick), ball(tick + 1), 0.3)], DT)
            .unwrap()
    });
    assert!(steps.map(|stats| stats.torn).sum::<usize>() > 0);
    assert!(crate::cloth::stretch(&cloth) < 1.2);
}
