//! Cylinders, cones and convex hulls.

use super::{Geometry, Shape, vertices};
use crate::world::contact::convex::{Core, Exact, Frame, Frustum, Hull, Placed, Polytope};
use crate::world::{WorldError, coordinates, length};
use springald_math::internal::{check, convert};
use springald_math::{Checksum, Digest, IntoVector, Vector3};
use std::sync::Arc;

/// What the constructor was given.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Cylinder { ends: [Vector3<f32>; 2], radius: f32 },
    Cone { base: Vector3<f32>, apex: Vector3<f32>, radius: f32 },
    ConvexHull(Vec<Vector3<f32>>),
}

#[derive(Debug)]
pub(crate) struct Hulled {
    pub(super) form: Form,
    pub(crate) placed: Placed<3>,
}

impl Shape<3> {
    /// A solid cylinder whose flat ends are centred on `start` and `end`, which must differ.
    pub fn cylinder(
        start: impl IntoVector<f32, 3>,
        end: impl IntoVector<f32, 3>,
        radius: f32,
    ) -> Self {
        Self(Form::Cylinder { ends: [start.into_vector(), end.into_vector()], radius }.build())
    }

    /// A solid cone, from a disc of `radius` centred on `base` to a point at `apex`, which must differ.
    pub fn cone(base: impl IntoVector<f32, 3>, apex: impl IntoVector<f32, 3>, radius: f32) -> Self {
        Self(Form::Cone { base: base.into_vector(), apex: apex.into_vector(), radius }.build())
    }

    /// The smallest convex solid that holds 1 to 4,096 points. Queries take time in proportion to their number.
    pub fn convex_hull<V: IntoVector<f32, 3>>(points: impl IntoIterator<Item = V>) -> Self {
        let points = points.into_iter().take(super::MAX_HULL_POINTS + 1).map(V::into_vector);
        Self(Form::ConvexHull(points.collect()).build())
    }
}

impl Form {
    pub(super) fn build<const D: usize>(self) -> Result<Geometry<D>, WorldError> {
        let placed = match &self {
            Self::Cylinder { ends, radius } => frustum(*ends, [*radius; 2])?,
            Self::Cone { base, apex, radius } => frustum([*base, *apex], [*radius, 0.0])?,
            Self::ConvexHull(points) => {
                check::count("point count", points.len(), 1..=super::MAX_HULL_POINTS)?;
                let origin: Exact<3> = convert(points[0]);
                let points = vertices(points.iter().copied())?;
                let points = points.into_iter().map(|point| convert(point) - origin);
                place(Polytope::new(points.collect()), Frame::at(origin))
            }
        };
        Ok(Geometry::Hulled(Arc::new(Hulled { form: self, placed })))
    }
}

fn frustum(ends: [Vector3<f32>; 2], radii: [f32; 2]) -> Result<Placed<3>, WorldError> {
    ends.iter().try_for_each(|end| coordinates("position", end))?;
    length("radius", radii[0])?;
    let [bottom, top]: [Exact<3>; 2] = ends.map(convert);
    let height = check::positive("height", (top - bottom).norm())?;
    let y = (top - bottom) / height;
    let z = Exact::<3>::ith(y.iamin(), 1.0).cross(&y).normalize();
    let frame = Frame { axes: [y.cross(&z), y, z], origin: (bottom + top) * 0.5 };
    Ok(place(Frustum { half_height: height * 0.5, radii: radii.map(f64::from) }, frame))
}

fn place(core: impl Core<3> + Send + Sync + 'static, frame: Frame<3>) -> Placed<3> {
    let bounds = frame.bounds(|direction| core.support(direction).dot(&direction));
    Placed { piece: Box::new(Hull { core, border: 0.0 }), frame, bounds }
}

impl Digest for Hulled {
    fn digest(&self, sum: &mut Checksum) {
        match &self.form {
            Form::Cylinder { ends, radius } => sum.add(&0_u8).add(ends).add(radius),
            Form::Cone { base, apex, radius } => sum.add(&1_u8).add(base).add(apex).add(radius),
            Form::ConvexHull(points) => sum.add(&2_u8).add(points),
        };
    }
}
