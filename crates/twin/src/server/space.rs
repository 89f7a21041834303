//! The 3D level, which is 5 km from the origin.

use crate::game::Arena;
use crate::{Outcome, answers};
use serde_json::{Value, json};
use springald::character::Character;
use springald::physics::import::{self, HeightmapOptions, LayoutOptions, ObjectGroup, RawFormat};
use springald::physics::world::{ObjectId, ShapePose};
use springald::prelude::*;
use springald::verbs::prelude_3d::*;

const KEEP: &[u8] = include_bytes!("../../../bevy/example/assets/keep.gltf");
const HILL: &[u8] = &[0, 1, 2, 3, 9, 5, 6, 7, 8];
const TENT: &[u8] = b"v 4990 0 -3000\nv 4992 2 -3004\nv 4994 0 -3000\nf 1 2 3\n";

pub(crate) struct Space {
    ground: ObjectId,
    door: ObjectGroup<3>,
}

fn yaw(angle: f32) -> math::UnitQuaternion<f32> {
    math::rotation_about([0.0, 1.0, 0.0], angle)
}

impl Arena<3> for Space {
    const FILES: &[&[u8]] = &[KEEP, HILL, TENT];
    const ORIGIN: [f32; 3] = [5000.0, 0.0, -3000.0];

    fn build(world: &mut StaticWorld<3>) -> Outcome<Self> {
        let corners = [[0.0, 0.0, 4.0], [4.0, 0.0, 4.0], [4.0, 2.0, 9.0], [0.0, 2.0, 9.0]];
        let ramp = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?
            .with_materials([Material(1), Material(5)])?;
        let shapes = [
            ramp.into(),
            Shape::convex_hull([
                [0.0, 0.0, -4.0],
                [2.0, 0.0, -4.0],
                [1.0, 0.0, -6.0],
                [1.0, 2.0, -5.0],
            ]),
            Shape::cylinder([-4.0, 0.0, 5.0], [-4.0, 3.0, 5.0], 0.6),
            Shape::cone([6.0, 0.0, -6.0], [6.0, 2.0, -6.0], 1.5),
            Shape::oriented_cuboid([-7.0, 0.0, -7.0], [1.0, 0.3, 2.0], yaw(0.7)),
        ];
        for shape in shapes {
            world.insert(Object::new(shape).with_pose(ShapePose::at(Self::ORIGIN)))?;
        }
        let heights: Vec<f32> = (0..81_u8).map(|at| f32::from(at % 7) / 8.0).collect();
        let ground =
            Heightfield::new(9, heights, [1.0, 1.5])?.with_origin([5004.0, -0.25, -2998.0])?;
        let ground = world.insert(ground)?;
        let options = HeightmapOptions::default().with_cell([2.0, 1.0]).with_raw(RawFormat::U8);
        let hill = import::heightmap_from_bytes(
            HILL,
            options.with_height_scale(0.1).with_height_offset(-0.2),
        )?;
        world.insert(hill.with_origin([4990.0, 0.0, -2992.0])?)?;
        world.insert(import::mesh_from_bytes(TENT)?)?;

        let options =
            LayoutOptions::default().with_scale(0.5).with_filter(|node| node.index() != 1);
        let mut keep = import::layout_from_bytes(KEEP, &options)?;
        for object in keep.objects_mut(|node| node.is_within("Door")) {
            object.material = Material(1);
        }
        let door = keep.insert_into(world)?.group("Door").ok_or("the keep has no door")?;
        let mut pose = door.rest_pose();
        pose.position = [5002.0, 0.0, -3003.0].into();
        door.set_pose(world, pose)?;
        Ok(Self { ground, door })
    }

    fn turned(pose: ShapePose<3>, angle: f32) -> ShapePose<3> {
        pose.with_rotation(yaw(angle) * math::rotation_about([1.0, 0.0, 1.0], 0.1))
    }

    fn timer() -> JumpTimer<f32, 3> {
        JumpTimer::new_3d()
    }

    fn spread(aim: Vector3<f32>, rng: &mut Rng) -> Vector3<f32> {
        spread_cone(aim, 0.2, rng)
    }

    fn steer(body: &mut Character<3>, heading: Vector3<f32>, is_jumping: bool) -> Outcome {
        if body.is_on_ground() {
            body.walk(heading * 4.0);
        } else {
            body.drive_along(heading, 4.0, 10.0, 1.0 / 60.0);
        }
        if is_jumping {
            body.set_up(heading * 0.05 + Vector3::y())?;
            body.jump(7.0);
        }
        Ok(())
    }

    fn play(&self, world: &mut StaticWorld<3>, tick: u32) -> Outcome<Value> {
        let pose = ShapePose::at([5002.0, 0.0, -3003.0]).with_rotation(yaw(tick as f32 / 64.0));
        self.door.move_to(world, pose.with_scale(self.door.rest_pose().scale), 1.0 / 60.0)?;
        let at = (tick / 400) as usize;
        match tick % 400 {
            0 => world.dig_crater(self.ground, [5004.0 + at as f32, 1.0, -2993.0], 1.5)?,
            100 => world.set_holes(self.ground, [at..at + 1, 2..4], |_, _| true)?,
            200 => world.set_heights(self.ground, [at..at + 2, 7..10], |[column, row], _| {
                ((row - 7) * 2 + column - at) as f32 / 8.0
            })?,
            300 => return Ok(json!(world.heightfield(self.ground).map(Heightfield::heights))),
            _ => {}
        }
        Ok(answers::vector(pose.to_world([1.0, 2.0, 3.0])))
    }
}
