//! An OBJ file as named nodes.

use super::Obj;
use crate::import::colliders::{self, Draft, Forms};
use crate::import::error::at_most;
use crate::import::layout::MAX_NODES;
use crate::import::{ImportErrorKind, Layout, LayoutOptions, Soup};
use std::collections::BTreeMap;
use std::ops::Range;

/// An object, or a group within one. A name may be taken up again further on.
struct Section<'a> {
    name: &'a str,
    triangles: Vec<Range<usize>>,
    groups: Vec<usize>,
}

impl Obj {
    /// Each object is a node, with its groups as its children. OBJ has no transforms, so all are at the origin.
    pub(in crate::import) fn lay_out(
        self,
        options: &LayoutOptions<'_, 3>,
    ) -> Result<Layout<3>, ImportErrorKind> {
        if self.soup.triangles.is_empty() {
            return Err(ImportErrorKind::NoTriangles);
        }
        at_most(self.headings.len(), MAX_NODES, "nodes")?;
        options.scene.among(&[""])?;
        let (sections, roots) = self.sections();
        let mut drafts = Vec::new();
        let mut add = |index: usize, parent: Option<usize>| {
            let section = &sections[index];
            let transform = options.root();
            let meshes =
                (!section.triangles.is_empty()).then_some((index, transform)).into_iter().collect();
            drafts.push(Draft { meshes, ..Draft::new(section.name, parent, transform) });
            drafts.len() - 1
        };
        for root in roots {
            let parent = add(root, None);
            for &group in &sections[root].groups {
                add(group, Some(parent));
            }
        }
        let choice = colliders::choose(&drafts, options, &mut Forms::new(), |&index| {
            Ok(self.part(&sections[index].triangles))
        })?;
        choice.into_layout(self.material_names, Default::default())
    }

    /// The sections that have faces or groups, and which of them are in no object.
    fn sections(&self) -> (Vec<Section<'_>>, Vec<usize>) {
        let mut sections = Vec::new();
        let mut roots = Vec::new();
        let mut known = BTreeMap::new();
        let mut find = |sections: &mut Vec<_>, parent: Option<usize>, name| {
            *known.entry((parent, name)).or_insert_with(|| {
                sections.push(Section { name, triangles: Vec::new(), groups: Vec::new() });
                let index = sections.len() - 1;
                parent.map_or(&mut roots, |parent| &mut sections[parent].groups).push(index);
                index
            })
        };
        let (mut object, mut group) = ("", "");
        let mut start = 0;
        for heading in self.headings.iter().map(Some).chain([None]) {
            let end = heading.map_or(self.soup.triangles.len(), |heading| heading.first);
            if start < end {
                // A mark on an object is for all its faces, so its groups are not told apart.
                let is_whole = group.is_empty() || group == object || colliders::is_marked(object);
                let outer =
                    (is_whole || !object.is_empty()).then(|| find(&mut sections, None, object));
                let index =
                    outer.filter(|_| is_whole).unwrap_or_else(|| find(&mut sections, outer, group));
                sections[index].triangles.push(start..end);
            }
            start = end;
            match heading {
                Some(heading) if heading.is_group => group = &heading.name,
                Some(heading) => (object, group) = (&heading.name, ""),
                None => {}
            }
        }
        (sections, roots)
    }

    /// Some of the triangles, with only the vertices that they use.
    fn part(&self, ranges: &[Range<usize>]) -> Soup {
        let mut part = Soup::default();
        let mut numbers = BTreeMap::new();
        for index in ranges.iter().cloned().flatten() {
            part.materials.push(self.soup.materials[index]);
            part.triangles.push(self.soup.triangles[index].map(|corner| {
                *numbers.entry(corner).or_insert_with(|| {
                    part.vertices.push(self.soup.vertices[corner as usize]);
                    part.vertices.len() as u32 - 1
                })
            }));
        }
        part
    }
}
