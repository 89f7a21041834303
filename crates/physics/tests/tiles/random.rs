//! Random maps, against the same tiles as polygons.

use crate::level::{Level, MAP, V};
use springald_physics::math::{Aabb, Rng};
use springald_physics::world::internal::Touching;
use springald_physics::world::{Cast, Layers, ObjectId, Probe, RigidMotion, World};

/// Runs `check` on many levels, so many times each. It must return true at least a fifth of the time.
fn on_levels(seed: u64, times: usize, mut check: impl FnMut(&mut Rng, &Level, usize) -> bool) {
    let rng = &mut Rng::new(seed);
    let mut telling = 0;
    for number in 0..60 {
        let level = Level::random(rng, number);
        telling += (0..times).filter(|&time| check(rng, &level, time)).count();
    }
    assert!(telling * 5 > 60 * times, "only {telling} cases told anything");
}

fn is_solid(level: &Level, point: V) -> bool {
    level.pieces.closest(&Probe::sphere(point, 0.0)).is_some()
}

#[test]
fn casts_from_the_open_hit_what_polygons_would() {
    on_levels(1, 400, |rng, level, time| {
        let (radius, axis) = if time % 5 == 4 { (0.0, V::zeros()) } else { level.body(rng, time) };
        let start = level.spot(rng);
        let end = if time % 3 == 0 { level.spot(rng) } else { start + level.step(rng, 3.0) };
        if level.pieces.closest(&Probe::capsule(start, radius + level.doubt, axis)).is_some() {
            return false;
        }
        let cast = Cast::capsule(start, end, radius, axis).with_touching(Touching::Exact);
        let [ours, theirs] = [&level.tiles, &level.pieces].map(|world| world.cast(&cast));
        assert_eq!(ours.is_some(), theirs.is_some(), "{cast:?}");
        assert_eq!(level.tiles.is_blocked(&cast), theirs.is_some());
        let Some((ours, theirs)) = ours.zip(theirs) else { return false };
        assert!((ours.fraction - theirs.fraction).abs() < 1e-6, "{ours:?} {theirs:?}");
        assert!((ours.normal - theirs.normal).norm() < 2e-3, "{ours:?} {theirs:?}");
        assert!(!ours.from_behind && ours.depth == 0.0);

        let corners = level.map.corners(level.map.place_of(ours.surface.part)).unwrap();
        assert!(Aabb::from_points(corners).grow([level.doubt; 2]).contains(ours.local_point));
        true
    });
}

#[test]
fn a_ray_with_exits_crosses_only_between_air_and_solid() {
    let mut hits = Vec::new();
    on_levels(2, 100, |rng, level, _| {
        let ray = Cast::ray(level.spot(rng), level.spot(rng)).with_exits();
        level.tiles.cast_all(&ray, &mut hits);
        let mut is_inside = is_solid(level, ray.start);
        for hit in &hits {
            assert_eq!(hit.from_behind, is_inside);
            assert!(hit.normal.dot(&(ray.end - ray.start)) < 0.0);
            is_inside = !is_inside;
        }
        assert_eq!(is_inside, is_solid(level, ray.end));
        for fraction in (1..40).map(|step| step as f32 / 40.0) {
            let point = ray.start.lerp(&ray.end, fraction);
            let crossed = hits.iter().filter(|hit| hit.fraction < fraction).count();
            let near = level.tiles.closest(&Probe::sphere(point, level.doubt));
            if near.is_none_or(|near| near.distance < -level.doubt) {
                assert_eq!(is_solid(level, point), is_solid(level, ray.start) ^ (crossed % 2 == 1));
            }
        }
        hits.len() > 1
    });
}

#[test]
fn no_ray_slips_in_through_a_corner_or_along_a_seam() {
    on_levels(3, 200, |rng, level, time| {
        let grid = level.map.grid();
        let Some([column, row]) = level.map.place_at(level.pose.to_local(level.spot(rng))) else {
            return false;
        };
        let corner = grid.origin + V::new(column as f32, row as f32).component_mul(&grid.cell);
        let way = [[1.0, 1.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [2.0, -1.0]][time % 5];
        let way =
            V::from(way).component_mul(&grid.cell) * if time % 2 == 0 { 0.375 } else { -0.375 };
        let [start, end] = [corner - way, corner + way].map(|point| level.pose.to_world(point));
        let is_open = level.pieces.closest(&Probe::sphere(start, level.doubt)).is_none();
        let is_deep = [[1.0, 0.3], [-1.0, -0.3], [0.3, -1.0], [-0.3, 1.0]]
            .iter()
            .all(|&aside| is_solid(level, end + V::from(aside) * level.doubt));
        assert!(!(is_open && is_deep) || level.tiles.raycast(start, end).is_some());
        is_open
    });
}

#[test]
fn probes_from_outside_find_the_nearest_polygon() {
    let mut contacts = Vec::new();
    on_levels(4, 200, |rng, level, time| {
        let probe = Probe::capsule(level.spot(rng), 2.0 * level.unit, level.body(rng, time).1);
        let [ours, theirs] = [&level.tiles, &level.pieces].map(|world| world.closest(&probe));
        assert_eq!(ours.is_some(), theirs.is_some());
        let Some((ours, theirs)) = ours.zip(theirs) else { return false };
        if theirs.distance < 0.0 {
            assert!(ours.distance <= 0.0);
            return false;
        }
        assert!(
            (ours.distance - theirs.distance).abs() <= 1e-5 * level.unit,
            "{ours:?} {theirs:?}"
        );
        level.tiles.overlap(&probe, &mut contacts);
        assert!(contacts.contains(&ours));
        assert!(contacts.is_sorted_by(|a, b| a.surface.part < b.surface.part));
        true
    });
}

#[test]
fn what_starts_inside_is_told_a_way_that_frees_it() {
    on_levels(5, 200, |rng, level, time| {
        let (radius, axis) = level.body(rng, time);
        let center = level.spot(rng);
        let is_in = |center| level.pieces.closest(&Probe::capsule(center, 0.0, axis)).is_some();
        if !is_in(center) {
            return false;
        }
        let contact = level.tiles.closest(&Probe::capsule(center, radius, axis)).unwrap();
        let hit = level.tiles.cast(&Cast::capsule(center, center, radius, axis)).unwrap();
        assert!((hit.depth - (radius - contact.distance)).abs() <= level.doubt);
        assert!((hit.normal - contact.normal).norm() < 1e-5, "{hit:?} {contact:?}");

        // Where the way ends in a corner, rounding decides which side of a wall the axis lies on.
        let out = center - contact.normal * contact.distance;
        let round =
            (0..25).map(|at| V::new((at % 5 - 2) as f32, (at / 5 - 2) as f32) * level.doubt);
        let mut round = round.flat_map(|aside| [aside, aside * 0.1]);
        assert!(round.any(|aside| !is_in(out + aside)), "{center} {axis} {contact:?}");
        if axis == V::zeros() {
            let nearer = -contact.distance - level.doubt;
            let mut within = (0..50).map(|_| level.step(rng, 1.0).normalize() * nearer.max(0.0));
            assert!(within.all(|step| is_in(center + step)));
        }
        true
    });
}

#[test]
fn a_sweep_that_starts_touching_never_takes_its_axis_into_a_solid() {
    on_levels(6, 400, |rng, level, time| {
        let (radius, axis) = level.body(rng, time % 3);
        let start = level.spot(rng);
        let near = level.pieces.closest(&Probe::capsule(start, radius + level.unit, axis));
        let Some(near) = near.filter(|near| near.distance > level.doubt) else { return false };
        let radius = near.distance * rng.between(1.0, 3.0);
        let along = V::new(near.normal.y, -near.normal.x) * rng.between(-5.0, 5.0) * level.unit;
        let end = start + along + level.step(rng, [0.0, 0.05, 2.0][time / 3 % 3]);
        let hit = level.tiles.cast(&Cast::capsule(start, end, radius, axis));
        let reached = hit.map_or(end, |hit| hit.center);
        let core = Cast::capsule(start, reached, 0.0, axis);
        assert_eq!(level.pieces.cast(&core), None, "{start} {end} {radius} {axis} {hit:?}");
        true
    });
}

#[test]
fn a_clearance_is_never_too_high_and_seldom_useless() {
    on_levels(7, 200, |rng, level, time| {
        let start = level.spot(rng);
        let motion = if time % 2 == 0 { level.step(rng, 6.0) } else { V::zeros() };
        let half = 0.1 * level.unit;
        let growth = if time % 4 == 0 { 0.0 } else { rng.between(0.0, 3.0) * level.unit };
        let at =
            |fraction: f32| Aabb::around(start + motion * fraction, [half + growth * fraction; 2]);
        let clear = level.tiles.clearance(&at(0.0), &at(1.0), Layers::ALL);
        for _ in 0..if clear > 0.0 { 40 } else { 0 } {
            let bounds = at(clear * rng.unit::<f32>().sqrt());
            let [x, y] = [0, 1].map(|axis| rng.between(bounds.min[axis], bounds.max[axis]));
            for point in
                [[x, bounds.min.y], [x, bounds.max.y], [bounds.min.x, y], [bounds.max.x, y]]
            {
                assert!(!is_solid(level, point.into()));
            }
        }
        clear > 0.1
    });
}

#[test]
fn a_map_that_moves_and_turns_is_met_where_its_polygons_are() {
    let rng = &mut Rng::new(8);
    let mut hits = 0;
    for number in (0..30).filter(|number| number % 3 != 2) {
        let mut level = Level::random(rng, number);
        let turn = RigidMotion::turn_by_angle(level.spot(rng), [0.0, 0.2][number % 2]);
        let motion = turn.with_shift(level.step(rng, 1.0));
        level.tiles.move_by(MAP, motion, 0.1).unwrap();
        for index in 0..level.pieces.len() as u32 {
            level.pieces.move_by(ObjectId::new(index, 0), motion, 0.1).unwrap();
        }
        for time in 0..60 {
            let (radius, axis) =
                if time % 4 == 3 { (0.0, V::zeros()) } else { level.body(rng, time) };
            let start = level.spot(rng);
            if level
                .pieces
                .closest(&Probe::capsule(start, radius + 0.01 * level.unit, axis))
                .is_some()
            {
                continue;
            }
            let cast = Cast::capsule(start, start + level.step(rng, 3.0), radius, axis);
            let cast = cast.during(0.0, 1.0).with_touching(Touching::Exact);
            let [ours, theirs] = [&level.tiles, &level.pieces].map(|world| world.cast(&cast));
            assert_eq!(ours.is_some(), theirs.is_some());
            if let Some((ours, theirs)) = ours.zip(theirs) {
                assert!((ours.fraction - theirs.fraction).abs() < 1e-5, "{ours:?} {theirs:?}");
                hits += 1;
            }
        }
    }
    assert!(hits > 100);
}
