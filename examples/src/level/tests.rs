use super::*;
use std::collections::BTreeMap;

/// Whether every edge is crossed as often one way as the other.
fn is_closed(triangles: &[[u32; 3]]) -> bool {
    let mut balance = BTreeMap::new();
    for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *balance.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
    }
    balance.values().all(|&crossings| crossings == 0)
}

#[test]
fn the_dungeon_is_closed_and_of_its_stated_size() {
    let geometry = dungeon().geometry;
    assert!(is_closed(&geometry.triangles));
    assert!(!is_closed(&geometry.triangles[1..]));
    assert!((9_000..13_000).contains(&geometry.triangles.len()), "{}", geometry.triangles.len());
    assert_eq!(geometry.bounds(), springald::math::Aabb::new([0.0; 3], [75.0, 20.0, 100.0]));
}

#[test]
fn terrain_is_a_kilometre_of_hills_that_follow_the_seed() {
    let size = terrain(1, 100).geometry().bounds().size();
    assert_eq!([size.x, size.z], [1000.0; 2]);
    assert!((30.0..100.0).contains(&size.y), "{size}");
    assert_ne!(terrain(1, 10), terrain(2, 10));
}

#[test]
fn far_terrain_is_five_kilometres_out() {
    let geometry = far_terrain().geometry();
    assert_eq!((geometry.triangles.len(), geometry.bounds().center().x), (5000, 5000.0));
}
