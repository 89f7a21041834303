//! One bot, and the judge who follows it.

use super::oracle::{Nearest, Oracle, Point};
use springald::character::{Character, CharacterOptions};
use springald::math::{Rng, Vector3, cos, sin_cos};
use springald::physics::world::{Mesh, Probe, Solid, StaticWorld, World};
use std::collections::BTreeMap;

/// A bot is stuck once it has got nowhere for this many ticks.
const PATIENCE: usize = 6;

/// The brute-force search moves in steps of this many metres.
const STRIDE: f64 = 0.02;

pub(super) struct Course {
    mesh: Mesh,
    pub(super) world: StaticWorld<3>,
    oracle: Oracle,
}

/// How often each thing happened, so that a test can tell that the bots met what it is about.
pub(super) type Tally = BTreeMap<&'static str, usize>;

/// What went wrong, and the character and `dt` of a step that shows it.
pub(super) type Fault = (&'static str, Character<3>, f32);

fn axis(bot: &Character<3>) -> [Point; 2] {
    let Solid::Capsule { ends, .. } = bot.solid() else { unreachable!() };
    ends.map(|end| end.cast())
}

impl Course {
    pub(super) fn new(mesh: Mesh) -> Self {
        let mut world = StaticWorld::new();
        world.insert(mesh.clone()).unwrap();
        Self { oracle: Oracle::new(&mesh), mesh, world }
    }

    /// A bot of some size, in the open over some triangle.
    fn spawn(&self, rng: &mut Rng) -> Character<3> {
        let options = CharacterOptions::default()
            .with_radius(rng.between(0.2, 0.45))
            .with_height(rng.between(1.4, 2.0))
            .with_step_height(rng.between(0.2, 0.5));
        loop {
            let triangles = self.mesh.triangles();
            let corners = triangles[rng.between(0.0, triangles.len() as f64) as usize];
            let [a, b, c] = corners.map(|at| self.mesh.vertices()[at as usize]);
            let near =
                Vector3::new(rng.between(-1.0, 1.0), rng.between(0.2, 1.0), rng.between(-1.0, 1.0));
            let bot = Character::new((a + b + c) / 3.0 + near, options).unwrap();
            let probe =
                Probe::capsule(bot.center(), options.radius, [0.0, 0.5 * options.height, 0.0]);
            let has_floor =
                !self.world.line_of_sight(bot.center(), bot.feet() - Vector3::y() * 3.0);
            if has_floor && self.world.closest(&probe).is_none() {
                return bot;
            }
        }
    }

    /// Runs bots, one after another, for `steps` in all.
    pub(super) fn run(
        &self,
        world: &dyn World<3>,
        seed: u64,
        steps: usize,
        tally: &mut Tally,
    ) -> Vec<Fault> {
        let rng = &mut Rng::new(seed);
        let mut faults = Vec::new();
        let mut taken = 0;
        while taken < steps {
            let mut bot = self.spawn(rng);
            let dt = 1.0 / [30.0, 60.0, 60.0, 120.0, 240.0][rng.between(0.0, 5.0) as usize];
            for _ in 0..20 {
                if bot.feet().y < self.mesh.bounds().min.y - 2.0 {
                    break;
                }
                let ticks = (rng.between(0.2, 1.5) / dt) as usize;
                taken += ticks;
                faults.extend(self.wander(world, &mut bot, rng, dt, ticks, tally).err());
            }
        }
        faults
    }

    /// Follows one wish for so many `ticks`.
    #[expect(clippy::result_large_err, reason = "a fault holds the character, to be replayed")]
    fn wander(
        &self,
        world: &dyn World<3>,
        bot: &mut Character<3>,
        rng: &mut Rng,
        dt: f32,
        ticks: usize,
        tally: &mut Tally,
    ) -> Result<(), Fault> {
        let (sin, cos) = sin_cos(rng.between(0.0, std::f32::consts::TAU));
        let speed = [0.0, 0.3, 1.5, 4.0, 4.0, 4.0, 8.0][rng.between(0.0, 7.0) as usize];
        let wish = Vector3::new(cos, 0.0, sin) * speed;
        let stride = f64::from(speed * dt);
        bot.crouch(rng.unit::<f32>() < 0.2);
        let jumps = bot.is_on_ground() && rng.unit::<f32>() < 0.3;
        if jumps {
            bot.jump(rng.between(4.0, 9.0));
        }
        let mut history: Vec<Character<3>> = Vec::new();
        for tick in 0..ticks {
            bot.walk(wish);
            let before = *bot;
            history.push(before);
            bot.step(&world, dt).unwrap();
            for (name, happened) in [
                ("steps", true),
                ("on the ground", bot.is_on_ground()),
                ("at a wall", bot.wall().is_some()),
                ("at a ceiling", bot.ceiling().is_some()),
                ("on stairs", bot.camera_offset().norm() > 0.05),
                ("landings", bot.landing_speed().is_some()),
            ] {
                *tally.entry(name).or_default() += usize::from(happened);
            }
            let require =
                |holds: bool, fault| if holds { Ok(()) } else { Err((fault, before, dt)) };

            let radius = f64::from(bot.options().radius);
            let skin = f64::from(bot.skin());
            let path = [before.center(), bot.center()].map(|center| center.cast());
            require(!self.oracle.is_crossed(path), "crossed a surface")?;
            require(
                self.oracle.nearest(axis(bot), radius - skin).is_none(),
                "deeper than its skin",
            )?;
            require(!bot.is_crushed(), "crushed")?;
            let is_held = self.oracle.nearest(axis(bot), radius + skin).is_some();
            require(is_held || !bot.is_on_ground(), "stands on nothing")?;

            let Some(recent) = history.last_chunk::<PATIENCE>().filter(|_| tick > PATIENCE) else {
                continue;
            };
            let moved = (bot.feet() - before.feet()).cast::<f64>();
            let net = f64::from((bot.feet() - recent[0].feet()).norm());
            let [.., earlier, _] = recent;
            if earlier.is_on_ground() && !before.is_on_ground() && bot.is_on_ground() {
                return Err(("flickered", *earlier, dt));
            }
            if !(bot.is_on_ground() && recent.iter().all(Character::is_on_ground)) {
                let is_falling = !recent.iter().any(Character::is_on_ground);
                require(
                    !is_falling
                        || net > 0.0
                        || bot.velocity().y < -0.1
                        || before.velocity().y > 0.0,
                    "hangs",
                )?;
                continue;
            }
            let is_same_height = recent[0].height() == bot.height();
            let travelled: f32 =
                recent.windows(2).map(|pair| (pair[1].feet() - pair[0].feet()).norm()).sum();
            require(moved.dot(&wish.cast()) >= -skin * f64::from(speed), "was pushed back")?;
            require(net > skin || f64::from(travelled) < 2.0 * skin, "jittered")?;
            require(speed > 0.0 || !is_same_height || net == 0.0, "crept")?;
            if speed > 0.0 && net < 0.05 * stride && tick + 1 == ticks {
                *tally.entry("blocked").or_default() += 1;
                require(!self.has_way_round(bot, wish.cast().normalize()), "stuck on the flat")?;
                require(!self.has_way_up(bot, wish.cast().normalize()), "stuck at a step")?;
            }
        }
        Ok(())
    }

    /// Whether `bot` would be clear of the mesh if it were moved by `shift`.
    fn is_free(&self, bot: &Character<3>, shift: Point) -> bool {
        let radius = f64::from(bot.options().radius - 0.25 * bot.skin());
        self.oracle.nearest(axis(bot).map(|end| end + shift), radius).is_none()
    }

    /// What `bot` would come down on from `shift`, within `reach`.
    fn support(&self, bot: &Character<3>, shift: Point, reach: f64) -> Option<Nearest> {
        let mut below = line(shift, Point::y() * -reach, 0.1 * STRIDE);
        let shift = below.find(|shift| !self.is_free(bot, *shift))?;
        self.oracle.nearest(axis(bot).map(|end| end + shift), bot.options().radius.into())
    }

    /// Whether it could go on in any direction within 70° of `heading`, over nothing too steep that faces it.
    fn has_way_round(&self, bot: &Character<3>, heading: Point) -> bool {
        let normal = bot.ground().unwrap().normal.cast::<f64>();
        (-35..=35).any(|turn| {
            let (sin, cos) = sin_cos(f64::from(2 * turn).to_radians());
            let level = heading * cos + heading.cross(&Point::y()) * sin;
            let along = level - Point::y() * (level.dot(&normal) / normal.y);
            let way = |stride| line(Point::zeros(), along * (5.0 * STRIDE), stride).skip(1);
            let has_footing = |shift| {
                let support = self.support(bot, shift, 5.0 * STRIDE);
                support.is_none_or(|it| is_walkable(bot, &it) || it.normal.dot(&heading) > 0.0)
            };
            // Finely, or it would hop out of a hollow that is under a stride across.
            way(STRIDE).all(|shift| self.is_free(bot, shift)) && way(0.1 * STRIDE).all(has_footing)
        })
    }

    /// Whether it could rise by no more than a step, go on by its own width, and come down on ground. What it crosses
    /// must be low, and not the flank of something taller.
    fn has_way_up(&self, bot: &Character<3>, heading: Point) -> bool {
        let radius = f64::from(bot.options().radius);
        let limit = f64::from(bot.ground().unwrap().point.y + bot.options().step_height) - STRIDE;
        let lift = Point::y() * (limit - f64::from(bot.feet().y));
        let is_low = |support: Nearest| {
            let inward = -Point::new(support.normal.x, 0.0, support.normal.z).normalize();
            let over = Point::new(support.point.x, limit, support.point.z);
            let is_flank = || self.oracle.is_crossed([over, over + inward * (2.0 * radius)]);
            support.point.y < limit && (is_walkable(bot, &support) || !is_flank())
        };
        let mut way = line(lift, heading * (2.0 * radius), STRIDE);
        let end = lift + heading * (2.0 * radius);
        line(Point::zeros(), lift, STRIDE).chain(way.clone()).all(|shift| self.is_free(bot, shift))
            && way.all(|shift| self.support(bot, shift, lift.y).is_none_or(is_low))
            && self.support(bot, end, lift.y).is_some_and(|it| is_walkable(bot, &it))
    }
}

fn is_walkable(bot: &Character<3>, support: &Nearest) -> bool {
    support.normal.y > f64::from(cos(bot.options().max_slope))
}

/// Points at most a `stride` apart, with both ends.
fn line(from: Point, by: Point, stride: f64) -> impl Iterator<Item = Point> + Clone {
    let count = (by.norm() / stride).ceil();
    (0..=count as u32).map(move |step| from + by * (f64::from(step) / count))
}
