//! `Ballistics` and `plane_impact`.

use crate::proving_ground::{assert_near, land};
use springald_ballistics::flight::{Ballistics, plane_impact};
use springald_ballistics::math::{Digest, Vector3, sin, sin_cos};
use springald_ballistics::physics::dynamics::{
    Air, Coriolis, DragLaw, ExponentialAtmosphere, Integrator, Magnus, Pipeline, Projectile,
    QuadraticDrag, StandardAtmosphere, UniformGravity,
};
use std::f64::consts::PI;
use std::sync::Arc;

const DT: f64 = 1.0 / 120.0;

fn lobbed(speed: f64, degrees: f64, mass: f64) -> Projectile<f64, 3> {
    let (up, across) = sin_cos(degrees.to_radians());
    Projectile::new([0.0; 3], [speed * across, speed * up, 0.0], mass).unwrap()
}

fn with_drag(drag_coefficient: f64, area: f64) -> Ballistics<f64, 3> {
    Ballistics::new().with_drag(QuadraticDrag::new(drag_coefficient, area).unwrap())
}

fn after(
    air: &Ballistics<f64, 3>,
    velocity: [f64; 3],
    mass: f64,
    seconds: u32,
) -> Projectile<f64, 3> {
    let mut round = Projectile::new([0.0; 3], velocity, mass).unwrap();
    (0..120 * seconds).for_each(|_| air.step(&mut round, DT).unwrap());
    round
}

#[test]
fn a_vacuum_gives_the_textbook_parabolas() {
    let vacuum = Ballistics::new();
    let (landed, apex) = land(&vacuum, lobbed(100.0, 45.0, 1.0), DT);
    assert_near(landed.position.x, 1e4 / 9.80665, 1e-3);
    assert_near(landed.time, 14.421, 1e-3);
    assert_near(apex, 254.93, 0.01);
    assert_eq!(landed.position.z, 0.0);

    let level = Projectile::new([0.0, 500.0, 0.0], [12.0, 0.0, 0.0], 1.0).unwrap();
    assert_near(land(&vacuum, level, DT).0.position.x, 121.18, 0.01);
    assert_near(land(&vacuum, lobbed(25.0, 90.0, 1.0), DT).0.velocity.y, -25.0, 1e-3);
}

#[test]
fn the_range_converges_as_the_step_shrinks() {
    for integrator in [Integrator::Flight, Integrator::SemiImplicitEuler] {
        let vacuum = Ballistics::new().with_integrator(integrator);
        let exact = 2500.0 * sin(70_f64.to_radians()) / 9.80665;
        let error = |dt| (land(&vacuum, lobbed(50.0, 35.0, 1.0), dt).0.position.x - exact).abs();
        assert!(error(1.0 / 240.0) < error(1.0 / 30.0) && error(1.0 / 240.0) < 0.2);
    }
}

#[test]
fn drag_shortens_lowers_and_slows_a_baseball() {
    let ball = lobbed(50.0, 35.0, 0.145);
    let (landed, apex) = land(&with_drag(0.47, PI * 0.0365 * 0.0365), ball, DT);
    assert_near(landed.position.x, 108.5, 0.3);
    assert!(apex < land(&Ballistics::new(), ball, DT).1 && landed.velocity.norm() < 50.0);
}

#[test]
fn a_fall_reaches_terminal_speed_and_a_crosswind_carries_a_shell() {
    assert_near(after(&with_drag(0.45, 0.35), [0.0; 3], 1.0, 25).velocity.y, -10.08, 0.01);
    let windy = with_drag(0.47, 0.01).with_wind([0.0, 0.0, 12.0]).unwrap();
    assert_near(after(&windy, [120.0, 35.0, 0.0], 10.0, 20).position.z, 62.5, 0.3);
}

#[test]
fn a_boat_tail_keeps_more_speed_and_thin_air_more_still() {
    let area = PI * 0.0775 * 0.0775;
    let tapered =
        Ballistics::new().with_drag(QuadraticDrag::from_law(DragLaw::boat_tail(), area).unwrap());
    let thinning = tapered.clone().with_atmosphere(StandardAtmosphere::earth());
    let speeds = [with_drag(0.42, area), tapered, thinning]
        .map(|air| after(&air, [700.0, 200.0, 0.0], 47.0, 2).velocity.norm());
    assert!(speeds[0] + 10.0 < speeds[1] && speeds[1] + 1.0 < speeds[2], "{speeds:?}");
}

#[test]
fn coriolis_veers_right_in_the_north_whichever_way_north_lies() {
    for (north, east) in [(-Vector3::z(), Vector3::x()), (Vector3::x(), Vector3::z())] {
        let drift = |degrees: f64, heading: Vector3<f64>| {
            let turning = Ballistics::new()
                .with_coriolis(Coriolis::earth(degrees.to_radians(), north).unwrap());
            let [bent, straight] = [turning, Ballistics::new()]
                .map(|air| after(&air, (heading * 600.0).into(), 1.0, 15));
            bent.position - straight.position
        };
        assert_near(drift(60.0, north).dot(&east), 8.9, 0.05);
        assert!(drift(60.0, east).dot(&north) < -5.0 && drift(60.0, east).y > 3.0);
        assert!(drift(-60.0, north).dot(&east) < -5.0);
    }
}

#[test]
fn every_mix_of_options_has_the_bits_of_the_pipeline() {
    use springald_ballistics::physics::dynamics::Atmosphere;
    let atmospheres: [Arc<dyn Atmosphere<f64> + Send + Sync>; 3] = [
        Arc::new(Air::new(0.9, 250.0).unwrap()),
        Arc::new(ExponentialAtmosphere::earth()),
        Arc::new(StandardAtmosphere::earth().with_humidity(0.5).unwrap()),
    ];
    let integrators =
        [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4];
    for options in 0..3 * 4 * 32 {
        let atmosphere = &atmospheres[options / 128];
        let integrator = integrators[options / 32 % 4];
        let on = |bit: usize| options >> bit & 1 == 1;
        let law = if on(0) { DragLaw::g1() } else { DragLaw::constant(0.42).unwrap() };
        let drag = on(1).then(|| QuadraticDrag::from_law(law, 0.4).unwrap());
        let magnus = on(2).then(|| Magnus::new(0.1).unwrap().with_spin([3.0, 20.0, 50.0]).unwrap());
        let coriolis = on(3).then(|| Coriolis::earth(0.9, [1.0, 0.0, 1.0]).unwrap());
        let gust = if on(4) { 5.0 } else { 0.0 };
        let wind = move |_, time: f64| Vector3::new(2.0, 0.0, gust * time);

        let mut facade =
            Ballistics::new().with_integrator(integrator).with_atmosphere(atmosphere.clone());
        facade = drag.clone().into_iter().fold(facade, Ballistics::with_drag);
        facade = if on(4) {
            facade.with_wind_field(wind)
        } else {
            facade.with_wind([2.0, 0.0, 0.0]).unwrap()
        };
        facade = magnus.into_iter().fold(facade, Ballistics::with_magnus);
        facade = coriolis.into_iter().fold(facade, Ballistics::with_coriolis);
        let pipeline = Pipeline::new()
            .with(UniformGravity::earth())
            .with(drag.map(|drag| drag.with_atmosphere(atmosphere.clone()).with_wind_field(wind)))
            .with(
                magnus
                    .map(|magnus| magnus.with_atmosphere(atmosphere.clone()).with_wind_field(wind)),
            )
            .with(coriolis)
            .with_integrator(integrator);

        let mut one = Projectile::new([0.0; 3], [40.0, 55.0, 0.0], 1.0).unwrap();
        let mut other = one;
        for _ in 0..200 {
            pipeline.step(&mut other, one.time, 1.0 / 240.0).unwrap();
            facade.step(&mut one, 1.0 / 240.0).unwrap();
            assert_eq!(one.checksum(), other.checksum(), "options {options}");
        }
        let plain_drag = !on(1) || (!on(0) && !on(4) && options < 128);
        assert_eq!(
            facade.simd_forces().is_some(),
            plain_drag && !on(2) && !on(3) && integrator == Integrator::Flight
        );
    }
}

#[test]
fn a_wind_given_to_the_drag_is_kept() {
    let drag = QuadraticDrag::new(0.47, 0.01).unwrap().with_wind([0.0, 0.0, 12.0]).unwrap();
    let airs = [
        Ballistics::new().with_drag(drag),
        with_drag(0.47, 0.01).with_wind([0.0, 0.0, 12.0]).unwrap(),
    ];
    let [inner, outer] = airs.map(|air| after(&air, [120.0, 35.0, 0.0], 10.0, 1));
    assert_eq!(inner, outer);
}

#[test]
fn plane_impact_blends_the_state_on_the_way_down_only() {
    let before = Projectile::new([0.0, 1.0], [4.0, -2.0], 1.0).unwrap();
    let mut past = Projectile::new([4.0, -3.0], [8.0, -6.0], 1.0).unwrap();
    past.time = 1.0;
    let landed = plane_impact(&before, &past).unwrap();
    assert_eq!(
        (landed.position, landed.velocity, landed.time),
        ([1.0, 0.0].into(), [5.0, -3.0].into(), 0.25)
    );
    assert_eq!(plane_impact(&past, &before), None);
    assert_eq!(plane_impact(&before, &before), None);
    assert_eq!(plane_impact(&landed, &landed), None);
}

#[test]
fn its_pipeline_takes_more_forces() {
    let updraught = UniformGravity::new([0.0, 9.80665, 0.0]).unwrap();
    let mut ball = lobbed(10.0, 0.0, 2.0);
    Ballistics::new().into_pipeline().with(updraught).step(&mut ball, 0.0, 0.5).unwrap();
    assert_eq!(ball.position, Vector3::new(5.0, 0.0, 0.0));
}
