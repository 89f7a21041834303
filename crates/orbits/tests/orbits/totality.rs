use springald_orbits::math::Rng;
use springald_orbits::{Anomaly, Elements, Orbit, OrbitBatch, OrbitState};

fn awkward(rng: &mut Rng) -> f64 {
    let accepted = [0.0, 0.0, 1.0, 2.0, 0.7, 1e-30, 3e-12, 1e15, 1e30, 5e-324, 1e-160];
    let extreme = [1e40, 1e-90, 1e99, 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    let sizes = if rng.int(0, 9) == 0 { &extreme[..] } else { &accepted };
    let size = sizes[rng.int(0, sizes.len() as i64 - 1) as usize];
    if rng.int(0, 3) == 0 { -size } else { size }
}

fn awkward_state(rng: &mut Rng) -> OrbitState {
    let [position, velocity] = [(); 2].map(|()| [(); 3].map(|()| awkward(rng)));
    OrbitState::new(position, velocity)
}

fn is_finite(state: OrbitState) -> bool {
    state.position.iter().chain(&state.velocity).all(|x| x.is_finite())
}

#[test]
fn an_accepted_orbit_has_finite_answers_and_elements_that_are_accepted_too() {
    let rng = &mut Rng::new(1);
    let mut accepted = [0; 2];
    for case in 0..100_000 {
        let shape = [Elements::conic, Elements::ellipse, Elements::from_apsides][case % 3];
        let anomaly = [Anomaly::True, Anomaly::Mean, Anomaly::Time][case / 3 % 3];
        let elements = shape(awkward(rng), awkward(rng))
            .with_inclination(awkward(rng))
            .with_ascending_node(awkward(rng))
            .with_anomaly(anomaly(awkward(rng)));
        let gm = awkward(rng);
        let orbits = [Orbit::new(gm, awkward_state(rng)), Orbit::from_elements(gm, elements)];
        for (kind, orbit) in orbits.into_iter().enumerate() {
            let Ok(orbit) = orbit.and_then(|orbit| orbit.after(awkward(rng))) else { continue };
            let numbers = [orbit.eccentricity(), orbit.true_anomaly(), orbit.mean_anomaly()];
            let mut numbers = numbers.into_iter().chain(orbit.period()).chain(orbit.apoapsis());
            assert!(is_finite(orbit.state()) && numbers.all(f64::is_finite), "{orbit:?}");
            assert_eq!(Orbit::from_elements(gm, orbit.elements()).err(), None, "{orbit:?}");
            accepted[kind] += 1;
        }
    }
    assert!(accepted.iter().all(|&count| count > 5000), "{accepted:?}");
}

#[test]
fn a_state_at_any_scale_comes_back_from_its_orbit() {
    let rng = &mut Rng::new(2);
    for _ in 0..100_000 {
        let gm = awkward(rng);
        let state = awkward_state(rng);
        let Ok(orbit) = Orbit::new(gm, state) else { continue };
        let found = orbit.state();
        let radius = state.position.norm();
        let speed = state.velocity.norm() + (gm / radius).sqrt();
        assert!(
            (found.position - state.position).norm() < 1e-13 * radius,
            "{gm} {state:?} {found:?}"
        );
        assert!(
            (found.velocity - state.velocity).norm() < 1e-13 * speed,
            "{gm} {state:?} {found:?}"
        );
    }
}

#[test]
fn a_batch_stays_finite_whatever_it_accepts() {
    let rng = &mut Rng::new(3);
    let mut stepped = 0;
    for _ in 0..20_000 {
        let Ok(mut batch) = OrbitBatch::new(awkward(rng), [awkward_state(rng)]) else { continue };
        stepped += (0..8).filter(|_| batch.step(awkward(rng)).is_ok()).count();
        _ = batch.advance(awkward(rng), awkward(rng));
        assert!(batch.states().all(is_finite));
    }
    assert!(stepped > 10_000);
}
