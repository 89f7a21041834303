use springald_ballistics::math::{Digest, Rng, Vector2};
use springald_ballistics::physics::dynamics::{Pipeline, Projectile, UniformGravity};
use springald_ballistics::plane::{
    Aabb, Bullet, SegmentHit, Step, first_hit, hitscan, raycast_box, raycast_sphere, step,
    step_with_gravity,
};

type Point = Vector2<f64>;

fn nothing(_: Point, _: Point) -> Option<SegmentHit<f64, 2>> {
    None
}

fn never(_: Point, _: Point) -> Option<SegmentHit<f64, 2>> {
    panic!("nothing should be cast")
}

#[test]
fn a_fast_round_strikes_a_wall_that_both_ends_of_its_step_miss() {
    let wall = Aabb::new([5.0, -1.0], [11.0, 1.0]);
    let bullet = Bullet::new([0.0, 0.0], [1200.0, 0.0], 1);
    let outcome = step(bullet, 1.0 / 60.0, |from, to| raycast_box(from, to, &wall));
    assert_eq!(outcome, Step::Struck(SegmentHit::new(0.25, [5.0, 0.0], [-1.0, 0.0])));
}

#[test]
fn n_ticks_buy_n_moves() {
    let mut bullet = Bullet::new([0.0, 1.0], [4.0, 0.0], 3);
    for moves in 1..=3 {
        let expected = Bullet::new([f64::from(moves), 1.0], [4.0, 0.0], 3 - moves);
        assert_eq!(step(bullet, 0.25, nothing), Step::Flew(expected));
        bullet = expected;
    }
    assert_eq!(step(bullet, 0.25, never), Step::Expired);
}

#[test]
fn a_bad_dt_spends_the_tick_on_the_spot() {
    let [before, after] = [5, 4].map(|ticks| Bullet::new([1.0, 2.0], [3.0, 4.0], ticks));
    for dt in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(step(before, dt, nothing), Step::Flew(after));
        assert_eq!(step_with_gravity(before, 10.0, dt, nothing), Step::Flew(after));
    }
}

#[test]
fn motion_that_is_not_finite_expires_with_no_cast() {
    for (x, speed, dt) in
        [(f64::NAN, 0.0, 1.0), (0.0, f64::INFINITY, 0.0), (f64::MAX, f64::MAX, 1.0)]
    {
        assert_eq!(step(Bullet::new([x, 0.0], [speed, 0.0], 5), dt, never), Step::Expired);
    }
    assert_eq!(
        step_with_gravity(Bullet::new([0.0; 2], [0.0; 2], 5), f64::NAN, 1.0, never),
        Step::Expired
    );
}

#[test]
fn an_unsound_hit_is_a_miss() {
    let unsound = [
        (-0.1, 0.0, 1.0),
        (1.1, 0.0, 1.0),
        (f64::NAN, 0.0, 1.0),
        (0.5, f64::NAN, 1.0),
        (0.5, 0.0, f64::INFINITY),
    ];
    for (fraction, x, normal) in unsound {
        let hit = Some(SegmentHit::new(fraction, [x, 0.0], [normal, 0.0]));
        assert!(matches!(step(Bullet::new([0.0; 2], [1.0; 2], 1), 1.0, |_, _| hit), Step::Flew(_)));
        assert_eq!(hitscan([0.0; 2], [1.0; 2], 1.0, |_, _| hit), None);
        assert_eq!(first_hit([(0, hit)]), None);
    }
}

#[test]
fn under_gravity_it_stays_on_the_parabola() {
    let mut bullet = Bullet::new([0.0, 0.0], [20.0, 15.0], 180);
    while let Step::Flew(moved) = step_with_gravity(bullet, 10.0, 1.0 / 60.0, nothing) {
        bullet = moved;
    }
    assert!((bullet.position - Vector2::new(60.0, 0.0)).norm() < 1e-11);
    assert!((bullet.velocity - Vector2::new(20.0, -15.0)).norm() < 1e-11);
}

#[test]
fn its_bits_are_those_of_the_default_pipeline() {
    let mut rng = Rng::new(1);
    for case in 0..200 {
        let [position, velocity] = [(); 2].map(|()| [(); 2].map(|()| rng.between(-90.0_f32, 90.0)));
        let gravity = if case % 2 == 0 { 0.0 } else { rng.between(1.0, 30.0) };
        let pipeline = Pipeline::new().with(UniformGravity::downward(gravity).unwrap());
        let mut body = Projectile::new(position, velocity, 0.3).unwrap();
        let mut bullet = Bullet::new(position, velocity, 50);
        let miss = |_, _| None::<SegmentHit<f32, 2>>;
        while let Step::Flew(moved) = if gravity == 0.0 {
            step(bullet, 0.016, miss)
        } else {
            step_with_gravity(bullet, gravity, 0.016, miss)
        } {
            bullet = moved;
            pipeline.step(&mut body, 0.0, 0.016).unwrap();
        }
        assert_eq!(bullet.checksum(), Bullet::new(body.position, body.velocity, 0).checksum());
    }
}

#[test]
fn the_first_hit_is_the_earliest_and_then_the_lowest_id() {
    let at = |x| raycast_sphere([0.0, 0.0], [10.0, 0.0], [x, 0.0], 1.0);
    let mut casts = [(1, at(8.0)), (7, at(4.0)), (3, at(4.0)), (0, at(40.0))];
    for _ in 0..casts.len() {
        casts.rotate_left(1);
        assert_eq!(first_hit(casts).map(|(id, hit)| (id, hit.fraction)), Some((3, 0.3)));
    }
}

#[test]
fn a_beam_reaches_exactly_its_range() {
    let beam = |range| {
        hitscan([0.0, 0.0], [30.0, 40.0], range, |from, to| {
            raycast_sphere(from, to, [9.0, 12.0], 5.0)
        })
    };
    assert_eq!(beam(20.0).unwrap().point, Vector2::new(6.0, 8.0));
    assert_eq!(beam(9.99), None);
    for range in [0.0, -20.0, f64::NAN, f64::INFINITY] {
        assert_eq!(hitscan([0.0, 0.0], [1.0, 0.0], range, never), None);
    }
    assert_eq!(hitscan([0.0, 0.0], [0.0, 0.0], 1.0, never), None);
}

#[cfg(feature = "world-2d")]
#[test]
fn a_world_can_be_the_cast() {
    use springald_ballistics::physics::world::{Shape, StaticWorld, World};

    let mut world = StaticWorld::new();
    let wall = world.insert(Shape::segment([5.0, -1.0], [5.0, 1.0])).unwrap();
    let outcome =
        step(Bullet::new([0.0, 0.0], [1200.0, 0.0], 1), 0.1, |from, to| world.raycast(from, to));
    assert!(matches!(outcome, Step::Struck(hit) if hit.surface.object == wall));
}
