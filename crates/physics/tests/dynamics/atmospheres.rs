//! Air by altitude.

use crate::assert_near;
use springald_physics::dynamics::{Air, Atmosphere, ExponentialAtmosphere, StandardAtmosphere};
use springald_physics::math::exp;

#[test]
fn exponential_air_thins_by_e_each_scale_height() {
    assert_near(ExponentialAtmosphere::earth().air(17_000.0).density, 1.225 * exp(-2.0), 1e-12);
    assert_near(Air::sea_level().speed_of_sound, 340.3, 0.01);
}

#[test]
fn standard_air_has_its_landmarks() {
    let standard = StandardAtmosphere::earth();
    assert_near(standard.air(0.0).density, 1.225, 1e-4);
    assert_near(standard.air(11_019.07).pressure, 22_632.0, 0.5);
    assert_near(standard.air(15_000.0).temperature, 216.65, 1e-9);
    assert!(standard.air(-400.0).pressure > 106_000.0);
}

#[test]
fn every_day_is_continuous_and_holds_up_its_own_weight() {
    let standard = StandardAtmosphere::earth();
    let cold = standard.with_temperature(190.0).unwrap().with_pressure(60_000.0).unwrap();
    for day in [
        standard,
        cold,
        standard.with_lapse_rate(0.0).unwrap(),
        cold.with_lapse_rate(1e-15).unwrap(),
    ] {
        for altitude in (-200..12_000).map(|tens| f64::from(tens) * 10.0) {
            let [below, here, above] = [-5.0, 0.0, 5.0].map(|step| day.air(altitude + step));
            let nearness = 6_356_766.0 / (6_356_766.0 + altitude);
            let weight = here.density * 10.0 * 9.80665 * nearness * nearness;
            assert_near((below.pressure - above.pressure) / weight, 1.0, 2e-4);
            assert_near(below.temperature, above.temperature, 0.066);
        }
    }
}

#[test]
fn moist_air_is_lighter_and_stays_sane_aloft() {
    let dry = StandardAtmosphere::earth().with_temperature(303.15).unwrap();
    let moist = dry.with_humidity(1.0).unwrap();
    // Steam tables give 4,246 Pa at 30 °C.
    let wanted = ((101_325.0 - 4246.0) / 287.058 + 4246.0 / 461.495) / 303.15;
    assert_near(moist.air(0.0).density, wanted, 1e-5);
    assert_near(moist.air(11_019.0).density, moist.air(11_019.1).density, 1e-5);
    assert_near(moist.air(50_000.0).density / dry.air(50_000.0).density, 1.0, 1e-3);
}
