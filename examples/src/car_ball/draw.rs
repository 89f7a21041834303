//! A replay as one multiple exposure.

use super::pitch::{BALL_RADIUS, GOAL, outline};
use super::{Event, Frame, Replay};
use crate::picture::{Canvas2, Color, Image, Stroke};
use rapier2d::prelude::Vector;
use springald::verbs::prelude::*;

/// Ticks between exposures.
const STROBE: usize = 8;
/// A car's side, nose to the left.
const SHELL: [[f32; 2]; 6] =
    [[-1.0, -0.2], [1.0, -0.2], [1.0, 0.3], [0.1, 0.35], [-0.3, 0.12], [-1.0, 0.0]];

/// Draws the pitch, the paths of the cars and the ball, and each event by name.
pub fn draw(replay: &Replay, caption: &str) -> Image {
    let mut canvas = Canvas2::new(Aabb::new([-21.5, -1.5], [24.5, 20.5]), 1380, 660);
    canvas.clear(Color::hex(0x141b2b));
    canvas.polygon(outline(), Color::hex(0x222d44));
    canvas.rectangle(GOAL, Color::hex(0x4cc38a).with_alpha(0.25));
    canvas.line(outline(), Stroke::new(Color::hex(0x8fa3c8), 3.0));
    let trail = replay.frames.iter().map(|frame| frame.ball.position());
    canvas.line(trail, Stroke::new(Color::WHITE.with_alpha(0.35), 1.5));

    for frame in replay.frames.iter().step_by(STROBE) {
        expose(&mut canvas, frame, [0.16, 0.16, 0.04]);
    }
    for &(tick, event) in &replay.events {
        let frame = &replay.frames[tick];
        let (text, subject, alphas) = match event {
            Event::WallJump => {
                ("wall jump", frame.striker.position() + Vector::new(2.4, -0.9), [1.0, 0.0, 0.0])
            }
            Event::Shot => ("shot", frame.ball.position() + 1.6 * Vector::Y, [1.0, 0.0, 1.0]),
            Event::KeeperJump => {
                ("jump", frame.keeper.position() - 1.1 * Vector::Y, [0.0, 1.0, 0.0])
            }
            Event::Save => ("save", frame.ball.position() - 2.4 * Vector::X, [0.0, 1.0, 1.0]),
            Event::Goal => ("goal", frame.ball.position() + Vector::new(1.2, 1.6), [0.0, 1.0, 1.0]),
        };
        expose(&mut canvas, frame, alphas);
        canvas.text(subject, text, 14.0, Color::WHITE);
    }
    let mut image = canvas.into_image();
    image.caption(caption);
    image
}

/// Draws the striker, keeper and ball at these opacities.
fn expose(canvas: &mut Canvas2, frame: &Frame, [striker, keeper, ball]: [f32; 3]) {
    for (car, color, alpha) in
        [(frame.striker, 0xff9238, striker), (frame.keeper, 0x4da3ff, keeper)]
    {
        let place = |local: [f32; 2]| car.position() + car.world_vector(local);
        canvas.polygon(SHELL.map(place), Color::hex(color).with_alpha(alpha));
        for axle in [-0.6, 0.6] {
            canvas.disc(place([axle, -0.14]), 0.21, Color::hex(0xdfe6f3).with_alpha(alpha));
        }
    }
    canvas.disc(frame.ball.position(), BALL_RADIUS, Color::WHITE.with_alpha(ball));
}
