use springald_math::{Aabb, Vector2};

#[test]
fn every_constructor_can_make_the_same_box() {
    let bounds = Aabb::new([-1.0, 2.0], [3.0, 8.0]);
    assert_eq!(Aabb::from_corners([3.0, 2.0], [-1.0, 8.0]), bounds);
    assert_eq!(Aabb::around([1.0, 5.0], [2.0, 3.0]), bounds);
    assert_eq!(Aabb::from_points([[0.0, 8.0], [3.0, 4.0], [-1.0, 2.0]]), bounds);
    assert_eq!(Aabb::new([0.0, 0.0], [2.0, 10.0]).grow([1.0, -2.0]), bounds);
    assert_eq!((bounds.center(), bounds.size()), (Vector2::new(1.0, 5.0), Vector2::new(4.0, 6.0)));
}

#[test]
fn a_face_is_contained_and_touches_but_does_not_overlap() {
    let bounds = Aabb::new([0.0, 0.0], [1.0, 1.0]);
    let at = |x: f64| Aabb::new([x, 0.0], [x + 1.0, 1.0]);
    let relation = |x| (bounds.contains([x, 0.5]), bounds.touches(&at(x)), bounds.overlaps(&at(x)));
    assert_eq!(relation(0.5), (true, true, true));
    assert_eq!(relation(1.0), (true, true, false));
    assert_eq!(relation(1.5), (false, false, false));
    assert_eq!(relation(f64::NAN), (false, false, false));
}

#[test]
fn the_empty_box_holds_nothing_and_changes_no_union() {
    let empty = Aabb::empty();
    let bounds = Aabb::new([1.0_f32, 2.0], [3.0, 2.0]);
    assert!(empty.is_empty() && !bounds.is_empty() && Aabb::new([f32::NAN], [1.0]).is_empty());
    assert!(!empty.contains([0.0, 0.0]) && !empty.touches(&bounds));
    assert_eq!([empty.union(&bounds), bounds.union(&empty)], [bounds; 2]);
    assert_eq!(Aabb::from_points([[0.0_f32; 2]; 0]), empty);
}

#[test]
fn the_centre_of_a_huge_box_is_finite() {
    assert_eq!(Aabb::new([f32::MAX; 2], [f32::MAX; 2]).center(), Vector2::repeat(f32::MAX));
}
