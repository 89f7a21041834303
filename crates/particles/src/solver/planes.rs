//! Contacts with the world and with pushers, each a plane that holds for one tick, and moves with its surface.

use super::bodies::{Block, Bodies, LANES, Row, Slots, Vector3s, Wide, any, refill};
use super::distance::friction;
use super::particles::{Supports, UNSUPPORTED};
use super::snags::Snags;
use super::surface::Surface;
use super::turning::Turning;
use super::{Settings, Substep, Tick};
use springald_math::internal::lanes::Mask;
use springald_math::{Checksum, Vector3};
use springald_physics::world::internal::Approach;
use springald_physics::world::{Contact, Probe};

/// The most planes that one particle has.
const MAX_PLANES: usize = 8;

/// Room is made for each particle to have this many planes that turn: a corner's.
const TURNING_PLANES: usize = 3;

/// An overlap with the world is undone within the tick, up to this many radii of it: an edit that came as far as a
/// particle's centre must not pass it with the next.
const RECOVERY_RADII: f32 = 1.25;

/// How fast, in m/s, a particle leaves any other overlap. Any faster would fling its neighbours.
const RECOVERY_SPEED: f32 = 1.0;

/// Snags and planes are solved in turn up to this often, until no snag is pressed by this fraction of a thickness.
const SNAG_ROUNDS: usize = 8;
const SETTLED: f32 = 0.02;

/// The offset of a lane that holds no plane.
const ABSENT: f32 = -1e30;

/// Requires `normal · shift ≥ offset`, on a surface that moves at `velocity`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    normal: Vector3<f32>,
    offset: f32,
    velocity: Vector3<f32>,
}

impl Plane {
    /// The plane that touches a pusher when it meets a particle that moves by `motion`, traced back to the start of the tick.
    #[inline]
    pub(super) fn of_pusher(approach: &Approach<3>, motion: Vector3<f32>, tick: &Tick<'_>) -> Self {
        let closing = (approach.motion - motion.cast()).dot(&approach.normal);
        let offset = (-approach.gap - closing * approach.moment) as f32;
        Self {
            normal: approach.normal.cast(),
            offset: offset.min(if approach.moment > 0.0 { 0.0 } else { recovery(tick) }),
            velocity: approach.motion.cast() / tick.dt,
        }
    }
}

/// Whose plane it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    World,
    /// A moving surface that already bears the particle, and so does not bounce it when it starts.
    Lift,
    Pusher,
}

/// How far [`RECOVERY_SPEED`] moves a particle in the tick.
#[inline]
fn recovery(tick: &Tick<'_>) -> f32 {
    if tick.position_only { f32::MAX } else { RECOVERY_SPEED * tick.dt }
}

/// A plane for each particle of one block.
#[derive(Clone, Copy, Default)]
struct PlaneBlock {
    normal: Block,
    velocity: Block,
    offset: Row,
    /// How much further a plane that turns has advanced than its velocity would take it.
    swerve: Row,
    /// 1 for a plane that nothing bounces on, and otherwise 0.
    deadness: Row,
    /// How fast the particle may leave at the end of this substep.
    exit_speed: Row,
    block: usize,
    /// A bit for each lane: whether the plane is a pusher's, and whether it has been pressed on in this
    /// substep and in this tick.
    pushers: u32,
    pressing: u32,
    pressed: u32,
}

impl PlaneBlock {
    /// How far behind their planes particles at `shift` are, at the end of a substep; zero if they are clear.
    #[inline(always)]
    fn depth<F: Wide>(&self, shift: Vector3s<F>, at: Substep) -> F {
        let normal = self.normal.load::<F>();
        let whole = F::load(&self.offset);
        // An overlap is undone steadily over the tick, or at `RECOVERY_SPEED` if that is sooner.
        let recovered = if at.position_only {
            whole
        } else {
            (whole * F::splat(at.fraction)).max(F::splat(RECOVERY_SPEED * at.end))
        };
        let offset =
            whole.min(recovered) + self.velocity.load::<F>().dot(normal) * F::splat(at.end);
        (offset + F::load(&self.swerve) - shift.dot(normal)).max(F::of(0.0))
    }
}

/// What a particle pressed on during the tick.
pub(crate) struct Touches {
    pub supports: Supports,
    pub pushed: bool,
    /// Of the fastest surface of the world.
    pub squared_speed: f32,
}

impl Touches {
    pub(super) const NONE: Self = Self { supports: UNSUPPORTED, pushed: false, squared_speed: 0.0 };
}

#[derive(Default)]
pub(crate) struct Planes {
    /// A block's plane blocks are in the order of its particles' planes, so those added last have the last word.
    plane_blocks: Vec<PlaneBlock>,
    /// For each block, how many plane blocks it has and where they are.
    stacks: Vec<(usize, [u32; MAX_PLANES])>,
    counts: Vec<u8>,
    /// With the plane block and the lane of each.
    turning: Vec<(usize, usize, Turning)>,
    pub(super) snags: Snags,
    pub bounces: usize,
}

impl Planes {
    pub(crate) fn reset(&mut self, blocks: usize) {
        self.plane_blocks.clear();
        self.plane_blocks.reserve(blocks * MAX_PLANES);
        self.turning.clear();
        self.snags.spans.clear();
        refill(&mut self.stacks, blocks, (0, [0; MAX_PLANES]));
        refill(&mut self.counts, blocks * LANES, 0);
    }

    /// Takes copies of the planes of `other`, whose first block is `first` here.
    #[cfg(feature = "parallel")]
    pub(super) fn take(&mut self, other: &Self, first: usize) {
        let earlier = self.plane_blocks.len();
        let moved = |planes: &PlaneBlock| PlaneBlock { block: first + planes.block, ..*planes };
        self.plane_blocks.extend(other.plane_blocks.iter().map(moved));
        for (stack, (depth, indices)) in self.stacks[first..].iter_mut().zip(&other.stacks) {
            *stack = (*depth, indices.map(|index| earlier as u32 + index));
        }
        self.counts[first * LANES..][..other.counts.len()].copy_from_slice(&other.counts);
        self.turning.extend(
            other.turning.iter().map(|&(index, lane, turning)| (earlier + index, lane, turning)),
        );
    }

    /// Forgets what was pressed, for another attempt at the tick.
    pub(crate) fn clear_touches(&mut self) {
        self.plane_blocks.iter_mut().for_each(|planes| planes.pressed = 0);
        self.bounces = 0;
        self.snags.forget();
    }

    /// Adds the plane of `surface` for the particle `sphere`. False if that has no room for more.
    #[inline(always)]
    pub(super) fn add_surface(
        &mut self,
        slot: usize,
        sphere: &Probe<3>,
        surface: &Surface,
        tick: &Tick<'_>,
    ) -> bool {
        let overlap = sphere.radius - surface.distance;
        let offset = overlap.min(recovery(tick).max(RECOVERY_RADII * sphere.radius));
        let plane = Plane { normal: surface.normal, offset, velocity: surface.carrier.belt };
        let Some(motion) = &surface.carrier.motion else {
            return self.add(slot, plane, surface.role);
        };
        if motion.turns() {
            let turning = Turning::new(surface, motion, sphere, tick.settings.substeps);
            return self.add_turning(slot, plane, surface.role, turning);
        }
        self.add(
            slot,
            Plane { velocity: plane.velocity + motion.shift / tick.dt, ..plane },
            surface.role,
        )
    }

    fn add_turning(&mut self, slot: usize, mut plane: Plane, role: Role, turning: Turning) -> bool {
        if turning.is_late() {
            plane.offset = 0.0;
        }
        if !self.add(slot, plane, role) {
            return false;
        }
        if self.turning.is_empty() {
            // Not reserved with the rest, since most worlds need none.
            self.turning.reserve(self.counts.len() * TURNING_PLANES);
        }
        let index = self.stacks[slot / LANES].1[usize::from(self.counts[slot]) - 1];
        self.turning.push((index as usize, slot % LANES, turning));
        true
    }

    /// False if the particle has no room for more.
    #[inline]
    pub(super) fn add(&mut self, slot: usize, plane: Plane, role: Role) -> bool {
        let block = slot / LANES;
        let lane = slot % LANES;
        let count = usize::from(self.counts[slot]);
        if count == MAX_PLANES {
            return false;
        }
        let (depth, stack) = &mut self.stacks[block];
        if count == *depth {
            stack[count] = self.plane_blocks.len() as u32;
            *depth += 1;
            self.plane_blocks.push(PlaneBlock {
                offset: [ABSENT; LANES],
                block,
                ..PlaneBlock::default()
            });
        }
        let planes = &mut self.plane_blocks[stack[count] as usize];
        planes.normal.set(lane, plane.normal);
        planes.velocity.set(lane, plane.velocity);
        planes.offset[lane] = plane.offset;
        planes.deadness[lane] = f32::from(role == Role::Lift);
        planes.pushers |= u32::from(role == Role::Pusher) << lane;
        self.counts[slot] += 1;
        true
    }

    #[inline]
    pub(crate) fn touches(&self, slot: usize) -> Touches {
        let lane = slot % LANES;
        let mut found = 0;
        let mut touches = Touches::NONE;
        for &index in &self.stacks[slot / LANES].1[..usize::from(self.counts[slot])] {
            let planes = &self.plane_blocks[index as usize];
            if (planes.pressed & planes.pushers) >> lane & 1 == 1 {
                touches.pushed = true;
            } else if planes.pressed >> lane & 1 == 1 {
                let squared_speed = planes.velocity.get(lane).norm_squared();
                touches.squared_speed = touches.squared_speed.max(squared_speed);
                if found < touches.supports.len() {
                    touches.supports[found] = planes.normal.get(lane);
                    found += 1;
                }
            }
        }
        touches
    }

    /// The planes of one particle.
    #[inline]
    fn of(&self, slot: usize) -> impl Iterator<Item = Plane> {
        let lane = slot % LANES;
        self.stacks[slot / LANES].1[..usize::from(self.counts[slot])].iter().map(move |&index| {
            let planes = &self.plane_blocks[index as usize];
            Plane {
                normal: planes.normal.get(lane),
                offset: planes.offset[lane],
                velocity: planes.velocity.get(lane),
            }
        })
    }

    /// Whether one of its own planes keeps a particle, which moves by up to `reach`, from coming more than `spare`
    /// nearer the plane of `contact` in `dt`.
    #[inline]
    pub(super) fn holds_off(
        &self,
        slot: usize,
        contact: &Contact<3>,
        reach: f32,
        (spare, dt): (f32, f32),
    ) -> bool {
        self.of(slot).any(|plane| {
            let lag =
                ((plane.velocity - contact.surface_velocity).dot(&plane.normal) * dt).min(0.0);
            let left = spare + plane.offset + lag;
            left >= 0.0
                && (plane.normal - contact.normal).norm_squared() * reach * reach <= left * left
        })
    }

    pub(crate) fn has_near_spans(&self) -> bool {
        !self.snags.spans.is_empty()
    }

    /// Adds to `sum` the planes that touch a particle of `radius`. False if any of its planes moves.
    pub(super) fn add_bed(&self, slot: usize, radius: f32, sum: &mut Checksum) -> bool {
        for plane in self.of(slot).filter(|plane| plane.offset > -0.25 * radius) {
            sum.add(&(slot, plane.normal, plane.offset));
        }
        self.turning.is_empty() && self.of(slot).all(|plane| plane.velocity == Vector3::zeros())
    }

    /// Puts the planes that turn where they are at the end of a substep.
    #[inline(always)]
    pub(crate) fn turn(&mut self, bodies: &Bodies, at: Substep) {
        for (index, lane, turning) in &mut self.turning {
            let planes = &mut self.plane_blocks[*index];
            let placed = turning.advance(bodies.shift.at(planes.block * LANES + *lane), at);
            let straight = placed.velocity.dot(&placed.normal) * at.end;
            planes.normal.set(*lane, placed.normal);
            planes.velocity.set(*lane, placed.velocity);
            planes.swerve[*lane] = placed.advance.map_or(ABSENT, |advance| advance - straight);
        }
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
        for planes in &mut self.plane_blocks {
            let normal = planes.normal.load::<F>();
            let surface = planes.velocity.load::<F>();
            let velocity = bodies.velocity[planes.block].load::<F>();
            let relative = velocity - surface;
            let closing = -relative.dot(normal);
            let offset = F::load(&planes.offset)
                + F::load(&planes.swerve)
                + surface.dot(normal) * F::splat(at.end - at.length);
            let gap = bodies.shift[planes.block].load::<F>().dot(normal) - offset;
            let strikes = F::splat(settings.bounce_speed()).lt(closing)
                & gap
                    .lt((closing + F::splat(settings.gravity.norm() * at.length))
                        * F::splat(at.length));
            if any(strikes) {
                let restitution =
                    F::splat(settings.restitution) * (F::of(1.0) - F::load(&planes.deadness));
                let impulse = F::select(strikes, closing * (F::of(1.0) + restitution), zero);
                let friction_loss =
                    friction(relative, normal, impulse * F::splat(settings.friction));
                bodies.velocity[planes.block].store(velocity + normal * impulse - friction_loss);
                planes.pressed |= strikes.bits() & planes.pushers;
                self.bounces += strikes.bits().count_ones() as usize;
            }
        }
    }

    /// Moves particles out to their planes, with Coulomb friction `coefficient`.
    #[inline(always)]
    pub(crate) fn project<F: Wide>(&mut self, bodies: &mut Bodies, coefficient: f32, at: Substep) {
        let zero = F::of(0.0);
        for planes in &mut self.plane_blocks {
            let normal = planes.normal.load::<F>();
            let surface = planes.velocity.load::<F>();
            let shift = bodies.shift[planes.block].load::<F>();
            let advance = surface.dot(normal);
            let depth = planes.depth(shift, at);
            let pressing = zero.lt(depth);
            planes.pressing = pressing.bits();
            if planes.pressing == 0 {
                continue;
            }
            planes.pressed |= planes.pressing;
            let slip = shift - bodies.previous[planes.block].load() - surface * F::splat(at.length);
            let friction_loss = friction(slip, normal, depth * F::splat(coefficient));
            bodies.shift[planes.block].store(shift + normal * depth - friction_loss);
            let exit_speed = bodies.velocity[planes.block].load::<F>().dot(normal).max(advance);
            planes.exit_speed = F::select(pressing, exit_speed, F::splat(f32::MAX)).to_array();
        }
    }

    /// Moves spans out to the planes of their snags, and nothing else.
    pub(crate) fn depenetrate_spans(&self, bodies: &mut Bodies, at: Substep) {
        self.snags.project(bodies, 0.0, at);
    }

    /// Moves spans off their snags, with Coulomb friction `coefficient`. Particles' own planes have the last word.
    #[inline(always)]
    pub(super) fn project_spans<F: Wide>(
        &mut self,
        bodies: &mut Bodies,
        coefficient: f32,
        at: Substep,
    ) {
        for _ in 0..SNAG_ROUNDS {
            let depth = self.snags.project(bodies, coefficient, at);
            if depth > 0.0 {
                self.snags.was_pressed = true;
                self.depenetrate::<F>(bodies, at);
            }
            if depth < SETTLED {
                break;
            }
        }
    }

    /// Moves particles out to their planes, and nothing else.
    #[inline(always)]
    pub(crate) fn depenetrate<F: Wide>(&self, bodies: &mut Bodies, at: Substep) {
        for planes in &self.plane_blocks {
            let normal = planes.normal.load::<F>();
            let shift = &mut bodies.shift[planes.block];
            shift.add(normal * planes.depth(shift.load::<F>(), at));
        }
    }

    /// Takes back the speed that being moved out of an overlap has given, and applies rolling drag.
    #[inline(always)]
    pub(crate) fn solve_velocities<F: Wide>(&self, bodies: &mut Bodies, rolling_loss: f32) {
        for planes in &self.plane_blocks {
            if planes.pressing == 0 {
                continue;
            }
            let normal = planes.normal.load::<F>();
            let exit_speed = F::load(&planes.exit_speed);
            let mut velocity = bodies.velocity[planes.block].load::<F>();
            velocity = velocity - normal * (velocity.dot(normal) - exit_speed).max(F::of(0.0));
            if rolling_loss > 0.0 {
                let relative = velocity - planes.velocity.load();
                let pressing = exit_speed.lt(F::splat(f32::MAX));
                let loss = F::select(pressing, F::splat(rolling_loss), F::of(0.0));
                velocity = velocity - (relative - normal * relative.dot(normal)) * loss;
            }
            bodies.velocity[planes.block].store(velocity);
        }
    }
}
