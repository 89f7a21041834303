//! A picture of the runners.

use super::Corpses;
use super::skin::{Skin, Wear};
use crate::picture::{Canvas3, Color, Finish, Paint};
use springald::particles::cloth::RenderMesh;

impl Corpses {
    /// The scene as it stands.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = self.scenery.canvas(Color::GRASS);
        let skin = Skin::new();
        let mut cape = RenderMesh::default();
        for (index, runner) in self.runners.iter().enumerate() {
            let color = |wear: &Wear| match wear {
                Wear::Bare => Color::hex(0xd9a583),
                Wear::Hair | Wear::Boot => Color::hex(0x3a2a20),
                Wear::Shirt => Color::PAPER,
                Wear::Trousers => Color::BLUE.mix(Color::INK, 0.5),
            };
            let colors: Vec<_> = skin.wear.iter().map(color).collect();
            let vertices = skin.posed(&self.rig, &runner.pose);
            canvas.mesh(&vertices, &skin.triangles, Paint::Triangles(&colors), Finish::Smooth);
            runner.cape.cloth.render_mesh(&mut cape);
            let dye = [Color::RED, Color::TEAL, Color::ORANGE][index % 3];
            canvas.mesh(&cape.positions, &cape.triangles, dye, Finish::Smooth);
        }
        canvas
    }
}
