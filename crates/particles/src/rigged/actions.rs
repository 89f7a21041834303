//! What a game does to a rigged ragdoll: hits, blasts, pins and drives.

use super::anatomy::Anatomy;
use super::figure::{Body, Figure, Load, MAX_PINS, Pin};
use super::{Pose, RiggedRagdoll, RiggedRagdolls, Vector};
use crate::ragdoll::RagdollId;
use crate::{ParticleError, Shockwave, range};
use springald_math::internal::{check, direction};
use springald_math::{Checksum, Digest, IntoVector};
use springald_physics::world::internal::skin;
use springald_physics::world::{Cast, World};

/// A line of sight ends this far, in metres, short of a blast, so that what the blast lies on is no cover.
const BLAST_SKIN: f32 = 2e-3;

/// At strength 1, the drive of the root bone can give the whole figure this acceleration, in m/s².
const ROOT_ACCELERATION: f32 = 50.0;

/// A point of one ragdoll's bone, by which it can be held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// Whose it is.
    pub ragdoll: RagdollId,
    /// A joint that has a bone.
    pub joint: usize,
    /// In that joint's own frame.
    pub point: Vector,
    /// The most that it pulls with, in newtons; 4,000 by default. One person drags another with about 800.
    pub max_force: f32,
}

springald_math::versioned!(Grip { ragdoll, joint, point, max_force }, |saved: &Self| {
    check::vector("point", saved.point).and(check::non_negative("max_force", saved.max_force))
});

impl Grip {
    /// At `point` of the frame of `joint`. [`RiggedRagdoll::grip`] finds one from a point in the world.
    pub fn new(ragdoll: RagdollId, joint: usize, point: impl IntoVector<f32, 3>) -> Self {
        Self { ragdoll, joint, point: point.into_vector(), max_force: 4e3 }
    }

    /// Sets [`max_force`](Self::max_force).
    #[must_use]
    pub fn with_max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }

    /// Its bone, and its pin if it has one.
    fn find(
        &self,
        figure: &Figure,
        anatomy: &Anatomy,
    ) -> Result<(usize, Option<usize>), ParticleError> {
        let bone = anatomy.parts.iter().position(|part| part.joint == self.joint);
        let bone = bone.ok_or(ParticleError::Inconsistent("a grip's joint must have a bone"))?;
        let is_same = |pin: &Pin| (pin.bone, pin.point, pin.is_drive) == (bone, self.point, false);
        Ok((bone, figure.pins.iter().position(is_same)))
    }
}

impl Digest for Grip {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.ragdoll, self.joint, self.point, self.max_force));
    }
}

impl Body {
    fn add_velocity(&mut self, velocity: Vector, spin: Vector) {
        let limit = *range::VELOCITY.end() as f32;
        self.velocity = (self.velocity + velocity).map(|speed| speed.clamp(-limit, limit));
        self.spin = (self.spin + spin).map(|speed| speed.clamp(-limit, limit));
    }
}

impl Figure {
    /// Puts `pin` in the place of the one at `index`, or adds it. True if anything changes.
    fn hold(&mut self, index: Option<usize>, pin: Pin) -> bool {
        let Some(old) = index.map(|index| &mut self.pins[index]) else {
            self.pins.push(pin);
            return true;
        };
        let has_changed = (old.target, old.max_force) != (pin.target, pin.max_force);
        *old = Pin { place: old.place, load: old.load, ..pin };
        has_changed
    }
}

impl RiggedRagdolls {
    /// A hit: adds `impulse`, in newton-seconds, at the point of a bone that is nearest `point`.
    #[doc(alias("AddForceAtPosition", "apply_impulse_at_point"))]
    pub fn apply_impulse(
        &mut self,
        id: RagdollId,
        point: impl IntoVector<f32, 3>,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let point = range::position("point", point)?;
        let impulse = check::vector_within("impulse", impulse, range::IMPULSE)?;
        let bone = RiggedRagdoll::new(&self.state, self.state.slot(id)?).nearest_bone(point);
        let (figure, anatomy) = self.state.open(id)?;
        let part = &anatomy.parts[bone];
        let body = &mut figure.bodies[bone];
        let capsule = body.capsule(part);
        let arm = (point.cast::<f64>() - body.center).cast::<f32>();
        let on_axis = capsule.half_axis * capsule.along(arm);
        let arm = on_axis + range::capped(arm - on_axis, capsule.radius);
        body.add_velocity(impulse / body.mass(part), arm.cross(&impulse) / body.inertia(part));
        figure.wake();
        Ok(())
    }

    /// Throws the bones that `shockwave` reaches, as far as `world` does not hide them from it, and returns how many
    /// ragdolls they belong to. A surface that it goes off on is no cover, nor are other figures.
    pub fn kick(
        &mut self,
        shockwave: &Shockwave,
        world: &(impl World<3> + ?Sized),
    ) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        let state = &mut self.state;
        let sees = |point: Vector| {
            let away = direction(point - shockwave.center).unwrap_or_default();
            let end = shockwave.center + away * 4.0 * skin(0.25 * BLAST_SKIN, &shockwave.center);
            !world.is_blocked(&Cast::ray(point, end).with_filter(state.options.layers))
        };
        let mut kicked = 0;
        for figure in &mut state.figures {
            let Some(rig) = figure.rig else { continue };
            let mut is_kicked = false;
            for (body, part) in figure.bodies.iter_mut().zip(&*state.rigs[rig].parts) {
                let Some(kick) = shockwave.kick(body.center.cast()) else { continue };
                let capsule = body.capsule(part);
                let seen =
                    [-1.0, 0.0, 1.0].iter().filter(|&&at| sees(capsule.at(at).cast())).count();
                body.add_velocity(kick * (seen as f32 / 3.0), Vector::zeros());
                is_kicked |= seen > 0;
            }
            if is_kicked {
                figure.wake();
                kicked += 1;
            }
        }
        Ok(kicked)
    }

    /// Draws `grip` to `target` and holds it there, with no more than its force: an arrow in a wall. Call it before
    /// every step to drag the figure. A figure may have 64 pins.
    #[doc(alias("drag", "grab", "attach"))]
    pub fn pin(
        &mut self,
        grip: &Grip,
        target: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let (figure, anatomy) = self.state.open(grip.ragdoll)?;
        let (bone, index) = grip.find(figure, anatomy)?;
        let Grip { point, max_force, .. } = *grip;
        let target = target.into_vector();
        let pin = Pin {
            bone,
            point,
            place: target,
            target,
            max_force,
            is_drive: false,
            load: Load::default(),
        };
        figure.validate_pin(&pin)?;
        let held = figure.pins.iter().filter(|pin| !pin.is_drive).count();
        check::count("pins", held + usize::from(index.is_none()), 0..=MAX_PINS)?;
        if figure.hold(index, pin) {
            figure.wake();
        }
        Ok(())
    }

    /// Lets `grip` go, if it is pinned.
    pub fn unpin(&mut self, grip: &Grip) -> Result<(), ParticleError> {
        let (figure, anatomy) = self.state.open(grip.ragdoll)?;
        if let (_, Some(index)) = grip.find(figure, anatomy)? {
            figure.pins.remove(index);
            figure.wake();
        }
        Ok(())
    }

    /// Has each joint strive toward `pose`, which is in the world, until it is driven again. `strength` gives each joint's:
    /// 0 is limp, 1 is about a person's muscle, and 100 is the most.
    ///
    /// A bone strives to stand to the one above it as it does in `pose`. The root bone has none, so it is drawn to its
    /// place in the world instead, and the figure's friction fades as that strength nears 1: leave it at 0 for a body that
    /// only writhes. A joint with no bone eases into place.
    #[doc(alias("motor", "DriveToPoseUsingMotors"))]
    pub fn drive(
        &mut self,
        id: RagdollId,
        pose: &[Pose],
        strength: impl Fn(usize) -> f32,
    ) -> Result<(), ParticleError> {
        let (figure, anatomy) = self.state.open(id)?;
        anatomy.rig.validate(pose)?;
        // The closure is asked once, and nothing changes until all its answers have passed.
        let wishes = &mut self.scratch.0.wishes;
        wishes.clear();
        for (joint, wanted) in anatomy.offsets(pose).enumerate() {
            figure.validate_offset(anatomy, joint, &wanted)?;
            wishes.push((wanted, check::within("strength", strength(joint), range::STRENGTH)?));
        }
        let root = &anatomy.parts[0];
        let (wanted, strength) = wishes[root.joint];
        let point = root.center / root.bind_scale;
        let target = wanted.with_scale(figure.bodies[0].scale).to_world(point);
        let max_force = strength * ROOT_ACCELERATION * figure.mass(&anatomy.parts);
        let pin = Pin {
            bone: 0,
            point,
            place: target,
            target,
            max_force,
            is_drive: true,
            load: Load::default(),
        };
        figure.validate_pin(&pin)?;

        let mut has_changed = false;
        for (link, &(wanted, strength)) in figure.links.iter_mut().zip(&*wishes) {
            has_changed |= strength != link.strength || strength > 0.0 && wanted != link.wanted;
            link.wanted = wanted;
            link.strength = strength;
        }
        if strength > 0.0 {
            figure.hold(figure.pins.iter().position(|pin| pin.is_drive), pin);
        } else {
            figure.pins.retain(|pin| !pin.is_drive);
        }
        if has_changed {
            figure.wake();
        }
        Ok(())
    }
}
