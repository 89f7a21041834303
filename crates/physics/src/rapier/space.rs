//! rapier3d's own shapes.

use super::triangle::Triangle;
use springald_math::UnitQuaternion;

super::engine::engine!(rapier3d, 3);

fn frame(pose: &Pose) -> Frame<D> {
    let rotation = UnitQuaternion::new_normalize(pose.rotation.to_array().map(f64::from).into());
    let axes = std::array::from_fn(|axis| rotation * Exact::<D>::ith(axis, 1.0));
    Frame { axes, origin: exact(pose.translation) }
}

fn search_own(shape: &dyn Shape, border: f32, scope: &Scope<'_, '_, D>) -> bool {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => search_tree(mesh.bvh(), scope, |part| {
            let corners = mesh.triangle(part).vertices().map(exact);
            scope.meet(&Triangle { corners, is_ground: false }, part);
        }),
        TypedShape::Triangle(own) if border == 0.0 => {
            scope.meet(&Triangle { corners: own.vertices().map(exact), is_ground: false }, 0);
        }
        TypedShape::Triangle(own) => meet_polytope(shape, border, scope, &[own.a, own.b, own.c]),
        TypedShape::ConvexPolyhedron(hull) => meet_polytope(shape, border, scope, hull.points()),
        TypedShape::Cylinder(cylinder) => meet_hull(shape, border, scope, &|direction| {
            rim(direction, cylinder.radius, f64::from(cylinder.half_height).copysign(direction.y))
        }),
        TypedShape::Cone(cone) => meet_hull(shape, border, scope, &|direction| {
            let top = f64::from(cone.half_height);
            furthest(
                [rim(direction, cone.radius, -top), Exact::<D>::y() * top].into_iter(),
                direction,
            )
        }),
        TypedShape::RoundConvexPolyhedron(round) => {
            search_shape(&round.inner_shape, round.border_radius, scope)
        }
        TypedShape::RoundCylinder(round) => {
            search_shape(&round.inner_shape, round.border_radius, scope)
        }
        TypedShape::RoundCone(round) => {
            search_shape(&round.inner_shape, round.border_radius, scope)
        }
        TypedShape::HeightField(ground) => search_ground(ground, scope),
        _ => return false,
    }
    true
}

fn nearest_face(shape: &dyn Shape, normal: Exact<D>) -> Exact<D> {
    let faces = shape.as_convex_polyhedron().map_or(&[][..], shape::ConvexPolyhedron::faces);
    furthest(faces.iter().map(|face| exact(face.normal)), normal)
}

/// The furthest point along `direction` of a level disc round the y axis.
fn rim(direction: Exact<D>, radius: f32, height: f64) -> Exact<D> {
    let out = direction.xz().try_normalize(0.0).unwrap_or_default() * f64::from(radius);
    Exact::<D>::new(out.x, height, out.y)
}

fn search_ground(ground: &shape::HeightField, scope: &Scope<'_, '_, D>) {
    let (rows, columns, bounds) = (ground.nrows(), ground.ncols(), ground.root_aabb());
    let place =
        |row: usize, column: usize, y| exact(Vector::new(ground.x_at(column), y, ground.z_at(row)));
    // One formula for each sample: parry's own triangles do not quite share their corners.
    let sample = |index: u32| {
        let (row, column) = (index as usize % (rows + 1), index as usize / (rows + 1));
        place(row, column, ground.heights()[(row, column)] * ground.scale().y)
    };
    let corners = |[low, high]: [[i32; 2]; 2]| {
        let corner = |[row, column]: [i32; 2], y| place(row as usize, column as usize, y);
        Some([corner(low, bounds.mins.y), corner(high, bounds.maxs.y)])
    };
    scope.search_grid([[0, 0], [rows as i32, columns as i32]], &corners, &|[row, column]| {
        let (left, right) = ground.triangles_vids_at(row as usize, column as usize);
        let cell = column as usize * rows + row as usize;
        for (samples, part) in [(left, cell), (right, cell + rows * columns)] {
            if let Some(samples) = samples {
                scope
                    .meet(&Triangle { corners: samples.map(sample), is_ground: true }, part as u32);
            }
        }
    });
}
