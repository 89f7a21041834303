//! The state that particles carry from one tick to the next.

use crate::range::{self, MAX_PARTICLES};
use crate::state::state;
use crate::{ParticleError, Shockwave};
use core::ops::Range;
use springald_math::internal::check;
use springald_math::{Aabb, IntoVector, Vector3};

/// The normals of up to two surfaces that a particle pressed on in the last tick; zero for none.
pub(crate) type Supports = [Vector3<f32>; 2];

pub(crate) const UNSUPPORTED: Supports = [Vector3::new(0.0, 0.0, 0.0); 2];

state! {
    /// An array for each property.
    #[derive(Default)]
    pub(crate) struct Particles {
        pub positions: Vec<Vector3<f32>> as Bounded,
        /// What rounding took off each position: up to a quarter of a millimetre, 5 km out.
        pub remainders: Vec<Vector3<f32>> as Bounded,
        pub velocities: Vec<Vector3<f32>> as Bounded,
        /// Zero while pinned.
        pub inverse_masses: Vec<f32> as Bounded,
        pub supports: Vec<Supports> as Bounded,
    }
}

impl Particles {
    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether every array has an entry for each particle.
    pub(crate) fn is_valid(&self) -> bool {
        let Self { positions, remainders, velocities, inverse_masses, supports } = self;
        [remainders.len(), velocities.len(), inverse_masses.len(), supports.len()]
            == [positions.len(); 4]
    }

    pub(crate) fn index(&self, index: usize) -> Result<usize, ParticleError> {
        range::particle(index, self.len())
    }

    pub(crate) fn check_room(&self, more: usize) -> Result<(), ParticleError> {
        check::count("particles", self.len().saturating_add(more), 0..=MAX_PARTICLES)?;
        Ok(())
    }

    pub(crate) fn push(&mut self, position: Vector3<f32>, velocity: Vector3<f32>, mass: f32) {
        self.positions.push(position);
        self.remainders.push(Vector3::zeros());
        self.velocities.push(velocity);
        self.inverse_masses.push(1.0 / mass);
        self.supports.push(UNSUPPORTED);
    }

    pub(crate) fn swap_remove(&mut self, index: usize) {
        self.positions.swap_remove(index);
        self.remainders.swap_remove(index);
        self.velocities.swap_remove(index);
        self.inverse_masses.swap_remove(index);
        self.supports.swap_remove(index);
    }

    /// From particle `a` to particle `b`, at full precision.
    pub(crate) fn line(&self, a: usize, b: usize) -> Vector3<f32> {
        (self.positions[b] - self.positions[a]) + (self.remainders[b] - self.remainders[a])
    }

    #[inline]
    pub(crate) fn exact(&self, index: usize) -> Vector3<f64> {
        self.positions[index].cast::<f64>() + self.remainders[index].cast()
    }

    /// Puts a particle somewhere, with no sweep.
    pub(crate) fn place(&mut self, index: usize, position: Vector3<f32>) {
        self.positions[index] = position;
        self.remainders[index] = Vector3::zeros();
        self.supports[index] = UNSUPPORTED;
    }

    /// Brings a stray centre back inside, and cancels its outward velocity. A pin stays where it is.
    pub(crate) fn clamp(&mut self, index: usize, interior: &Aabb<f32, 3>) {
        if self.inverse_masses[index] == 0.0 {
            return;
        }
        for axis in 0..3 {
            let position = self.positions[index][axis];
            let inside = position.clamp(interior.min[axis], interior.max[axis]);
            if inside != position {
                self.positions[index][axis] = inside;
                self.remainders[index][axis] = 0.0;
                if self.velocities[index][axis] * (position - inside) > 0.0 {
                    self.velocities[index][axis] = 0.0;
                }
            }
        }
    }

    /// The same for each of `indices`, if there is an `interior`.
    pub(crate) fn clamp_all(
        &mut self,
        indices: impl Iterator<Item = usize>,
        interior: Option<Aabb<f32, 3>>,
    ) {
        if let Some(interior) = &interior {
            indices.for_each(|index| self.clamp(index, interior));
        }
    }

    /// Makes the particles from `first` on copies of those of `source` in `span`. It grows if `first` is its length.
    #[cfg(feature = "parallel")]
    pub(crate) fn copy_span(&mut self, first: usize, source: &Self, span: Range<usize>) {
        macro_rules! copy {
            ($($field:ident),*) => {$(
                let end = (first + span.len()).min(self.$field.len());
                self.$field.splice(first..end, source.$field[span.clone()].iter().copied());
            )*};
        }
        copy!(positions, remainders, velocities, inverse_masses, supports);
    }

    /// Whether a particle is against a face of `interior`.
    pub(crate) fn is_clamped(
        &self,
        index: usize,
        radius: f32,
        interior: Option<Aabb<f32, 3>>,
    ) -> bool {
        interior.is_some_and(|interior| {
            let position = self.positions[index];
            (position - interior.min).min().min((interior.max - position).min()) <= 1e-3 * radius
        })
    }

    pub(crate) fn is_supported(
        &self,
        index: usize,
        radius: f32,
        interior: Option<Aabb<f32, 3>>,
    ) -> bool {
        self.supports[index][0] != Vector3::zeros() || self.is_clamped(index, radius, interior)
    }

    pub(crate) fn add_velocity(&mut self, index: usize, change: Vector3<f32>) {
        let limit = *range::VELOCITY.end() as f32;
        self.velocities[index] = (self.velocities[index] + change).map(|v| v.clamp(-limit, limit));
    }

    pub(crate) fn apply_impulse(
        &mut self,
        index: usize,
        impulse: impl IntoVector<f32, 3>,
    ) -> Result<(), ParticleError> {
        let impulse = check::vector_within("impulse", impulse, range::IMPULSE)?;
        self.add_velocity(self.index(index)?, impulse * self.inverse_masses[index]);
        Ok(())
    }

    /// Throws the free particles among `indices` that a valid shockwave reaches, and counts them.
    pub(crate) fn kick(&mut self, indices: Range<usize>, shockwave: &Shockwave) -> usize {
        let mut kicked = 0;
        for index in indices {
            if self.inverse_masses[index] > 0.0
                && let Some(change) = shockwave.kick(self.positions[index])
            {
                self.add_velocity(index, change);
                kicked += 1;
            }
        }
        kicked
    }

    #[cfg(feature = "serde")]
    pub(crate) fn validate(&self) -> Result<(), ParticleError> {
        self.check_room(0)?;
        range::same_length("remainders", self.remainders.len(), self.len())?;
        range::same_length("velocities", self.velocities.len(), self.len())?;
        range::same_length("inverse_masses", self.inverse_masses.len(), self.len())?;
        range::same_length("supports", self.supports.len(), self.len())?;
        for index in 0..self.len() {
            range::position("position", self.positions[index])?;
            check::vector_within("remainder", self.remainders[index], -1.0..=1.0)?;
            range::velocity(self.velocities[index])?;
            if self.inverse_masses[index] != 0.0 {
                check::within("inverse_mass", self.inverse_masses[index], 0.5e-9..=2e9)?;
            }
            for normal in self.supports[index] {
                check::vector_within("support", normal, -2.0..=2.0)?;
            }
        }
        Ok(())
    }
}
