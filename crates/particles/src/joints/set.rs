//! Particles, and the joints and limits between them: building and reading.

use super::chains::Chains;
use super::frame::basis;
use super::limit::{Limit, Shape};
use super::limit_constraint::LimitConstraint;
use super::parts::{DistanceJoint, RopeParts};
use crate::range::{self, MAX_PARTICLES};
use crate::solver::{Pairs, Particles, Pins, Rest, Solver, Watch};
use crate::state::{Scratch, snapshot, state};
use crate::{ParticleError, Shockwave};
use springald_math::internal::check;
use springald_math::options;
use springald_math::{IntoVector, Vector3};
use springald_physics::world::{Layers, RigidMotion};

pub(super) const MAX_JOINTS: usize = 4 * MAX_PARTICLES;

const SLEEP_SPEED: f32 = 0.001;

options! {
    /// How [`JointedSpheres`] move.
    JointOptions {
        /// Of every particle, in metres; 0.05 by default.
        radius, with_radius: number(range::RADIUS) = 0.05;
        /// Standard gravity along −Y by default.
        gravity, with_gravity: vector(range::ACCELERATION) = range::GRAVITY;
        /// The rate at which velocity decays, per second; 0.048 by default.
        drag, with_drag: number(range::RATE) = 0.048;
        /// The Coulomb coefficient; 0.5 by default.
        friction, with_friction: number(range::FRICTION) = 0.5;
        /// Against the world and pushers; 0 by default.
        restitution, with_restitution: number(range::FRACTION) = 0.0;
        /// Whether particles with no joint between them keep 1.02 diameters apart; true by default.
        self_collision, with_self_collision: flag() = true;
        /// 1,000 m/s by default.
        max_speed, with_max_speed: number(range::SPEED) = 1e3;
        /// The quality; 16 by default. More loses less energy, and changes no stiffness.
        substeps, with_substeps: count(range::SUBSTEPS) = 16;
        /// The layers that it collides with; all by default.
        layers, with_layers: Layers() = Layers::ALL;
        /// A box that centres are kept in, losing their outward velocity at its faces; none by default.
        #[doc(alias = "InteriorClamp")]
        interior, with_interior: bounds(range::interior) = None;
        /// Whether joints collide with the world and with pushers along their length, as a rope's do; true by default.
        /// Springs that stand for no rope may do without.
        link_collision, with_link_collision: flag() = true, added(2) = true;
        /// A set that something holds sleeps once all of it has been slower than this for half a second. 1 mm/s by
        /// default; with 0 it never does.
        sleep_speed, with_sleep_speed: number(range::SPEED) = SLEEP_SPEED, added(2) = SLEEP_SPEED;
    }
}

state! {
    pub(super) struct Link {
        pub joint: DistanceJoint,
        pub length: f32,
        pub tension: f32,
        pub is_whole: bool,
    }
}

impl Link {
    pub(super) fn snap(&mut self) {
        self.is_whole = false;
        self.tension = 0.0;
    }
}

state! {
    /// A limit whose rest direction and axis are in its frame's coordinates.
    #[cfg_attr(feature = "serde", serde(rename = "Bound"))]
    pub(super) struct AttachedLimit {
        bone: [usize; 2],
        rest: Vector3<f32>,
        limit: Limit,
    }
}

impl AttachedLimit {
    fn constraint(&self, particles: usize) -> Result<LimitConstraint, ParticleError> {
        self.bone.iter().try_for_each(|&end| range::particle(end, particles).map(drop))?;
        self.limit.validate(particles)?;
        LimitConstraint::new(self.bone, self.rest, &self.limit, self.limit.frame, &[])
    }
}

state! {
    pub(super) struct State as "JointedSpheres" {
        pub options: JointOptions,
        pub particles: Particles,
        pub pins: Pins,
        pub links: Vec<Link> as Bounded,
        pub limits: Vec<AttachedLimit> as Bounded,
        /// The joints that broke in the last step.
        pub broken: Vec<usize> as Bounded,
        /// Whether constraints may be far out. They are then set right before the next step, which would
        /// otherwise turn the correction into speed.
        pub is_unsettled: bool,
        /// The whole joints, in the order in which they were added.
        #[added(2)]
        pub order: Vec<usize> as Bounded = whole(Vec::as_slice(&links)).collect(),
        /// The particles that have been removed, in order.
        #[added(2)]
        pub vacant: Vec<usize> as Bounded = Vec::new(),
        /// The joints' lengths when the last step ended, if any has been changed since. Later ones may be left out.
        #[added(2)]
        pub reeled_from: Vec<f32> as Bounded = Vec::new(),
        #[added(2)]
        pub rest: Rest = Rest::AWAKE,
    }
}

#[cfg(feature = "serde")]
fn whole(links: &[Link]) -> impl Iterator<Item = usize> {
    (0..links.len()).filter(|&joint| links[joint].is_whole)
}

impl State {
    fn reel(&mut self, joint: usize, length: f32) {
        if self.links[joint].is_whole && self.links[joint].length != length {
            self.reeled_from
                .extend(self.links[self.reeled_from.len()..].iter().map(|link| link.length));
            self.links[joint].length = length;
            self.rest.wake();
        }
    }
}

/// Particles held together by joints and limits: ropes, chains, pendulums, bridges and springs.
///
/// Particles and joints are named by their indices, which never change. Those of joints that have broken, and of particles
/// that have been removed, are given to the next that are added.
#[derive(Debug)]
#[doc(alias("ParticleSystem", "XPBD", "Verlet"))]
pub struct JointedSpheres {
    pub(super) state: State,
    pub(super) limit_constraints: Vec<LimitConstraint>,
    pub(super) watch: Watch,
    /// The solver, its constraints, and the sorted ends of the whole joints.
    pub(super) scratch: Scratch<(Solver, Chains, Pairs, Vec<[usize; 2]>)>,
}

impl Clone for JointedSpheres {
    springald_math::clone_fields!(state, limit_constraints, watch, scratch);
}

snapshot!(JointedSpheres);

impl JointedSpheres {
    /// A set with no particles.
    pub fn new(options: JointOptions) -> Result<Self, ParticleError> {
        options.validate()?;
        let state = State {
            options,
            particles: Particles::default(),
            pins: Pins::default(),
            links: Vec::new(),
            limits: Vec::new(),
            broken: Vec::new(),
            is_unsettled: false,
            order: Vec::new(),
            vacant: Vec::new(),
            reeled_from: Vec::new(),
            rest: Rest::AWAKE,
        };
        Ok(Self {
            state,
            limit_constraints: Vec::new(),
            watch: Watch::default(),
            scratch: Scratch::default(),
        })
    }

    #[cfg(feature = "serde")]
    fn restore(state: State) -> Result<Self, ParticleError> {
        let empty = Self::new(state.options)?;
        let count = state.particles.len();
        state.particles.validate()?;
        state.pins.validate(&state.particles)?;
        check::count("joints", state.links.len(), 0..=MAX_JOINTS)?;
        check::count("limits", state.limits.len(), 0..=MAX_PARTICLES)?;
        for link in &state.links {
            link.joint.validate(count)?;
            check::within("length", link.length, range::LENGTH)?;
            check::finite("tension", link.tension)?;
        }
        let is_broken = |&joint: &usize| state.links.get(joint).is_some_and(|link| !link.is_whole);
        range::require(
            state.broken.iter().all(is_broken),
            "a joint that is listed as broken is not",
        )?;
        let mut order = state.order.clone();
        order.sort_unstable();
        range::require(whole(&state.links).eq(order), "the order must have each whole joint once")?;
        check::count("reeled joints", state.reeled_from.len(), 0..=state.links.len())?;
        state
            .reeled_from
            .iter()
            .try_for_each(|&length| check::within("length", length, range::LENGTH).map(drop))?;
        state.rest.validate()?;
        let limit_constraints: Vec<_> = state
            .limits
            .iter()
            .map(|attached| attached.constraint(count))
            .collect::<Result<_, _>>()?;
        let are_in_order = state.vacant.is_sorted_by(|a, b| a < b)
            && state.vacant.last().is_none_or(|&last| last < count);
        range::require(are_in_order, "the particles that were removed must be in order")?;
        let jointed = state.order.iter().flat_map(|&joint| state.links[joint].joint.ends);
        let limited =
            limit_constraints.iter().flat_map(|constraint| constraint.involved().iter().copied());
        let pinned = state.pins.held.iter().map(|pin| pin.particle);
        jointed
            .chain(limited)
            .chain(pinned)
            .try_for_each(|particle| state.particle(particle).map(drop))?;
        Ok(Self { state, limit_constraints, ..empty })
    }

    /// Limits the direction from the first particle of `bone` to the second.
    ///
    /// `rest` and a hinge's axis are in world space, for the limit's frame as it now stands.
    pub fn add_limit(
        &mut self,
        bone: [usize; 2],
        rest: impl IntoVector<f32, 3>,
        mut limit: Limit,
    ) -> Result<(), ParticleError> {
        let particles = &self.state.particles;
        let mut rest = check::direction("rest", rest)?;
        limit.validate(particles.len())?;
        check::count("limits", self.limit_constraints.len() + 1, 0..=MAX_PARTICLES)?;
        if let Some(frame) = limit.frame {
            let [up, side] = [frame.up, frame.side].map(|[a, b]| particles.line(a, b));
            let basis = basis(up, side).ok_or(super::FLAT_FRAME)?;
            rest = basis.tr_mul(&rest);
            if let Shape::Hinge { axis, .. } = &mut limit.shape {
                *axis = basis.tr_mul(&check::direction("axis", *axis)?);
            }
        }
        let attached = AttachedLimit { bone, rest, limit };
        let constraint = attached.constraint(particles.len())?;
        constraint.involved().iter().try_for_each(|&it| self.state.particle(it).map(drop))?;
        self.limit_constraints.push(constraint);
        self.state.limits.push(attached);
        self.state.disturb();
        Ok(())
    }

    /// Makes a particle an anchor, of infinite mass, that reaches `target` at the end of the next step and
    /// stays there. Call it before every step to carry the anchor along. Anchors collide with nothing.
    #[doc(alias("anchor", "attach"))]
    pub fn pin(
        &mut self,
        particle: usize,
        target: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let state = &mut self.state;
        let before = state.pins.target(state.particle(particle)?);
        state.pins.pin(&mut state.particles, particle, target)?;
        state.rest.wake_if(before != state.pins.target(particle));
        Ok(())
    }

    /// Lets an anchor go, at the velocity that it had.
    pub fn unpin(&mut self, particle: usize) -> Result<(), ParticleError> {
        let particle = self.state.particle(particle)?;
        if self.state.pins.unpin(&mut self.state.particles, particle)? {
            self.state.disturb();
        }
        Ok(())
    }

    /// Changes a particle's mass: how a load is hung on a rope.
    pub fn set_mass(&mut self, particle: usize, mass: f32) -> Result<(), ParticleError> {
        let particle = self.state.particle(particle)?;
        let mass = check::within("mass", mass, range::MASS)?;
        self.state.pins.set_mass(&mut self.state.particles, particle, mass);
        self.state.rest.wake();
        Ok(())
    }

    /// Throws a particle. An anchor's velocity comes from its target alone.
    pub fn set_velocity(
        &mut self,
        particle: usize,
        velocity: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let particle = self.state.particle(particle)?;
        self.state.particles.velocities[particle] = range::velocity(velocity)?;
        self.state.rest.wake();
        Ok(())
    }

    /// Adds `impulse`, in newton-seconds, to a particle's momentum.
    pub fn apply_impulse(
        &mut self,
        particle: usize,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let particle = self.state.particle(particle)?;
        self.state.particles.apply_impulse(particle, impulse)?;
        self.state.rest.wake();
        Ok(())
    }

    /// Throws the free particles that `shockwave` reaches, and returns how many those are.
    pub fn kick(&mut self, shockwave: &Shockwave) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        let state = &mut self.state;
        let mut kicked = 0;
        for particle in 0..state.particles.len() {
            if !state.is_vacant(particle) {
                kicked += state.particles.kick(particle..particle + 1, shockwave);
            }
        }
        state.rest.wake_if(kicked > 0);
        Ok(kicked)
    }

    /// Moves everything, anchors included, by `offset`, with no sweep and no change of velocity.
    pub fn teleport(&mut self, offset: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.teleport_by(&RigidMotion::shift_by(offset))
    }

    /// Moves and turns everything, anchors and velocities included, with no sweep. Limits with no frame do not turn.
    pub fn teleport_by(&mut self, motion: &RigidMotion<3>) -> Result<(), ParticleError> {
        self.state.pins.teleport(&mut self.state.particles, motion)?;
        self.state.is_unsettled |= motion.turns() && !self.limit_constraints.is_empty();
        self.state.rest.wake();
        Ok(())
    }

    /// Has a joint reach `length` by the end of the next step, steadily. What hangs on it is drawn along.
    pub fn set_length(&mut self, joint: usize, length: f32) -> Result<(), ParticleError> {
        let missing = ParticleError::NoSuchJoint { index: joint, count: self.state.links.len() };
        self.state.links.get(joint).ok_or(missing)?;
        self.state.reel(joint, check::within("length", length, range::LENGTH)?);
        Ok(())
    }

    /// Has a rope reach `length` by the end of the next step: call it every tick to winch at a steady speed. All the links
    /// that it has left grow or shrink alike, and keep their masses.
    #[doc(alias("winch", "retract"))]
    pub fn reel(&mut self, rope: &RopeParts, length: f32) -> Result<(), ParticleError> {
        let state = &mut self.state;
        let missing =
            ParticleError::NoSuchJoint { index: rope.joints.end, count: state.links.len() };
        state.links.get(rope.joints.clone()).ok_or(missing)?;
        let length =
            check::within("a link's length", length / rope.joints.len() as f32, range::LENGTH)?;
        for (joint, start) in rope.joints.clone().zip(rope.first..rope.last) {
            // The place of one that broke may be another's by now.
            if state.links[joint].joint.ends == [start, start + 1] {
                state.reel(joint, length);
            }
        }
        Ok(())
    }

    /// Whether it has come to rest, and so costs next to nothing. Whatever would move any of it wakes all of it.
    pub fn is_asleep(&self) -> bool {
        self.state.rest.is_asleep()
    }

    /// The particles' centres.
    pub fn positions(&self) -> &[Vector3<f32>] {
        &self.state.particles.positions
    }

    /// The particles' velocities.
    pub fn velocities(&self) -> &[Vector3<f32>] {
        &self.state.particles.velocities
    }

    /// The index and the two particles of each joint that is still whole.
    pub fn joints(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        let whole = self.state.links.iter().enumerate().filter(|(_, link)| link.is_whole);
        whole.map(|(index, link)| (index, link.joint.ends))
    }

    /// A joint's mean tension in the last step, in newtons; negative in compression. `None` if it is broken
    /// or there is no such joint.
    pub fn tension(&self, joint: usize) -> Option<f32> {
        self.state.links.get(joint).filter(|link| link.is_whole).map(|link| link.tension)
    }

    /// The joints that broke under load in the last step.
    pub fn broken(&self) -> &[usize] {
        &self.state.broken
    }

    /// The options that it was made with.
    pub fn options(&self) -> &JointOptions {
        &self.state.options
    }
}
