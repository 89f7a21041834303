//! Meshes for things that move, each modelled round the point that it turns about.

use super::geometry::{Geometry, IRON, Strip, WOOD};
use springald::math::Vector2;

/// A door of planks, 2.4 m wide along +X and 2.6 m high, hinged on the Y axis.
pub fn door() -> Geometry {
    let mut door = Geometry::default();
    for plank in 0..6 {
        let from = 0.4 * plank as f32;
        let half_width = if plank % 2 == 0 { 0.04 } else { 0.03 };
        door.block(Strip::new([from, 0.0], [from + 0.4, 0.0], half_width), [0.02, 2.6], WOOD);
    }
    for height in [0.5, 2.0] {
        door.block(Strip::new([0.0, 0.0], [2.3, 0.0], 0.055), [height, height + 0.14], IRON);
    }
    door
}

/// A disc 4.4 m across and 0.3 m high, with a post at its middle.
pub fn turntable() -> Geometry {
    let mut table = Geometry::default();
    table.turn(Vector2::zeros(), 24, &[(2.2, 0.0), (2.2, 0.3)], WOOD);
    table.turn(Vector2::zeros(), 8, &[(0.15, 0.3), (0.1, 0.8)], IRON);
    table
}

/// A platform 2.4 m square with a low rim. Its floor is at y = 0.1.
pub fn lift() -> Geometry {
    let mut lift = Geometry::default();
    let floor = Strip::new([-1.2, 0.0], [1.2, 0.0], 1.2);
    lift.block(floor, [0.0, 0.1], WOOD);
    let corners = floor.corners();
    for side in 0..4 {
        lift.block(Strip::new(corners[side], corners[(side + 1) % 4], 0.04), [0.0, 0.3], IRON);
    }
    lift
}

/// A block 2.8 m square that slides up out of the ground. Its top is at y = 0.
pub fn piston() -> Geometry {
    let mut piston = Geometry::default();
    piston.block(Strip::new([-1.4, 0.0], [1.4, 0.0], 1.4), [-2.0, 0.0], WOOD);
    piston
}

/// A piston that is tall enough to lift people by 3 m, with hoops of iron. Its top is at y = 0.
pub fn hoist() -> Geometry {
    let mut hoist = Geometry::default();
    let deck = Strip::new([-1.4, 0.0], [1.4, 0.0], 1.4);
    hoist.block(deck.grown(-0.02), [-3.2, 0.0], WOOD);
    for top in [-0.02, -1.4, -2.8] {
        hoist.block(deck, [top - 0.16, top], IRON);
    }
    hoist
}
