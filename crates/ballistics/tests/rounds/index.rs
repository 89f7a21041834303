//! The hitbox index, and all that use it, against testing each hitbox in turn.

use crate::range::{DT, WEIGHTLESS, world_of};
use springald_ballistics::hitbox::{History, Hitbox, HitboxIndex, hitscan};
use springald_ballistics::math::nalgebra::{Quaternion, Vector4};
use springald_ballistics::math::{Digest, Rng, SVector, UnitQuaternion};
use springald_ballistics::physics::world::{
    Cast, EmptyWorld, Layers, RigidMotion, Shape, StaticWorld, World,
};
use springald_ballistics::round::{Homing, OnImpact, Round, Scene, Status, Struck};
use springald_ballistics::splash::{Blast, linear};
use springald_ballistics::swarm::{Events, Swarm};

const COUNTS: [usize; 7] = [0, 1, 7, 9, 9, 300, 300];

/// Makes a box that is turned at random.
type Turned<const D: usize> = fn(&mut Rng, [SVector<f32, D>; 2]) -> Hitbox<D>;

const IN_THE_PLANE: Turned<2> =
    |rng, [center, half]| Hitbox::rectangle(0, center, half, rng.between(-3.0, 3.0));

const IN_SPACE: Turned<3> = |rng, [center, half]| {
    let turn = Quaternion::from(Vector4::from_fn(|_, _| rng.between(-1.0, 1.0)));
    Hitbox::oriented_cuboid(0, center, half, UnitQuaternion::new_normalize(turn))
};

/// Makes hitboxes of every kind, from centimetres to kilometres in size and in distance from `origin`.
struct Wilds<const D: usize> {
    rng: Rng,
    origin: SVector<f32, D>,
    turned: Turned<D>,
}

impl<const D: usize> Wilds<D> {
    /// One at the origin, and one 5 km out.
    fn both(turned: Turned<D>) -> [Self; 2] {
        [0.0, 5000.0].map(|far| Self { rng: Rng::new(1), origin: SVector::repeat(far), turned })
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.rng.unit::<f32>() < chance
    }

    fn within(&mut self, reach: f32) -> SVector<f32, D> {
        SVector::from_fn(|_, _| self.rng.between(-reach, reach))
    }

    /// Mostly `usual`; otherwise from a hundredth of that to a hundred times.
    fn scale(&mut self, usual: f32) -> f32 {
        let wild = 0.01 * (1 << self.rng.between(0.0, 14.0) as u32) as f32;
        usual * if self.chance(0.8) { 1.0 } else { wild }
    }

    fn place(&mut self) -> SVector<f32, D> {
        let reach = self.scale(60.0);
        self.origin + self.within(reach)
    }

    fn hitbox(&mut self, center: SVector<f32, D>) -> Hitbox<D> {
        let size = self.scale(2.0);
        let half = self.within(size);
        let mut hitbox = match self.rng.between(0.0, 4.0) as u32 {
            0 => Hitbox::sphere(0, center, half[0].abs()),
            1 => Hitbox::capsule(0, center - half, center + half, 0.2 * size),
            2 => Hitbox::cuboid(0, center, half.abs()),
            _ => (self.turned)(&mut self.rng, [center, half.abs()]),
        };
        let speed = self.scale(0.3);
        hitbox.motion = self.within(speed);
        if self.chance(0.4) {
            let arm = self.scale(1.0);
            let rate = self.scale(0.1);
            let turn = [0, 1, 2]
                .map(|axis| f32::from(D == 3 || axis == 2) * self.rng.between(-rate, rate));
            let motion = RigidMotion::turn_about(center + self.within(arm), turn);
            hitbox = hitbox.moving_by(motion.with_shift(hitbox.motion));
        }
        hitbox.entity = self.rng.between(0.0, 60.0) as u64;
        hitbox.tag = self.rng.between(0.0, 3.0) as u32;
        hitbox.is_trigger = self.chance(if size > 10.0 { 0.8 } else { 0.1 });
        if self.chance(0.1) { hitbox.with_layers(Layers::NONE) } else { hitbox }
    }

    /// Some are twins of others, so that there are ties.
    fn hitboxes(&mut self, count: usize) -> Vec<Hitbox<D>> {
        let mut hitboxes = Vec::<Hitbox<D>>::new();
        for index in 0..count {
            let center = self.place();
            let is_twin = index > 0 && self.chance(0.1);
            hitboxes.push(if is_twin { hitboxes[index / 2] } else { self.hitbox(center) });
        }
        hitboxes
    }

    /// A ray or a sweep, often at the very edge of one of `hitboxes`.
    fn cast(&mut self, hitboxes: &[Hitbox<D>]) -> Cast<D> {
        let start = self.place();
        let aim = self.place();
        let target = hitboxes.get(self.rng.between(0.0, 1.2 * hitboxes.len() as f32) as usize);
        let aim = target.map_or(aim, |target| target.closest_point(aim).unwrap().point);
        let end = if self.chance(0.3) { aim } else { aim + (aim - start) };
        match self.rng.between(0.0, 5.0) as u32 {
            0 => Cast::sphere(start, end, self.scale(0.3)),
            1 => Cast::capsule(start, end, 0.1, self.within(1.0)),
            _ => Cast::ray(start, end),
        }
    }

    fn world(&mut self) -> StaticWorld<D> {
        world_of((0..10).map(|_| Shape::cuboid(self.place(), [3.0; D])))
    }
}

/// Runs a test in 2D and 3D, near the origin and far from it.
macro_rules! everywhere {
    ($test:ident) => {{
        Wilds::both(IN_THE_PLANE).into_iter().for_each($test);
        Wilds::both(IN_SPACE).into_iter().for_each($test);
    }};
}

fn shots_agree<const D: usize>(mut wilds: Wilds<D>)
where
    StaticWorld<D>: World<D>,
{
    let world = wilds.world();
    let mut index = HitboxIndex::new();
    let mut hits = 0;
    for count in COUNTS {
        let hitboxes = wilds.hitboxes(count);
        index.update(&hitboxes).unwrap();
        for _ in 0..300 {
            let cast = wilds.cast(&hitboxes);
            let mut expected = hitscan(&cast, &world, &hitboxes[..0], Some(3));
            for (number, hitbox) in (0..).zip(&hitboxes) {
                if let Some(mut impact) = hitscan(&cast, &EmptyWorld, [hitbox], Some(3))
                    && expected.is_none_or(|first| impact.fraction < first.fraction)
                    && let Struck::Hitbox { index, .. } = &mut impact.struck
                {
                    *index = number;
                    expected = Some(impact);
                }
            }
            assert_eq!(hitscan(&cast, &world, &hitboxes, Some(3)), expected);
            assert_eq!(index.hitscan(&cast, &world, Some(3)).checksum(), expected.checksum());
            hits += usize::from(expected.is_some_and(|impact| impact.entity().is_some()));
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_shot_hits_the_first_of_what_it_would_hit_alone() {
    everywhere!(shots_agree);
}

fn shots_that_end_inside_hit<const D: usize>(mut wilds: Wilds<D>) {
    let mut index = HitboxIndex::new();
    for _ in 0..3000 {
        let [center, start] = [wilds.place(), wilds.place()];
        let mut hitbox = wilds.hitbox(center).with_layers(Layers::ALL);
        hitbox.is_trigger = false;
        index.update(&[hitbox]).unwrap();
        // Rounding leaves this point just inside, or just outside.
        let end = hitbox.closest_point(start).unwrap().point;
        if hitbox.closest_point(end).unwrap().distance < 0.0 {
            let ray = Cast::ray(start, end);
            assert!(hitscan(&ray, &EmptyWorld, [hitbox], None).is_some(), "{ray:?} {hitbox:?}");
            assert!(index.hitscan(&ray, &EmptyWorld, None).is_some());
        }
    }
}

#[test]
fn no_box_rules_out_a_shot_that_ends_barely_inside_a_hitbox() {
    everywhere!(shots_that_end_inside_hit);
}

fn blasts_agree<const D: usize>(mut wilds: Wilds<D>)
where
    StaticWorld<D>: World<D>,
{
    let world = wilds.world();
    let mut index = HitboxIndex::new();
    let [mut listed, mut indexed] = [Vec::new(), Vec::new()];
    let mut victims = 0;
    for count in COUNTS {
        let hitboxes = wilds.hitboxes(count);
        index.update(&hitboxes).unwrap();
        for number in 0..60 {
            let center = wilds.place();
            let moment = wilds.rng.unit();
            let distance =
                |hitbox: &Hitbox<D>| hitbox.at(moment).closest_point(center).unwrap().distance;
            // It reaches one hitbox exactly.
            let radius = hitboxes.get(number).map_or(f32::MAX, distance).max(0.01);
            let blast = Blast::new(center, radius).and_then(|blast| blast.with_moment(moment));
            let blast = blast.and_then(|blast| blast.with_samples(2)).unwrap();
            blast.victims(linear(0.1), &world, &hitboxes, &mut listed).unwrap();
            blast.victims_in(linear(0.1), &world, &index, &mut indexed);
            assert_eq!(indexed, listed);

            let solid = hitboxes.iter().filter(|it| !it.is_trigger && it.layers != Layers::NONE);
            let mut reached: Vec<_> =
                solid.filter(|it| distance(it) <= radius).map(|it| it.entity).collect();
            reached.sort_unstable();
            reached.dedup();
            assert!(listed.iter().map(|victim| victim.entity).eq(reached));
            victims += listed.len();
        }
    }
    assert!(victims > 1000, "{victims}");
}

#[test]
fn a_blast_finds_every_entity_in_reach() {
    everywhere!(blasts_agree);
}

fn rewound_shots_agree<const D: usize>(mut wilds: Wilds<D>) {
    let mut history = History::new(4).unwrap();
    let mut hitboxes = wilds.hitboxes(100);
    let mut hits = 0;
    for (turn, tick) in (0..12).chain(9..14).chain(13..20).chain(2..6).enumerate() {
        // Each keeps its entity and tag, but may move far, turn, and change its size and kind.
        for hitbox in &mut hitboxes {
            let stride = wilds.scale(1.0);
            let center = hitbox.center() + wilds.within(stride);
            let entity = hitbox.entity;
            *hitbox = wilds.hitbox(center).with_tag(hitbox.tag);
            hitbox.entity = entity;
        }
        match turn % 4 {
            1 => hitboxes.rotate_left(7),
            2 => drop(hitboxes.splice(10..20, wilds.hitboxes(turn))),
            _ => {}
        }
        history.record(tick, &hitboxes).unwrap();
        if turn == 15 {
            history = history.clone().with_teleport_distance(5.0).unwrap();
        }
        for whole in history.ticks() {
            for time in [0.0, wilds.rng.unit(), 1.0 - 1e-9].map(|part| whole as f64 + part) {
                let then: Vec<_> = history.at(time).unwrap().collect();
                for _ in 0..40 {
                    let cast = wilds.cast(&then);
                    let expected = hitscan(&cast, &EmptyWorld, &then, Some(3));
                    assert_eq!(history.hitscan(time, &cast, &EmptyWorld, Some(3)), Ok(expected));
                    hits += usize::from(expected.is_some());
                }
            }
        }
    }
    assert!(hits > 5000, "{hits}");
}

#[test]
fn a_rewound_shot_hits_what_it_would_among_the_blended_hitboxes() {
    everywhere!(rewound_shots_agree);
}

#[test]
fn a_rewound_shot_hits_a_plank_that_swings_outside_both_its_poses() {
    let mut history = History::new(2).unwrap();
    history.record(0, &[Hitbox::rectangle(1, [0.0; 2], [4.0, 0.1], -0.8)]).unwrap();
    history.record(1, &[Hitbox::rectangle(1, [0.0; 2], [4.0, 0.1], 0.8)]).unwrap();
    let past_the_tip = Cast::ray([3.9, 9.0], [3.9, -9.0]);
    let hits = |tick| history.hitscan(tick, &past_the_tip, &EmptyWorld, None).unwrap().is_some();
    assert_eq!([0.0, 0.5, 1.0].map(hits), [false, true, false]);
}

fn rounds_agree<const D: usize>(mut wilds: Wilds<D>) {
    let mut index = HitboxIndex::new();
    let mut hits = 0;
    for (count, rounds) in [(1, 9), (9, 300), (300, 7), (300, 900)] {
        let mut hitboxes = wilds.hitboxes(count);
        let mut swarms = [Swarm::new(), Swarm::new()];
        let mut events = Events::new();
        let mut alone = Vec::new();
        for number in 0..rounds {
            let speed = wilds.scale(60.0);
            let mut round = Round::new(wilds.place(), wilds.within(speed));
            round.radius = if number % 5 == 0 { 0.2 } else { 0.0 };
            round.shooter = Some(number % 100);
            round.homing = (number % 20 == 0).then(|| Homing::pursuit(number % 70, 3.0));
            let [id, _] = swarms.each_mut().map(|swarm| swarm.spawn(round.clone()).unwrap());
            alone.push((id, round));
        }
        for _ in 0..25 {
            index.update(&hitboxes).unwrap();
            let scene = Scene::new(WEIGHTLESS, &EmptyWorld).on_impact(OnImpact::pierce(1.0));
            let scenes = [scene.with_hitboxes(&hitboxes), scene.with_hitbox_index(&index)];
            if let Some((_, round)) = alone.last() {
                let [listed, indexed] = scenes.map(|scene| round.preview(&scene, 0.0, DT, 30));
                assert_eq!(indexed, listed);
            }
            let mut expected = Vec::new();
            alone.retain_mut(|(id, round)| {
                let [mut impacts, mut indexed] = [Vec::new(), Vec::new()];
                round.clone().step(&scenes[1], 0.0, DT, &mut indexed).unwrap();
                let status = round.step(&scenes[0], 0.0, DT, &mut impacts).unwrap();
                assert_eq!(indexed, impacts);
                expected.extend(impacts.into_iter().map(|impact| (*id, impact)));
                status == Status::Flying
            });
            expected.sort_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction));
            for (swarm, scene) in swarms.iter_mut().zip(&scenes) {
                swarm.step(scene, 0.0, DT, &mut events).unwrap();
                assert!(events.hits().map(|hit| (hit.round, hit.impact)).eq(expected.clone()));
            }
            hits += expected.len();
            hitboxes.iter_mut().for_each(|hitbox| *hitbox = hitbox.at(1.0));
            hitboxes.rotate_left(1);
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn swarms_and_lone_rounds_agree_with_an_index_and_without() {
    everywhere!(rounds_agree);
}

#[test]
fn a_bad_hitbox_leaves_the_index_as_it_was_and_is_passed_by_a_plain_shot() {
    let good = Hitbox::sphere(1, [5.0, 0.0], 1.0);
    let mut index = HitboxIndex::new();
    index.update(&[good]).unwrap();
    let shot = Cast::ray([0.0; 2], [9.0, 0.0]);
    for radius in [f32::NAN, f32::INFINITY, -1.0] {
        let hitboxes = [Hitbox::sphere(2, [2.0, 0.0], radius), good];
        assert!(index.update(&hitboxes).is_err());
        assert_eq!(index.hitboxes(), [good]);
        assert_eq!(hitscan(&shot, &EmptyWorld, hitboxes, None).unwrap().entity(), Some(1));
    }
    assert_eq!(index.hitscan(&Cast::ray([f32::NAN; 2], [9.0, 0.0]), &EmptyWorld, None), None);
}

#[test]
fn a_warm_index_and_history_allocate_nothing_however_the_hitboxes_change() {
    let [mut wilds, _] = Wilds::both(IN_SPACE);
    let ticks: Vec<_> = (0..30).map(|_| wilds.hitboxes(200)).collect();
    let shot = wilds.cast(&ticks[0]);
    let blast = Blast::new([0.0; 3], 30.0).unwrap();
    let mut victims = Vec::with_capacity(200);
    let mut index = HitboxIndex::new();
    let mut history = History::new(3).unwrap();
    let mut saved = (index.clone(), history.clone());
    let mut play = |tick: usize| {
        index.update(&ticks[tick]).unwrap();
        index.hitscan(&shot, &EmptyWorld, None);
        blast.victims_in(linear(0.0), &EmptyWorld, &index, &mut victims);
        history.record(tick as u64, &ticks[tick]).unwrap();
        history.hitscan(tick as f64 + 0.5, &shot, &EmptyWorld, None).unwrap();
        saved.0.clone_from(&index);
        saved.1.clone_from(&history);
    };
    (0..6).for_each(&mut play);
    assert_eq!(allocation_counter::measure(|| (6..30).for_each(play)).count_total, 0);
}

#[test]
fn a_zone_round_the_map_reports_again_whenever_it_or_the_round_has_changed() {
    let mut hitboxes: Vec<_> =
        (0..20).map(|id| Hitbox::sphere(id, [id as f32, 50.0], 0.3)).collect();
    let zone = |entity| Hitbox::cuboid(entity, [0.0; 2], [1000.0; 2]).into_trigger();
    hitboxes.push(zone(100));
    let round = Round::new([0.0; 2], [1.0, 0.0]).with_shooter(102);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut hits_in_three_ticks = |swarm: &mut Swarm<2>, zone| {
        hitboxes[20] = zone;
        let scene = Scene::new(WEIGHTLESS, &EmptyWorld).with_hitboxes(&hitboxes);
        [(); 3].map(|()| {
            swarm.step(&scene, 0.0, DT, &mut events).unwrap();
            events.hits().len()
        })
    };
    let id = swarm.spawn(round.clone()).unwrap();
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(100)), [1, 0, 0]);
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(101).with_layers(Layers::NONE)), [0; 3]);
    let saved = swarm.clone();
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(101)), [1, 0, 0]);
    swarm.clone_from(&saved);
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(101)), [1, 0, 0]);
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(102)), [0; 3]);
    swarm.update(id, |round| round.shooter = None).unwrap();
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(102)), [1, 0, 0]);
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(100)), [0; 3]);
    swarm.remove(id);
    swarm.spawn(round).unwrap();
    assert_eq!(hits_in_three_ticks(&mut swarm, zone(100)), [1, 0, 0]);
    let solid = Hitbox::cuboid(100, [0.0; 2], [1000.0; 2]);
    assert_eq!(hits_in_three_ticks(&mut swarm, solid), [1, 0, 0]);
}
