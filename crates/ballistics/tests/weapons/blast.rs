use crate::totality::{assert_finite, number, vector};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{InvalidValue, Rng, Vector2};
use springald_ballistics::physics::world::{EmptyWorld, Layers};
use springald_ballistics::splash::{Blast, Victim, linear};

fn victims(blast: Blast<2>, hitboxes: &[Hitbox<2>]) -> Vec<Victim<2>> {
    let mut victims = Vec::new();
    blast.victims(linear(0.0), &EmptyWorld, hitboxes, &mut victims).unwrap();
    victims
}

fn blast() -> Blast<2> {
    Blast::new([0.0, 0.0], 4.0).unwrap()
}

#[test]
fn distance_is_to_the_surface_of_every_shape() {
    let hitboxes = [
        Hitbox::sphere(0, [6.0, 8.0], 8.0),
        Hitbox::cuboid(1, [-11.0, 3.0], [10.0, 5.0]),
        Hitbox::capsule(2, [-50.0, -5.0], [9.0, -5.0], 1.0),
        Hitbox::sphere(3, [1.0, 0.0], 2.0),
        Hitbox::sphere(4, [5.01, 0.0], 1.0),
    ];
    let found: Vec<_> = victims(blast(), &hitboxes)
        .iter()
        .map(|victim| (victim.distance, victim.multiplier, victim.point.into()))
        .collect();
    assert_eq!(
        found,
        [
            (2.0, 0.5, [1.2, 1.6]),
            (1.0, 0.75, [-1.0, 0.0]),
            (4.0, 0.0, [0.0, -4.0]),
            (0.0, 1.0, [0.0, 0.0])
        ]
    );
}

#[test]
fn each_entity_is_listed_once_by_its_nearest_hitbox_in_any_order() {
    let part = |entity, x, tag| Hitbox::sphere(entity, [x, 0.0], 0.5).with_tag(tag);
    let mut hitboxes =
        [part(9, 3.0, 0), part(2, 1.0, 5), part(9, 2.0, 1), part(2, -1.0, 4), part(9, -2.0, 1)];
    let first = victims(blast(), &hitboxes);
    assert!(first.iter().map(|victim| (victim.entity, victim.tag)).eq([(2, 4), (9, 1)]));
    for _ in 0..hitboxes.len() {
        hitboxes.rotate_left(1);
        assert_eq!(victims(blast(), &hitboxes), first);
    }
}

#[test]
fn triggers_and_other_layers_are_passed_over() {
    let ball = |entity| Hitbox::sphere(entity, [1.0, 0.0], 0.5);
    let hitboxes = [ball(0).into_trigger(), ball(1).with_layers(Layers::only(1)), ball(2)];
    assert!(
        victims(blast().with_targets(Layers::only(0)), &hitboxes)
            .iter()
            .map(|victim| victim.entity)
            .eq([2])
    );
}

#[test]
fn a_blast_in_mid_tick_meets_a_hitbox_where_it_then_is() {
    let runner = [Hitbox::sphere(0, [9.0, 0.0], 1.0).with_motion([-8.0, 0.0])];
    assert!(victims(blast(), &runner).is_empty());
    assert_eq!(victims(blast().with_moment(0.75).unwrap(), &runner)[0].distance, 2.0);
}

#[test]
fn knockback_points_away_scales_with_the_falloff_and_can_lift() {
    let blast = blast().with_knockback(100.0).unwrap();
    let target = [Hitbox::sphere(0, [-3.0, 0.0], 1.0)];
    assert_eq!(victims(blast, &target)[0].impulse, Vector2::new(-50.0, 0.0));
    assert!(
        (victims(blast.with_lift(4.0).unwrap(), &target)[0].impulse - Vector2::new(-30.0, 40.0))
            .norm()
            < 1e-5
    );
    assert_eq!(blast.impulse([0.0, 0.0], 1.0), Vector2::new(0.0, 100.0));
}

#[test]
fn a_bad_hitbox_is_refused_and_the_last_answer_kept() {
    let mut found = victims(blast(), &[Hitbox::sphere(0, [1.0, 0.0], 0.5)]);
    let bad = [Hitbox::sphere(0, [1.0, 0.0], f32::NAN)];
    assert_eq!(
        blast().victims(linear(0.0), &EmptyWorld, &bad, &mut found).unwrap_err().name,
        "radius"
    );
    assert_eq!(found.len(), 1);
}

#[test]
fn a_blast_is_total() {
    #[cfg(feature = "world-3d")]
    let world = {
        use springald_ballistics::physics::world::{Shape, StaticWorld};
        let mut world = StaticWorld::new();
        world.insert(Shape::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 9.0])).unwrap();
        world
    };
    #[cfg(not(feature = "world-3d"))]
    let world = EmptyWorld;

    let rng = &mut Rng::new(1);
    let mut found = Vec::new();
    let mut reached = 0;
    let attempt = |rng: &mut Rng, found: &mut Vec<Victim<3>>| -> Result<(), InvalidValue> {
        let mut blast = Blast::new(vector(rng), number(rng))?.with_samples(3)?;
        for setter in [Blast::with_knockback, Blast::with_lift, Blast::with_moment] {
            blast = setter(blast, number(rng)).unwrap_or(blast);
        }
        blast = blast.with_normal(vector(rng)).unwrap_or(blast);
        assert_finite(&blast.impulse(vector(rng), number(rng)));
        let shapes = [
            Hitbox::capsule(0, vector(rng), vector(rng), number(rng)),
            Hitbox::cuboid(0, vector(rng), vector(rng)),
        ];
        let (hitbox, value): (_, f32) =
            (shapes[usize::from(rng.bool())].with_motion(vector(rng)), number(rng));
        blast.victims(|_| value, &world, &[hitbox], found)
    };
    for _ in 0..50_000 {
        found.clear();
        _ = attempt(rng, &mut found);
        for victim in &found {
            assert_finite(
                victim
                    .point
                    .iter()
                    .chain(&victim.impulse)
                    .chain(&[victim.distance, victim.multiplier]),
            );
            assert!((0.0..=1.0).contains(&victim.exposure));
            reached += 1;
        }
    }
    assert!(reached > 500, "{reached}");
}

#[cfg(feature = "world-2d")]
#[test]
fn a_blast_at_an_impact_is_on_the_rounds_side_of_the_wall_and_at_its_moment() {
    use springald_ballistics::prelude::{Pipeline, Round, Scene, Shape, StaticWorld};

    let mut world = StaticWorld::new();
    world.insert(Shape::segment([0.0, -9.0], [0.0, 9.0])).unwrap();
    let forces = Pipeline::new();
    let (mut impacts, mut found) = (Vec::new(), Vec::new());
    for side in [-1.0, 1.0] {
        // It meets the wall a quarter of the way through the tick, when the runner has gone 1 m.
        let mut rocket = Round::new([side, 0.0], [-4.0 * side, 0.0]);
        rocket.step(&Scene::new(&forces, &world), 0.0, 1.0, &mut impacts).unwrap();
        let runner = Hitbox::sphere(0, [1.5 * side, 0.0], 0.5).with_motion([4.0 * side, 0.0]);
        let hidden = Hitbox::sphere(1, [-side, 0.0], 0.5);

        let blast = Blast::at_impact(&impacts[0], 4.0).unwrap();
        blast.victims(linear(0.0), &world, &[runner, hidden], &mut found).unwrap();
        assert!(blast.center().norm() < 1e-5);
        assert!((found[0].distance - 2.0).abs() < 1e-5);
        assert_eq!([found[0].exposure, found[1].exposure], [1.0, 0.0]);
    }
}
