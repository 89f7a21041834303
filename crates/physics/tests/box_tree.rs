//! The tree that is rebuilt or refitted every tick.

use springald_physics::math::internal::lanes::{Baseline, Simd, Vector};
use springald_physics::math::{Aabb, Rng, SVector};
use springald_physics::world::Cast;
use springald_physics::world::internal::BoxTree;

fn within<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from_fn(|_, _| rng.between(-reach, reach))
}

/// From a millimetre to a thousand kilometres, in size and in distance.
fn wild_box<const D: usize>(rng: &mut Rng) -> Aabb<f32, D> {
    let [spread, size] = [(); 2].map(|()| 1e-3 * (1_u32 << rng.between(0.0, 30.0) as u32) as f32);
    Aabb::around(within::<D>(rng, spread), within::<D>(rng, size).abs())
}

fn touching<const D: usize>(tree: &BoxTree<D>, bounds: &Aabb<f32, D>) -> Vec<usize> {
    let mut found = Vec::new();
    tree.any_touching(bounds, &mut |place| {
        found.push(place);
        false
    });
    found.sort_unstable();
    found
}

fn finds_what_brute_force_does<const D: usize>() {
    let rng = &mut Rng::new(1);
    let mut tree = BoxTree::<D>::default();
    for count in [0, 1, 1, 7, 8, 9, 9, 65, 65, 700, 700, 0] {
        let boxes: Vec<_> = (0..count).map(|_| wild_box(rng)).collect();
        tree.update(&boxes);
        let everywhere = Aabb::around([0.0; D], [f32::INFINITY; D]);
        assert!(touching(&tree, &everywhere).into_iter().eq(0..count));
        for _ in 0..50 {
            let queries: [Aabb<f32, D>; 8] = core::array::from_fn(|_| wild_box(rng));
            let mut expected = 0;
            for (lane, query) in queries.iter().enumerate() {
                let all: Vec<_> = (0..count).filter(|&it| boxes[it].touches(query)).collect();
                assert_eq!(touching(&tree, query), all);
                expected |= u32::from(all.iter().any(|place| place % 16 == 0)) << lane;
            }
            let corners = [queries.map(|it| it.min), queries.map(|it| it.max)].map(|corners| {
                let axes = core::array::from_fn(|axis| corners.map(|corner| corner[axis]));
                Vector::<<Baseline as Simd>::F32x8, D>::load(&axes)
            });
            let accept = |place, lanes| if place % 16 == 0 { lanes } else { 0 };
            assert_eq!(tree.sift(corners, 0b1101_1111, accept), expected & 0b1101_1111);
        }
    }
}

#[test]
fn boxes_of_any_size_and_spread_are_found() {
    finds_what_brute_force_does::<2>();
    finds_what_brute_force_does::<3>();
}

#[test]
fn boxes_in_one_place_or_ever_further_apart_make_a_sound_tree() {
    let heap = vec![Aabb::around([1.0; 3], [0.0; 3]); 5000];
    let lengths = core::iter::successors(Some(1e-37_f32), |length| Some(length * 1.2));
    let trail = lengths.take(900).map(|length| Aabb::around([length; 3], [0.0; 3])).collect();
    for boxes in [heap, trail] {
        let mut tree = BoxTree::default();
        tree.update(&boxes);
        let all = boxes.iter().fold(Aabb::empty(), Aabb::union);
        assert!(touching(&tree, &all).into_iter().eq(0..boxes.len()));
    }
}

fn crowd(seed: u64) -> Vec<Aabb<f32, 3>> {
    let rng = &mut Rng::new(seed);
    (0..1000).map(|_| Aabb::around(within::<3>(rng, 100.0), [1.0; 3])).collect()
}

/// The nodes that a ray through the crowd tests, on average.
fn cost(tree: &BoxTree<3>) -> f32 {
    let rng = &mut Rng::new(2);
    let ray = |_| Cast::ray(within::<3>(rng, 100.0), within::<3>(rng, 100.0));
    let nodes: usize = (0..500).map(ray).map(|ray| tree.visit_along(&ray, 1.0, &mut |_| 1.0)).sum();
    nodes as f32 / 500.0
}

fn fresh_cost(boxes: &[Aabb<f32, 3>]) -> f32 {
    let mut tree = BoxTree::default();
    tree.update(boxes);
    cost(&tree)
}

#[test]
fn one_far_or_huge_box_does_not_spoil_the_tree() {
    let plain = fresh_cost(&crowd(1));
    assert!(plain < 15.0, "{plain}");
    for odd in [Aabb::around([7000.0; 3], [1.0; 3]), Aabb::around([0.0; 3], [7000.0; 3])] {
        let spoilt = fresh_cost(&[crowd(1), vec![odd]].concat());
        assert!(spoilt < 1.3 * plain, "{spoilt} against {plain}");
    }
}

#[test]
fn a_tree_stays_good_while_its_boxes_mingle_beside_a_huge_one() {
    let mut boxes = crowd(1);
    let goals = crowd(3);
    boxes.push(Aabb::around([0.0; 3], [1e6; 3]));
    let mut tree = BoxTree::default();
    for _ in 0..100 {
        for (bounds, goal) in boxes.iter_mut().zip(&goals) {
            *bounds = Aabb::around(bounds.center().lerp(&goal.center(), 0.03), [1.0; 3]);
        }
        tree.update(&boxes);
        assert!(cost(&tree) < 1.6 * fresh_cost(&boxes));
    }
}
