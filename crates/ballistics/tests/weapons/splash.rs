use springald_ballistics::math::{Rng, Vector3};
use springald_ballistics::plane::Grid;
use springald_ballistics::splash::{inverse_square, linear, splash};

#[test]
fn the_stock_curves_have_their_values_and_clamp() {
    let samples = [-1.0, 0.0, 0.5, 1.0, 7.0, f64::NAN, f64::INFINITY];
    assert_eq!(samples.map(linear(0.5)), [1.0, 1.0, 0.75, 0.5, 0.5, 0.0, 0.0]);
    assert_eq!(samples.map(inverse_square(4.0)), [1.0, 1.0, 0.5, 0.2, 0.2, 0.0, 0.0]);
    assert_eq!(
        [-3.0, 3.0, f64::NAN, f64::INFINITY].map(|edge| linear(edge)(1.0)),
        [0.0, 1.0, 0.0, 0.0]
    );
    assert_eq!(
        [-3.0, f64::NAN, f64::INFINITY].map(|steepness| inverse_square(steepness)(1.0)),
        [1.0; 3]
    );
}

fn grid() -> Grid<f64, 2, char> {
    let points =
        [[3.0, 4.0], [5.0, 0.001], [0.0, 0.0], [f64::NAN, 0.0], [0.0, -2.5], [f64::INFINITY, 0.0]];
    Grid::from_points(2.0, points.into_iter().zip('a'..))
}

#[test]
fn the_rim_is_included_and_items_keep_their_order() {
    assert!(splash([0.0, 0.0], 5.0, linear(0.0), &grid()).eq([
        (&'a', 0.0),
        (&'c', 1.0),
        (&'e', 0.5)
    ]));
}

#[test]
fn a_custom_curve_is_not_clamped_but_infinity_becomes_zero() {
    assert!(splash([0.0, 0.0], 5.0, |d| -3.0 / d, &grid()).eq([
        (&'a', -3.0),
        (&'c', 0.0),
        (&'e', -6.0)
    ]));
}

#[test]
fn a_bad_blast_hits_nothing_and_a_huge_one_only_what_is_somewhere() {
    for (x, radius) in
        [(0.0, 0.0), (0.0, -5.0), (0.0, f64::NAN), (0.0, f64::INFINITY), (f64::NAN, 5.0)]
    {
        assert_eq!(splash([x, 0.0], radius, linear(1.0), &grid()).count(), 0);
    }
    let reached: String =
        splash([0.0, 0.0], 1e200, linear(1.0), &grid()).map(|(item, _)| item).collect();
    assert_eq!(reached, "abce");
}

#[test]
fn it_matches_a_scan_in_three_dimensions_and_a_small_one_allocates_nothing() {
    let mut rng = Rng::new(1);
    let mut point = || Vector3::from_fn(|_, _| rng.between(-20.0_f32, 20.0));
    let points: Vec<_> = (0..1000).map(|_| point()).collect();
    let grid = Grid::from_points(3.0, points.iter().zip(0..));
    let mut found = 0;
    for center in (0..200).map(|_| point()) {
        let near =
            points.iter().enumerate().filter(|(_, point)| (*point - center).norm_squared() <= 16.0);
        let scan = near.map(|(index, point)| (index, (point - center).norm() / 4.0));
        let allocations = allocation_counter::measure(|| {
            assert!(
                splash(center, 4.0, |d| d, &grid).map(|(index, d)| (*index, d)).eq(scan.clone())
            );
        });
        assert_eq!(allocations.count_total, 0);
        found += scan.count();
    }
    assert!(found > 500);
}
