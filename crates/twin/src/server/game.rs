//! The match's rules. They are odd, since they are there to use every part of the package.

use crate::{Outcome, answers};
use serde_json::{Value, json};
use springald::ballistics::hitbox::{HitboxIndex, Hits};
use springald::character::{Character, CharacterOptions, Crowd};
use springald::math::{Aabb, Rollback, SVector};
use springald::physics::world::{ObjectId, Objects, Probe, RigidMotion, ShapePose};
use springald::prelude::*;

pub(crate) const PLAYERS: usize = 3;
const DT: f32 = 1.0 / 60.0;
const WOOD: Material = Material(1);
const PLATFORMS: Layers = Layers::only(1);
const PELLET: u32 = 1;
const GRENADE: u32 = 2;
const ROCKET: u32 = 3;

/// What differs between 2D and 3D.
pub(crate) trait Arena<const D: usize>: Sized {
    /// The level files, for the client.
    const FILES: &[&[u8]];
    const ORIGIN: [f32; 3];

    fn build(world: &mut StaticWorld<D>) -> Outcome<Self>;
    fn turned(pose: ShapePose<D>, angle: f32) -> ShapePose<D>;
    fn timer() -> JumpTimer<f32, D>;
    fn spread(aim: SVector<f32, D>, rng: &mut Rng) -> SVector<f32, D>;
    /// Uses the verbs, and the options that only one dimension has.
    fn steer(body: &mut Character<D>, heading: SVector<f32, D>, is_jumping: bool) -> Outcome;
    /// Moves and edits what only this level has, and asks about it.
    fn play(&self, world: &mut StaticWorld<D>, tick: u32) -> Outcome<Value>;
}

/// The vector of the first `D` of these.
fn of<const D: usize>(coordinates: [f32; 3]) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| coordinates[axis])
}

/// What a rollback leaves alone.
pub(crate) struct Stage<const D: usize, A> {
    arena: A,
    origin: SVector<f32, D>,
    forces: Ballistics<f32, D>,
    door: ObjectId,
    lift: ObjectId,
    turntable: ObjectId,
}

#[derive(Rollback)]
struct Player<const D: usize> {
    body: Character<D>,
    jump: JumpTimer<f32, D>,
    health: f32,
}

#[derive(Rollback)]
pub(crate) struct Game<const D: usize> {
    tick: u32,
    world: StaticWorld<D>,
    players: Vec<Player<D>>,
    swarm: Swarm<D, u32>,
    arrow: Round<f32, D, u32>,
    rng: Rng,
    /// The sum of every answer so far.
    log: u64,
}

fn rule<const D: usize>(impact: &Impact<f32, D>, data: &u32) -> OnImpact {
    match *data {
        GRENADE => OnImpact::bounce(0.4, 0.6),
        ROCKET => OnImpact::STOP,
        _ if impact.material == WOOD => OnImpact::pierce(300.0).with_sheet_thickness(0.02),
        _ => OnImpact::ricochet(0.5, 0.7, 0.1).or_pierce(9000.0),
    }
}

fn note(log: &mut u64, answer: &Value) {
    let mut sum = Checksum::new();
    answers::fold(answer, sum.add(log));
    *log = sum.finish();
}

impl<const D: usize> Game<D>
where
    StaticWorld<D>: World<D>,
{
    pub(crate) fn new<A: Arena<D>>() -> Outcome<(Self, Stage<D, A>)> {
        let origin = of(A::ORIGIN);
        let at = |x, y, z| ShapePose::at(origin + of([x, y, z]));
        let block = |x, y, z| Object::new(Shape::cuboid(of([0.0; 3]), of([x, y, z])));
        let mut world = StaticWorld::new();
        let scaffold = world.insert(block(1.0, 1.0, 1.0))?;
        world.remove(scaffold);
        world.insert(block(14.0, 1.0, 14.0).with_pose(at(0.0, -1.0, 0.0)))?;
        world.insert(block(0.05, 0.4, 9.0).with_pose(at(3.0, 1.6, 0.0)).with_material(WOOD))?;
        world.insert(block(2.0, 0.05, 9.0).with_pose(at(-3.0, 0.7, 0.0)).with_layers(PLATFORMS))?;
        let belt = block(1.0, 0.1, 9.0).with_conveyor(of([-1.0, 0.0, 0.5]));
        world.insert(belt.with_pose(at(6.0, 0.0, 0.0)))?;
        let boulder = Object::new(Shape::sphere(of([0.0, -0.4, 0.0]), 0.5));
        world.insert(boulder.with_pose(at(-6.0, 0.0, 1.0).with_scale(2.0)))?;
        world.insert(Shape::capsule(
            origin + of([1.0, 2.6, -5.0]),
            origin + of([4.0, 2.8, 5.0]),
            0.3,
        ))?;
        let door = world.insert(block(0.1, 1.0, 2.0).with_pose(at(9.0, 1.0, 0.0)))?;
        let lift = world.insert(block(1.5, 0.1, 6.0).with_pose(at(-9.0, 0.0, 0.0)))?;
        let turntable = world.insert(block(1.5, 0.1, 1.5).with_pose(at(0.0, 5.0, 0.0)))?;
        let arena = A::build(&mut world)?;

        let options =
            CharacterOptions::default().with_one_way_layers(PLATFORMS).with_step_height(0.4);
        let jump = A::timer().with_coyote_ticks(6).with_buffer_ticks(4);
        let mut players = Vec::new();
        for place in 0..PLAYERS {
            let body = Character::new(origin + of([place as f32, 0.0, 0.0]), options)?;
            players.push(Player { body, jump, health: 100.0 });
        }
        let arrow =
            Round::new(origin + of([0.0, 3.0, 0.0]), of([0.0; 3])).with_radius(0.1).with_data(0);
        let forces = Ballistics::new().with_drag(QuadraticDrag::new(0.47, 0.002)?);
        let game =
            Self { tick: 0, world, players, swarm: Swarm::new(), arrow, rng: Rng::new(7), log: 0 };
        Ok((game, Stage { arena, origin, forces, door, lift, turntable }))
    }

    pub(crate) fn snapshot(&self) -> Outcome<Value> {
        use postcard::to_allocvec as bytes;
        let player = |player: &Player<D>| -> Outcome<Value> {
            Ok(
                json!({ "body": bytes(&player.body)?, "jump": bytes(&player.jump)?, "health": player.health }),
            )
        };
        Ok(json!({
            "tick": self.tick, "world": bytes(&self.world)?, "swarm": bytes(&self.swarm)?,
            "players": self.players.iter().map(player).collect::<Outcome<Value>>()?,
            "arrow": bytes(&self.arrow)?, "rng": bytes(&self.rng)?, "log": self.log.to_string(),
        }))
    }

    pub(crate) fn play<A: Arena<D>>(
        &mut self,
        stage: &mut Stage<D, A>,
        inputs: [u32; PLAYERS],
    ) -> Outcome {
        self.move_machines(stage)?;
        let mut hitboxes = HitboxIndex::new();
        hitboxes.update(&self.walk(stage, inputs)?)?;
        for (place, input) in inputs.into_iter().enumerate() {
            self.shoot(stage, &hitboxes, place, input)?;
        }
        self.fly(stage, &hitboxes)?;
        self.look();
        self.world.end_tick();
        self.tick += 1;
        Ok(())
    }

    fn time(&self) -> f32 {
        self.tick as f32 * DT
    }

    fn move_machines<A: Arena<D>>(&mut self, stage: &mut Stage<D, A>) -> Outcome {
        let swing = math::sin(self.time());
        let at = |x, y| ShapePose::at(stage.origin + of([x, y, 0.0]));
        self.world.move_to(stage.door, A::turned(at(9.0, 1.0), swing), DT)?;
        self.world.move_to(stage.lift, at(-9.0, swing), DT)?;
        let spin = RigidMotion::turn_about(at(0.0, 5.0).position, [0.0, 0.0, 0.02]);
        self.world.move_by(stage.turntable, spin, DT)?;
        stage.forces = stage.forces.clone().with_wind(of([swing, 0.0, 2.0]) * 9.0)?;
        note(&mut self.log, &stage.arena.play(&mut self.world, self.tick)?);
        Ok(())
    }

    /// Steps the players, and gives this tick's hitboxes.
    fn walk<A: Arena<D>>(
        &mut self,
        stage: &Stage<D, A>,
        inputs: [u32; PLAYERS],
    ) -> Outcome<Vec<Hitbox<D>>> {
        for (player, input) in self.players.iter_mut().zip(inputs) {
            let Player { body, jump, health } = player;
            if *health <= 0.0 || (body.feet() - stage.origin).norm() > 18.0 {
                body.teleport(stage.origin + of([self.rng.between(-9.0, 9.0), 3.0, 0.0]))?;
                body.set_velocity(of([0.0; 3]));
                jump.clear();
                *health = self.rng.int(80, 120) as f32;
            }
            let is_jumping = jump.step(body.ground(), input & 1 << 8 != 0).is_some();
            A::steer(body, heading(input), is_jumping)?;
            body.crouch(input & 15 == 0);
            body.fly(input & 63 == 1);
            if input & 1 << 9 != 0 {
                body.drop_through();
            }
        }
        let before: Vec<_> = self.players.iter().map(|player| player.body).collect();
        let mut after = before.clone();
        if self.tick % 600 < 100 {
            let mut crowd: Vec<_> = after.iter_mut().enumerate().collect();
            Crowd::new().step_each(
                &mut crowd,
                |(place, body)| (*place > 0).then_some(&mut **body),
                &self.world,
                DT,
            )?;
        } else if self.tick % 600 < 300 {
            Crowd::new().step(&mut after, &self.world, DT)?;
        } else {
            after.iter_mut().try_for_each(|body| body.step(&self.world, DT))?;
        }

        let zone = Hitbox::cuboid(8, stage.origin, of([1.0, 4.0, 9.0])).into_trigger();
        let paddle =
            Hitbox::sphere(9, stage.origin + of([5.0, 3.0, 0.0]), 1.0).with_hits(Hits::EveryTime);
        let swing =
            RigidMotion::turn_about(stage.origin, [0.0, 0.0, 0.01]).with_shift(of([0.1, 0.0, 0.0]));
        let mut hitboxes =
            vec![zone, paddle.moving_by(swing).with_material(WOOD).with_layers(PLATFORMS)];
        for (entity, (old, new)) in (0..).zip(before.iter().zip(after)) {
            let trunk = Hitbox::new(entity, old.solid());
            let head = Hitbox::sphere(entity, of([0.1, 1.0, 0.0]), 0.2);
            let next = head.posed(&A::turned(ShapePose::at(new.center()), 0.1));
            let head = head.posed(&ShapePose::at(old.center())).moving_to(&next);
            hitboxes.push(match entity {
                0 => trunk.with_motion(new.feet() - old.feet()),
                _ => trunk.moving_to(&Hitbox::new(entity, new.solid())),
            });
            hitboxes.push(head.with_tag(1).with_hits(Hits::OncePerTag));
            self.players[entity as usize].body = new;
            note(&mut self.log, &answers::character(&new));
        }
        Ok(hitboxes)
    }

    fn shoot<A: Arena<D>>(
        &mut self,
        stage: &Stage<D, A>,
        hitboxes: &HitboxIndex<D>,
        place: usize,
        input: u32,
    ) -> Outcome {
        let time = self.time();
        let is_pressed = |bit: u32| input & 1 << bit != 0;
        let shooter = place as u64;
        let foe = (place + 1) % PLAYERS;
        let [body, other] = [place, foe].map(|at| self.players[at].body);
        let Some(aim) = (other.center() - body.center()).try_normalize(0.0) else { return Ok(()) };
        let scene =
            Scene::new(&stage.forces, &self.world).with_hitbox_index(hitboxes).on_impact_with(rule);
        let gun = Gun::new(body.center(), 11.0)?
            .with_elevation_limits(-0.2..=1.3)
            .with_velocity(body.world_velocity(), Inheritance::new(0.25)?)
            .with_muzzle_offset(of([0.4, 0.1, 0.1]))
            .with_mass(0.4)
            .with_drag_scale(2.0)
            .with_radius(0.05)
            .with_layers(!PLATFORMS);

        if is_pressed(10) {
            let mut bullet = Round::new(body.center(), aim * 700.0)
                .with_mass(0.01)
                .with_shooter(shooter)
                .with_data(0);
            let mut impacts = Vec::new();
            let ending = bullet.hitscan(&scene, 60.0, &mut impacts)?;
            note(&mut self.log, &answers::flight(ending, &impacts));
            let laser = Cast::sphere(body.center(), other.center(), 0.1);
            let burn = hitboxes.hitscan(&laser, &self.world, Some(shooter));
            note(&mut self.log, &json!(burn.as_ref().map(answers::impact)));
        }
        if is_pressed(11) {
            for _ in 0..7 {
                let pellet = Round::new(body.center(), A::spread(aim * 90.0, &mut self.rng));
                self.swarm.spawn(
                    pellet
                        .with_mass(0.01)
                        .with_lifetime(200)
                        .with_shooter(shooter)
                        .with_data(PELLET),
                )?;
            }
        }
        if is_pressed(12) {
            let solver = Solver::new(&stage.forces, DT)?.with_start_time(time).with_max_time(5.0);
            let target = Target::moving(other.center(), other.velocity()).with_radius(0.3);
            let verdict = match self.rng.bool() {
                true => solver.with_preferred_loft(Loft::High).solve_in(&self.world, &gun, target),
                false => solver.with_loft(Loft::Low).with_tolerance(0.05).solve(&gun, target),
            };
            note(&mut self.log, &answers::verdict(&verdict));
            if let Ok(shot) = verdict {
                let grenade =
                    shot.round().with_lifetime(150).with_shooter(shooter).with_data(GRENADE);
                let arc = grenade.preview(&scene, time, DT, 90)?;
                let points: Value = arc.points.iter().copied().map(answers::vector).collect();
                note(
                    &mut self.log,
                    &json!([answers::flight(arc.status, &arc.impacts), arc.ticks, points]),
                );
                self.swarm.spawn(grenade)?;
            }
        }
        if is_pressed(13) {
            let homing = match self.rng.unit::<f32>() < 0.5 {
                true => Homing::pursuit(foe as u64, 3.0),
                false => Homing::proportional(77, 3.0, 4.0),
            };
            let rocket = gun.fire(aim, 10.0)?.with_homing(homing).with_proximity(0.5);
            let mut rocket = rocket.with_shooter(shooter).with_data(ROCKET);
            note(&mut self.log, &rocket.clear_muzzle(body.center(), &scene)?.into());
            self.swarm.spawn(rocket)?;
        }
        if is_pressed(14) {
            self.arrow.body.position = body.center();
            self.arrow.body.velocity = aim * self.rng.split().between(5.0, 9.0);
        }
        let oldest = self.swarm.iter().next().map(|round| round.id);
        if let Some(id) = oldest.filter(|_| is_pressed(15)) {
            match self.rng.next_u64() % 2 {
                0 => _ = self.swarm.remove(id),
                _ => {
                    _ = self
                        .swarm
                        .update(id, |round| (round.body.velocity, round.homing) = (aim, None))?
                }
            }
        }
        Ok(())
    }

    fn fly<A: Arena<D>>(&mut self, stage: &Stage<D, A>, hitboxes: &HitboxIndex<D>) -> Outcome {
        let time = self.time();
        let bounds = Aabb::new(stage.origin - of([40.0; 3]), stage.origin + of([40.0; 3]));
        let scene = Scene::new(&stage.forces, &self.world).with_hitbox_index(hitboxes);
        let mut impacts = Vec::new();
        let ending = self.arrow.step(
            &scene.on_impact(OnImpact::bounce(0.5, 0.3)),
            time,
            DT,
            &mut impacts,
        )?;
        note(&mut self.log, &answers::flight(ending, &impacts));

        let mut events = Events::new();
        self.swarm.retarget(OnTargetDeath::Reacquire, hitboxes.hitboxes());
        self.swarm.step(&scene.with_bounds(bounds).on_impact_with(rule), time, DT, &mut events)?;
        let hits: Value = events.hits().map(answers::round_hit).collect();
        note(
            &mut self.log,
            &json!([hits, events.expiries().map(answers::expiry).collect::<Value>()]),
        );

        let mut victims = Vec::new();
        let mut caught = Vec::new();
        for hit in events.hits().filter(|hit| hit.data == ROCKET) {
            let blast = Blast::at_impact(&hit.impact, 4.0)?;
            let blast = blast.with_knockback(6.0)?.with_lift(0.5)?;
            blast.victims_in(splash::linear(0.25), &self.world, hitboxes, &mut caught);
            victims.append(&mut caught);
        }
        for expiry in events.expiries().filter(|expiry| expiry.data == GRENADE) {
            let blast = Blast::new(expiry.position, 6.0)?.with_samples(9)?.with_knockback(9.0)?;
            let blast = blast.with_targets(!PLATFORMS).with_cover(Objects::Except(stage.door));
            blast.victims_in(splash::inverse_square(3.0), &self.world, hitboxes, &mut caught);
            victims.append(&mut caught);
        }
        for victim in victims {
            note(&mut self.log, &answers::victim(&victim));
            if let Some(Player { body, health, .. }) = self.players.get_mut(victim.entity as usize)
            {
                *health -= 40.0 * victim.multiplier;
                body.set_velocity(body.velocity() + victim.impulse);
            }
        }
        Ok(())
    }

    /// Asks the world each kind of question.
    fn look(&mut self) {
        let [eye, other] = [0, 1].map(|at| self.players[at].body.center());
        let beyond = other + of([3.0, -4.0, 1.0]);
        let world = &self.world;
        let sweep = Cast::capsule(eye, beyond, 0.2, of([0.1, 0.3, 0.0])).during(0.25, 1.0);
        let probe = Probe::sphere(eye, 2.0).with_filter(!PLATFORMS).at_moment(0.5);
        let mut hits = Vec::new();
        world.cast_all(&Cast::ray(eye, beyond).with_exits(), &mut hits);
        let mut contacts = Vec::new();
        world.overlap(&probe, &mut contacts);
        let answer = json!([
            world.line_of_sight(eye, other),
            world.raycast(eye, beyond).as_ref().map(answers::hit),
            world.cast(&sweep).as_ref().map(answers::hit),
            hits.iter().map(answers::hit).collect::<Value>(),
            contacts.iter().map(answers::contact).collect::<Value>(),
            world.closest(&probe).as_ref().map(answers::contact),
            self.swarm.iter().map(|round| answers::vector(round.position)).collect::<Value>(),
            self.swarm.iter().map(|round| answers::vector(round.velocity)).collect::<Value>(),
            self.swarm.iter().map(|round| *round.data).collect::<Value>(),
            math::atan2(eye.dot(&other), eye[0]),
        ]);
        note(&mut self.log, &answer);
    }
}

fn heading<const D: usize>(input: u32) -> SVector<f32, D> {
    let angle = (input & 255) as f32 / 32.0;
    of([math::cos(angle), 0.0, math::sin(angle)])
}
