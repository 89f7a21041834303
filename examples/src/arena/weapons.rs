//! The four weapons: how each is aimed, how it flies, and what harm it does.

use super::bot::{Bot, level};
use super::{Arena, Vector};
use crate::level::WOOD;
use crate::particles::{DT, Outcome};
use springald::answers::{self, Victim};
use springald::ballistics::melee::MeleeBlade;
use springald::character::Character;
use springald::math::motion::lerp;
use springald::math::{Rollback, rotation_about};
use springald::physics::world::{RigidMotion, ShapePose};
use springald::prelude::*;

const BULLET_SPEED: f32 = 300.0;
const BULLET_MASS: f32 = 0.01;
/// In radians.
const RIFLE_SPREAD: f32 = 0.05;
/// The joules that a metre of each takes from a bullet, which has 450.
const FLESH_RESISTANCE: f32 = 400.0;
const WOOD_RESISTANCE: f32 = 1500.0;

const GRENADE_SPEED: f32 = 13.0;
const GRENADE_MASS: f32 = 0.6;
const GRENADE_RADIUS: f32 = 0.06;
/// In seconds: the longest lob, and how long after it arrives a grenade goes off.
const LONGEST_LOB: f32 = 2.8;
const FUSE: f32 = 0.15;
/// The ticks after which a grenadier who found no arc tries again.
const SECOND_THOUGHTS: u32 = 20;

const ROCKET_SPEED: f32 = 26.0;
/// The ticks for which a bullet or a rocket flies.
const FLIGHT: u32 = 90;

pub(super) const BLAST_RADIUS: f32 = 4.0;
/// In newton-seconds: a blast's at its centre, and a bullet's or a blade's, which is several times the truth.
const KNOCKBACK: f32 = 700.0;
const STOPPING_POWER: f32 = 60.0;

/// In the frame of [`sword_arm`].
pub(super) const HILT: [f32; 3] = [0.0, 0.0, 0.25];
pub(super) const TIP: [f32; 3] = [0.0, 0.0, 1.45];
/// How near a foe must be for a slash, the ticks that one lasts, and the radians that it sweeps to each side.
const LUNGE: f32 = 1.9;
const SLASH_TICKS: u32 = 10;
const SLASH_ARC: f32 = 1.2;

/// A bot has each in turn, one for each life.
#[derive(Copy, Debug, PartialEq, Eq, Rollback)]
pub enum Weapon {
    /// Its bullets go through bodies and wood.
    Rifle,
    /// It is lobbed over cover, bounces, and goes off by its fuse or on a foe.
    Grenade,
    /// It goes off on whatever it meets.
    Rocket,
    /// It cuts every foe in its arc, once.
    Sword,
}

impl Weapon {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Rifle, Self::Grenade, Self::Rocket, Self::Sword];

    /// In a word.
    pub fn name(self) -> &'static str {
        ["rifle", "grenade", "rocket", "sword"][self as usize]
    }

    /// The most that it takes from a bot's 100.
    fn damage(self) -> f32 {
        [24.0, 80.0, 75.0, 100.0][self as usize]
    }

    /// The ticks between attacks.
    fn reload(self) -> u32 {
        [15, 90, 100, 30][self as usize]
    }

    pub(super) fn running_speed(self) -> f32 {
        if self == Self::Sword { 6.0 } else { 4.5 }
    }
}

/// What a round carries.
#[derive(Copy, Debug, Rollback)]
pub(super) struct Attack {
    pub team: usize,
    pub foes: Layers,
    pub weapon: Weapon,
}

impl Attack {
    fn by(bot: &Bot) -> Self {
        Self { team: bot.team(), foes: bot.foes(), weapon: bot.weapon() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wound {
    pub victim: usize,
    pub attack: Attack,
    pub damage: f32,
    pub point: Vector,
    pub impulse: Vector,
}

impl Wound {
    /// From a bullet or a blade, if that met a bot.
    fn of_impact(impact: &Impact<f32, 3>, attack: Attack, strength: f32) -> Option<Self> {
        Some(Self {
            victim: impact.entity()? as usize,
            attack,
            damage: attack.weapon.damage() * strength,
            point: impact.point,
            impulse: impact.velocity.try_normalize(0.0).unwrap_or_default() * STOPPING_POWER,
        })
    }

    fn of_blast(victim: &Victim<3>, attack: Attack) -> Self {
        let Victim { entity, multiplier, point, impulse, .. } = *victim;
        let damage = attack.weapon.damage() * multiplier;
        Self { victim: entity as usize, attack, damage, point, impulse }
    }
}

/// What the weapons did in the last tick, and the working memory for finding that.
#[derive(Debug, Default)]
pub(super) struct Harm {
    pub wounds: Vec<Wound>,
    pub blasts: Vec<(Blast<3>, Attack)>,
    pub events: Events<3, Attack>,
    hitboxes: Vec<Hitbox<3>>,
    impacts: Vec<Impact<f32, 3>>,
    victims: Vec<Victim<3>>,
}

impl Arena {
    /// Attacks `foe`, if the weapon is ready and can reach.
    pub(super) fn attack(&mut self, id: usize, foe: &Character<3>) -> Outcome<()> {
        let bot = &mut self.bots[id];
        if bot.cooldown > 0 {
            return Ok(());
        }
        let round = match bot.weapon() {
            Weapon::Rifle => lead(bot, foe, foe.center(), BULLET_SPEED).map(|aim| {
                let velocity = spread_cone(aim, RIFLE_SPREAD, &mut self.rng);
                straight(bot, velocity).with_mass(BULLET_MASS)
            }),
            // A near miss at the feet still hurts.
            Weapon::Rocket => {
                lead(bot, foe, foe.feet(), ROCKET_SPEED).map(|aim| straight(bot, aim))
            }
            Weapon::Grenade => {
                bot.cooldown = SECOND_THOUGHTS;
                lob(bot, foe, &self.map.air, &self.world)?
            }
            Weapon::Sword => {
                if (foe.feet() - bot.body.feet()).norm() < LUNGE {
                    bot.cooldown = Weapon::Sword.reload();
                    bot.swing.restart();
                }
                None
            }
        };
        if let Some(round) = round {
            self.rounds.spawn(round.with_layers(bot.foes()).with_data(Attack::by(bot)))?;
            bot.cooldown = bot.weapon().reload();
        }
        Ok(())
    }

    /// Sweeps the rounds and the blades through the tick in which the bots have just moved, and sets off the blasts.
    pub(super) fn find_harm(&mut self) -> Outcome<()> {
        let Harm { wounds, blasts, hitboxes, .. } = &mut self.harm;
        wounds.clear();
        blasts.clear();
        hitboxes.clear();
        hitboxes.extend(self.bots.iter().filter(|bot| bot.is_alive()).map(Bot::hitbox));
        self.fly_rounds()?;
        self.swing_swords()?;
        self.set_off_blasts()
    }

    fn fly_rounds(&mut self) -> Outcome<()> {
        let Harm { wounds, blasts, events, hitboxes, .. } = &mut self.harm;
        let scene = Scene::new(&self.map.air, &self.world).with_hitboxes(hitboxes);
        self.rounds.step(&scene.on_impact_with(on_impact), 0.0, DT, events)?;

        for hit in events.hits() {
            let has_stopped = hit.impact.outcome == answers::Outcome::Stopped;
            if hit.data.weapon == Weapon::Rifle {
                let strength = hit.impact.velocity.norm() / BULLET_SPEED;
                wounds.extend(Wound::of_impact(&hit.impact, hit.data, strength));
                self.score.pierced += u32::from(!has_stopped);
            } else if has_stopped {
                blasts.push((Blast::at_impact(&hit.impact, BLAST_RADIUS)?, hit.data));
            }
        }
        for fuse in events.expiries().filter(|it| it.data.weapon == Weapon::Grenade) {
            blasts.push((Blast::new(fuse.position, BLAST_RADIUS)?, fuse.data));
        }
        Ok(())
    }

    fn swing_swords(&mut self) -> Outcome<()> {
        let Harm { wounds, hitboxes, impacts, .. } = &mut self.harm;
        for bot in &mut self.bots {
            let Some(ticks) = slash(bot) else { continue };
            let from = sword_arm(&bot.last_stance, ticks);
            let to = sword_arm(&bot.stance(), ticks + 1);
            let blade = MeleeBlade::new(from.to_world(HILT), from.to_world(TIP), 0.03)
                .moving_by(RigidMotion::between(&from, &to), DT)
                .with_targets(bot.foes());
            bot.swing.sweep(&blade, &self.world, hitboxes, impacts)?;
            wounds
                .extend(impacts.iter().filter_map(|it| Wound::of_impact(it, Attack::by(bot), 1.0)));
        }
        Ok(())
    }

    fn set_off_blasts(&mut self) -> Outcome<()> {
        let Harm { wounds, blasts, hitboxes, victims, .. } = &mut self.harm;
        for &(blast, attack) in &*blasts {
            let blast =
                blast.with_targets(attack.foes).with_knockback(KNOCKBACK)?.with_lift(0.8)?;
            blast.victims(splash::linear(0.0), &self.world, hitboxes, victims)?;
            wounds.extend(victims.iter().map(|victim| Wound::of_blast(victim, attack)));
        }
        Ok(())
    }
}

fn on_impact(impact: &Impact<f32, 3>, attack: &Attack) -> OnImpact {
    match (attack.weapon, impact.entity(), impact.material) {
        (Weapon::Rifle, Some(_), _) => OnImpact::pierce(FLESH_RESISTANCE),
        (Weapon::Rifle, None, WOOD) => OnImpact::pierce(WOOD_RESISTANCE),
        (Weapon::Grenade, None, _) => OnImpact::bounce(0.3, 0.7),
        _ => OnImpact::STOP,
    }
}

/// The velocity of a round that meets `point`, as that moves with `foe`.
fn lead(bot: &Bot, foe: &Character<3>, point: Vector, speed: f32) -> Option<Vector> {
    let throw = Throw::new(bot.eye(), point, STANDARD_GRAVITY as f32).leading(foe.world_velocity());
    Some(throw.at_speed(speed, Loft::Low)?.velocity)
}

/// A round that the air does not slow.
fn straight(bot: &Bot, velocity: Vector) -> Round<f32, 3> {
    Round::new(bot.eye(), velocity).with_drag_scale(0.0).with_lifetime(FLIGHT)
}

/// A grenade that the solver has flown to `foe`, through the air and clear of the level, if there is such an arc.
fn lob(
    bot: &Bot,
    foe: &Character<3>,
    air: &Ballistics<f32, 3>,
    world: &StaticWorld<3>,
) -> Outcome<Option<Round<f32, 3>>> {
    let arm =
        Gun::new(bot.eye(), GRENADE_SPEED)?.with_mass(GRENADE_MASS).with_radius(GRENADE_RADIUS);
    let solver = Solver::new(air, DT)?.with_max_time(LONGEST_LOB).with_tolerance(0.1);
    // A foe seldom keeps its course for a whole lob, so it is led by half.
    let target = Target::moving(foe.center(), level(foe.velocity()) * 0.5);
    let shot = solver.solve_in(world, &arm, target).ok();
    Ok(shot.map(|shot| shot.round().with_lifetime(((shot.time + FUSE) / DT) as u32)))
}

/// How many ticks into a slash `bot` is, if it is in one.
pub(super) fn slash(bot: &Bot) -> Option<u32> {
    let ticks = Weapon::Sword.reload().checked_sub(bot.cooldown)?;
    (bot.is_alive() && bot.weapon() == Weapon::Sword && ticks < SLASH_TICKS).then_some(ticks)
}

/// The animation of a slash: the frame of the sword, so many `ticks` into it.
pub(super) fn sword_arm(stance: &ShapePose<3>, ticks: u32) -> ShapePose<3> {
    let angle = lerp(-SLASH_ARC, SLASH_ARC, ticks as f32 / SLASH_TICKS as f32);
    stance
        .compose(&ShapePose::at([0.0, 1.2, 0.0]).with_rotation(rotation_about(Vector::y(), angle)))
}
