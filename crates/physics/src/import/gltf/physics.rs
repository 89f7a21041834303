//! Authored colliders: `OMI_physics_body` with `OMI_physics_shape`, and `KHR_physics_rigid_bodies` with `KHR_implicit_shapes`.
//!
//! Both are drafts, and files of each stage are about, so they are read from loose JSON.

use super::bad_index;
use crate::import::ImportErrorKind;
use crate::import::colliders::{Authored, Fit, Geometry, Primitive};
use crate::import::error::excerpt;
use serde_json::Value;

/// How far a plane without a size reaches from its node.
const ENDLESS: f64 = 1e5;

/// The triangles that a collider names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeshRef {
    /// Those of a mesh.
    Mesh(usize),
    /// Those of a node and all beneath it, in that node's own coordinates.
    Subtree(usize),
}

/// The `extensions` objects that bear on one node.
#[derive(Clone, Copy, Debug)]
pub struct Extensions<'a> {
    /// The file's.
    pub file: &'a Value,
    /// Those of the node's parent.
    pub parent: &'a Value,
    /// The node's own.
    pub node: &'a Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Omi,
    Khronos,
}

impl Extensions<'_> {
    /// Whether `KHR_node_visibility` leaves the node shown.
    pub fn is_visible(&self) -> bool {
        self.node["KHR_node_visibility"]["visible"] != false
    }

    /// The collider of the node of this `index`.
    ///
    /// # Errors
    ///
    /// A shape that is missing, unknown or has a bad number.
    pub fn collider(&self, index: usize) -> Result<Option<Authored<MeshRef>>, ImportErrorKind> {
        let place = &format!("the collider of node {index}");
        let khronos = &self.node["KHR_physics_rigid_bodies"];
        let omi = &self.node["OMI_physics_body"];
        let collider = &khronos["collider"];
        let geometry = collider.get("geometry").unwrap_or(collider);
        let fit = Fit::new(geometry["convexHull"] == true);
        // OMI's first draft has the shape on a child of the body, and the body's type says whether it is solid.
        let first_draft = reference(&self.node["OMI_physics_shape"]["shape"], place)?;
        let is_sensor =
            [self.node, self.parent].iter().any(|own| own["OMI_physics_body"]["type"] == "trigger");

        let solid = if let Some(shape) = reference(&geometry["shape"], place)? {
            self.shape(Family::Khronos, shape, place)?
        } else if let Some(mesh) = reference(&geometry["mesh"], place)? {
            Geometry::Mesh(MeshRef::Mesh(mesh), fit)
        } else if let Some(node) = reference(&geometry["node"], place)? {
            Geometry::Mesh(MeshRef::Subtree(node), fit)
        } else if let Some(shape) =
            reference(&omi["collider"]["shape"], place)?.or(first_draft.filter(|_| !is_sensor))
        {
            self.shape(Family::Omi, shape, place)?
        } else if collider.is_object() {
            return Err(ImportErrorKind::malformed(place, "it names no shape, mesh or node"));
        } else {
            let senses = first_draft.is_some()
                || [khronos, omi].iter().any(|body| body["trigger"].is_object());
            return Ok(senses.then_some(Authored::Trigger));
        };
        Ok(Some(Authored::Solid(solid)))
    }

    fn shape(
        &self,
        family: Family,
        index: usize,
        place: &str,
    ) -> Result<Geometry<MeshRef>, ImportErrorKind> {
        let list = if family == Family::Omi { "OMI_physics_shape" } else { "KHR_implicit_shapes" };
        let shapes = self.file[list]["shapes"].as_array().map_or(&[][..], Vec::as_slice);
        let shape =
            shapes.get(index).ok_or_else(|| bad_index("shape", index, shapes.len(), place))?;
        let place = &format!("shape {index} of {list}");
        let kind = shape["type"].as_str().unwrap_or_default();
        let numbers = Numbers { json: shape.get(kind).unwrap_or(shape), place };
        let primitive = match kind {
            "box" => Primitive::Cuboid { half_extents: numbers.size()?.map(|side| side / 2.0) },
            "plane" => {
                let [x, z] = ["sizeX", "sizeZ"].map(|key| numbers.length(key, 2.0 * ENDLESS));
                Primitive::Cuboid { half_extents: [x? / 2.0, 0.0, z? / 2.0] }
            }
            "sphere" => {
                Primitive::Capsule { half_height: 0.0, radii: [numbers.length("radius", 0.5)?; 2] }
            }
            "cylinder" => {
                let height =
                    numbers.length("height", if family == Family::Omi { 2.0 } else { 0.5 })?;
                Primitive::Cylinder { half_height: height / 2.0, radii: numbers.radii(family)? }
            }
            "capsule" => numbers.capsule(family)?,
            "convex" | "hull" | "trimesh" => {
                let mesh = reference(&numbers.json["mesh"], place)?;
                let mesh =
                    mesh.ok_or_else(|| ImportErrorKind::malformed(place, "it names no mesh"))?;
                return Ok(Geometry::Mesh(MeshRef::Mesh(mesh), Fit::new(kind != "trimesh")));
            }
            _ => {
                let feature = format!("the type `{}` of {place}", excerpt(kind.as_bytes()));
                return Err(ImportErrorKind::unsupported(
                    feature,
                    "use a box, sphere, capsule, cylinder or mesh",
                ));
            }
        };
        Ok(Geometry::Primitive(primitive))
    }
}

/// An index, where −1 stands for none.
fn reference(json: &Value, place: &str) -> Result<Option<usize>, ImportErrorKind> {
    match json.as_f64() {
        None if json.is_null() => Ok(None),
        Some(-1.0) => Ok(None),
        Some(number) if f64::from(number as u32) == number => Ok(Some(number as usize)),
        _ => Err(ImportErrorKind::malformed(
            place,
            format!("{} is no index", excerpt(json.to_string().as_bytes())),
        )),
    }
}

/// The members of a shape.
struct Numbers<'a> {
    json: &'a Value,
    place: &'a str,
}

impl Numbers<'_> {
    fn length(&self, key: &str, default: f64) -> Result<f64, ImportErrorKind> {
        self.json.get(key).map_or(Ok(default), |json| self.checked(key, json))
    }

    fn checked(&self, key: &str, json: &Value) -> Result<f64, ImportErrorKind> {
        let bad = || ImportErrorKind::malformed(self.place, format!("its {key} is no length"));
        json.as_f64().filter(|length| *length >= 0.0).ok_or_else(bad)
    }

    fn size(&self) -> Result<[f64; 3], ImportErrorKind> {
        let Some(size) = self.json.get("size") else { return Ok([1.0; 3]) };
        let [x, y, z] = [0, 1, 2].map(|axis| self.checked("size", &size[axis]));
        Ok([x?, y?, z?])
    }

    fn radii(&self, family: Family) -> Result<[f64; 2], ImportErrorKind> {
        let both = self.length("radius", if family == Family::Omi { 0.5 } else { 0.25 })?;
        Ok([self.length("radiusBottom", both)?, self.length("radiusTop", both)?])
    }

    /// Its height is between the centres of its ends. With one `radius`, as Godot writes it, that is its whole height.
    fn capsule(&self, family: Family) -> Result<Primitive, ImportErrorKind> {
        let radii = self.radii(family)?;
        let height = match family {
            Family::Omi if self.json.get("radius").is_some() => {
                self.length("height", 2.0)? - radii[0] - radii[1]
            }
            Family::Omi => self.length("height", 1.0)?,
            Family::Khronos => self.length("height", 0.5)?,
        };
        Ok(Primitive::Capsule { half_height: height.max(0.0) / 2.0, radii })
    }
}
