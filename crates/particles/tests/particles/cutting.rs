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

#[test]
fn a_slow_cut_right_across_a_flapping_flag_always_frees_the_piece() {
    let mut rng = Rng::new(4);
    for (case, wind) in [0.0, 6.0, 14.0, 14.0, 25.0].into_iter().cycle().take(30).enumerate() {
        let dt = [DT, 1.0 / 30.0, 1.0 / 240.0][case % 3];
        let mut flag = make(upright(24, 16, 0.1).with_pins(PinMode::LeftColumn));
        flag.set_wind([wind, 0.0, 0.1 * wind]).unwrap();
        (0..(rng.between(1.0, 2.0) / dt) as usize)
            .for_each(|_| _ = flag.step(&EmptyWorld, dt).unwrap());
        let x = rng.between(0.2, 0.5) + wind / 35.0;
        let ticks = (0.5 / dt).round();
        let edge =
            |tick: f32| [-4.0, 4.0].map(|z| v(x + 0.2 * tick / ticks, 1.5 - 5.0 * tick / ticks, z));
        let is_beyond: Vec<_> = flag.positions().iter().map(|at| at.x > x + 0.8).collect();
        for tick in 0..ticks as usize {
            flag.step(&EmptyWorld, dt).unwrap();
            let [from, to] = [edge(tick as f32), edge(tick as f32 + 1.0)];
            let blade = Blade::new(from[0], from[1]).with_sweep_to(to[0], to[1]);
            flag.cut_with_blade(&blade.with_half_thickness(0.005)).unwrap();
        }
        let piece = flag.pieces();
        let is_held = |particle: usize| flag.pins().any(|pin| piece[pin] == piece[particle]);
        assert!((0..piece.len()).all(|it| !(is_beyond[it] && is_held(it))), "case {case}");
        assert!(wind == 0.0 || is_beyond.contains(&true), "case {case}");

        let triangles = mesh_of(&flag).triangles;
        let is_shown = |particle: &usize| triangles.as_flattened().contains(&(*particle as u32));
        assert!(flag.links().all(|link| link.particles.iter().all(is_shown)), "case {case}");
        assert_parted(&flag);
    }
}
