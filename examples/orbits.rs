//! A satellite bursts, and its fragments shear into a ring. Leapfrog moves the fragments; Kepler's
//! equation draws the satellite's old orbit and a passing probe, and checks the result.

use clap::Parser;
use springald::math::{Aabb, Vector2};
use springald::orbits::{Anomaly, Elements, Orbit, OrbitError, OrbitState};
use springald_examples::orbits::{EARTH_GM, EARTH_RADIUS, debris, satellite};
use springald_examples::picture::{Canvas2, Color, Image, Stroke};
use std::path::PathBuf;

#[derive(Parser)]
#[command(about = "Draws a debris cloud spreading round the Earth")]
struct Options {
    /// Where to write the picture.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
    /// How many fragments there are.
    #[arg(long, default_value_t = 10_000)]
    fragments: usize,
}

const HOUR: f64 = 3600.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::parse();
    let satellite = satellite()?;
    let start = debris(options.fragments)?;
    let flyby = Elements::conic(1.3e7, 1.4).with_argument_of_periapsis(0.9);
    let probe = Orbit::from_elements(EARTH_GM, flyby.with_anomaly(Anomaly::Time(-1.2 * HOUR)))?;

    let mut cloud = start.clone();
    let mut now = 0.0;
    let mut frames = Vec::new();
    for hours in [0.75, 2.0, 4.0, 8.0, 16.0, 48.0] {
        cloud.advance(hours * HOUR - now, 2.0)?;
        now = hours * HOUR;

        let mut canvas = Canvas2::new(Aabb::around([-1.0, 1.0], [19.0, 19.0]), 500, 500);
        canvas.clear(Color::INK);
        canvas.disc([0.0, 0.0], (EARTH_RADIUS / 1e6) as f32, Color::BLUE);
        for fragment in cloud.states() {
            canvas.dot(place(fragment), Stroke::new(Color::ORANGE.with_alpha(0.5), 1.2));
        }
        for (orbit, color) in [(satellite, Color::WHITE), (probe, Color::TEAL)] {
            canvas.line(path(&orbit)?, Stroke::new(color.with_alpha(0.6), 1.0));
            canvas.dot(place(orbit.after(now)?.state()), Stroke::new(color, 7.0));
        }
        let mut frame = canvas.into_image();
        frame.caption(&format!("{hours} h after the burst"));
        frames.push(frame);
    }

    let mut worst: f64 = 0.0;
    for (first, last) in start.states().zip(cloud.states()) {
        let exact = Orbit::new(EARTH_GM, first)?.after(now)?.state();
        worst = worst.max((exact.position - last.position).norm());
    }
    println!("After {} h, no fragment is more than {worst:.0} m from its exact place.", now / HOUR);

    let file = options.out.join("orbits.png");
    Image::sheet(&frames, 3).save(&file)?;
    println!("Wrote {}", file.display());
    Ok(())
}

/// Seen from the north, in thousands of kilometres.
fn place(state: OrbitState) -> Vector2<f32> {
    (state.position.xy() / 1e6).cast()
}

/// One lap of an orbit, or the next four hours of an escape.
fn path(orbit: &Orbit) -> Result<Vec<Vector2<f32>>, OrbitError> {
    let step = orbit.period().unwrap_or(4.0 * HOUR) / 200.0;
    (0..=200).map(|index| Ok(place(orbit.after(f64::from(index) * step)?.state()))).collect()
}
