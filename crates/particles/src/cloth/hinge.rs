//! Cloth whose pins are all on one upright line, as a flag's are, can swing round that at no cost. Links that are solved
//! in turn exert a slight torque, which in still air would keep it going round for ever. So its hem rubs on its pole.

use super::Cloth;
use springald_math::Vector3;
use springald_math::internal::direction;

/// A line is upright within this sine. About any other, the cloth's weight holds it.
const UPRIGHT: f32 = 0.25;

/// Pins are on a line if none is further from it than this fraction of the spacing.
const ON_LINE: f32 = 0.25;

/// How fast the rubbing slows it, in rad/s².
const RUBBING: f32 = 3.0;

impl Cloth {
    /// The first pin, and the direction of the upright line that all are on.
    fn hinge(&self) -> Option<(usize, Vector3<f32>)> {
        let particles = &self.state.particles;
        let down = direction(self.state.options.gravity)?;
        let first = self.pins().next()?;
        let axis = direction(particles.line(first, self.pins().last()?)).unwrap_or(down);
        let is_on_line = |pin: usize| {
            particles.line(first, pin).cross(&axis).norm() < ON_LINE * self.topology.spacing
        };
        (axis.cross(&down).norm() < UPRIGHT && self.pins().all(is_on_line)).then_some((first, axis))
    }

    pub(super) fn rub_on_pole(&mut self, dt: f32) {
        let Some((pin, axis)) = self.hinge() else { return };
        let particles = &mut self.state.particles;
        let held = (0..particles.len()).filter(|&index| self.labels[index] == self.labels[pin]);
        let mut momentum = 0.0;
        let mut inertia = f32::MIN_POSITIVE;
        for index in held.clone().filter(|&index| particles.inverse_masses[index] > 0.0) {
            let way = axis.cross(&particles.line(pin, index));
            let velocity = particles.velocities[index] - particles.velocities[pin];
            momentum += way.dot(&velocity) / particles.inverse_masses[index];
            inertia += way.norm_squared() / particles.inverse_masses[index];
        }
        let lost = (momentum / inertia).clamp(-RUBBING * dt, RUBBING * dt);
        for index in held {
            if particles.inverse_masses[index] > 0.0 {
                particles.add_velocity(index, axis.cross(&particles.line(pin, index)) * -lost);
            }
        }
    }
}
