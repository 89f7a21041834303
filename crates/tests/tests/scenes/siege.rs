use springald::ballistics::round::Scene;
use springald::math::Digest;
use springald::physics::world::{Heightfield, Mesh, World};
use springald_examples::level;
use springald_examples::siege::*;

fn castle() -> Battlefield {
    Battlefield::castle(&level::castle()).unwrap()
}

fn fought(field: Battlefield, rounds: usize, ticks: u32) -> Siege {
    let mut siege = Siege::new(field);
    siege.keep_in_air(rounds);
    (0..ticks).for_each(|_| siege.step().unwrap());
    siege
}

#[test]
fn every_solved_shot_lands_by_its_target() {
    let field = castle();
    assert_eq!((field.batteries.len(), field.shots().count()), (6, 36));
    for shot in field.shots() {
        let scene = Scene::new(&field.air, &field.world);
        let flight = shot.round().preview(&scene, 0.0, field.dt, 2000).unwrap();
        assert!((flight.impacts[0].point - shot.point).norm() < field.stature, "{shot:?}");
    }
}

#[test]
fn defenders_are_hit_crates_fall_and_every_round_is_accounted_for() {
    let siege = fought(castle(), 2000, 700);
    let tally = siege.tally();
    let field = siege.field();
    assert!(tally.defender_hits > 0 && tally.crates_smashed > 0, "{tally:?}");
    assert_eq!(tally.fired, tally.hits() + tally.lost + siege.rounds().len() as u64);
    assert_eq!(
        tally.defender_hits,
        field.defenders.iter().map(|defender| defender.hits).sum::<u64>()
    );
    assert!((1900..=2000).contains(&siege.rounds().len()));
    for stores in &field.crates {
        let inside = field.world.closest_point(stores.bounds.center(), 0.01);
        assert_eq!(inside.is_some(), stores.is_standing());
    }
}

#[test]
fn threads_agree() {
    let field = castle();
    let alone = fought(field.clone(), 5000, 450);
    assert!(alone.tally().hits() > 1000);
    for threads in [2, 3] {
        let mut siege = Siege::new(field.clone());
        siege.keep_in_air(5000);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (0..450).for_each(|_| siege.par_step().unwrap()));
        assert_eq!((siege.checksum(), siege.tally()), (alone.checksum(), alone.tally()));
    }
}

#[test]
fn any_level_gets_a_battle() {
    let hills = level::terrain(1, 60);
    let tall: Vec<_> = hills.heights.iter().map(|height| height * 10.0).collect();
    let table = [[0.0, 0.0, 0.0], [0.5, 0.0, 0.0], [0.5, 0.0, 0.5], [0.0, 0.0, 0.5]];
    for (name, field) in [
        ("dungeon", Battlefield::survey(level::dungeon().geometry.mesh().unwrap())),
        ("far", Battlefield::survey(level::far_terrain().geometry().mesh().unwrap())),
        ("wide", Battlefield::survey(Heightfield::new(hills.columns, tall, [500.0; 2]).unwrap())),
        ("face down", Battlefield::survey(Mesh::new(table, vec![[0, 1, 2], [0, 2, 3]]).unwrap())),
    ] {
        let tally = fought(field.unwrap(), 1000, 600).tally();
        assert!(tally.defender_hits > 0 && tally.crate_hits > 0, "{name}: {tally:?}");
        assert!(tally.lost * 20 < tally.hits(), "{name}: {tally:?}");
    }
}

#[test]
fn a_level_without_ground_is_refused() {
    let corners = [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 9.0, 0.0]];
    for triangles in [vec![[0, 1, 2]], vec![[0, 0, 0]], vec![]] {
        let error = Battlefield::survey(Mesh::new(corners, triangles).unwrap()).unwrap_err();
        assert!(error.to_string().contains("no ground"), "{error}");
    }
}
