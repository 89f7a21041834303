//! parry2d's own shapes.

/// Takes apart the shapes of `$parry`, a version of parry2d.
macro_rules! plane {
    ($parry:ident) => {
        super::shapes::shapes!($parry, 2);

        /// At any length. Each form of the half angle is taken where it does not cancel.
        fn quaternion(pose: &Pose) -> Quaternion<f64> {
            let [cos, sin] = frame(pose).axes[0].into();
            let [w, z] = if cos >= 0.0 { [1.0 + cos, sin] } else { [sin, 1.0 - cos] };
            Quaternion::new(w, 0.0, 0.0, z)
        }

        fn frame(pose: &Pose) -> Frame<D> {
            let x = Exact::<D>::new(pose.rotation.re.into(), pose.rotation.im.into()).normalize();
            Frame { axes: [x, Exact::<D>::new(-x.y, x.x)], origin: exact(pose.translation) }
        }

        fn rotation_numbers(pose: &Pose) -> [f32; 4] {
            [pose.rotation.re, pose.rotation.im, 0.0, 0.0]
        }

        /// A mesh in the plane is a compound of solid triangles.
        fn has_triangles(_: &dyn Shape) -> bool {
            false
        }

        fn copy_triangles(_: &dyn Shape, _: Option<Frame<D>>) -> Option<crate::world::Shape<D>> {
            None
        }

        fn search_own(shape: &dyn Shape, _border: f32, scope: &impl Visitor<D>) -> bool {
            match shape.as_typed_shape() {
                TypedShape::RoundConvexPolygon(round) => {
                    search_shape(&round.inner_shape, round.border_radius, scope)
                }
                TypedShape::HeightField(ground) => search_ground(ground, scope),
                _ => return false,
            }
            true
        }

        fn nearest_face(shape: &dyn Shape, normal: Exact<D>) -> Exact<D> {
            let corners = corners(shape);
            let edges = corners.clone().zip(corners.cycle().skip(1));
            let faces = edges.filter_map(|(from, to)| (to - from).try_normalize(0.0));
            furthest(
                faces.flat_map(|along| [[along.y, -along.x].into(), [-along.y, along.x].into()]),
                normal,
            )
        }

        fn listed_corners(shape: &dyn Shape) -> &[Vector] {
            shape.as_convex_polygon().map_or(&[], shape::ConvexPolygon::points)
        }

        fn search_ground(ground: &shape::HeightField, scope: &impl Visitor<D>) {
            let cells = ground.num_cells();
            let scale = ground.scale();
            let bounds = ground.root_aabb();
            // One formula for each sample: parry's own segments do not quite share their ends.
            let x = |sample: i32| (sample as f32 / cells as f32 - 0.5) * scale.x;
            let sample = |at: i32| Vector::new(x(at), ground.heights()[at as usize] * scale.y);
            let [a, b] = [bounds.mins.y, bounds.maxs.y].map(f64::from);
            let width = f64::from(scale.x);
            let lattice = Lattice {
                origin: [-0.5 * width, a.min(b)].into(),
                sides: [width / cells as f64, (a - b).abs().max(1e-3)].into(),
            };
            let visit = |[cell, _]: [i32; D], [low, high]: [f64; 2]| {
                let [left, right] =
                    [cell, cell + 1].map(|at| f64::from(ground.heights()[at as usize] * scale.y));
                if left.min(right) <= high
                    && low <= left.max(right)
                    && !ground.is_segment_removed(cell as usize)
                {
                    // From right to left, so that its front faces up.
                    scope.meet(&capsule(sample(cell + 1), sample(cell), 0.0), cell as u32);
                }
            };
            scope.search_cells(
                (&lattice, [[0; D], [cells as i32, 1]]),
                (&|_| true, &|_| ()),
                &visit,
            );
        }
    };
}

pub(super) use plane;
