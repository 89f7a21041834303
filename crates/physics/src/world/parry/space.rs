//! parry3d's own shapes.

/// Takes apart the shapes of `$parry`, a version of parry3d.
macro_rules! space {
    ($parry:ident) => {
        use super::facet::Facet;
        use super::frustum::frustum;

        super::shapes::shapes!($parry, 3);

        fn quaternion(pose: &Pose) -> Quaternion<f64> {
            pose.rotation.to_array().map(f64::from).into()
        }

        fn frame(pose: &Pose) -> Frame<D> {
            let rotation = UnitQuaternion::new_normalize(quaternion(pose));
            let axes = std::array::from_fn(|axis| rotation * Exact::<D>::ith(axis, 1.0));
            Frame { axes, origin: exact(pose.translation) }
        }

        fn search_own(shape: &dyn Shape, border: f32, scope: &impl Visitor<D>) -> bool {
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => search_tree(mesh.bvh(), scope, |part| {
                    let corners = mesh.triangle(part).vertices().map(exact);
                    scope.meet(&Facet { corners, is_ground: false }, part);
                }),
                TypedShape::Triangle(own) if border == 0.0 => {
                    scope.meet(&Facet { corners: own.vertices().map(exact), is_ground: false }, 0);
                }
                TypedShape::Cylinder(own) => {
                    scope.meet(&frustum(own.half_height, [own.radius; 2], border), 0)
                }
                TypedShape::Cone(own) => {
                    scope.meet(&frustum(own.half_height, [own.radius, 0.0], border), 0)
                }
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
            let faces =
                shape.as_convex_polyhedron().map_or(&[][..], shape::ConvexPolyhedron::faces);
            furthest(faces.iter().map(|face| exact(face.normal)), normal)
        }

        fn listed_corners(shape: &dyn Shape) -> &[Vector] {
            shape.as_convex_polyhedron().map_or(&[], shape::ConvexPolyhedron::points)
        }

        fn search_ground(ground: &shape::HeightField, scope: &impl Visitor<D>) {
            let rows = ground.nrows();
            let columns = ground.ncols();
            let bounds = ground.root_aabb();
            let place = |row: usize, column: usize, y| {
                exact(Vector::new(ground.x_at(column), y, ground.z_at(row)))
            };
            // One formula for each sample: parry's own triangles do not quite share their corners.
            let sample = |index: u32| {
                let row = index as usize % (rows + 1);
                let column = index as usize / (rows + 1);
                place(row, column, ground.heights()[(row, column)] * ground.scale().y)
            };
            let corners = |[low, high]: [[i32; 2]; 2]| {
                let corner = |[row, column]: [i32; 2], y| place(row as usize, column as usize, y);
                Some([corner(low, bounds.mins.y), corner(high, bounds.maxs.y)])
            };
            scope.search_grid([[0, 0], [rows as i32, columns as i32]], &corners, &|[
                row,
                column,
            ]| {
                let (left, right) = ground.triangles_vids_at(row as usize, column as usize);
                let cell = column as usize * rows + row as usize;
                for (samples, part) in [(left, cell), (right, cell + rows * columns)] {
                    if let Some(samples) = samples {
                        scope.meet(
                            &Facet { corners: samples.map(sample), is_ground: true },
                            part as u32,
                        );
                    }
                }
            });
        }
    };
}

pub(super) use space;
