//! Pictures of the scenes.

use super::{Flag, Room, Scenery, Stairs};
use crate::picture::{Canvas3, Color, Finish, Paint};
use springald::particles::cloth::RenderMesh;
use springald::particles::ragdoll::{Humanoid, Ragdolls};

impl Scenery {
    pub(crate) fn canvas(&self, floor: Color) -> Canvas3 {
        let mut canvas = Canvas3::new();
        for (index, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.is_drawn) {
            canvas.cuboid(
                block.center,
                block.half_extents,
                if index == 0 { floor } else { Color::STONE },
            );
        }
        canvas
    }
}

impl Canvas3 {
    /// Humanoid figures, each in a shirt of its own colour.
    pub fn ragdolls(&mut self, ragdolls: &Ragdolls) {
        for (index, figure) in ragdolls.iter().enumerate() {
            let at = figure.positions();
            let scale = figure.scale();
            let shirt = Color::series(index);
            for (end, bone) in ragdolls.skeleton().bones().iter().enumerate() {
                let (radius, color) = match end {
                    Humanoid::HIP | Humanoid::CHEST => (0.13, shirt),
                    Humanoid::LEFT_SHOULDER | Humanoid::RIGHT_SHOULDER => (0.07, shirt),
                    Humanoid::HEAD | Humanoid::LEFT_HAND | Humanoid::RIGHT_HAND => {
                        (0.05, Color::PAPER)
                    }
                    _ => (0.08, shirt.mix(Color::INK, 0.8)),
                };
                self.capsule(at[bone.parent.unwrap_or(end)], at[end], radius * scale, color);
            }
            self.sphere(at[Humanoid::HEAD], 0.13 * scale, Color::PAPER);
        }
    }
}

impl Room {
    /// The room as it stands. Sleeping spheres are blue.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = self.scenery.canvas(Color::WOOD).with_sun([0.6, 1.0, 0.8]);
        canvas.sphere(self.ball.position(), self.ball.options().radius, Color::RED);
        for (index, center) in self.pile.positions().iter().enumerate() {
            let color = if self.pile.is_asleep(index) { Color::BLUE } else { Color::YELLOW };
            canvas.sphere(center, self.pile.options().radius, color);
        }
        canvas
    }
}

impl Stairs {
    /// The stairs as they stand.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = self.scenery.canvas(Color::GRASS);
        canvas.ragdolls(&self.ragdolls);
        for (_, [a, b]) in self.rope.joints() {
            canvas.capsule(self.rope.positions()[a], self.rope.positions()[b], 0.025, Color::WOOD);
        }
        canvas.sphere(self.ball(), Self::BALL_RADIUS, Color::INK);
        canvas
    }
}

impl Flag {
    /// The flag as it stands, striped by its texture coordinates.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = self.scenery.canvas(Color::GRASS);
        let mut mesh = RenderMesh::default();
        canvas.capsule([-0.03, 0.0, 0.0], [-0.03, Self::TOP + 0.1, 0.0], 0.03, Color::WOOD);
        self.cloth.render_mesh(&mut mesh);
        let stripe = |corners: &[u32; 3]| {
            let down: f32 = corners.iter().map(|&corner| mesh.uvs[corner as usize][1] / 3.0).sum();
            [Color::TEAL, Color::PAPER, Color::ORANGE, Color::PAPER, Color::TEAL]
                [(down * 5.0) as usize]
        };
        let colors: Vec<_> = mesh.triangles.iter().map(stripe).collect();
        canvas.mesh(&mesh.positions, &mesh.triangles, Paint::Triangles(&colors), Finish::Smooth);
        canvas
    }
}
