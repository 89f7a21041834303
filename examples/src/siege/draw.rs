//! The picture of a siege.

use super::{Battlefield, Outcome, Siege, Struck};
use crate::level::{Castle, draw_ground, mesh_canvas};
use crate::picture::{Camera, Canvas3, Color, Image, Stroke};
use springald::ballistics::round::Scene;
use springald::math::{Rng, Vector3};
use springald::physics::world::{Heightfield, Mesh};

/// More would hide the level.
const DRAWN_ROUNDS: usize = 520;
const DRAWN_STRIKES: usize = 500;
/// A heightfield is drawn with at most this many samples a side.
const DRAWN_SAMPLES: usize = 700;
const FIRE: Color = Color::hex(0xff9a3c);
const EMBER: Color = Color::hex(0xffd98a);

/// A level, drawn, and where to see it from.
#[derive(Clone, Debug)]
pub struct Backdrop {
    canvas: Canvas3,
    /// `None` frames the level and the arcs.
    camera: Option<Camera>,
}

impl Backdrop {
    /// The castle in its country.
    pub fn castle(castle: &Castle) -> Self {
        Self { canvas: castle.canvas(), camera: Some(castle.camera()) }
    }

    /// Any mesh: as ground if it nearly all faces up, and otherwise as a building with its near side cut away.
    pub fn mesh(mesh: &Mesh) -> Self {
        Self { canvas: mesh_canvas(mesh), camera: None }
    }

    /// Any heightfield.
    pub fn heightfield(ground: &Heightfield) -> Self {
        let stride = ground.columns().max(ground.rows()).div_ceil(DRAWN_SAMPLES);
        let kept = |at: usize, count: usize| at.is_multiple_of(stride) || at + 1 == count;
        let samples = ground.vertices().enumerate().filter(|(at, _)| {
            kept(at % ground.columns(), ground.columns())
                && kept(at / ground.columns(), ground.rows())
        });
        let vertices: Vec<_> = samples.map(|(_, vertex)| vertex).collect();
        let columns = (0..ground.columns()).filter(|&at| kept(at, ground.columns())).count() as u32;
        let cells = (0..vertices.len() as u32 - columns).filter(|at| at % columns < columns - 1);
        let halves = |at| [[at, at + columns, at + 1], [at + 1, at + columns, at + columns + 1]];
        let mut canvas = Canvas3::new().with_sun([-0.8, 0.4, 0.3]);
        draw_ground(&mut canvas, &vertices, &cells.flat_map(halves).collect::<Vec<_>>());
        Self { canvas, camera: None }
    }
}

impl Siege {
    /// The battle as it stands: an arc for each shot, and a sample of the rounds and of the latest hits.
    pub fn picture(&self, backdrop: Backdrop, width: usize, height: usize) -> Outcome<Image> {
        let Backdrop { mut canvas, camera } = backdrop;
        let field = self.field();

        let scene = Scene::new(&field.air, &field.world);
        let mut rng = Rng::new(3);
        for shot in field.shots() {
            let arc = field.scattered(shot, &mut rng).preview(&scene, 0.0, field.dt, 10_000)?;
            if !arc.impacts.is_empty() {
                canvas.line(arc.points, Stroke::new(EMBER.with_alpha(0.4), 1.0));
            }
        }
        let share = DRAWN_ROUNDS as f32 / self.rounds().len() as f32;
        for round in self.rounds().iter().filter(|_| rng.unit::<f32>() < share) {
            let fired_from =
                field.batteries.iter().map(|battery| (battery.position - round.position).norm());
            let flown = fired_from.fold(f32::MAX, f32::min) / round.velocity.norm();
            let tail = round.velocity * flown.min(12.0 * field.dt);
            let points = (0..=4).map(|at| round.position - tail * (1.0 - at as f32 / 4.0));
            canvas.line(points, Stroke::new(FIRE, 1.5).glowing().fading());
            canvas.dot(round.position, Stroke::new(EMBER, 2.2).glowing());
        }
        for strike in self.strikes().iter().rev().take(DRAWN_STRIKES) {
            let stroke = match strike.struck {
                Struck::Level => {
                    Stroke::new(Color::hex(0xff5a1f).with_alpha(0.7), rng.between(1.5, 3.2))
                }
                Struck::Defender | Struck::Crate => Stroke::new(EMBER, 3.5),
            };
            canvas.dot(strike.point + Vector3::y() * 0.1 * field.stature, stroke.glowing());
        }
        draw_sides(&mut canvas, field);

        let size = field.world.bounds().size();
        let from = if size.x >= size.z { [0.3, 0.8, 1.0] } else { [1.0, 0.8, 0.3] };
        let points = || canvas.points().collect::<Vec<_>>();
        let camera = camera.unwrap_or_else(|| Camera::fitting(&points(), from, [width, height]));
        Ok(canvas.render(&camera, width, height))
    }
}

fn draw_sides(canvas: &mut Canvas3, field: &Battlefield) {
    let stature = field.stature;
    let up = Vector3::y();
    for battery in &field.batteries {
        let foot = battery.position - up * 0.55 * stature;
        canvas.cuboid(foot, Vector3::new(0.45, 0.15, 0.45) * stature, Color::RED);
        canvas.capsule(foot, battery.position, 0.12 * stature, Color::RED);
    }
    for defender in &field.defenders {
        let [hips, head] = defender.spine();
        canvas.capsule(hips, head - up * defender.radius(), defender.radius(), Color::BLUE);
        canvas.sphere(head + up * 0.3 * defender.radius(), 0.7 * defender.radius(), Color::PAPER);
    }
    // On a map many kilometres wide, figures are under a pixel tall.
    if field.world.bounds().size().max() > 500.0 * stature {
        for battery in &field.batteries {
            canvas.dot(battery.position + up * stature, Stroke::new(Color::RED, 9.0));
        }
        for defender in &field.defenders {
            canvas.dot(defender.position + up * 2.0 * stature, Stroke::new(Color::BLUE, 4.0));
        }
    }
    for stores in &field.crates {
        let center = stores.bounds.center();
        let half = stores.bounds.size() / 2.0;
        if stores.is_standing() {
            canvas.cuboid(center, half, Color::WOOD);
        } else {
            let ashes = Vector3::new(half.x, 0.08 * half.y, half.z);
            canvas.cuboid(center - up * 0.92 * half.y, ashes, Color::hex(0x4a3524));
        }
    }
}
