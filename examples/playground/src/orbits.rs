//! A satellite's fragments shearing into a ring, among other satellites. The page's unit is the Earth's radius.

use crate::scene::{Outcome, Scene, unknown};
use springald::math::Vector3;
use springald::orbits::OrbitBatch;
use springald_examples::orbits::{EARTH_GM, EARTH_RADIUS, constellation, debris, satellite};

const SATELLITES: usize = 400;
const MAX_FRAGMENTS: usize = 200_000;
const TRACK_POINTS: u16 = 192;
/// The longest step, in seconds.
const DT: f64 = 20.0;

pub(crate) struct Sky {
    debris: OrbitBatch,
    satellites: OrbitBatch,
    seconds_a_tick: f64,
    seconds: f64,
    first_energy: f64,
}

impl Sky {
    pub(crate) fn new() -> Outcome<Self> {
        let debris = debris(1)?;
        let satellites = constellation(SATELLITES)?;
        let first_energy = energy(&debris);
        Ok(Self { debris, satellites, seconds_a_tick: DT, seconds: 0.0, first_energy })
    }

    /// Leapfrog in SIMD: energy wobbles, but never drifts.
    fn advance(&mut self, seconds: f64) -> Outcome {
        self.debris.advance(seconds, DT)?;
        self.satellites.advance(seconds, DT)?;
        Ok(())
    }
}

fn energy(batch: &OrbitBatch) -> f64 {
    batch.states().map(|at| at.velocity.norm_squared() / 2.0 - EARTH_GM / at.position.norm()).sum()
}

/// From metres with +Z north to Earth radii with +Y north.
fn on_page(position: Vector3<f64>) -> [f32; 3] {
    [position.x, position.z, -position.y].map(|metres| (metres / EARTH_RADIUS) as f32)
}

impl Scene for Sky {
    fn step(&mut self) -> Outcome {
        self.advance(self.seconds_a_tick)?;
        self.seconds += self.seconds_a_tick;
        Ok(())
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        match (request, arguments) {
            ("burst", &[count]) => {
                self.debris = debris((count as usize).clamp(1, MAX_FRAGMENTS))?;
                (self.seconds, self.first_energy) = (0.0, energy(&self.debris));
            }
            ("pace", &[seconds]) => self.seconds_a_tick = seconds.into(),
            ("debris", []) => out.extend(self.debris.states().flat_map(|at| on_page(at.position))),
            ("satellites", []) => {
                out.extend(self.satellites.states().flat_map(|at| on_page(at.position)))
            }
            ("track", []) => {
                let orbit = satellite()?;
                let leg = orbit.period().ok_or("the satellite escapes")? / f64::from(TRACK_POINTS);
                for point in 0..TRACK_POINTS {
                    out.extend(on_page(orbit.after(leg * f64::from(point))?.state().position));
                }
            }
            ("totals", []) => {
                let error = energy(&self.debris) / self.first_energy - 1.0;
                out.extend([self.seconds as f32, error as f32]);
            }
            _ => return unknown(request, arguments),
        }
        Ok(())
    }
}
