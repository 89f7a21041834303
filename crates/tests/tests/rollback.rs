//! Everything at once among machines. What a simulation has learnt about free space and movers' rooms is not saved, so a
//! peer that has just loaded a snapshot knows less than one that has played all along, and must still get the same bits.

use springald::ballistics::hitbox::Hits;
use springald::ballistics::melee::{MeleeBlade, Swing};
use springald::character::{Character, CharacterOptions, Crowd};
use springald::particles::cloth::PinMode;
use springald::physics::world::{ObjectId, RigidMotion};
use springald::prelude::*;
use springald_stage::{Block, Level, Setting};

/// Half the side of the room.
const HALF: f64 = 4.0;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Game {
    world: StaticWorld<3>,
    /// The lift and the paddle wheel.
    machines: [ObjectId; 2],
    history: History<3>,
    swarm: Swarm<3>,
    swing: Swing<3>,
    ball: BouncingSphere,
    pile: SpherePile,
    rope: JointedSpheres,
    ragdolls: Ragdolls,
    cloth: Cloth,
    people: Vec<Character<3>>,
    #[serde(skip)]
    crowd: Crowd<3>,
}

fn room() -> Vec<Block> {
    let wall = |(axis, side): (usize, f64)| {
        let mut block = Block::new([-HALF - 0.3; 3], [HALF + 0.3; 3]);
        [block.min[axis], block.max[axis]] =
            [side * (HALF + 0.15) - 0.15, side * (HALF + 0.15) + 0.15];
        block
    };
    (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).map(wall).collect()
}

impl Game {
    fn new(setting: &Setting<3>, count: usize) -> Self {
        let mut world = setting.level(&room());
        let machines =
            [([-3.0, -3.2, -3.0], [0.0, -3.0, 3.0]), ([0.5, -3.0, -0.1], [3.5, 3.0, 0.1])].map(
                |(min, max)| {
                    world.insert(setting.objects(&[Block::new(min, max)]).remove(0)).unwrap()
                },
            );
        let mut rng = setting.rng;
        let mut spot = || {
            setting.point(
                [(-2.5, -0.5), (-1.0, 1.0), (-2.0, 2.0)].map(|(low, high)| rng.between(low, high)),
            )
        };

        let mut swarm = Swarm::new();
        let mut pile = SpherePile::new(PileOptions::default().with_radius(0.15)).unwrap();
        let mut ragdolls = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default()).unwrap();
        for number in 0..count {
            let round = Round::new(spot(), (spot() - spot()) * 9.0);
            swarm.spawn(round.with_radius([0.05, 0.0][number % 2])).unwrap();
            pile.push(spot(), [0.0; 3]).unwrap();
        }
        ragdolls.spawn(Humanoid::standing(setting.point([-1.5, 0.0, 0.0]))).unwrap();
        let mut rope = JointedSpheres::new(JointOptions::default()).unwrap();
        rope.add_rope(Rope::new(spot(), spot(), count)).unwrap();
        let sheet = Sheet::new(spot(), Vector3::x(), Vector3::z()).with_size(3, 3);
        let person = |_| {
            let person = Character::new(spot(), CharacterOptions::default()).unwrap();
            person.with_up(setting.direction([0.0, 1.0, 0.0])).unwrap()
        };
        Self {
            people: (0..count).map(person).collect(),
            crowd: Crowd::new(),
            world,
            machines,
            history: History::new(4).unwrap(),
            swarm,
            swing: Swing::new(),
            ball: BouncingSphere::new(spot(), [0.0; 3], SphereOptions::default()).unwrap(),
            pile,
            rope,
            ragdolls,
            cloth: Cloth::sheet(sheet.with_pins(PinMode::None), ClothOptions::default()).unwrap(),
        }
    }

    /// Plays a tick, and gives the checksum of all that there is, and the count of impacts.
    fn step(&mut self, setting: &Setting<3>, tick: u32) -> (u64, usize) {
        let Self { world, history, swarm, swing, ball, pile, rope, ragdolls, cloth, .. } = self;
        let dt = setting.dt;
        // They rest for long enough to give up their rooms.
        if !(60..200).contains(&tick) {
            let rise = if (tick / 15).is_multiple_of(2) { 0.1 } else { -0.1 };
            let lift = RigidMotion::shift_by(setting.vector([0.0, rise, 0.0]));
            let wheel = RigidMotion::turn_about(
                setting.point([0.0; 3]),
                setting.direction([0.0, 0.08, 0.0]),
            );
            for (machine, motion) in self.machines.into_iter().zip([lift, wheel]) {
                world.move_by(machine, motion, dt).unwrap();
            }
        }
        let middle = setting.point([0.0; 3]);
        let turn = RigidMotion::turn_about(middle, setting.direction([0.3, 0.0, 0.0]));
        let arm = Hitbox::capsule(1, middle, setting.point([0.0, 0.0, 3.0]), 0.2);
        let arm = [arm.moving_by(turn).at(tick as f32).with_hits(Hits::EveryTime)];
        history.record_with(tick.into(), &arm, world).unwrap();

        let forces = Pipeline::new().with(UniformGravity::earth());
        let scene =
            Scene::new(&forces, &*world).with_hitboxes(&arm).on_impact(OnImpact::bounce(0.7, 0.3));
        let mut events = Events::new();
        swarm.step(&scene, 0.0, dt, &mut events).unwrap();
        let mut impacts = Vec::new();
        let sword =
            MeleeBlade::new(setting.point([-1.0, 0.0, 0.0]), setting.point([2.0, 1.0, 2.0]), 0.02);
        if tick.is_multiple_of(5) {
            swing.restart();
        }
        swing.sweep(&sword.moving_by(turn, dt), world, &arm, &mut impacts).unwrap();
        let shot = Cast::ray(setting.point([-1.0, 2.0, 1.0]), setting.point([0.0, -9.0, 0.0]));
        let late = history.hitscan((f64::from(tick) - 2.5).max(0.0), &shot, world, None).unwrap();

        let pushers = [Pusher::solid(arm[0].solid(), arm[0].rigid_motion())];
        ball.step_with(world, &pushers, dt).unwrap();
        pile.step_with(world, &pushers, dt).unwrap();
        rope.step(world, dt).unwrap();
        ragdolls.step(world, dt).unwrap();
        cloth.step(world, dt).unwrap();
        for (number, person) in (0..).zip(&mut self.people) {
            let (sin, cos) = math::sin_cos(f64::from(tick / 20 + number));
            person.walk(setting.vector([5.0 * cos, 0.0, 5.0 * sin]));
            if (tick + number).is_multiple_of(50) {
                person.jump(7.0);
            }
        }
        self.crowd.step(&mut self.people, world, dt).unwrap();
        world.end_tick();

        let mut sum = math::Checksum::new();
        sum.add(world).add(history).add(swarm).add(&events).add(swing).add(&impacts).add(&late);
        sum.add(ball).add(pile).add(rope).add(ragdolls).add(cloth).add(&self.people);
        (sum.finish(), events.hits().count() + impacts.len())
    }

    fn places(&self) -> Vec<Vector3<f32>> {
        let mut places =
            [self.pile.positions(), self.rope.positions(), self.cloth.positions()].concat();
        places.extend(self.swarm.iter().map(|round| round.position).chain([self.ball.position()]));
        places.extend(self.people.iter().map(Character::center));
        places
    }
}

fn play(settings: usize) {
    for (mut setting, count) in
        Setting::<3>::many(12, settings).zip([7, 1, 9].into_iter().cycle().flat_map(|it| [it; 2]))
    {
        setting.size = 1.0;
        let mut game = Game::new(&setting, count);
        let mut joiner = game.clone();
        let mut impacts = 0;
        for tick in 0..260 {
            if tick % 13 == 0 {
                joiner = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
            } else if tick % 13 == 6 {
                // A wrong guess, which is rolled back.
                let saved = joiner.clone();
                (0..3).for_each(|ahead| _ = joiner.step(&setting, tick + ahead));
                joiner.clone_from(&saved);
            }
            let outcome = game.step(&setting, tick);
            assert_eq!(joiner.step(&setting, tick), outcome, "tick {tick} of {setting:?}");
            impacts += outcome.1;
            for place in game.places() {
                assert!(
                    setting.local_point(place).amax() < HALF + 0.01,
                    "tick {tick} of {setting:?}"
                );
            }
        }
        assert!(game.swarm.len() == count && impacts > 10);
    }
}

#[test]
fn a_peer_that_loads_or_rolls_back_among_machines_keeps_the_same_bits() {
    play(4);
}

#[test]
#[ignore = "long"]
fn it_does_so_in_every_setting() {
    play(60);
}

#[test]
fn the_choices_that_a_game_keeps_have_checksums_that_tell_them_apart() {
    use springald::physics::world::{Filter, Objects};

    #[track_caller]
    fn assert_apart<V: Digest>(values: &[V]) {
        let sums: std::collections::BTreeSet<_> = values.iter().map(V::checksum).collect();
        assert_eq!(sums.len(), values.len());
    }

    let [door, lift] = [0, 1].map(|index| ObjectId::new(index, 0));
    let objects = [Objects::All, Objects::Only(door), Objects::Only(lift), Objects::Except(door)];
    assert_apart(
        &[objects.map(Filter::from), objects.map(|it| Filter::new(Layers(1), it))].concat(),
    );
    assert_apart(&[
        OnImpact::STOP,
        OnImpact::bounce(0.5, 0.25),
        OnImpact::bounce(0.25, 0.5),
        OnImpact::pierce(1.0),
        OnImpact::pierce(1.0).with_sheet_thickness(0.5),
    ]);
    assert_apart(&[Loft::Low, Loft::High]);
    assert_apart(&[Integrator::Flight, Integrator::Rk4, Integrator::Custom]);
}
