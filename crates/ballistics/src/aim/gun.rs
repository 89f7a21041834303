//! What is being aimed.

use super::launch::{Vector, heading, inclined, length, level};
use crate::round::Round;
use crate::upright::Upright;
use crate::weapon::Inheritance;
use core::f64::consts::FRAC_PI_2;
use core::ops::RangeInclusive;
use springald_math::internal::{check, convert, default_up};
use springald_math::{Expected, IntoVector, InvalidValue, Real, SVector};
use springald_physics::dynamics::Projectile;
use springald_physics::world::{Layers, MAX_COORDINATE};

/// A launcher and its round, at the moment of firing. Cheap to build for each shot.
///
/// The `with_*` settings are checked when it is aimed or fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("Turret", "Launcher", "Catapult"))]
pub struct Gun<T: Real, const D: usize> {
    pub(super) pivot: SVector<T, D>,
    /// A catapult's greatest.
    pub(super) muzzle_speed: T,
    /// A catapult's.
    pub(super) fixed_elevation: Option<T>,
    pub(super) elevation_limits: [T; 2],
    pub(super) muzzle_offset: SVector<T, D>,
    pub(super) radius: T,
    pub(super) layers: Layers,
    up: SVector<T, D>,
    velocity: SVector<T, D>,
    inheritance: Inheritance<T>,
    pub(super) mass: T,
    drag_scale: T,
}

impl<T: Real, const D: usize> Gun<T, D> {
    /// A barrel that turns about `pivot` and fires at `muzzle_speed`, which must be above zero. The solver
    /// finds its direction.
    pub fn new(pivot: impl IntoVector<T, D>, muzzle_speed: T) -> Result<Self, InvalidValue> {
        Ok(Self {
            pivot: check::vector("pivot", pivot)?,
            muzzle_speed: check::positive("muzzle_speed", muzzle_speed)?,
            fixed_elevation: None,
            elevation_limits: [-T::PI, T::PI],
            muzzle_offset: SVector::zeros(),
            radius: T::ZERO,
            layers: Layers::default(),
            up: default_up(),
            velocity: SVector::zeros(),
            inheritance: Inheritance::NONE,
            mass: T::ONE,
            drag_scale: T::ONE,
        })
    }

    /// Says which way is up for the gun, at any length: elevations and the muzzle offset are measured toward it.
    /// The default is +Y. It need not oppose gravity, so a turret can lean with its tank.
    #[must_use]
    pub fn with_up(self, up: impl IntoVector<T, D>) -> Self {
        Self { up: up.into_vector(), ..self }
    }

    /// Makes it a catapult, which always throws at `elevation`: radians strictly between −π/2 and π/2. The
    /// solver finds its heading, and a speed up to the muzzle speed, short of one that drag would halve in a tick.
    /// Where wind lets two speeds reach the target, the default is the one that arrives first.
    #[must_use]
    pub fn with_fixed_elevation(self, elevation: T) -> Self {
        Self { fixed_elevation: Some(elevation), ..self }
    }

    /// How far the barrel may dip and rise, in radians. The default is all the way.
    #[must_use]
    pub fn with_elevation_limits(self, limits: RangeInclusive<T>) -> Self {
        Self { elevation_limits: limits.into_inner().into(), ..self }
    }

    /// Where the round appears, measured from the pivot in the barrel's own axes: `[forward, up]`, and in 3D
    /// `[forward, up, right]`. Up stays up when a 2D gun faces left.
    #[must_use]
    pub fn with_muzzle_offset(self, offset: impl IntoVector<T, D>) -> Self {
        Self { muzzle_offset: offset.into_vector(), ..self }
    }

    /// The shooter's velocity, and how much of it the round keeps.
    #[must_use]
    pub fn with_velocity(
        self,
        velocity: impl IntoVector<T, D>,
        inheritance: Inheritance<T>,
    ) -> Self {
        Self { velocity: velocity.into_vector(), inheritance, ..self }
    }

    /// The round's mass, on which the effect of drag depends. The default is 1 kg.
    #[must_use]
    pub fn with_mass(self, mass: T) -> Self {
        Self { mass, ..self }
    }

    /// The round's [`drag_scale`](Projectile::drag_scale).
    #[must_use]
    pub fn with_drag_scale(self, drag_scale: T) -> Self {
        Self { drag_scale, ..self }
    }

    /// The round's radius, with which it is swept through a world. The default is 0.
    #[must_use]
    pub fn with_radius(self, radius: T) -> Self {
        Self { radius, ..self }
    }

    /// The layers that the round hits, and so that can block it. The default is all.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The round that leaves when the barrel points along `direction`: for a turret that has not finished turning,
    /// or a shot with spread. `muzzle_speed` must not be negative. Limits do not apply.
    pub fn fire(
        &self,
        direction: impl IntoVector<T, D>,
        muzzle_speed: T,
    ) -> Result<Round<T, D>, InvalidValue> {
        self.validate()?;
        let upright = self.upright()?;
        let direction = direction.into_vector();
        check::direction("direction", direction)?;
        let body =
            self.round(&upright, direction, check::non_negative("muzzle_speed", muzzle_speed)?);
        let round = Round::fired(body, self.radius.as_f32(), self.layers);
        round.validate().map(|()| round)
    }

    pub(super) fn upright(&self) -> Result<Upright<D>, InvalidValue> {
        Upright::new(self.up)
    }

    /// Takes the gun's own [`upright`](Self::upright), which a solver works out once for all its flights.
    pub(super) fn round(
        &self,
        upright: &Upright<D>,
        direction: SVector<T, D>,
        muzzle_speed: T,
    ) -> Projectile<T, D> {
        let velocity = self.inheritance.launch_velocity(self.velocity, muzzle_speed, direction);
        let mut round = Projectile::new_unchecked(
            self.muzzle(upright, convert(direction)),
            velocity,
            self.mass,
        );
        round.drag_scale = self.drag_scale;
        round
    }

    fn muzzle(&self, upright: &Upright<D>, barrel: Vector<D>) -> SVector<T, D> {
        if self.muzzle_offset == SVector::<T, D>::zeros() {
            return self.pivot;
        }
        let offset: Vector<D> = convert(self.muzzle_offset);
        let barrel = upright.to_local(barrel);
        let heading = heading(barrel);
        let forward = barrel / length(barrel);
        let up = inclined(heading, -forward[1], length(level(forward)));
        let mut muzzle =
            upright.to_local(convert(self.pivot)) + forward * offset[0] + up * offset[1];
        if D == 3 {
            muzzle[0] -= heading[2] * offset[2];
            muzzle[2] += heading[0] * offset[2];
        }
        convert(upright.to_world(muzzle))
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        if let Some(elevation) = self.fixed_elevation
            && !(elevation.abs() < T::of(FRAC_PI_2))
        {
            let rule = Expected::Other("strictly between −π/2 and π/2");
            return Err(InvalidValue::new("elevation", elevation.as_f64(), rule));
        }
        let [lowest, highest] = self.elevation_limits;
        check::finite("elevation_limits", lowest)?;
        if check::finite("elevation_limits", highest)? < lowest {
            let rule = Expected::Other("a range that ends no lower than it starts");
            return Err(InvalidValue::new("elevation_limits", highest.as_f64(), rule));
        }
        check::vector("muzzle_offset", self.muzzle_offset)?;
        check::vector("velocity", self.velocity)?;
        check::vector("inherited velocity", self.velocity * self.inheritance.factor())?;
        check::within("radius", self.radius, 0.0..=MAX_COORDINATE.into())?;
        check::positive("mass", self.mass)?;
        check::non_negative("drag_scale", self.drag_scale).map(drop)
    }
}
