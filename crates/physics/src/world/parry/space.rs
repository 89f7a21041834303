//! parry3d's own shapes.

/// Takes apart the shapes of `$parry`, a version of parry3d.
macro_rules! space {
    ($parry:ident) => {
        use super::facet::Facet;
        use super::frustum::frustum;
        use crate::world::Mesh;
        use crate::world::shape::Geometry;
        use crate::world::shape::ground::{self, Cell, Ground};
        use springald_math::internal::prefetch;

        super::shapes::shapes!($parry, 3);

        fn quaternion(pose: &Pose) -> Quaternion<f64> {
            pose.rotation.to_array().map(f64::from).into()
        }

        fn rotation_numbers(pose: &Pose) -> [f32; 4] {
            pose.rotation.to_array()
        }

        #[inline]
        fn frame(pose: &Pose) -> Frame<D> {
            match rotation_numbers(pose) {
                [0.0, 0.0, 0.0, 1.0] => Frame::at(exact(pose.translation)),
                _ => Frame::turned(&quaternion(pose), exact(pose.translation)),
            }
        }

        fn has_triangles(shape: &dyn Shape) -> bool {
            matches!(shape.as_typed_shape(), TypedShape::TriMesh(_) | TypedShape::HeightField(_))
        }

        /// A mesh or heightfield as one of ours, at `frame` if that is given.
        fn copy_triangles(
            shape: &dyn Shape,
            frame: Option<Frame<D>>,
        ) -> Option<crate::world::Shape<D>> {
            let geometry = match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    let place = |vertex: &Vector| match &frame {
                        Some(frame) => (frame.origin + frame.turn(&exact(*vertex))).cast().into(),
                        None => vertex.to_array(),
                    };
                    Mesh::new(mesh.vertices().iter().map(place), mesh.indices()).map(Geometry::Mesh)
                }
                TypedShape::HeightField(ground) => {
                    let zs = (0..=ground.nrows()).map(|row| ground.z_at(row));
                    let xs = (0..=ground.ncols()).map(|column| ground.x_at(column));
                    let lines = [zs.collect(), xs.collect()];
                    Ground::new(
                        lines,
                        |place| height(ground, place),
                        |place| cell(ground, place),
                        frame,
                    )
                    .map(|ground| Geometry::Ground(ground.into()))
                }
                _ => return None,
            };
            Some(crate::world::Shape(geometry))
        }

        fn search_own(shape: &dyn Shape, border: f32, scope: &impl Visitor<D>) -> bool {
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    search_tree(mesh.bvh(), scope.costs::<true>(), |part| {
                        let corners = mesh.triangle(part).vertices().map(exact);
                        scope.meet(&Facet { corners, is_ground: false }, part);
                    })
                }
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

        #[inline(always)]
        fn height(ground: &shape::HeightField, [row, column]: [usize; 2]) -> f32 {
            ground.heights()[(row, column)] * ground.scale().y
        }

        #[inline(always)]
        fn cell(ground: &shape::HeightField, [row, column]: [usize; 2]) -> Cell {
            use shape::HeightFieldCellStatus as Status;
            let status = ground.cell_status(row, column);
            let removed = [Status::LEFT_TRIANGLE_REMOVED, Status::RIGHT_TRIANGLE_REMOVED];
            let halves = removed.map(|half| !status.contains(half));
            Cell { halves, is_zigzag: status.contains(Status::ZIGZAG_SUBDIVISION) }
        }

        fn search_ground(ground: &shape::HeightField, scope: &impl Visitor<D>) {
            let size @ [rows, columns] = [ground.nrows(), ground.ncols()];
            let scale = exact(ground.scale());
            let [a, b] = [ground.root_aabb().mins.y, ground.root_aabb().maxs.y].map(f64::from);
            let [low, high] = [a.min(b), a.max(b)];
            let lattice = Lattice {
                origin: [-0.5 * scale.x, low, -0.5 * scale.z].into(),
                sides: [scale.x / columns as f64, (high - low).max(1e-3), scale.z / rows as f64]
                    .into(),
            };
            let cells = [[0; D], [columns as i32, 1, rows as i32]];
            // Each column of heights is in lines of its own, and would be waited for in turn.
            let expect = |[[first, _, near], [last, _, far]]: Cells<D>| {
                if last - first < 16 {
                    for column in first as usize..=last as usize {
                        prefetch(&ground.heights()[(near as usize, column)]);
                        prefetch(&ground.heights()[(far as usize, column)]);
                    }
                }
            };
            scope.search_cells(
                (&lattice, cells),
                (&|_| true, &expect),
                &|[column, _, row], [low, high]| {
                    let place @ [row, column] = [row as usize, column as usize];
                    let heights = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[down, across]| {
                        f64::from(height(ground, [row + down, column + across]))
                    });
                    let [is_above, is_below] =
                        heights.iter().fold([true; 2], |[above, below], &it| {
                            [above & (it < low), below & (it > high)]
                        });
                    if is_above || is_below {
                        return;
                    }
                    // One formula for each sample: parry's own triangles do not quite share their corners.
                    let xs = [ground.x_at(column), ground.x_at(column + 1)].map(f64::from);
                    let zs = [ground.z_at(row), ground.z_at(row + 1)].map(f64::from);
                    let cell = cell(ground, place);
                    for half in (0..2).filter(|&half| cell.halves[half]) {
                        let corners = cell.corners(half).map(|[down, across]| {
                            [xs[across], heights[2 * down + across], zs[down]].into()
                        });
                        scope.meet(
                            &Facet { corners, is_ground: true },
                            ground::part(place, half, size),
                        );
                    }
                },
            );
        }
    };
}

pub(super) use space;
