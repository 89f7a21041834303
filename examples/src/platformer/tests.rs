use super::*;

#[test]
fn the_script_reaches_the_flag_by_every_kind_of_footing() {
    let start = Platformer::new().unwrap();
    let run = start.clone().demonstrate().unwrap();
    let end = run.last().unwrap();
    assert!(end.is_won(), "it ends at {:?}", end.hero.feet() / TILE);
    assert!(run.iter().all(|game| !game.hero.is_crushed()));
    assert_ne!(end.tiles().checksum(), start.tiles().checksum());

    let grounds: Vec<_> = run.iter().filter_map(|game| game.hero.ground()).collect();
    assert!(end.lifts.iter().all(|&lift| grounds.iter().any(|it| it.surface.object == lift)));
    assert!(grounds.iter().any(|ground| ground.surface.material == level::ICE));
    assert!(grounds.iter().any(|ground| ground.normal.x.abs() > 0.7));
    let tile = |part| end.tiles().get(end.tiles().place_of(part));
    assert!(grounds.iter().any(|ground| tile(ground.surface.part).is_one_way()));
}

#[test]
fn without_coyote_time_the_hero_falls_into_the_pit() {
    let game = Platformer { jump: JumpTimer::new(), ..Platformer::new().unwrap() };
    let run = game.demonstrate().unwrap();
    assert!(run.iter().any(|game| game.hero.feet().y > game.tiles().bounds().max.y));
}
