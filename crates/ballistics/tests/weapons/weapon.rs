use springald_ballistics::math::{Rng, Vector2, Vector3, atan2, cos};
use springald_ballistics::weapon::{Emitter, Inheritance, OnTargetDeath, spread, spread_cone};
use std::f64::consts::{FRAC_PI_2, PI};

#[test]
fn spread_turns_the_aim_by_the_drawn_share_and_keeps_its_length() {
    let mut rng = Rng::new(0);
    for draw in [0x6E78_9E6A_A1B9_65F4_u64, 0x06C4_5D18_8009_454F] {
        let unit = (draw >> 11) as f64 / (1_u64 << 53) as f64;
        let pellet: Vector2<f64> = spread([0.0, 7.0], 0.3, &mut rng);
        assert!((atan2(pellet.y, pellet.x) - FRAC_PI_2 - (2.0 * unit - 1.0) * 0.3).abs() < 1e-15);
        assert!((pellet.norm() - 7.0).abs() < 1e-14);
    }
}

#[test]
fn no_spread_keeps_the_aim_but_still_draws() {
    for half_angle in [0.0, f32::NAN, f32::INFINITY] {
        let [mut rng, mut counted] = [Rng::new(3); 2];
        assert_eq!(spread([0.3, 0.7], half_angle, &mut rng), Vector2::new(0.3, 0.7));
        assert_eq!(spread_cone([0.3, 0.7, 2.0], half_angle, &mut rng), Vector3::new(0.3, 0.7, 2.0));
        (0..3).for_each(|_| _ = counted.next_u64());
        assert_eq!(rng, counted);
    }
}

#[test]
fn a_cone_is_filled_evenly_by_solid_angle() {
    let mut rng = Rng::new(1);
    for (aim, half_angle) in
        [([5.0, 0.0, 0.0], 1e-3), ([0.0, -3.0, 4.0], 0.8), ([0.0, 0.0, 5.0], PI)]
    {
        let axis = Vector3::from(aim) / 5.0;
        let mut bands = [0; 4];
        let mut sum = Vector3::zeros();
        for _ in 0..20_000 {
            let pellet = spread_cone(aim, half_angle, &mut rng) / 5.0;
            assert!((pellet.norm() - 1.0).abs() < 1e-14);
            // Slices of equal depth have equal area; a pellet outside the cone has no band.
            bands[(4.0 * (1.0 - pellet.dot(&axis)) / (1.0 - cos(half_angle))) as usize] += 1;
            sum += pellet.cross(&axis);
        }
        assert!(bands.iter().all(|count| (4750..5250).contains(count)), "{bands:?}");
        assert!(sum.norm() / 20_000.0 < 0.015 * half_angle.min(1.0));
    }
}

#[test]
fn a_launch_adds_the_inherited_share_to_the_muzzle_velocity() {
    let twin_stick = Inheritance::new(0.25).unwrap();
    assert_eq!(twin_stick.launch_velocity([8.0, 0.0], 10.0, [0.0, 99.0]), Vector2::new(2.0, 10.0));
    assert_eq!(twin_stick.launch_velocity([8.0, 0.0], 10.0, [0.0, 0.0]), Vector2::new(2.0, 0.0));
    let tank = Inheritance::default().launch_velocity([f64::NAN, 5.0], 10.0, [1.0, 0.0]);
    assert_eq!(tank, Vector2::new(10.0, 0.0));
    assert!(Inheritance::new(f32::NAN).is_err());
}

#[test]
fn a_live_target_is_kept_and_a_dead_one_follows_the_policy_in_any_order() {
    let mut alive = [(9, [3.0, 4.0]), (2, [-5.0, 0.0]), (1, [0.0, 6.0]), (0, [f64::NAN, 0.0])];
    for _ in 0..alive.len() {
        alive.rotate_left(1);
        let target = |policy: OnTargetDeath, current| policy.target(current, [0.0, 0.0], alive);
        assert_eq!(
            [target(OnTargetDeath::Fizzle, 1), target(OnTargetDeath::Reacquire, 1)],
            [Some(1); 2]
        );
        assert_eq!(
            [target(OnTargetDeath::Fizzle, 5), target(OnTargetDeath::Reacquire, 5)],
            [None, Some(2)]
        );
    }
    assert_eq!(OnTargetDeath::Reacquire.target(5, [0.0, 0.0], [(1, [0.0; 2]); 0]), None);
    assert_eq!(OnTargetDeath::Reacquire.target(5, [0.0], [(1, [2e200]), (2, [1e200])]), Some(2));
}

#[track_caller]
fn assert_degrees(emitter: Emitter<f64>, volley: u32, expected: &[f64]) {
    let velocities = emitter.velocities([0.0, 3.0], 2.0, volley);
    assert_eq!([velocities.len(), emitter.count()], [expected.len(); 2]);
    for (velocity, expected) in velocities.zip(expected) {
        assert!(
            (atan2(velocity.y, velocity.x).to_degrees() - expected).abs() < 1e-9,
            "{velocity:?}"
        );
        assert!((velocity.norm() - 2.0).abs() < 1e-15);
    }
}

#[test]
fn rings_fans_and_spirals_have_their_angles() {
    assert_degrees(Emitter::ring(3).unwrap(), 7, &[90.0, -150.0, -30.0]);
    assert_degrees(Emitter::fan(4, FRAC_PI_2).unwrap(), 0, &[45.0, 75.0, 105.0, 135.0]);
    assert_degrees(Emitter::fan(1, FRAC_PI_2).unwrap(), 0, &[90.0]);
    assert_degrees(Emitter::spiral(2, 10_f64.to_radians()).unwrap(), 38, &[110.0, -70.0]);
    assert_degrees(Emitter::fan(2, PI).unwrap().with_turn(-PI / 4.0).unwrap(), 1, &[-45.0, 135.0]);
}

#[test]
fn an_old_spiral_turns_as_evenly_as_a_new_one() {
    let spiral = Emitter::spiral(1, 0.01_f32).unwrap();
    let [a, b] = [u32::MAX - 1, u32::MAX]
        .map(|volley| spiral.directions([1.0, 0.0], volley).next().unwrap());
    assert!((atan2(a.perp(&b), a.dot(&b)) - 0.01).abs() < 1e-6);
}

#[test]
fn an_impossible_pattern_is_refused_by_name() {
    let refused = [
        Emitter::ring(0),
        Emitter::ring(usize::MAX),
        Emitter::fan(3, 90.0),
        Emitter::spiral(3, f32::NAN),
    ];
    assert_eq!(refused.map(|emitter| emitter.unwrap_err().name), ["count", "count", "arc", "turn"]);
}
