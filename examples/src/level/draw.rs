//! How the levels look.

use super::castle::{self, Castle};
use super::noise::{self, ramp};
use super::{CLOTH, FOLIAGE, GROUND, Geometry, Hills, IRON, STONE, TILE, WOOD};
use crate::picture::{Camera, Canvas3, Color, CutAway, Finish, Paint};
use springald::math::{Aabb, Vector2, Vector3};
use springald::physics::world::{Mesh, ShapePose};

/// Draws any ground: meadow that dries toward the summits, and rock where it is steep.
pub fn draw_ground(canvas: &mut Canvas3, vertices: &[Vector3<f32>], triangles: &[[u32; 3]]) {
    let bounds = Aabb::from_points(vertices.iter().copied());
    let patch = bounds.size().max() / 14.0;
    draw_tinted(canvas, vertices, triangles, |at| {
        turf(at.xz() / patch, ramp(bounds.min.y, bounds.max.y + 1.0, at.y))
    });
}

/// Any mesh: as ground if it mostly faces one way, and otherwise as rooms, seen through their ceilings.
pub fn mesh_canvas(mesh: &Mesh) -> Canvas3 {
    let vertices = mesh.vertices();
    let triangles = mesh.triangles();
    let mut canvas = Canvas3::new();
    let mut area = 0.0;
    let mut upward = 0.0;
    let mut downward = 0.0;
    for [a, b, c] in triangles.iter().map(|corners| corners.map(|at| vertices[at as usize])) {
        let normal = (b - a).cross(&(c - a));
        area += normal.norm();
        upward += normal.y.max(0.0);
        downward -= normal.y.min(0.0);
    }
    if (upward - downward).abs() > 0.6 * area {
        draw_ground(&mut canvas, vertices, triangles);
    } else {
        canvas.mesh(vertices, triangles, Color::hex(0x847e76), Finish::Flat);
        canvas = canvas.with_cut_away(CutAway::Backs);
    }
    canvas
}

/// Draws a machine of wood and iron where it stands.
pub fn draw_machine(canvas: &mut Canvas3, mesh: &Mesh, pose: &ShapePose<3>) {
    let vertices: Vec<_> = mesh.vertices().iter().map(|at| pose.to_world(at)).collect();
    let paint = |material: &_| if *material == IRON { Color::INK } else { Color::WOOD };
    let colors: Vec<_> = mesh.materials().iter().map(paint).collect();
    canvas.mesh(&vertices, mesh.triangles(), Paint::Triangles(&colors), Finish::Flat);
}

fn turf(place: Vector2<f32>, dryness: f32) -> Color {
    let patches = noise::fractal(20, place, 4);
    Color::hex(0x4f7637).mix(Color::hex(0xa3a25a), 0.1 + 0.6 * dryness + 0.8 * patches)
}

fn draw_tinted(
    canvas: &mut Canvas3,
    vertices: &[Vector3<f32>],
    triangles: &[[u32; 3]],
    tint: impl Fn(&Vector3<f32>) -> Color,
) {
    let colors: Vec<_> = vertices.iter().map(tint).collect();
    canvas.mesh(vertices, triangles, Paint::Vertices(&colors), Finish::Ground);
}

impl Geometry {
    /// Draws each triangle as its material looks.
    pub fn draw(&self, canvas: &mut Canvas3) {
        let of = |material| -> Vec<_> {
            let pairs = self.triangles.iter().zip(&self.materials);
            pairs.filter(|&(_, &own)| own == material).map(|(&triangle, _)| triangle).collect()
        };
        let ground = of(GROUND);
        if !ground.is_empty() {
            draw_ground(canvas, &self.vertices, &ground);
        }
        for (material, [dark, pale], finish) in [
            (STONE, [0xc2b7a4, 0xc2b7a4], Finish::Masonry),
            (TILE, [0x9c4a34, 0xa9553a], Finish::Flat),
            (WOOD, [0x5e4028, 0x5e4028], Finish::Flat),
            (IRON, [0x24242b, 0x24242b], Finish::Flat),
            (CLOTH, [0x2f62c4, 0x2f62c4], Finish::Flat),
            (FOLIAGE, [0x2a4c30, 0x5b7a38], Finish::Flat),
        ] {
            let triangles = of(material);
            if !triangles.is_empty() {
                let tone = |at: &Vector3<f32>| 0.4 + 0.6 * noise::smooth(8, at.xz() / 9.0);
                let tint = |at| Color::hex(dark).mix(Color::hex(pale), tone(at));
                let colors: Vec<_> = self.vertices.iter().map(tint).collect();
                canvas.mesh(&self.vertices, &triangles, Paint::Vertices(&colors), finish);
            }
        }
    }
}

impl Castle {
    /// The castle, its hills and woods, and scenery out to the horizon, in the evening sun.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = Canvas3::new().with_sun([-0.8, 0.42, 0.42]).with_haze(2100.0);
        let near = self.hills.geometry();
        draw_tinted(&mut canvas, &near.vertices, &near.triangles, country);
        // Rings of coarser ground, each tucked under the edge of the one inside it.
        for (inner, outer) in [(castle::SIDE, 2400.0), (2400.0, 9600.0)] {
            let depth = |place: Vector2<f32>| inner / 2.0 - place.amax();
            let height = |place| castle::ground(place) - 0.3 * depth(place).max(0.0);
            let mut ring = Hills::sample(Vector2::zeros(), outer, 240, height).geometry();
            let shows = |at: &u32| depth(ring.vertices[*at as usize].xz()) < 1.0;
            ring.triangles.retain(|corners| corners.iter().any(shows));
            draw_tinted(&mut canvas, &ring.vertices, &ring.triangles, country);
        }
        self.buildings.draw(&mut canvas);
        self.woods.draw(&mut canvas);
        canvas
    }

    /// A view of the gate and into the courtyard, with sky above for the arcs of a bombardment.
    pub fn camera(&self) -> Camera {
        let top = self.courtyard.min.y;
        Camera::new([40.0, top + 66.0, 122.0], [0.0, top + 21.0, 0.0]).with_field_of_view(0.86)
    }
}

fn country(at: &Vector3<f32>) -> Color {
    let place = at.xz();
    let worn = 4.0 * noise::fractal(90, place / 7.0, 2);
    let trodden =
        ramp(4.0, 1.5, castle::from_road(place)).max(ramp(40.0, 28.0, place.norm() + worn));
    turf(place / 70.0, ramp(0.0, 90.0, at.y))
        .mix(Color::hex(0x35532f), 0.8 * castle::woodland(place) * ramp(260.0, 120.0, at.y))
        .mix(Color::hex(0xae9a74), 0.9 * trodden * ramp(400.0, 380.0, place.norm()))
}
