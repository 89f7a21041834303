//! Rounds at rest in a swarm: they cost no casts, and fly just as they would alone, whatever is done to them.

use crate::range::{DT, gravity};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{Aabb, Digest, Rng, SVector, sin};
use springald_ballistics::physics::dynamics::{ForceModel, Projectile, QuadraticDrag};
use springald_ballistics::physics::world::{
    Heightfield, Object, ObjectId, Shape, ShapePose, StaticWorld, Tile, TileGrid, TileMap, World,
};
use springald_ballistics::round::{ImpactRule, OnImpact, Round, Scene, Status};
use springald_ballistics::swarm::{Events, RoundId, Swarm};
use springald_stage::Counted;

fn bouncy() -> OnImpact {
    OnImpact::bounce(0.3, 0.6)
}

fn up<const D: usize>(metres: f32) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| if axis == 1 { metres } else { 0.0 })
}

/// The same grenades, in a swarm and each alone.
struct Twins<const D: usize> {
    swarm: Swarm<D>,
    alone: Vec<(RoundId, Round<f32, D>)>,
    events: Events<D>,
    time: f32,
}

impl<const D: usize> Twins<D> {
    /// Dropped within 4 m of `center`.
    fn new(count: usize, center: SVector<f32, D>) -> Self {
        let rng = &mut Rng::new(count as u64);
        let mut swarm = Swarm::new();
        let mut drop = |number: usize| {
            let mut place = SVector::<f32, D>::from_fn(|_, _| rng.between(-4.0, 4.0));
            place[1] = rng.between(0.3, 0.6);
            let round =
                Round::new(center + place, up::<D>(0.0)).with_radius([0.05, 0.0][number % 2]);
            (swarm.spawn(round.clone()).unwrap(), round)
        };
        let alone = (0..count).map(&mut drop).collect();
        Self { swarm, alone, events: Events::new(), time: 0.0 }
    }

    /// Steps both, and gives how many casts the swarm made in `world`, which is the scene's.
    fn step<F, R>(
        &mut self,
        scene: &Scene<'_, f32, D, F, Counted<'_, D>, R>,
        world: &Counted<'_, D>,
        dt: f32,
    ) -> usize
    where
        F: ForceModel<Projectile<f32, D>>,
        R: ImpactRule<f32, D, ()>,
    {
        world.take_casts();
        self.swarm.step(scene, self.time, dt, &mut self.events).unwrap();
        let casts = world.take_casts();
        let mut impacts = Vec::new();
        self.alone.retain_mut(|(id, round)| {
            let is_flying =
                round.step(scene, self.time, dt, &mut impacts).unwrap() == Status::Flying;
            let hits = self.events.hits().filter(|hit| hit.round == *id).map(|hit| hit.impact);
            assert_eq!(hits.collect::<Vec<_>>(), impacts);
            assert_eq!(self.swarm.get(*id).checksum(), is_flying.then_some(&*round).checksum());
            is_flying
        });
        self.time += dt;
        casts
    }

    /// Some plain ticks. Gives the casts of the last.
    fn run(&mut self, level: &dyn World<D>, ticks: u32, dt: f32) -> usize {
        let world = Counted::new(level);
        let forces = gravity();
        let scene = Scene::new(&forces, &world).on_impact(bouncy());
        (0..ticks).map(|_| self.step(&scene, &world, dt)).last().unwrap()
    }

    fn asleep_on(level: &dyn World<D>, count: usize) -> Self {
        let mut twins = Self::new(count, SVector::zeros());
        assert_eq!(twins.run(level, 90, DT), 0);
        twins
    }

    fn lowest(&self) -> f32 {
        self.swarm.iter().map(|round| round.position[1]).fold(f32::MAX, f32::min)
    }
}

fn floor<const D: usize>(center: SVector<f32, D>) -> (StaticWorld<D>, ObjectId) {
    let mut world = StaticWorld::new();
    let slab = Shape::cuboid(up::<D>(-1.0), SVector::repeat(20.0) - up::<D>(19.0));
    let id = world.insert(Object::new(slab).with_pose(ShapePose::at(center))).unwrap();
    (world, id)
}

macro_rules! in_both_dimensions {
    ($(fn $name:ident<$d:ident>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn run<const $d: usize>() where StaticWorld<$d>: World<$d> $body
            run::<2>();
            run::<3>();
        }
    )*};
}

in_both_dimensions! {
    fn rounds_at_rest_are_not_cast_at_any_rate_count_or_distance<D>() {
        for (count, hertz, offset) in [(1, 30, 0.0), (7, 240, 5000.0), (9, 60, 0.0), (40, 30, 5000.0)] {
            let center = SVector::<f32, D>::repeat(offset);
            let mut twins = Twins::new(count, center);
            assert_eq!(twins.run(&floor(center).0, 2 * hertz, 1.0 / hertz as f32), 0);
            assert_eq!(twins.swarm.len(), count);
        }
    }

    fn what_moves_far_away_wakes_none<D>() {
        let (mut world, _) = floor::<D>(SVector::zeros());
        let door = world.insert(Shape::cuboid([15.0; D], [1.0; D])).unwrap();
        let barrel = world.insert(Shape::sphere([-15.0; D], 1.0)).unwrap();
        let mut twins = Twins::asleep_on(&world, 20);
        for tick in 0..30 {
            world.move_to(door, ShapePose::at(up::<D>(0.1 * tick as f32)), DT).unwrap();
            world.set_pose(barrel, ShapePose::at(up::<D>(-(tick as f32)))).unwrap();
            assert_eq!(twins.run(&world, 1, DT), 0);
            world.end_tick();
        }
    }

    fn they_fall_when_their_floor_is_removed_moved_or_put_on_another_layer<D>() {
        for change in 0..4 {
            let (mut world, id) = floor::<D>(SVector::zeros());
            let mut twins = Twins::asleep_on(&world, 9);
            let lower = ShapePose::at(up::<D>(-0.5));
            let hidden = world.get(id).unwrap().clone().with_layers(springald_ballistics::physics::world::Layers::NONE);
            match change {
                0 => drop(world.remove(id)),
                1 => world.set_pose(id, lower).unwrap(),
                2 => world.move_to(id, lower, DT).unwrap(),
                _ => drop(world.replace(id, hidden)),
            }
            twins.run(&world, 1, DT);
            world.end_tick();
            twins.run(&world, 30, DT);
            assert!(twins.lowest() < -0.4, "change {change}");
        }
    }

    fn a_lift_that_has_paused_carries_them_when_it_goes_on<D>() {
        let (mut world, lift) = floor::<D>(SVector::zeros());
        let mut twins = Twins::asleep_on(&world, 9);
        let mut height = 0.0;
        let mut quiet_ticks = 0;
        for tick in 0..240 {
            height += if tick % 120 < 20 { 0.01 } else { 0.0 };
            world.move_to(lift, ShapePose::at(up::<D>(height)), DT).unwrap();
            quiet_ticks += usize::from(twins.run(&world, 1, DT) == 0);
            world.end_tick();
        }
        assert!(twins.lowest() >= height && quiet_ticks > 100, "{quiet_ticks}");
    }

    fn another_rule_step_or_bounds_is_obeyed<D>() {
        let (mut level, id) = floor::<D>(SVector::zeros());
        let tilt = springald_ballistics::math::rotation_about([0.0, 0.0, 1.0], 0.05);
        level.set_pose(id, ShapePose::default().with_rotation(tilt)).unwrap();
        let world = Counted::new(&level);
        let forces = gravity();
        let scene = Scene::new(&forces, &world);
        for change in 0..4 {
            let mut twins = Twins::asleep_on(&level, 9);
            let bounds = Aabb::around([0.0; D], [2.0; D]);
            let (scene, dt) = match change {
                0 => (scene.on_impact(OnImpact::bounce(0.3, 0.0)), DT),
                1 => (scene, DT),
                2 => (scene.on_impact(bouncy()).with_bounds(bounds), DT),
                _ => (scene.on_impact(bouncy()), 0.5 * DT),
            };
            let casts: usize = (0..20).map(|_| twins.step(&scene, &world, dt)).sum();
            assert!(casts > 0, "change {change}");
            assert_eq!(twins.swarm.len() < 9, matches!(change, 1 | 2), "change {change}");
        }
    }

    fn a_rule_that_is_a_closure_lets_them_sleep_until_it_changes_its_mind<D>() {
        let (level, _) = floor::<D>(SVector::zeros());
        let world = Counted::new(&level);
        let forces = gravity();
        let mut twins = Twins::<D>::new(9, SVector::zeros());
        for tick in 0..100 {
            let scene = Scene::new(&forces, &world).on_impact_with(|impact, _| {
                if tick >= 95 && impact.point[0] > 0.0 { OnImpact::STOP } else { bouncy() }
            });
            let casts = twins.step(&scene, &world, DT);
            assert!(casts == 0 || !(80..95).contains(&tick), "{casts} at {tick}");
        }
        assert!((1..9).contains(&twins.swarm.len()) && twins.swarm.iter().all(|it| it.position[0] <= 0.0));
    }

    fn gusts_seldom_wake_them_and_a_gale_blows_them_away<D>() {
        let (level, _) = floor::<D>(SVector::zeros());
        let world = Counted::new(&level);
        let wind = |_, time: f32| {
            let speed = if time < 5.0 { 8.0 * sin(3.0 * time) } else { 90.0 };
            SVector::<f32, D>::from_fn(|axis, _| if axis == 0 { speed } else { 0.0 })
        };
        let forces = gravity().with(QuadraticDrag::new(0.5, 0.008).unwrap().with_wind_field(wind));
        let scene = Scene::new(&forces, &world).on_impact(bouncy());
        let mut twins = Twins::<D>::new(20, SVector::zeros());
        let casts: Vec<_> = (0..330).map(|_| twins.step(&scene, &world, DT)).collect();
        let in_gusts: usize = casts[120..290].iter().sum();
        assert!(in_gusts < 170 * 20 / 20, "{in_gusts}");
        assert!(twins.swarm.iter().all(|round| round.velocity[0] > 1.0));
    }

    fn a_hitbox_that_walks_over_them_meets_them<D>() {
        let (level, _) = floor::<D>(SVector::zeros());
        let world = Counted::new(&level);
        let forces = gravity();
        let mut twins = Twins::asleep_on(&level, 20);
        let mut pace = [0.0; D];
        pace[0] = 0.25;
        let mut zone = Hitbox::cuboid(1, SVector::from(pace) * -40.0, SVector::repeat(5.0) - SVector::from(pace) * 19.0).with_motion(pace).into_trigger();
        let mut met = 0;
        let mut casts = 0;
        for _ in 0..80 {
            let hitboxes = [zone];
            casts = twins.step(&Scene::new(&forces, &world).with_hitboxes(&hitboxes).on_impact(bouncy()), &world, DT);
            met += twins.events.hits().len();
            zone = zone.translated(pace);
        }
        assert_eq!((met, casts), (20, 0));
    }

    fn a_script_wakes_only_those_that_it_moves<D>() {
        let (world, _) = floor::<D>(SVector::zeros());
        let mut twins = Twins::asleep_on(&world, 9);
        for (id, round) in &mut twins.alone {
            round.ticks_remaining = 500;
            twins.swarm.update(*id, |round| round.ticks_remaining = 1000).unwrap();
        }
        twins.swarm.update_all(|round| round.ticks_remaining /= 2).unwrap();
        assert_eq!(twins.run(&world, 1, DT), 0);

        let [kicked, lifted, thrown] = [0, 1, 8].map(|place| twins.alone[place].0);
        twins.alone[0].1.body.velocity[1] = 3.0;
        twins.alone[1].1.body.position[1] = 1.0;
        twins.alone[8].1.body.velocity[0] = 2.0;
        twins.swarm.update(thrown, |round| round.body.velocity[0] = 2.0).unwrap();
        let script = twins.swarm.update_all(|round| match round.id() {
            id if id == kicked => round.body.velocity[1] = 3.0,
            id if id == lifted => round.body.position[1] = 1.0,
            _ => {}
        });
        script.unwrap();
        twins.run(&world, 5, DT);
        assert_eq!(twins.swarm.iter().filter(|round| round.velocity.norm() > 0.0).count(), 3);
        assert_eq!(twins.run(&world, 120, DT), 0);
    }
}

#[test]
fn a_crater_or_a_hole_wakes_those_that_lie_there() {
    for is_hole in [false, true] {
        let mut world = StaticWorld::new();
        let ground = Heightfield::new(21, vec![0.0; 21 * 21], [1.0; 2]).unwrap();
        let id = world.insert(ground.with_origin([-10.0, 0.0, -10.0]).unwrap()).unwrap();
        let mut twins = Twins::<3>::asleep_on(&world, 40);
        world.dig_crater(id, [8.0, 0.0, 8.0], 1.5).unwrap();
        assert_eq!(twins.run(&world, 1, DT), 0);
        match is_hole {
            true => world.set_holes(id, [8..12, 8..12], |_, _| true).unwrap(),
            false => world.dig_crater(id, [0.0; 3], 2.5).unwrap(),
        }
        twins.run(&world, 40, DT);
        assert!(twins.lowest() < -1.0);
    }
}

#[test]
fn a_tile_that_is_dug_out_wakes_those_that_lie_on_it() {
    let mut world = StaticWorld::new();
    let map = TileMap::from_fn([12, 1], TileGrid::y_up([1.0; 2]), |_| Tile::SOLID).unwrap();
    let id = world.insert(Object::new(map).with_pose(ShapePose::at([-6.0, -1.0]))).unwrap();
    let mut twins = Twins::<2>::asleep_on(&world, 40);
    world.set_tile(id, [6, 0], Tile::EMPTY).unwrap();
    twins.run(&world, 40, DT);
    assert!(twins.lowest() < -1.0);
}

#[test]
fn a_grenade_in_a_slot_too_narrow_for_it_falls_through_or_sleeps_and_gathers_no_speed() {
    let rng = &mut Rng::new(1);
    let mut jammed = 0;
    for _ in 0..1000 {
        let mut world = StaticWorld::new();
        for side in [-1.0, 1.0] {
            let lean = [1e-6, 1e-4, 1e-2][rng.int(0, 2) as usize];
            let axis = [rng.between(-lean, lean), 1.0, rng.between(-lean, lean)];
            let askew = springald_ballistics::math::rotation_about(axis, rng.between(-0.1, 0.1));
            world
                .insert(Shape::oriented_cuboid([side * 1.025, 0.0, 0.0], [1.0, 50.0, 1.0], askew))
                .unwrap();
        }
        let mut twins = Twins::<3>::new(0, SVector::zeros());
        let round = Round::new([0.0; 3], [0.0; 3]).with_radius(0.05);
        twins.alone.push((twins.swarm.spawn(round.clone()).unwrap(), round));
        twins.run(&world, 20, DT);
        let before = twins.alone[0].1.body.position;
        let casts = twins.run(&world, 1, DT);
        let body = twins.alone[0].1.body;
        if body.position == before {
            assert_eq!((casts, body.velocity.norm()), (0, 0.0));
            jammed += 1;
        }
    }
    assert!(jammed > 10, "{jammed}");
}

#[test]
fn falling_asleep_and_waking_allocate_nothing_once_warm() {
    let (world, _) = floor::<3>(SVector::zeros());
    let Twins { mut swarm, mut events, .. } = Twins::<3>::new(100, SVector::zeros());
    let forces = gravity();
    let scene = Scene::new(&forces, &world).on_impact_with(|_, ()| bouncy());
    let mut saved = Swarm::new();
    let mut toss = || {
        swarm.update_all(|round| round.body.velocity[1] = 2.0).unwrap();
        (0..90).for_each(|_| swarm.step(&scene, 0.0, DT, &mut events).unwrap());
        assert!(swarm.iter().all(|round| round.velocity.norm() == 0.0));
        saved.clone_from(&swarm);
    };
    (0..4).for_each(|_| toss());
    assert_eq!(allocation_counter::measure(|| (0..4).for_each(|_| toss())).count_total, 0);
}
