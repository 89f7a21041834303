//! From the nodes of a 3D scene to what they collide as. Files and engines' scenes share these rules.

mod form;
mod naming;
mod primitive;

pub use form::{Fit, Form};
pub use primitive::Primitive;

use super::layout::{Entry, Tree};
use super::{Affine, Extras, ImportErrorKind, Layout, LayoutOptions, MAX_TRIANGLES, Soup};
use crate::world::Material;
use naming::Mark;
use std::collections::{BTreeMap, btree_map};

/// A node as its reader found it. A `K` names some triangles, which are read only if they collide.
#[derive(Clone, Debug)]
pub struct Draft<K> {
    /// As it was written.
    pub name: String,
    /// Its properties.
    pub extras: Extras,
    /// Its own switch.
    pub is_visible: bool,
    /// An earlier draft. They are in depth-first order.
    pub parent: Option<usize>,
    /// To the world.
    pub transform: Affine,
    /// What it draws, each with its way to the world.
    pub meshes: Vec<(K, Affine)>,
    /// What an extension says of it.
    pub authored: Option<Authored<K>>,
}

impl<K> Draft<K> {
    /// A visible node with no meshes, of which nothing else is said.
    pub fn new(name: &str, parent: Option<usize>, transform: Affine) -> Self {
        Self {
            name: name.into(),
            extras: Extras::default(),
            is_visible: true,
            parent,
            transform,
            meshes: Vec::new(),
            authored: None,
        }
    }

    /// All the triangles that it names.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        let authored = match &self.authored {
            Some(Authored::Solid(Geometry::Mesh(key, _))) => Some(key),
            _ => None,
        };
        self.meshes.iter().map(|(key, _)| key).chain(authored)
    }
}

/// What collides, before it is put anywhere.
#[derive(Clone, Copy, Debug)]
pub enum Geometry<K> {
    /// A solid.
    Primitive(Primitive),
    /// Triangles.
    Mesh(K, Fit),
}

/// A collider from a physics extension.
#[derive(Clone, Copy, Debug)]
pub enum Authored<K> {
    /// It blocks.
    Solid(Geometry<K>),
    /// It only senses, so the node does not collide.
    Trigger,
}

impl<K> Authored<K> {
    /// The same, with another key for its triangles.
    ///
    /// # Errors
    ///
    /// Whatever `key` gives.
    pub fn try_map<L, E>(self, key: impl FnOnce(K) -> Result<L, E>) -> Result<Authored<L>, E> {
        Ok(match self {
            Self::Solid(Geometry::Mesh(own, fit)) => {
                Authored::Solid(Geometry::Mesh(key(own)?, fit))
            }
            Self::Solid(Geometry::Primitive(primitive)) => {
                Authored::Solid(Geometry::Primitive(primitive))
            }
            Self::Trigger => Authored::Trigger,
        })
    }
}

/// A form, and the node that it moves with.
#[derive(Clone, Debug)]
pub struct Collider {
    /// The index of that node's draft.
    pub owner: usize,
    /// Its geometry.
    pub form: Form,
    /// To the world.
    pub transform: Affine,
}

/// The nodes of a scene, and their colliders.
#[derive(Debug)]
pub struct Choice {
    tree: Tree<3>,
    /// In the order of the drafts that they come from.
    pub colliders: Vec<Collider>,
    /// The drafts whose meshes are not meant to be seen.
    pub undrawn: Vec<usize>,
}

/// The triangles that have been read, by their key and how they are fitted.
pub type Forms<K> = BTreeMap<(K, Fit), Form>;

/// Decides what collides. `read` gives the triangles that a key names, if they are not among `forms` yet.
///
/// # Errors
///
/// Too many nodes, or whatever `read` gives.
pub fn choose<K: Clone + Ord>(
    drafts: &[Draft<K>],
    options: &LayoutOptions<'_, 3>,
    forms: &mut Forms<K>,
    mut read: impl FnMut(&K) -> Result<Soup, ImportErrorKind>,
) -> Result<Choice, ImportErrorKind> {
    let (tree, marks) = read_names(drafts)?;
    let owners = find_owners(drafts, &tree, &marks);
    let mut has_stand_in = vec![false; drafts.len()];
    owners.iter().enumerate().for_each(|(index, &owner)| has_stand_in[owner] |= owner != index);
    let has_marks = drafts.iter().zip(&marks).any(|(draft, mark)| match (mark, &draft.authored) {
        (Some(Mark::Dropped), _) => false,
        (_, Some(authored)) => matches!(authored, Authored::Solid(_)),
        (mark, None) => mark.is_some() && !draft.meshes.is_empty(),
    });

    let mut choice = Choice { tree, colliders: Vec::new(), undrawn: Vec::new() };
    for (index, draft) in drafts.iter().enumerate() {
        let fitted = |fit| {
            draft.meshes.iter().map(|(key, at)| (Geometry::Mesh(key.clone(), fit), *at)).collect()
        };
        let geometries: Vec<_> = match (marks[index], &draft.authored) {
            (Some(Mark::Dropped), _) | (_, Some(Authored::Trigger)) => Vec::new(),
            (_, Some(Authored::Solid(geometry))) => vec![(geometry.clone(), draft.transform)],
            (Some(Mark::StandIn), _) => fitted(Fit::HullOfEachPiece),
            (Some(Mark::Collides { is_convex, .. }), _) => fitted(Fit::new(is_convex)),
            _ if options.unmarked.collides(has_marks) && !has_stand_in[index] => {
                fitted(Fit::Triangles)
            }
            _ => Vec::new(),
        };
        if marks[index].is_some_and(|mark| !matches!(mark, Mark::Collides { is_drawn: true, .. })) {
            choice.undrawn.push(index);
        }
        let owner = owners[index];
        if geometries.is_empty() || !(options.filter)(choice.tree.node(owner)) {
            continue;
        }
        for (geometry, transform) in geometries {
            let form = match geometry {
                Geometry::Primitive(primitive) => Form::of_primitive(primitive),
                Geometry::Mesh(key, fit) => match forms.entry((key, fit)) {
                    btree_map::Entry::Occupied(known) => Form::clone(known.get()),
                    btree_map::Entry::Vacant(new) => {
                        let form = Form::of_soup(read(&new.key().0)?, fit);
                        new.insert(form).clone()
                    }
                },
            };
            choice.colliders.push(Collider { owner, form, transform });
        }
    }
    Ok(choice)
}

/// Whether a name says anything about a collider.
pub(super) fn is_marked(name: &str) -> bool {
    naming::read(name).1.is_some()
}

fn read_names<K>(drafts: &[Draft<K>]) -> Result<(Tree<3>, Vec<Option<Mark>>), ImportErrorKind> {
    let mut tree = Tree::default();
    let mut marks = Vec::with_capacity(drafts.len());
    for draft in drafts {
        let (name, mark) = naming::read(&draft.name);
        let is_dropped = draft.parent.is_some_and(|parent| marks[parent] == Some(Mark::Dropped));
        marks.push(if is_dropped { Some(Mark::Dropped) } else { mark });
        let entry = Entry::new(&name, draft.parent, draft.transform.split().0);
        tree.push(entry.with_extras(draft.extras.clone()).shown(draft.is_visible))?;
    }
    Ok((tree, marks))
}

/// For each node, the one that its collider moves with: itself, unless it stands in for another.
fn find_owners<K>(drafts: &[Draft<K>], tree: &Tree<3>, marks: &[Option<Mark>]) -> Vec<usize> {
    if !marks.contains(&Some(Mark::StandIn)) {
        return (0..drafts.len()).collect();
    }
    let mut anywhere = BTreeMap::new();
    let mut among_siblings = BTreeMap::new();
    for (index, draft) in
        drafts.iter().enumerate().filter(|(at, _)| marks[*at] != Some(Mark::Dropped))
    {
        let name = tree.node(index).name();
        anywhere.entry(name).or_insert(index);
        among_siblings.entry((draft.parent, name)).or_insert(index);
    }
    let owner = |(index, draft): (usize, &Draft<K>)| {
        if marks[index] != Some(Mark::StandIn) {
            return index;
        }
        // Each copy of a prefab has the same names, so the nearest is meant.
        let found = naming::owners(&draft.name).into_iter().find_map(|name| {
            let parent = draft.parent.filter(|&parent| tree.node(parent).name() == name);
            let sibling = among_siblings.get(&(draft.parent, name.as_str())).copied();
            parent.or(sibling).or(anywhere.get(name.as_str()).copied())
        });
        found.unwrap_or(index)
    };
    drafts.iter().enumerate().map(owner).collect()
}

impl Choice {
    /// Builds the shapes. Those that are not made of triangles are of the `plain` material.
    pub(super) fn into_layout(
        self,
        material_names: Vec<String>,
        plain: Material,
    ) -> Result<Layout<3>, ImportErrorKind> {
        let mut tree = self.tree;
        let mut allowance = MAX_TRIANGLES;
        for Collider { owner, form, transform } in self.colliders {
            let (pose, stretch) = transform.split();
            let objects = form.objects(&stretch, &mut allowance).map_err(|error| match error {
                ImportErrorKind::World(error) => tree.blame(owner, error),
                other => other,
            })?;
            for object in objects {
                let material = if form.is_primitive() { plain } else { object.material };
                tree.give(owner, object.with_pose(pose).with_material(material))?;
            }
        }
        Ok(Layout::new(tree, material_names))
    }
}
