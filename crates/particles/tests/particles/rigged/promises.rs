//! Plain data: copies, snapshots, threads and allocation.

use super::heaps::heap;
use super::*;
use crate::stage::{floor, put, v};
use springald_math::Digest;
use springald_particles::Pusher;
use springald_particles::rigged::Grip;
use springald_physics::world::{ObjectId, RigidMotion, Shape, StaticWorld};

/// Two heaps, a figure that is driven and one that is pinned, beside a block that stops and starts.
#[derive(Clone)]
struct Yard {
    set: RiggedRagdolls,
    world: StaticWorld<3>,
    block: ObjectId,
    ticks: usize,
}

impl Yard {
    fn new() -> Self {
        let mut world = floor(V::zeros());
        let block = put(&mut world, Shape::cuboid([0.0; 3], [0.5; 3]), v(-3.0, 0.5, 0.0));
        let mut set = new_set();
        let ids = heap(&mut set, V::zeros(), 7, 1);
        (1..4).for_each(|place| _ = heap(&mut set, V::x() * (20.0 * place as f32), 9, place));
        set.remove(ids[3]);
        set.pin(&Grip::new(ids[6], Mannequin::joint("Head"), [0.0; 3]), [0.0, 1.2, 0.0]).unwrap();
        let rig = Mannequin::Unreal.rig();
        let pose = any_pose(&rig, &Mannequin::Unreal.standing(V::z() * 9.0), 0.2, &mut Rng::new(1));
        let driven = set.spawn(&rig, &pose, &pose, DT).unwrap();
        set.drive(driven, &pose, |_| 0.5).unwrap();
        Self { set, world, block, ticks: 0 }
    }

    fn tick(&mut self, step: impl Fn(&mut RiggedRagdolls, &StaticWorld<3>, &[Pusher])) -> u64 {
        self.ticks += 1;
        if self.ticks > 300 && self.ticks % 40 < 20 {
            self.world.move_by(self.block, RigidMotion::shift_by([0.05, 0.0, 0.0]), DT).unwrap();
        }
        let ball = |tick: usize| v(0.1 * tick as f32 - 15.0, 0.4, 0.5);
        step(
            &mut self.set,
            &self.world,
            &[Pusher::sphere(ball(self.ticks), ball(self.ticks + 1), 0.3)],
        );
        self.world.end_tick();
        self.set.checksum()
    }

    fn step(&mut self) -> u64 {
        self.tick(|set, world, pushers| _ = set.step_with(world, pushers, DT).unwrap())
    }
}

#[test]
fn warm_steps_and_copies_allocate_nothing() {
    let start = Yard::new();
    let mut yard = start.clone();
    let sums: Vec<_> = (0..420).map(|_| yard.step()).collect();
    yard.world.clone_from(&start.world);
    yard.ticks = 0;
    let mut pose = pose_of(&yard.set, yard.set.iter().next().unwrap().id());
    let counted = allocation_counter::measure(|| {
        yard.set.clone_from(&start.set);
        assert!(sums.iter().all(|&sum| yard.step() == sum));
        yard.set.iter().for_each(|figure| figure.pose(&mut pose));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_figure_that_takes_anothers_place_allocates_nothing_even_after_a_rollback() {
    let rig = PERSON.rig();
    let pose = standing(&ShapePose::default());
    let mut set = new_set();
    let first = set.spawn(&rig, &pose, &pose, DT).unwrap();
    let mut saved = set.clone();
    let counted = allocation_counter::measure(|| {
        assert!(set.remove(first));
        saved.clone_from(&set);
        let second = set.spawn(&rig, &pose, &pose, DT).unwrap();
        set.clone_from(&saved);
        assert_eq!(set.spawn(&rig, &pose, &pose, DT).unwrap(), second);
        saved.clone_from(&set);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_figure_that_is_refused_leaves_a_vacant_place_as_it_was() {
    let pose = standing(&ShapePose::default());
    let giant = standing(&ShapePose::default().with_scale(5e3));
    let mut set = new_set();
    let first = throw(&mut set, &pose, V::zeros());
    set.remove(first);
    let before = set.checksum();
    assert!(set.spawn(&PERSON.rig(), &giant, &giant, DT).is_err());
    assert_eq!(set.checksum(), before);
}

#[test]
fn one_step_warms_a_figure_for_its_whole_fall() {
    let world = crate::stage::staircase(V::zeros());
    let mut set = new_set();
    throw(&mut set, &standing(&ShapePose::at([0.0, 6.0, 0.0])), V::z());
    set.step(&world, DT).unwrap();
    assert_eq!(allocation_counter::measure(|| settle(&mut set, &world)).count_total, 0);
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_taken_at_any_time_goes_on_as_the_original_does() {
    let mut yard = Yard::new();
    let mut restored = yard.clone();
    let mut has_slept = false;
    for tick in 0..520 {
        if tick % 7 == 0 {
            restored.set =
                postcard::from_bytes(&postcard::to_allocvec(&restored.set).unwrap()).unwrap();
        }
        if tick % 130 == 0 {
            restored.set =
                serde_json::from_str(&serde_json::to_string(&restored.set).unwrap()).unwrap();
        }
        assert_eq!(restored.step(), yard.step(), "tick {tick}");
        has_slept |= yard.set.iter().filter(|figure| figure.is_asleep()).count() > 25;
    }
    assert!(has_slept);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let mut alone = Yard::new();
    let sums: Vec<_> = (0..150).map(|_| alone.step()).collect();
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut yard = Yard::new();
        let step = |set: &mut RiggedRagdolls, world: &StaticWorld<3>, pushers: &[Pusher]| {
            _ = set.par_step_with(world, pushers, DT).unwrap()
        };
        pool.install(|| assert!(sums.iter().all(|&sum| yard.tick(step) == sum)));
    }
}
