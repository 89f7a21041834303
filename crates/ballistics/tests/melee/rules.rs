//! What counts as a hit, what a swing remembers, and bad input.

use crate::{DT, sweep};
use springald_ballistics::hitbox::{Hitbox, HitboxIndex, Hits};
use springald_ballistics::math::{Digest, Rng, Vector3};
use springald_ballistics::melee::{MeleeBlade, Swing};
use springald_ballistics::physics::world::{
    EmptyWorld, Layers, Object, Objects, RigidMotion, Shape, StaticWorld,
};
use springald_ballistics::round::{Impact, Outcome};

/// A level blade from x = 0 to 2, that goes from one height to another.
fn rising(from: f32, to: f32) -> MeleeBlade<2> {
    MeleeBlade::new([0.0, from], [2.0, from], 0.0).moving_to([0.0, to], [2.0, to], DT)
}

fn ball(entity: u64, tag: u32, height: f32) -> Hitbox<2> {
    Hitbox::sphere(entity, [1.0, height], 0.2).with_tag(tag)
}

fn tags(impacts: &[Impact<f32, 2>]) -> Vec<u32> {
    impacts.iter().filter_map(Impact::tag).collect()
}

#[test]
fn hitboxes_are_struck_as_often_as_they_say() {
    let hitboxes = [
        ball(1, 0, 3.0),
        ball(1, 1, 2.0),
        ball(1, 2, 1.0).with_hits(Hits::OncePerTag),
        ball(1, 2, 4.0).with_hits(Hits::OncePerTag),
        ball(1, 3, 5.0).into_trigger(),
        ball(1, 4, 6.0).with_hits(Hits::EveryTime),
        ball(2, 5, 7.0),
        ball(3, 6, 8.0).with_layers(Layers::only(1)),
    ];
    let mut swing = Swing::new();
    let mut impacts = Vec::new();
    let mut go = |swing: &mut Swing<2>, from, to| {
        let blade = rising(from, to).with_wielder(2).with_targets(Layers::only(0));
        swing.sweep(&blade, &EmptyWorld, &hitboxes, &mut impacts).unwrap();
        assert!(
            impacts.iter().all(|it| (it.outcome == Outcome::Triggered) == (it.tag() == Some(3)))
        );
        tags(&impacts)
    };
    assert_eq!(go(&mut swing, 0.0, 9.0), [2, 1, 3, 4]);
    assert_eq!(go(&mut swing, 9.0, 6.0), [4]);
    assert!(go(&mut swing, 6.0, 0.0).is_empty());
    swing.restart();
    assert_eq!(go(&mut swing, 6.0, 0.0), [4, 3, 2, 0]);
}

#[test]
fn what_a_beam_rests_in_is_listed_from_the_hilt_outward() {
    let row = [(1, 9.0), (2, 6.0), (1, 3.0)].map(|(id, x)| Hitbox::sphere(id, [x, 0.0], 0.5));
    let mut world = StaticWorld::new();
    world.insert(Shape::segment([12.0, -1.0], [12.0, 1.0])).unwrap();
    let impacts = sweep(&MeleeBlade::new([0.0; 2], [50.0, 0.0], 0.0), &world, &row);
    let seen: Vec<_> = impacts.iter().map(|it| (it.fraction, it.point.x, it.normal.x)).collect();
    assert_eq!(seen, [(0.0, 2.5, -1.0), (0.0, 5.5, -1.0), (0.0, 12.0, -1.0)]);
}

#[test]
fn what_is_no_cover_is_neither_struck_nor_in_the_way() {
    let mut world = StaticWorld::new();
    let wall = |x| Object::new(Shape::segment([x, -9.0], [x, 9.0]));
    let glass = world.insert(wall(0.5).with_layers(Layers::only(1))).unwrap();
    let stone = world.insert(wall(1.5).with_layers(Layers::only(0))).unwrap();
    let seen = |blade: MeleeBlade<2>| -> Vec<_> {
        sweep(&blade, &world, &[ball(1, 0, 1.0)]).iter().map(Impact::object).collect()
    };
    let blade = rising(0.0, 2.0);
    assert_eq!(seen(blade), [Some(glass)]);
    assert_eq!(seen(blade.with_cover(Layers::only(0))), [Some(stone), None]);
    assert_eq!(seen(blade.with_cover(Objects::Except(glass))), [Some(stone), None]);
    assert_eq!(seen(blade.with_cover(Objects::Only(stone))), [Some(stone), None]);
}

#[test]
fn a_warm_swing_allocates_nothing_and_a_copy_remembers() {
    let mut world = StaticWorld::new();
    for height in [0.5, 0.6, 0.7] {
        world.insert(Shape::cuboid([2.5 - height, height], [0.05, 0.5])).unwrap();
    }
    let hitboxes = [ball(1, 0, 1.0), ball(2, 1, 2.0)];
    let mut index = HitboxIndex::new();
    index.update(&hitboxes).unwrap();
    let [mut swing, mut copy] = [Swing::new(), Swing::new()];
    let mut impacts = Vec::new();
    let mut attack = || {
        swing.restart();
        swing.sweep(&rising(-1.0, 1.0), &world, &hitboxes, &mut impacts).unwrap();
        assert_eq!(impacts.len(), 4);
        copy.clone_from(&swing);
        copy.sweep_in(&rising(-1.0, 2.0), &world, &index, &mut impacts).unwrap();
        assert!(impacts.len() == 1 && impacts[0].entity() == Some(2));
    };
    attack();
    assert_eq!(allocation_counter::measure(attack).count_total, 0);
    assert_ne!(swing.checksum(), copy.checksum());

    #[cfg(feature = "serde")]
    for loaded in [
        serde_json::from_str::<Swing<2>>(&serde_json::to_string(&swing).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&swing).unwrap()).unwrap(),
    ] {
        assert_eq!(loaded.checksum(), swing.checksum());
    }
}

#[test]
fn a_bad_number_is_named_and_changes_nothing() {
    let mut swing = Swing::new();
    let good = rising(0.0, 2.0);
    let mut impacts = sweep(&good, &EmptyWorld, &[ball(1, 0, 1.0)]);
    for (blade, hitbox, name) in [
        (MeleeBlade::new([f32::NAN, 0.0], [0.0; 2], 0.0), 1.0, "hilt"),
        (MeleeBlade::new([0.0; 2], [f32::INFINITY, 0.0], 0.0), 1.0, "tip"),
        (MeleeBlade::new([0.0; 2], [1.0; 2], -1.0), 1.0, "radius"),
        (good.moving_by(RigidMotion::default(), 0.0), 1.0, "dt"),
        (good.moving_by(RigidMotion::turn_by_angle([0.0; 2], 99.0), DT), 1.0, "turn"),
        (good.moving_to([0.0; 2], [f32::NAN; 2], DT), 1.0, "motion"),
        (good.moving_by(RigidMotion::turn_by_angle([1e9, 0.0], 3.0), DT), 1.0, "reach"),
        (good, f32::NAN, "position"),
    ] {
        let error = swing.sweep(&blade, &EmptyWorld, &[ball(1, 0, hitbox)], &mut impacts);
        assert_eq!(error.unwrap_err().name, name);
        assert_eq!((impacts.len(), swing.checksum()), (1, Swing::<2>::new().checksum()));
    }
}

#[test]
fn extreme_blades_end_with_finite_impacts() {
    let rng = &mut Rng::new(5);
    let size =
        |rng: &mut Rng| [0.0, 1e-30, 1e-3, 1.0, 1.0, 1e3, 1e6][rng.between(0.0, 6.999) as usize];
    let vector = |rng: &mut Rng| Vector3::from_fn(|_, _| rng.between(-1.0_f32, 1.0)) * size(rng);
    let motion = |rng: &mut Rng| {
        let turn = vector(rng).map(|turn| turn.clamp(-32.0, 32.0));
        RigidMotion::turn_about(vector(rng), turn).with_shift(vector(rng))
    };
    let mut struck = 0;
    for _ in 0..300 {
        let blade = MeleeBlade::new(vector(rng), vector(rng), size(rng)).moving_by(motion(rng), DT);
        let hitbox = Hitbox::capsule(1, vector(rng), vector(rng), size(rng)).moving_by(motion(rng));
        let mut world = StaticWorld::new();
        let block = world.insert(Shape::cuboid(vector(rng), vector(rng).abs())).unwrap();
        world.move_by(block, motion(rng), DT).unwrap();
        let mut impacts = Vec::new();
        if Swing::new().sweep(&blade, &world, &[hitbox], &mut impacts).is_ok() {
            for it in &impacts {
                let sum = it.point + it.position + it.normal + it.velocity + it.local_point;
                assert!((0.0..=1.0).contains(&it.fraction) && sum.sum().is_finite(), "{it:?}");
            }
            struck += impacts.len();
        }
    }
    assert!(struck > 100, "{struck}");
}
