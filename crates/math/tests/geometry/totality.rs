use crate::{awkward, awkward_point};
use springald_math::geometry::{
    Polygon, raycast_box, raycast_polygon, raycast_sphere, swept_intersects,
};
use springald_math::{Aabb, Real, Rng, Vector2};

fn casts_are_total<T: Real>() {
    let mut rng = Rng::new(9);
    let mut hits = [0; 3];
    for _ in 0..200_000 {
        let [start, end, a, b, c]: [Vector2<T>; 5] = [(); 5].map(|()| awkward_point(&mut rng));
        let size = awkward(&mut rng);
        let polygon = Polygon::new([a, b, c]).or(Polygon::rotated_box(a, b, size));
        let finite = start.iter().chain(&end).all(|coordinate| coordinate.is_finite());
        let casts = [
            raycast_box(start, end, &Aabb::new(a, b)),
            raycast_sphere(start, end, a, size),
            polygon.ok().and_then(|polygon| raycast_polygon(start, end, &polygon)),
        ];
        for (shape, hit) in casts.into_iter().enumerate() {
            let Some(hit) = hit else { continue };
            let sound = (T::ZERO..=T::ONE).contains(&hit.fraction)
                && hit.point.iter().all(|coordinate| coordinate.is_finite())
                && (hit.normal.norm() - T::ONE).abs() < T::of(1e-6);
            assert!(finite && sound, "shape {shape}: {hit:?} from {:?}", (start, end, a, b, size));
            hits[shape] += 1;
        }
        assert!(finite || !swept_intersects(&Aabb::new(start, start), end, &Aabb::new(a, b)));
    }
    assert!(hits.iter().all(|&count| count > 500), "{hits:?}");
}

#[test]
fn awkward_numbers_give_a_miss_or_a_sound_hit() {
    casts_are_total::<f32>();
    casts_are_total::<f64>();
}
