//! Finding and moving the objects that a layout has put in a world.

use super::{Layout, Node};
use crate::world::{ObjectId, RigidMotion, ShapePose, StaticWorld, WorldError};
use springald_math::{Checksum, Digest};
use std::collections::BTreeMap;

/// A [`Layout`], with the ids that its objects got in a world. It never changes, so a rollback need not save it.
#[derive(Clone, Debug)]
pub struct PlacedLayout<const D: usize> {
    layout: Layout<D>,
    ids: Vec<ObjectId>,
    /// For each node, the place of its first object in `ids`.
    firsts: Vec<usize>,
    nodes: BTreeMap<ObjectId, usize>,
}

impl<const D: usize> PlacedLayout<D> {
    pub(super) fn new(layout: Layout<D>, ids: Vec<ObjectId>) -> Self {
        let mut firsts = Vec::new();
        let mut nodes = BTreeMap::new();
        for node in layout.nodes() {
            let own = &ids[nodes.len()..][..node.objects().len()];
            firsts.push(nodes.len());
            nodes.extend(own.iter().map(|&id| (id, node.index())));
        }
        Self { layout, ids, firsts, nodes }
    }

    /// The layout, as it was inserted.
    pub fn layout(&self) -> &Layout<D> {
        &self.layout
    }

    /// The ids of all its objects, as for taking the level out again.
    pub fn ids(&self) -> &[ObjectId] {
        &self.ids
    }

    /// The node that an object is of, such as one that was hit.
    pub fn node_of(&self, object: ObjectId) -> Option<Node<'_, D>> {
        self.nodes.get(&object).map(|&index| self.layout.tree.node(index))
    }

    /// The objects of the first node called `name`, and of all beneath it.
    pub fn group(&self, name: &str) -> Option<ObjectGroup<D>> {
        self.groups(|node| node.name() == name).next()
    }

    /// The same for each node that `choose` picks.
    pub fn groups(
        &self,
        mut choose: impl FnMut(Node<'_, D>) -> bool,
    ) -> impl Iterator<Item = ObjectGroup<D>> {
        let tree = &self.layout.tree;
        tree.nodes().filter(move |&node| choose(node)).map(|node| {
            let objects =
                (node.index()..tree.end_of(node.index())).flat_map(|at| tree.node(at).objects());
            let ids = self.ids[self.firsts[node.index()]..].iter().copied();
            ObjectGroup {
                rest_pose: node.pose(),
                parts: ids.zip(objects.map(|object| object.pose)).collect(),
            }
        })
    }
}

/// Objects that move as one, such as a door, its handle and its colliders. Those that have left the world are passed over.
///
/// It is plain data, so a game can keep it in the state that it rolls back and saves.
#[derive(Debug, PartialEq)]
pub struct ObjectGroup<const D: usize> {
    rest_pose: ShapePose<D>,
    /// Each with its pose while the group is at `rest_pose`.
    parts: Vec<(ObjectId, ShapePose<D>)>,
}

springald_math::versioned!(ObjectGroup<const D> {
    rest_pose,
    parts as springald_math::internal::Bounded<_, { StaticWorld::<3>::MAX_OBJECTS }>,
});

impl<const D: usize> Clone for ObjectGroup<D> {
    springald_math::clone_fields!(rest_pose, parts);
}

impl<const D: usize> Digest for ObjectGroup<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.rest_pose).add(&self.parts);
    }
}

impl<const D: usize> ObjectGroup<D> {
    /// Where the file has its node.
    pub fn rest_pose(&self) -> ShapePose<D> {
        self.rest_pose
    }

    /// Its objects.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = ObjectId> {
        self.parts.iter().map(|(id, _)| *id)
    }

    /// As [`StaticWorld::move_to`], with `pose` that of the node. All its objects turn about the node's origin, so no gap
    /// opens between them, and none drifts.
    ///
    /// # Errors
    ///
    /// A number out of range, or another scale than the group's. Then nothing moves.
    pub fn move_to(
        &self,
        world: &mut StaticWorld<D>,
        pose: ShapePose<D>,
        dt: f32,
    ) -> Result<(), WorldError> {
        self.check(pose)?;
        for (id, at_rest) in &self.parts {
            let Some(start) = world.get(*id).map(|object| object.pose) else { continue };
            let end = self.place(at_rest, pose);
            let pivot = start.to_world(at_rest.to_local(self.rest_pose.position));
            let turn = RigidMotion::between(&start, &end);
            world.move_about(*id, RigidMotion { pivot, ..turn }, end, dt)?;
        }
        Ok(())
    }

    /// As [`StaticWorld::set_pose`], with `pose` that of the node.
    ///
    /// # Errors
    ///
    /// A number out of range. Then nothing moves.
    pub fn set_pose(
        &self,
        world: &mut StaticWorld<D>,
        pose: ShapePose<D>,
    ) -> Result<(), WorldError> {
        self.check(pose)?;
        for (id, at_rest) in &self.parts {
            if world.get(*id).is_some() {
                world.set_pose(*id, self.place(at_rest, pose))?;
            }
        }
        Ok(())
    }

    fn check(&self, pose: ShapePose<D>) -> Result<(), WorldError> {
        pose.validate()?;
        Ok(self.parts.iter().try_for_each(|(_, at_rest)| self.place(at_rest, pose).validate())?)
    }

    /// The pose of a part while the node has `pose`.
    fn place(&self, at_rest: &ShapePose<D>, pose: ShapePose<D>) -> ShapePose<D> {
        if pose == self.rest_pose { *at_rest } else { at_rest.carried(&self.rest_pose, &pose) }
    }
}
