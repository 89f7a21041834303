//! Frames into ticks.

use crate::assert_near;
use springald_physics::dynamics::FixedStep;
use springald_physics::math::{Real, Rng};

fn ticks<T: Real, const N: usize>(dt: f64, frames: [f64; N]) -> [u32; N] {
    let mut clock = FixedStep::new(T::of(dt)).unwrap();
    frames.map(|frame| clock.advance(T::of(frame)).unwrap().ticks)
}

fn pays_out_whole_ticks<T: Real>() {
    assert_eq!(ticks::<T, 1>(0.25, [1.0]), [4]);
    assert_eq!(ticks::<T, 2>(0.5, [0.3, 0.3]), [0, 1]);
    assert_eq!(ticks::<T, 3>(0.125, [0.4, 0.1, 0.2]), [3, 1, 1]);
    assert_eq!(ticks::<T, 2>(1.0 / 60.0, [2.5, 0.0]), [150, 0]);
    assert_eq!(ticks::<T, 6>(1.0 / 60.0, [1.0 / 180.0; 6]), [0, 0, 1, 0, 0, 1]);
}

#[test]
fn whole_ticks_are_paid_and_the_rest_is_kept() {
    pays_out_whole_ticks::<f32>();
    pays_out_whole_ticks::<f64>();
}

#[test]
fn all_time_is_stepped_dropped_or_banked() {
    let mut rng = Rng::new(2);
    let mut clock = FixedStep::new(0.01).unwrap().with_max_ticks(4).unwrap();
    let mut fed = 0.0;
    let mut stepped = 0.0;
    let mut dropped = 0.0;
    for _ in 0..10_000 {
        let frame_time = rng.between(0.0, 0.07);
        let frame = clock.advance(frame_time).unwrap();
        assert!(frame.ticks <= 4 && (0.0..1.0).contains(&frame.blend));
        (fed, stepped, dropped) =
            (fed + frame_time, stepped + f64::from(frame.ticks) * 0.01, dropped + frame.dropped);
    }
    assert!(dropped > 1.0);
    assert_near(stepped + dropped + clock.blend() * 0.01, fed, 1e-9);
}

#[test]
fn a_bad_frame_is_refused_and_a_vast_one_is_dropped() {
    let mut clock = FixedStep::new(1e-3).unwrap();
    clock.advance(5e-4).unwrap();
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!((clock.advance(bad).unwrap_err().name, clock.blend()), ("frame_time", 0.5));
    }
    let frame = clock.advance(f64::MAX).unwrap();
    assert!(frame.ticks == u32::MAX && frame.dropped.is_finite() && frame.blend == 0.0);
    assert!(clock.with_max_ticks(0).is_err() && FixedStep::new(0.0).is_err());
}

#[test]
fn tick_times_do_not_depend_on_how_the_frames_fell() {
    let mut rng = Rng::new(3);
    let mut clock = FixedStep::new(0.125_f32).unwrap();
    let mut times = Vec::new();
    for _ in 0..200 {
        let frame = clock.advance(rng.between(0.0, 0.5)).unwrap();
        assert_eq!(frame.first_tick, times.len() as u64);
        times.extend(frame.times());
    }
    assert!(times.len() > 300 && clock.tick() == times.len() as u64);
    assert!(times.iter().zip(0_u16..).all(|(&time, tick)| time == f32::from(tick) / 8.0));
}
