//! The closed forms and the drag solver.

use crate::{Log, Outcome, require};
use springald::ballistics::aim::{Gun, Launch, Loft, Path, Solver, Target, Throw, intercept};
use springald::ballistics::flight::Ballistics;
use springald::math::{Digest, Real, Rng, Vector3};
use springald::physics::dynamics::{DragLaw, QuadraticDrag};

pub(crate) fn shots<T: Real + Digest>(log: &mut Log) -> Outcome {
    let of = T::of;
    let mut rng = Rng::new(1);
    let mut solved = 0;
    let drag = QuadraticDrag::from_law(DragLaw::g1(), of(0.01))?;
    let air = Ballistics::new().with_drag(drag).with_wind([3.0, 0.0, 6.0].map(of))?;
    let solver = Solver::new(&air, of(1.0 / 60.0))?;
    let muzzle = [0.0, 2.0, 0.0].map(of);
    let speed = of(60.0);
    let gun =
        Gun::new(muzzle, speed)?.with_mass(of(5.4)).with_muzzle_offset([1.5, 0.1, 0.0].map(of));
    for tick in 0..24 {
        let mut within = |reach: f64| {
            Vector3::from(
                [reach, reach / 8.0, reach].map(|reach| rng.between(of(-reach), of(reach))),
            )
        };
        let position = within(220.0);
        let velocity = within(6.0);

        let throw = Throw::new(muzzle, position, of(9.81));
        let launches = [
            throw.at_speed(speed, Loft::Low),
            throw.at_speed(speed, Loft::High),
            throw.at_elevation(of(0.9)),
            throw.least_speed(),
            throw.over_apex(of(40.0)),
            throw.leading(velocity).at_speed(speed, Loft::Low),
        ];
        let parts = |launch: Launch<T, 3>| (launch.velocity, launch.elevation, launch.time);
        log.add(&launches.map(|launch| launch.map(parts)));
        let road = Path::new([position, within(220.0), within(220.0)])?;
        for met in [
            intercept(muzzle, speed, position, velocity),
            road.walk(of(20.0)).intercept(muzzle, speed),
        ] {
            log.add(&met.map(|met| (met.point, met.time)));
        }

        let (solver, gun) = match tick % 3 {
            0 => (solver, gun),
            1 => (solver.with_loft(Loft::High), gun),
            _ => (solver, gun.with_fixed_elevation(of(0.7))),
        };
        let shot = solver.solve(&gun, Target::moving(position, velocity)).ok();
        solved += usize::from(shot.is_some());
        log.add(&shot.map(|shot| (shot.body, shot.elevation, shot.time, shot.miss))).end_tick();
    }
    require(solved >= 12, "solved shots")
}
