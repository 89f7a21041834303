//! A rope over a beam that is winched in, a flag that droops, and a ball that rolls.

use crate::{DT, Log, Outcome, require};
use springald::prelude::*;

pub(crate) fn winch_flag_and_ball(log: &mut Log) -> Outcome {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -4.0, 0.0], [9.0, 1.0, 9.0]))?;
    world.insert(Shape::capsule([0.1, 0.0, -3.0], [-0.1, -0.3, 3.0], 0.1))?;

    let mut set = JointedSpheres::new(JointOptions::default())?;
    let rope = set.add_rope(Rope::new([-2.0, 0.1, 0.0], [2.2, 0.1, 0.0], 9))?;
    set.pin(rope.first, [-2.0, 0.1, 0.0])?;
    set.set_mass(rope.last, 5.0)?;
    let sheet = Sheet::new([3.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]).with_size(7, 5);
    let mut flag = Cloth::sheet(sheet.with_pins(PinMode::LeftColumn), ClothOptions::default())?;
    let options =
        SphereOptions::default().with_inertia(0.4).with_friction(0.5).with_restitution(0.3);
    let mut ball = BouncingSphere::new([0.1, 0.4, 1.0], [0.0, 0.0, 1.0], options)?;
    for tick in 0..90 {
        set.reel(&rope, 4.2 - 0.005 * tick as f32)?;
        set.step(&world, DT)?;
        flag.step(&world, DT)?;
        ball.step(&world, DT)?;
        log.add(&set).add(&flag).add(&ball).end_tick();
    }
    require(set.positions()[2].y > -0.5, "a rope that the beam holds")?;
    require(ball.spin().norm() > 1.0, "a ball that spins")
}
