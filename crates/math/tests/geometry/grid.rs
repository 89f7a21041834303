use crate::{awkward, awkward_point, random_point};
use springald_math::geometry::Grid;
use springald_math::{Aabb, Real, Rng, SVector};

#[test]
fn edges_count_for_positions_but_not_for_extents() {
    let grid = Grid::from_points(1.0, [([2.0, 2.0], 'a'), ([1.0, 1.0], 'b'), ([0.0, 0.0], 'c')]);
    let area = Aabb::new([0.0, 0.0], [2.0, 2.0]);
    assert!(grid.query(&area).eq(&['a', 'b', 'c']));
    assert!(grid.query_bounds(&area).eq(&['b']));
    assert!(grid.query(&Aabb::new([1.0, 1.0], [1.0, 1.0])).eq(&['b']));
    assert!(grid.query_radius([2.0, 0.0], 2.0).eq(&['a', 'b', 'c']));
    for radius in [0.0, -5.0, f64::NAN, f64::INFINITY] {
        assert!(grid.query_radius([1.0, 1.0], radius).eq(&['b']));
    }
    assert_eq!((grid.len(), grid.is_empty()), (3, false));
}

#[test]
fn a_radius_too_small_to_square_still_matches_a_scan_across_cells() {
    let points = (-2..3).map(|x| ([x as f32 - 1e-30, 0.0], x));
    assert!(Grid::from_points(1.0, points).query_radius([0.0, 0.0], 0.0).eq(&[0]));
}

fn matches_a_scan<T: Real, const D: usize>() {
    let mut rng = Rng::new(8);
    let point = |rng: &mut Rng| match rng.int(0, 9) {
        0 => awkward_point(rng),
        1..=4 => SVector::from_fn(|_, _| T::of(rng.int(-12, 12) as f64)),
        _ => random_point::<T, D>(rng, 12.0),
    };
    let extent = |rng: &mut Rng| {
        let corner = point(rng);
        match rng.int(0, 9) {
            0 => Aabb::new(corner, point(rng)),
            1..=5 => Aabb::new(corner, corner),
            _ => Aabb::new(corner, corner + point(rng).abs() * T::of(0.25)),
        }
    };
    let mut found = 0;
    for cell_size in [0.1, 1.0, 3.0, 7.3, 1e6, 1e-12, 0.0, -1.0, f64::NAN, f64::INFINITY] {
        let extents: Vec<_> = (0..300).map(|_| extent(&mut rng)).collect();
        let grid = Grid::from_bounds(T::of(cell_size), extents.iter().copied().zip(0..));
        let scan = |keep: &dyn Fn(&Aabb<T, D>) -> bool| -> Vec<usize> {
            (0..extents.len()).filter(|&index| keep(&extents[index])).collect()
        };
        for case in 0..200 {
            let area = extent(&mut rng);
            let center = point(&mut rng);
            assert!(grid.query(&area).eq(&scan(&|item| area.contains(item.min))));
            assert!(grid.query_bounds(&area).eq(&scan(&|item| area.overlaps(item))));
            let radius = if case % 8 == 0 { awkward(&mut rng) } else { T::of(f64::from(case % 8)) };
            let counted = if radius.is_finite() { radius.max(T::ZERO) } else { T::ZERO };
            let near = scan(&|item| (item.min - center).norm_squared() <= counted * counted);
            assert!(grid.query_radius(center, radius).eq(&near));
            found += near.len();
        }
    }
    assert!(found > 5000);
}

#[test]
fn every_query_matches_a_linear_scan_at_any_cell_size() {
    matches_a_scan::<f32, 2>();
    matches_a_scan::<f64, 2>();
    matches_a_scan::<f32, 3>();
}
