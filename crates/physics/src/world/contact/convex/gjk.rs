//! The distance from a point or segment to a convex shape, known by its furthest point in each direction.
//!
//! Gilbert, Johnson and Keerthi's method, in `f64`.

use super::{Exact, Gap, along_axis};

/// The search ends when a new corner comes no nearer than this fraction of the shapes' extent.
const CONVERGED: f64 = 1e-13;
/// A gap below this fraction of the extent has no direction to speak of, and counts as contact.
pub(super) const CONTACT: f64 = 1e-10;
/// Flat shapes end in a few rounds; round ones gain about a bit in each.
const MAX_ROUNDS: usize = 96;

/// From a point of the shape to a point of the segment, and from the segment's middle to the latter.
#[derive(Clone, Copy)]
struct Span<const D: usize> {
    apart: Exact<D>,
    offset: Exact<D>,
}

/// The gap to the segment `center` ± `half_axis`; `None` if it touches the shape. It may be too long by the fraction `slack`.
pub(super) fn gap<const D: usize>(
    support: impl Fn(Exact<D>) -> Exact<D>,
    center: Exact<D>,
    half_axis: Exact<D>,
    slack: f64,
) -> Option<Gap<D>> {
    let closing = |direction: Exact<D>| {
        let offset = half_axis * -1_f64.copysign(half_axis.dot(&direction));
        Span { apart: center + offset - support(direction), offset }
    };
    let mut best = closing(center.try_normalize(0.0).unwrap_or(along_axis(0, 1.0)));
    let mut simplex = [best; 4];
    let mut count = 1;
    let mut extent = best.apart.amax();
    for _ in 0..MAX_ROUNDS {
        let distance = best.apart.norm();
        if count > D || !(distance > CONTACT * extent) {
            return None;
        }
        let normal = best.apart / distance;
        simplex[count] = closing(normal);
        extent = extent.max(simplex[count].apart.amax());
        if distance - normal.dot(&simplex[count].apart) <= CONVERGED * extent + slack * distance {
            break;
        }
        // The nearest point is now on a face that holds the new corner.
        let faces =
            (1 << count..2 << count).filter_map(|face| Some((project(&simplex, face)?, face)));
        let nearest =
            faces.min_by(|a, b| a.0.apart.norm_squared().total_cmp(&b.0.apart.norm_squared()));
        let Some((nearer, face)) = nearest.filter(|(span, _)| span.apart.norm() < distance) else {
            break;
        };
        (best, count) = (nearer, 0);
        for corner in (0..4).filter(|corner| face >> corner & 1 == 1) {
            simplex[count] = simplex[corner];
            count += 1;
        }
    }
    let distance = best.apart.norm();
    (distance > CONTACT * extent).then(|| Gap {
        distance,
        normal: best.apart / distance,
        offset: best.offset,
    })
}

/// The point nearest zero on the face whose corners are the bits of `face`, if it is not past the face's rim.
fn project<const D: usize>(simplex: &[Span<D>; 4], face: u32) -> Option<Span<D>> {
    let mut corners = (0..4).filter(|corner| face >> corner & 1 == 1).map(|corner| simplex[corner]);
    let mut point = corners.next()?;
    // Gram–Schmidt on the edges, noting how much of each original edge every new one holds.
    let mut edges = [(point, Exact::<3>::zeros()); 3];
    let first = point;
    let mut count = 0;
    for corner in corners {
        let mut edge =
            Span { apart: corner.apart - first.apart, offset: corner.offset - first.offset };
        let mut weights = Exact::<3>::ith(count, 1.0);
        let length = edge.apart.norm_squared();
        remove_along(&edges[..count], &mut edge, &mut weights);
        if !(edge.apart.norm_squared() > 1e-24 * length) {
            return None;
        }
        edges[count] = (edge, weights);
        count += 1;
    }
    let mut weights = Exact::<3>::zeros();
    remove_along(&edges[..count], &mut point, &mut weights);
    (weights.min() >= 0.0 && weights.sum() <= 1.0).then_some(point)
}

/// Makes `span` perpendicular to `edges`. The second pass removes the rounding of the first, which
/// would tilt the normal of a small gap to a large face.
fn remove_along<const D: usize>(
    edges: &[(Span<D>, Exact<3>)],
    span: &mut Span<D>,
    weights: &mut Exact<3>,
) {
    for (edge, edge_weights) in edges.iter().chain(edges) {
        let amount = span.apart.dot(&edge.apart) / edge.apart.norm_squared();
        span.apart -= edge.apart * amount;
        span.offset -= edge.offset * amount;
        *weights -= edge_weights * amount;
    }
}
