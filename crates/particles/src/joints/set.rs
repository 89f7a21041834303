//! Particles, and the joints and limits between them: building and reading.

use super::chains::Chains;
use super::frame::basis;
use super::limit::{Limit, Shape};
use super::limit_constraint::LimitConstraint;
use super::parts::{DistanceJoint, Rope, RopeParts};
use crate::range::{self, MAX_PARTICLES};
use crate::solver::{Pairs, Particles, Pins, Solver};
use crate::state::{Scratch, snapshot, state};
use crate::{ParticleError, Shockwave};
use springald_math::internal::check;
use springald_math::options;
use springald_math::{IntoVector, Vector3};
use springald_physics::world::Layers;

const MAX_JOINTS: usize = 4 * MAX_PARTICLES;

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
    struct AttachedLimit {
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
        limits: Vec<AttachedLimit> as Bounded,
        /// The joints that broke in the last step.
        pub broken: Vec<usize> as Bounded,
        /// Whether constraints may be far out. They are then set right before the next step, which would
        /// otherwise turn the correction into speed.
        pub is_unsettled: bool,
    }
}

/// Particles held together by joints and limits: ropes, chains, pendulums, bridges and springs.
///
/// Particles and joints are named by their indices, which never change.
#[derive(Debug)]
#[doc(alias("ParticleSystem", "XPBD", "Verlet"))]
pub struct JointedSpheres {
    pub(super) state: State,
    pub(super) limit_constraints: Vec<LimitConstraint>,
    /// The solver, its constraints, and the sorted ends of the whole joints.
    pub(super) scratch: Scratch<(Solver, Chains, Pairs, Vec<[usize; 2]>)>,
}

impl Clone for JointedSpheres {
    springald_math::clone_fields!(state, limit_constraints, scratch);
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
        };
        Ok(Self { state, limit_constraints: Vec::new(), scratch: Scratch::default() })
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
        let limit_constraints = state
            .limits
            .iter()
            .map(|attached| attached.constraint(count))
            .collect::<Result<_, _>>()?;
        Ok(Self { state, limit_constraints, ..empty })
    }

    /// Adds a particle of `mass` kilograms at rest, and returns its index.
    pub fn add_particle(
        &mut self,
        position: impl IntoVector<f32, 3>,
        mass: f32,
    ) -> Result<usize, ParticleError> {
        self.state.particles.check_room(1)?;
        let position = range::position("position", position)?;
        let mass = check::within("mass", mass, range::MASS)?;
        self.state.particles.push(position, Vector3::zeros(), mass);
        self.state.is_unsettled = true;
        Ok(self.state.particles.len() - 1)
    }

    /// Adds a joint, and returns its index. A rigid one that is not at its length is brought to it, without
    /// gaining speed, before the next step.
    ///
    /// Joints that are added end to end are solved together, and stay exact under any load.
    pub fn add_joint(&mut self, joint: DistanceJoint) -> Result<usize, ParticleError> {
        let State { particles, links, .. } = &mut self.state;
        joint.validate(particles.len())?;
        check::count("joints", links.len() + 1, 0..=MAX_JOINTS)?;
        let length =
            joint.length.unwrap_or_else(|| particles.line(joint.ends[0], joint.ends[1]).norm());
        check::within("length", length, range::LENGTH)?;
        links.push(Link { joint, length, tension: 0.0, is_whole: true });
        self.state.is_unsettled = true;
        Ok(self.state.links.len() - 1)
    }

    /// Adds a rope's particles and joints. Both its ends are free.
    pub fn add_rope(&mut self, rope: Rope) -> Result<RopeParts, ParticleError> {
        let State { particles, links, options, .. } = &mut self.state;
        let (length, places) = rope.lay(options.gravity)?;
        particles.check_room(places.len())?;
        check::count("joints", links.len() + rope.links, 0..=MAX_JOINTS)?;
        let first = particles.len();
        let joints = links.len()..links.len() + rope.links;
        places
            .into_iter()
            .for_each(|place| particles.push(place, Vector3::zeros(), rope.link_mass));
        let joint = rope.joint.with_compliance(rope.joint.compliance / rope.links as f32);
        links.extend((first..first + rope.links).map(|start| Link {
            joint: DistanceJoint { ends: [start, start + 1], ..joint },
            length,
            tension: 0.0,
            is_whole: true,
        }));
        self.state.is_unsettled = true;
        Ok(RopeParts { first, last: first + rope.links, joints })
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
        self.limit_constraints.push(attached.constraint(particles.len())?);
        self.state.limits.push(attached);
        self.state.is_unsettled = true;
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
        self.state.pins.pin(&mut self.state.particles, particle, target).map(drop)
    }

    /// Lets an anchor go, at the velocity that it had.
    pub fn unpin(&mut self, particle: usize) -> Result<(), ParticleError> {
        self.state.is_unsettled |= self.state.pins.unpin(&mut self.state.particles, particle)?;
        Ok(())
    }

    /// Changes a particle's mass: how a load is hung on a rope.
    pub fn set_mass(&mut self, particle: usize, mass: f32) -> Result<(), ParticleError> {
        let particle = self.state.particles.index(particle)?;
        let mass = check::within("mass", mass, range::MASS)?;
        self.state.pins.set_mass(&mut self.state.particles, particle, mass);
        Ok(())
    }

    /// Throws a particle. An anchor's velocity comes from its target alone.
    pub fn set_velocity(
        &mut self,
        particle: usize,
        velocity: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let particle = self.state.particles.index(particle)?;
        self.state.particles.velocities[particle] = range::velocity(velocity)?;
        Ok(())
    }

    /// Adds `impulse`, in newton-seconds, to a particle's momentum.
    pub fn apply_impulse(
        &mut self,
        particle: usize,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        self.state.particles.apply_impulse(particle, impulse)
    }

    /// Throws the free particles that `shockwave` reaches, and returns how many those are.
    pub fn kick(&mut self, shockwave: &Shockwave) -> Result<usize, ParticleError> {
        shockwave.validate()?;
        Ok(self.state.particles.kick(0..self.state.particles.len(), shockwave))
    }

    /// Moves everything, anchors included, by `offset`, with no sweep and no change of velocity.
    pub fn teleport(&mut self, offset: impl IntoVector<f32, 3>) -> Result<(), ParticleError> {
        self.state.pins.teleport(&mut self.state.particles, offset)
    }

    /// Breaks a joint.
    pub fn cut(&mut self, joint: usize) -> Result<(), ParticleError> {
        let missing = ParticleError::NoSuchJoint { index: joint, count: self.state.links.len() };
        let link = self.state.links.get_mut(joint).ok_or(missing)?;
        self.state.is_unsettled |= link.is_whole;
        link.snap();
        Ok(())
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
