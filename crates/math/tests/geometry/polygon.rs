use crate::random_point;
use springald_math::geometry::{Polygon, PolygonError, raycast_box, raycast_polygon};
use springald_math::{Aabb, Rng, Vector2, sin_cos};

const SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]];

fn cast(start: [f64; 2], end: [f64; 2]) -> Option<(f64, [f64; 2])> {
    let hit = raycast_polygon(start, end, &Polygon::new(SQUARE).unwrap())?;
    Some((hit.fraction, hit.normal.into()))
}

#[test]
fn clockwise_and_repeated_vertices_are_tidied() {
    let [a, b, c, d] = SQUARE;
    let polygon = Polygon::new([a, d, d, c, b, a]).unwrap();
    assert_eq!(polygon.vertices(), SQUARE.map(Vector2::from));
    assert_eq!(polygon.bounds(), Aabb::new(a, c));
    assert!(polygon.contains([1.0, 1.0]) && polygon.contains([2.0, 1.0]) && polygon.contains(c));
    assert!(!polygon.contains([2.001, 1.0]) && !polygon.contains([f64::NAN, 1.0]));
}

#[test]
fn vertices_along_an_edge_are_accepted_though_rounded() {
    let along = (0..=10).map(|step| [0.1 * step as f32, 0.07 * step as f32]);
    assert_eq!(Polygon::new(along.chain([[0.0, 1.0]])).unwrap().vertices().len(), 12);
}

#[test]
fn bad_outlines_are_refused_with_the_reason() {
    let [a, b, c, d] = SQUARE;
    let error = |vertices: &[[f64; 2]]| Polygon::new(vertices).unwrap_err();
    assert_eq!(error(&[]), PolygonError::NoArea);
    assert_eq!(error(&[a, b]), PolygonError::NoArea);
    assert_eq!(error(&[a, [1.0, 1.0], c]), PolygonError::NoArea);
    assert_eq!(error(&[a, b, [1.0, 1.0], c, d]), PolygonError::NotConvex);
    assert_eq!(error(&[a, c, b, d]), PolygonError::NotConvex);
    assert_eq!(error(&[a, b, c, a, b, c]), PolygonError::NotConvex);
    assert_eq!(
        error(&[a, b, [f64::NAN, 0.0]]).to_string(),
        "`vertices` must be finite, but is NaN"
    );
    assert_eq!(Polygon::new(std::iter::repeat(a)), Err(PolygonError::TooManyVertices));
    assert!(matches!(Polygon::rotated_box(a, [1.0, 0.0], 0.0), Err(PolygonError::Invalid(_))));
}

#[test]
fn an_edge_is_hit_from_outside_but_a_lone_vertex_is_not() {
    assert_eq!(cast([-1.0, 2.0], [3.0, 2.0]), Some((0.25, [-1.0, 0.0])));
    assert_eq!(cast([-1.0, 1.0], [1.0, 3.0]), None);
}

#[test]
fn a_corner_takes_the_first_edge() {
    assert_eq!(cast([-1.0, -1.0], [1.0, 1.0]), Some((0.5, [0.0, -1.0])));
    assert_eq!(cast([-1.0, -1.0 + 1e-10], [1.0, 1.0]).unwrap().1, [0.0, -1.0]);
    assert_eq!(cast([-1.0, -1.0 + 1e-7], [1.0, 1.0]).unwrap().1, [-1.0, 0.0]);
}

#[test]
fn the_surface_is_hit_heading_in_or_arriving_but_not_leaving() {
    assert_eq!(cast([0.0, 1.0], [1.0, 1.0]), Some((0.0, [-1.0, 0.0])));
    assert_eq!(cast([-1.0, 1.0], [0.0, 1.0]), Some((1.0, [-1.0, 0.0])));
    assert_eq!(cast([0.0, 1.0], [-1.0, 1.0]), None);
    assert_eq!(cast([1.0, 1.0], [5.0, 1.0]), None);
    assert_eq!(cast([0.0, 1.0], [0.0, 1.0]), None);
}

#[test]
fn a_rotated_box_agrees_with_a_box_cast_in_its_own_frame() {
    let mut rng = Rng::new(6);
    let mut hits = 0;
    for _ in 0..10_000 {
        let [start, end, center]: [Vector2<f64>; 3] = [(); 3].map(|()| random_point(&mut rng, 5.0));
        let angle = rng.between(-4.0, 4.0);
        let (sin, cos) = sin_cos(angle);
        let local = |v: Vector2<f64>| Vector2::new(cos * v.x + sin * v.y, cos * v.y - sin * v.x);
        let bounds = Aabb::around([0.0; 2], [2.0, 0.5]);
        let expected = raycast_box(local(start - center), local(end - center), &bounds);
        let hit =
            raycast_polygon(start, end, &Polygon::rotated_box(center, [2.0, 0.5], angle).unwrap());
        assert_eq!(hit.is_some(), expected.is_some());
        if let (Some(hit), Some(expected)) = (hit, expected) {
            assert!((hit.fraction - expected.fraction).abs() < 1e-10);
            assert!((local(hit.point - center) - expected.point).norm() < 1e-10);
            assert!((local(hit.normal) - expected.normal).norm() < 1e-10);
            hits += 1;
        }
    }
    assert!(hits > 1000);
}

#[test]
fn a_round_that_pauses_on_an_edge_or_vertex_never_passes_through() {
    let mut rng = Rng::new(7);
    for case in 0..20_000 {
        let center: Vector2<f32> = random_point(&mut rng, 5000.0);
        let polygon = Polygon::rotated_box(center, [2.0, 0.5], rng.between(0.0, 7.0)).unwrap();
        let share = if case % 4 == 0 { 0.0 } else { rng.unit() };
        let rim = polygon.vertices()[0].lerp(&polygon.vertices()[1], share);
        let step = (rim - center) * 9.0;
        let first = raycast_polygon(rim + step, rim, &polygon);
        assert!(first.or(raycast_polygon(rim, rim - step, &polygon)).is_some());
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_polygon_is_checked_when_loaded() {
    let square = Polygon::new(SQUARE).unwrap();
    let load = serde_json::from_str::<Polygon<f64>>;
    let saved = serde_json::to_string(&square).unwrap();
    assert_eq!(load(&saved).unwrap(), square);
    let crossed = r#"{"version":1,"vertices":[[0,0],[2,2],[2,0],[0,2]]}"#;
    assert!(load(crossed).unwrap_err().to_string().contains("not convex"));
}
