use crate::flight::{Ball, flat, fly, gravity, shell, stepper};
use springald_ballistics::math::{Digest, Vector3, sin};
use springald_ballistics::physics::dynamics::{Body, Integrator, Pipeline, QuadraticDrag, Wrench};
use springald_ballistics::terrain::{
    ImpactReason, NoGround, Phase, Shell, Terrain, TerrainStepper, Trail, TrajectoryRunner,
};

fn lob() -> Ball {
    shell([0.0, 6.0, 0.0], [20.0, 25.0, 5.0])
}

fn hills(x: f64, z: f64) -> f64 {
    3.0 * sin(0.1 * x) + sin(0.7 * z)
}

#[test]
fn it_goes_from_ready_through_flight_to_impact_and_back() {
    let mut runner = TrajectoryRunner::default();
    let terrain = Terrain::new(flat);
    assert_eq!(runner.advance(&gravity(), &terrain, 10), Ok(Phase::Ready));
    runner.launch(lob()).unwrap();
    assert_eq!(runner.advance(&gravity(), &terrain, 10), Ok(Phase::InFlight));
    assert_eq!((runner.trail().len(), runner.impact()), (11, None));
    assert_eq!(runner.advance(&gravity(), &terrain, 9999), Ok(Phase::Impacted));

    let done = runner.clone();
    let impact = runner.impact().unwrap();
    let body = *runner.shell().unwrap().body();
    assert_eq!(
        [runner.trail()[0], *runner.trail().last().unwrap()],
        [lob().position, impact.position]
    );
    assert_eq!((body.position, body.velocity), (impact.position, impact.velocity));
    assert!((body.time - impact.time).abs() < 1e-12);
    runner.advance(&gravity(), &terrain, 10).unwrap();
    assert_eq!(runner, done);

    runner.launch(lob()).unwrap();
    assert_eq!((runner.phase(), runner.trail().len(), runner.impact()), (Phase::InFlight, 1, None));
    runner.reset();
    assert_eq!(runner, TrajectoryRunner::default());
}

#[test]
fn the_step_limit_ends_a_flight_and_stillness_does_not() {
    let mut runner = TrajectoryRunner::new(stepper(0.5, 0.1).with_max_steps(3).unwrap());
    runner.launch(lob()).unwrap();
    runner.advance(&gravity(), &Terrain::new(NoGround), 10).unwrap();
    let impact = runner.impact().unwrap();
    assert_eq!(
        (impact.reason, impact.time, runner.trail().len()),
        (ImpactReason::StepLimit, 1.5, 4)
    );

    let mut still = Shell::new(shell([0.0, 5.0, 0.0], [0.0; 3]));
    assert_eq!(
        TerrainStepper::default().step(&mut still, &Pipeline::new(), &Terrain::new(flat)),
        Ok(None)
    );
}

#[test]
fn collision_settings_never_alter_the_flight() {
    let pipeline =
        gravity().with(QuadraticDrag::new(0.47, 0.01).unwrap()).with_integrator(Integrator::Rk4);
    for max_sweep in [1e-3, 1.5, 1e3] {
        let mut runner =
            TrajectoryRunner::new(stepper(0.25, 0.3).with_max_sweep(max_sweep).unwrap());
        runner.launch(lob()).unwrap();
        runner.advance(&pipeline, &Terrain::new(hills), 12).unwrap();
        let mut free = lob();
        (0..12).for_each(|_| pipeline.step(&mut free, 0.0, 0.25).unwrap());
        assert_eq!(runner.shell().unwrap().body().checksum(), free.checksum());
    }
}

#[test]
fn a_capped_trail_keeps_both_ends_and_evenly_spaced_steps_at_every_tick() {
    for cap in [2, 3, 4, 7, 64] {
        let mut full = TrajectoryRunner::default();
        let mut capped = full.clone().with_trail(Trail::Capped(cap)).unwrap();
        full.launch(lob()).unwrap();
        capped.launch(lob()).unwrap();
        while full.phase() == Phase::InFlight {
            for runner in [&mut full, &mut capped] {
                runner.advance(&gravity(), &Terrain::new(hills), 1).unwrap();
            }
            let (newest, earlier) = full.trail().split_last().unwrap();
            let mut thinned = (0..).map(|power| earlier.iter().step_by(1 << power));
            assert!(
                thinned
                    .find(|points| points.len() < cap)
                    .unwrap()
                    .chain([newest])
                    .eq(capped.trail())
            );
        }
        assert_eq!(capped.impact(), full.impact());
    }
    let mut silent = TrajectoryRunner::default().with_trail(Trail::Off).unwrap();
    silent.launch(lob()).unwrap();
    silent.advance(&gravity(), &Terrain::new(hills), 9999).unwrap();
    assert!(silent.trail().is_empty() && silent.impact().is_some());
}

#[test]
fn a_preview_is_the_flight_within_its_bounds() {
    let pipeline = gravity().with(QuadraticDrag::new(0.47, 0.01).unwrap());
    let terrain = Terrain::new(hills);
    let mut runner = TrajectoryRunner::new(stepper(0.1, 0.7));
    runner.launch(lob()).unwrap();
    runner.advance(&pipeline, &terrain, 9999).unwrap();
    let preview =
        |duration, points| runner.preview(lob(), &pipeline, &terrain, duration, points).unwrap();

    let whole = preview(1e300, usize::MAX);
    assert_eq!(
        (whole.points, whole.impact).checksum(),
        (runner.trail(), runner.impact()).checksum()
    );
    assert_eq!(
        (&preview(0.3, 99).points[..], preview(0.3, 99).impact),
        (&runner.trail()[..4], None)
    );
    assert_eq!(preview(99.0, 2).points, [lob().position, runner.impact().unwrap().position]);
}

#[test]
fn a_shot_carries_its_own_origin_and_clock() {
    let late_push = Pipeline::new().with(|_: &Ball, time| {
        Wrench::from_force([0.0, if time < 51.0 { 0.0 } else { -2.0 }, 0.0])
    });
    let shot = Shell::new(shell([3.0, 4.0, 0.0], [0.0; 3]))
        .with_origin([0.0, 9.0, 4.0])
        .unwrap()
        .with_start_time(50.0)
        .unwrap();
    let runner = TrajectoryRunner::new(stepper(0.25, 0.0));
    let impact =
        runner.preview(shot, &late_push, &Terrain::new(flat), 9.0, 2).unwrap().impact.unwrap();
    assert!((impact.time - 3.0).abs() < 1e-12 && impact.distance == 5.0);
}

#[test]
fn forces_see_the_start_time_plus_the_projectiles_own_clock() {
    let gusts = gravity().with(|_: &Ball, time| Wrench::from_force([sin(40.0 * time), 0.0, 0.0]));
    let mut shot = Shell::new(lob()).with_start_time(0.3).unwrap();
    let mut free = lob();
    for _ in 0..500 {
        TerrainStepper::default().step(&mut shot, &gusts, &Terrain::new(NoGround)).unwrap();
        let now = 0.3 + free.time;
        gusts.step(&mut free, now, 1.0 / 120.0).unwrap();
    }
    assert_eq!((shot.body().checksum(), shot.ticks()), (free.checksum(), 500));
}

#[test]
fn a_body_of_the_games_own_can_be_flown() {
    #[derive(Clone)]
    struct Rocket(Ball, f64);

    impl Body for Rocket {
        type State = Ball;
        fn state(&self) -> Ball {
            self.0
        }
        fn set_state(&mut self, state: Ball) {
            self.0 = state;
        }
    }

    let thrust =
        Pipeline::new().with(|rocket: &Rocket, _| Wrench::from_force(Vector3::y() * rocket.1));
    let preview = TrajectoryRunner::default().preview(
        Rocket(lob(), -10.0),
        &thrust,
        &Terrain::new(hills),
        99.0,
        2,
    );
    assert_eq!(
        preview.unwrap().impact,
        Some(fly(TerrainStepper::default(), &gravity(), &Terrain::new(hills), lob()))
    );
}

#[test]
fn a_second_flight_and_a_rollback_allocate_nothing() {
    let mut runner = TrajectoryRunner::default();
    let terrain = Terrain::new(hills);
    runner.launch(lob()).unwrap();
    runner.advance(&gravity(), &terrain, 9999).unwrap();
    let mut saved = runner.clone();
    let allocations = allocation_counter::measure(|| {
        runner.launch(lob()).unwrap();
        runner.advance(&gravity(), &terrain, 9999).unwrap();
        saved.clone_from(&runner);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_refused_call_names_the_value_and_changes_nothing() {
    let mut runner = TrajectoryRunner::default();
    let terrain = Terrain::new(flat);
    runner.launch(lob()).unwrap();
    let before = runner.clone();
    let mut massless = lob();
    massless.mass = 0.0;
    let broken = Pipeline::new().with(|_: &Ball, _| Wrench::from_force([f64::NAN; 3]));
    let errors = [
        runner.launch(massless).err(),
        runner.advance(&broken, &terrain, 5).err(),
        runner.preview(lob(), &gravity(), &terrain, -1.0, 9).err(),
        runner.preview(lob(), &gravity(), &terrain, 1.0, 1).err(),
        runner.stepper().with_dt(0.0).err(),
        runner.stepper().with_radius(-1.0).err(),
        runner.stepper().with_max_sweep(0.0).err(),
        runner.stepper().with_max_steps(0).err(),
        terrain.with_range([0.0, f64::NAN], [1.0, 1.0]).err(),
    ];
    let names = [
        "mass",
        "force",
        "duration",
        "max_points",
        "dt",
        "radius",
        "max_sweep",
        "max_steps",
        "range",
    ];
    assert_eq!(errors.map(|error| error.unwrap().name), names);
    assert_eq!(runner, before);
}
