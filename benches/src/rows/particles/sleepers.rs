//! Sleeping piles and ragdolls with 100 pushers far away, against the same bodies awake. The work is how many there are.

use crate::{Agreement, Case, Lap, Setup};
use springald::math::Vector3;
use springald::particles::Pusher;
use springald::particles::ragdoll::{Humanoid, Pose, RagdollOptions, Ragdolls};
use springald::particles::spheres::{PileOptions, SpherePile};
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::particles::DT;

const TICKS: usize = 25;
const TICKS_TO_SLEEP: usize = 1200;

/// The `index`th of some places on the floor, `spacing` apart.
fn place(index: usize, spacing: f32) -> Vector3<f32> {
    Vector3::new((index % 40) as f32, 0.0, (index / 40) as f32) * spacing
}

macro_rules! case {
    ($label:literal, $bodies:expr) => {{
        let mut floor = StaticWorld::new();
        floor.insert(Shape::cuboid([0.0, -1.0, 0.0], [500.0, 1.0, 500.0]))?;
        let awake = $bodies;
        let mut asleep = awake.clone();
        (0..TICKS_TO_SLEEP).try_for_each(|_| asleep.step(&floor, DT).map(drop))?;
        let side = |start: &_, is_asleep: bool| -> Box<dyn FnMut() -> Lap> {
            let [start, mut bodies] = [awake.clone(), awake.clone()].map(|mut bodies| {
                bodies.clone_from(start);
                bodies
            });
            let floor = floor.clone();
            let far = (0..if is_asleep { 100 } else { 0 })
                .map(|index| place(index, 3.0).add_scalar(-300.0));
            let pushers: Vec<_> =
                far.map(|at| Pusher::sphere(at, at.add_scalar(0.1), 0.5)).collect();
            Box::new(move || {
                bodies.clone_from(&start);
                Lap::time(TICKS * start.len(), || {
                    let steps =
                        (0..TICKS).filter_map(|_| bodies.step_with(&floor, &pushers, DT).ok());
                    steps
                        .map(|stats| if is_asleep { stats.asleep } else { stats.awake } as f64)
                        .sum()
                })
            })
        };
        let [ours, peer] = [side(&asleep, true), side(&awake, false)];
        Case { label: $label.into(), ours, peer, agreement: Agreement::Within(0.0) }
    }};
}

pub(super) fn setup() -> Setup {
    let mut pile = SpherePile::new(PileOptions::default())?;
    for index in 0..2000 {
        pile.push(place(index, 0.5) + Vector3::y() * 0.25, [0.0; 3])?;
    }
    let mut figures = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default())?;
    for index in 0..200 {
        figures.spawn(
            Pose::from(Humanoid::standing(place(index, 6.0))).with_velocity([0.0, 0.0, 1.5]),
        )?;
    }
    Ok(vec![case!("2,000 spheres", pile), case!("200 ragdolls", figures)])
}
