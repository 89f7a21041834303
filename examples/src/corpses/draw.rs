//! A picture of the runners.

use super::Corpses;
use super::skin::Skin;
use crate::picture::{Canvas3, Color, Finish};
use springald::particles::cloth::RenderMesh;

impl Corpses {
    /// The scene as it stands.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = self.scenery.canvas(Color::GRASS);
        let skin = Skin::new();
        let mut cape = RenderMesh::default();
        for (index, runner) in self.runners.iter().enumerate() {
            let clothes = [Color::PAPER, Color::BLUE.mix(Color::INK, 0.5)];
            skin.draw(&mut canvas, &self.rig, &runner.pose, clothes);
            runner.cape.cloth.render_mesh(&mut cape);
            let dye = [Color::RED, Color::TEAL, Color::ORANGE][index % 3];
            canvas.mesh(&cape.positions, &cape.triangles, dye, Finish::Smooth);
        }
        canvas
    }
}
