//! A door and its handle, which a level's file has grouped.

use super::{Sample, assert_near};
use springald::physics::import::{LayoutOptions, ObjectGroup, layout_from_bytes};
use springald::physics::world::ShapePose;
use springald::prelude::*;

pub(crate) type Door = ObjectGroup<3>;

/// The door stands at x = 4, and its handle a metre above that. Both are one triangle.
fn level() -> (StaticWorld<3>, Door) {
    let file = r#"{
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "door", "mesh": 0, "translation": [4, 0, 0], "children": [1] },
            { "name": "handle", "mesh": 0, "translation": [0, 1, 0] }
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "corners.bin", "byteLength": 36 }]
    }"#;
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    let options = LayoutOptions::default().with_resolver(|_| Ok(corners.concat()));
    let mut world = StaticWorld::new();
    let placed = layout_from_bytes(file.as_bytes(), &options).unwrap().insert_into(&mut world);
    (world, placed.unwrap().group("door").unwrap())
}

impl Sample for Door {
    fn new() -> Self {
        level().1
    }

    fn verify(self) {
        let mut world = level().0;
        assert_eq!((self.rest_pose(), self.ids().len()), (ShapePose::at([4.0, 0.0, 0.0]), 2));
        self.move_to(&mut world, ShapePose::at([4.0, 2.0, 0.0]), 0.1).unwrap();
        world.end_tick();
        for (id, height) in self.ids().zip([2.0, 3.0]) {
            assert_near(world.get(id).unwrap().pose.position.y, height, 1e-6);
        }
    }

    fn run(&mut self) {
        let mut world = level().0;
        _ = self.move_to(&mut world, ShapePose::at([4.0, 2.0, 0.0]), 0.1);
        _ = self.set_pose(&mut world, ShapePose::at([1.0; 3]).with_scale(2.0));
        assert!(world.iter().all(|(_, object)| object.pose.validate().is_ok()));
    }
}

#[test]
fn a_group_rolls_back_without_allocating() {
    let door = Door::new();
    let mut other = with_a_higher_handle();
    assert_ne!(other.checksum(), door.checksum());
    assert_eq!(allocation_counter::measure(|| other.clone_from(&door)).count_total, 0);
    assert_eq!((other.checksum(), &other), (door.checksum(), &door));
}

fn with_a_higher_handle() -> Door {
    let mut saved = serde_json::to_value(Door::new()).unwrap();
    saved["parts"][1][1]["position"][1] = 2.0.into();
    serde_json::from_value(saved).unwrap()
}
