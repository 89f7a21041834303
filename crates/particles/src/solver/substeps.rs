//! The substep loop.

use super::bodies::{Bodies, Wide, any};
use super::planes::Planes;
use super::{Constraints, Settings, Substep, Surroundings, Tick};
use springald_math::internal::lanes::{Kernel, Simd, Vector};
use springald_math::{Aabb, exp};

pub(super) struct Substeps<'a, C> {
    pub bodies: &'a mut Bodies,
    pub planes: &'a mut Planes,
    pub constraints: &'a mut C,
    pub surroundings: &'a mut Surroundings,
    pub tick: &'a Tick<'a>,
}

impl<C: Constraints> Kernel for Substeps<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.run_on::<S::F32x8>();
    }
}

impl<C: Constraints> Substeps<'_, C> {
    #[inline(always)]
    fn run_on<F: Wide>(self) {
        let Self { bodies, planes, constraints, surroundings, tick } = self;
        let Tick { ref settings, dt, position_only, .. } = *tick;
        let friction = if position_only { 0.0 } else { settings.friction };
        let length = dt / settings.substeps as f32;
        let drag_factor = decay(settings.drag, length);
        let rolling_loss = 1.0 - decay(settings.rolling_drag, length);
        let duration = if position_only { 0.0 } else { dt };
        let after = |done: usize| {
            let fraction = done as f32 / settings.substeps as f32;
            Substep {
                index: done.saturating_sub(1),
                length,
                end: length * done as f32,
                fraction,
                time_left: duration * (1.0 - fraction),
                position_only,
            }
        };
        constraints.begin(bodies, after(0));
        for at in (1..=settings.substeps).map(after) {
            if !position_only {
                planes.turn(bodies, at);
                constraints.apply_impulses::<F>(bodies, at);
                if settings.restitution > 0.0 {
                    planes.bounce::<F>(bodies, settings, at);
                }
                integrate::<F>(bodies, settings, drag_factor, length);
            } else {
                bodies.previous.copy_from_slice(&bodies.shift);
            }
            constraints.project::<F>(bodies, at);
            planes.project::<F>(bodies, friction, at);
            if planes.has_near_spans() {
                planes.snags.keep_up(bodies, surroundings, tick, at);
                planes.project_spans::<F>(bodies, friction, at);
            }
            if let Some(interior) = &settings.interior {
                clamp_to_interior::<F>(bodies, interior);
            }
            if !position_only {
                derive_velocity::<F>(bodies, length);
                constraints.solve_velocities(bodies);
                planes.solve_velocities::<F>(bodies, rolling_loss);
            }
        }
        constraints.finish::<F>(bodies, planes, after(settings.substeps));
    }
}

/// The fraction that is left after decaying at `rate` for `time`.
pub(crate) fn decay(rate: f32, time: f32) -> f32 {
    if rate > 0.0 { exp(-rate * time) } else { 1.0 }
}

#[inline(always)]
fn integrate<F: Wide>(bodies: &mut Bodies, settings: &Settings, drag_factor: f32, length: f32) {
    let gain = Vector::splat(&(settings.gravity * length));
    let max_speed = F::splat(settings.max_speed);
    for block in 0..bodies.shift.len() {
        let old = bodies.velocity[block].load::<F>();
        let mut new = old * F::splat(drag_factor) + gain;
        let squared = new.dot(new);
        let too_fast = (max_speed * max_speed).lt(squared);
        if any(too_fast) {
            new = Vector::select(too_fast, new * (max_speed / squared.sqrt()), new);
        }
        let velocity =
            Vector::select(F::of(0.0).lt(F::load(&bodies.inverse_mass[block])), new, old);
        bodies.velocity[block].store(velocity);
        bodies.previous[block] = bodies.shift[block];
        bodies.shift[block].add(velocity * F::splat(length));
    }
}

#[inline(always)]
pub(crate) fn clamp_to_interior<F: Wide>(bodies: &mut Bodies, interior: &Aabb<f32, 3>) {
    let min = Vector::<F, 3>::splat(&interior.min);
    let max = Vector::<F, 3>::splat(&interior.max);
    for block in 0..bodies.shift.len() {
        let origin = bodies.origin[block].load();
        let shift = bodies.shift[block].load::<F>();
        let is_free = F::of(0.0).lt(F::load(&bodies.inverse_mass[block]));
        let inside = shift.max(min - origin).min(max - origin);
        bodies.shift[block].store(Vector::select(is_free, inside, shift));
    }
}

#[inline(always)]
fn derive_velocity<F: Wide>(bodies: &mut Bodies, length: f32) {
    let rate = F::splat(1.0 / length);
    for block in 0..bodies.shift.len() {
        let moved = bodies.shift[block].load::<F>() - bodies.previous[block].load();
        bodies.velocity[block].store(moved * rate);
    }
}
