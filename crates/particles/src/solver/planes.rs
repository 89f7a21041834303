//! Contacts with the world and with pushers, each a plane that holds for one tick.

use super::bodies::{Block, Bodies, LANES, Row, Vector3s, Wide, any, refill};
use super::distance::friction;
use super::particles::{Supports, UNSUPPORTED};
use super::{Settings, Substep};
use springald_math::Vector3;
use springald_math::internal::lanes::Mask;

/// The most planes that one particle has.
const LAYERS: usize = 8;

/// How fast, in m/s, a particle found inside something is moved out. Any faster would fling its neighbours.
const RECOVERY_SPEED: f32 = 1.0;

/// The level of a lane that holds no plane.
const ABSENT: f32 = -1e30;

/// Requires `normal · shift ≥ level`, on a surface that moves at `velocity`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: Vector3<f32>,
    pub level: f32,
    pub velocity: Vector3<f32>,
}

impl Plane {
    pub(crate) fn fixed(normal: Vector3<f32>, level: f32) -> Self {
        Self { normal, level, velocity: Vector3::zeros() }
    }
}

/// A plane for each particle of one block.
#[derive(Clone, Copy, Default)]
struct Layer {
    normal: Block,
    velocity: Block,
    level: Row,
    /// How fast the particle may leave at the end of this substep.
    exit_speed: Row,
    block: usize,
    /// A bit for each lane: whether the plane is a pusher's, and whether it has been pressed on in this
    /// substep and in this tick.
    pushers: u32,
    pressing: u32,
    pressed: u32,
}

impl Layer {
    /// How far behind their planes particles at `shift` are, at the end of a substep; zero if they are clear.
    #[inline(always)]
    fn depth<F: Wide>(&self, shift: Vector3s<F>, at: Substep) -> F {
        let recovered = F::splat(if at.settling { f32::MAX } else { RECOVERY_SPEED * at.end });
        let normal = self.normal.load::<F>();
        let level = F::load(&self.level).min(recovered)
            + self.velocity.load::<F>().dot(normal) * F::splat(at.end);
        (level - shift.dot(normal)).max(F::of(0.0))
    }
}

/// What a particle pressed on during the tick.
pub(crate) struct Touches {
    pub supports: Supports,
    pub pushed: bool,
}

#[derive(Default)]
pub(crate) struct Planes {
    /// A block's layers are in the order of its particles' planes, so those added last have the last word.
    layers: Vec<Layer>,
    /// For each block, how many layers it has and where they are.
    stacks: Vec<(usize, [u32; LAYERS])>,
    counts: Vec<u8>,
    pub bounces: usize,
}

impl Planes {
    pub(crate) fn reset(&mut self, blocks: usize) {
        self.layers.clear();
        self.layers.reserve(blocks * LAYERS);
        refill(&mut self.stacks, blocks, (0, [0; LAYERS]));
        refill(&mut self.counts, blocks * LANES, 0);
    }

    /// Forgets what was pressed, for another attempt at the tick.
    pub(crate) fn rewind(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.pressed = 0);
        self.bounces = 0;
    }

    /// False if the particle has no room for more.
    #[inline]
    pub(crate) fn add(&mut self, slot: usize, plane: Plane, is_pusher: bool) -> bool {
        let (block, lane, count) = (slot / LANES, slot % LANES, usize::from(self.counts[slot]));
        if count == LAYERS {
            return false;
        }
        let (depth, stack) = &mut self.stacks[block];
        if count == *depth {
            stack[count] = self.layers.len() as u32;
            *depth += 1;
            self.layers.push(Layer { level: [ABSENT; LANES], block, ..Layer::default() });
        }
        let layer = &mut self.layers[stack[count] as usize];
        layer.normal.set(lane, plane.normal);
        layer.velocity.set(lane, plane.velocity);
        layer.level[lane] = plane.level;
        layer.pushers |= u32::from(is_pusher) << lane;
        self.counts[slot] += 1;
        true
    }

    #[inline]
    pub(crate) fn touches(&self, slot: usize) -> Touches {
        let (lane, mut found) = (slot % LANES, 0);
        let mut touches = Touches { supports: UNSUPPORTED, pushed: false };
        for &index in &self.stacks[slot / LANES].1[..usize::from(self.counts[slot])] {
            let layer = &self.layers[index as usize];
            if (layer.pressed & layer.pushers) >> lane & 1 == 1 {
                touches.pushed = true;
            } else if layer.pressed >> lane & 1 == 1 && found < touches.supports.len() {
                touches.supports[found] = layer.normal.get(lane);
                found += 1;
            }
        }
        touches
    }

    /// Reflects the particles that would strike a plane in this substep. An impulse cannot add energy.
    #[inline(always)]
    pub(crate) fn bounce<F: Wide>(
        &mut self,
        bodies: &mut Bodies,
        settings: &Settings,
        at: Substep,
    ) {
        let zero = F::of(0.0);
        for layer in &mut self.layers {
            let (normal, surface) = (layer.normal.load::<F>(), layer.velocity.load::<F>());
            let velocity = bodies.velocity[layer.block].load::<F>();
            let relative = velocity - surface;
            let closing = -relative.dot(normal);
            let level = F::load(&layer.level) + surface.dot(normal) * F::splat(at.end - at.length);
            let gap = bodies.shift[layer.block].load::<F>().dot(normal) - level;
            let strikes = F::splat(settings.bounce_speed()).lt(closing)
                & gap
                    .lt((closing + F::splat(settings.gravity.norm() * at.length))
                        * F::splat(at.length));
            if any(strikes) {
                let impulse =
                    F::select(strikes, closing * F::splat(1.0 + settings.restitution), zero);
                let rubbed = friction(relative, normal, impulse * F::splat(settings.friction));
                bodies.velocity[layer.block].store(velocity + normal * impulse - rubbed);
                layer.pressed |= strikes.bits() & layer.pushers;
                self.bounces += strikes.bits().count_ones() as usize;
            }
        }
    }

    /// Moves particles out to their planes, with Coulomb friction `grip`.
    #[inline(always)]
    pub(crate) fn project<F: Wide>(&mut self, bodies: &mut Bodies, grip: f32, at: Substep) {
        let zero = F::of(0.0);

        for layer in &mut self.layers {
            let (normal, surface) = (layer.normal.load::<F>(), layer.velocity.load::<F>());
            let (shift, advance) = (bodies.shift[layer.block].load::<F>(), surface.dot(normal));
            let depth = layer.depth(shift, at);
            let pressing = zero.lt(depth);
            layer.pressing = pressing.bits();
            if layer.pressing == 0 {
                continue;
            }
            layer.pressed |= layer.pressing;
            let slip = shift - bodies.previous[layer.block].load() - surface * F::splat(at.length);
            let rubbed = friction(slip, normal, depth * F::splat(grip));
            bodies.shift[layer.block].store(shift + normal * depth - rubbed);
            let exit_speed = bodies.velocity[layer.block].load::<F>().dot(normal).max(advance);
            layer.exit_speed = F::select(pressing, exit_speed, F::splat(f32::MAX)).to_array();
        }
    }

    /// Moves particles out to their planes, and nothing else.
    #[inline(always)]
    pub(crate) fn confine<F: Wide>(&self, bodies: &mut Bodies, at: Substep) {
        for layer in &self.layers {
            let (normal, shift) = (layer.normal.load::<F>(), &mut bodies.shift[layer.block]);
            shift.add(normal * layer.depth(shift.load::<F>(), at));
        }
    }

    /// Takes back the speed that being moved out of an overlap has given, and applies rolling drag.
    #[inline(always)]
    pub(crate) fn calm<F: Wide>(&self, bodies: &mut Bodies, rolling_loss: f32) {
        for layer in &self.layers {
            if layer.pressing == 0 {
                continue;
            }
            let (normal, exit_speed) = (layer.normal.load::<F>(), F::load(&layer.exit_speed));
            let mut velocity = bodies.velocity[layer.block].load::<F>();
            velocity = velocity - normal * (velocity.dot(normal) - exit_speed).max(F::of(0.0));
            if rolling_loss > 0.0 {
                let relative = velocity - layer.velocity.load();
                let pressing = exit_speed.lt(F::splat(f32::MAX));
                let loss = F::select(pressing, F::splat(rolling_loss), F::of(0.0));
                velocity = velocity - (relative - normal * relative.dot(normal)) * loss;
            }
            bodies.velocity[layer.block].store(velocity);
        }
    }
}
