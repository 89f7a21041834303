//! The trait through which every simulation collides.

use super::past::{Move, Past};
use super::{Cast, Contact, Edit, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose};
use springald_math::{Aabb, IntoVector};
use std::sync::Arc;

/// The most hits that the provided [`World::cast_all`] collects.
const MAX_REPEATED_CASTS: usize = 4096;

/// Geometry that simulations collide with: `World<2>` in the plane, `World<3>` in space.
///
/// Only [`cast`](World::cast) is required. The rest have correct defaults that a world may improve on.
///
/// ```
/// use springald_physics::world::{Cast, Hit, Surface, World};
///
/// /// Flat ground at y = 0.
/// struct Ground;
///
/// impl World<3> for Ground {
///     fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
///         let reach = cast.radius + cast.half_axis.y.abs();
///         let from = cast.start.y - reach;
///         let to = cast.end.y - reach;
///         let fraction = from.max(0.0) / (from - to);
///         (to <= 0.0 && to < from).then(|| Hit::new(cast, fraction, [0.0, 1.0, 0.0], Surface::default()))
///     }
/// }
///
/// assert_eq!(Ground.raycast([0.0, 2.0, 0.0], [0.0, -6.0, 0.0]).unwrap().distance, 2.0);
/// ```
pub trait World<const D: usize> {
    /// The first thing that `cast` touches.
    ///
    /// A sweep that goes nowhere reports its deepest overlap. Ties go to the deeper overlap, then the
    /// lower object id, then the lower part.
    fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>>;

    /// Replaces `hits` with everything that `cast` touches, in path order.
    ///
    /// The default casts again from just past each hit, so it merges hits closer together than about
    /// a millionth of the coordinates, gives a sweep's first hit only, and stops at 4,096.
    fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
        hits.clear();
        let motion = cast.end - cast.start;
        let length = motion.norm();
        let skip = 8.0 * f32::EPSILON * (cast.start.amax() + cast.end.amax()) / length;
        let most = if cast.listing.fractions > 0 {
            cast.listing.fractions.into()
        } else {
            MAX_REPEATED_CASTS
        };
        let mut rest = *cast;
        let mut done = 0.0;
        while let Some(mut hit) = self.cast(&rest) {
            hit.fraction = done + hit.fraction * (1.0 - done);
            hit.distance += done * length;
            hits.push(hit);
            done = hit.fraction + skip;
            if !(done < 1.0) || !cast.is_ray() || hits.len() >= most {
                break;
            }
            rest.start = cast.start + motion * done;
            rest.moments[0] = cast.moment_of(&Hit { fraction: done, ..hit });
        }
    }

    /// Replaces `contacts` with one for each piece that `probe` touches, by object id and then part.
    ///
    /// The default gives the deepest only.
    fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
        contacts.clear();
        contacts.extend(self.closest(probe));
    }

    /// The nearest surface within `probe`, whose radius is thus the limit of the search.
    fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
        let hit = self.cast(&probe.at_rest())?;
        let contact = Contact::new(hit.point, probe.radius - hit.depth, hit.normal, hit.surface);
        Some(Contact { surface_velocity: hit.surface_velocity, ..contact })
    }

    /// Where `object` stands as the tick starts: the frame of a hit's [`local_point`](Hit::local_point). `None` if it
    /// is gone. The default is the world's own frame.
    fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
        let _ = object;
        Some(ShapePose::default())
    }

    /// How `object` moves during this tick; `None`, the default, if casts find it standing still.
    ///
    /// A world that gives a motion must sweep casts against it [during](Cast::during) their moments, and answer
    /// [`has_movers_within`](World::has_movers_within). To a cast that begins at moment 1, the move is over, and adds
    /// nothing to a surface's velocity.
    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
        let _ = object;
        None
    }

    /// Whether anything on `layers` that has a [motion](World::motion_of) may reach into `bounds` during this tick. It
    /// may be true in vain. The default is false.
    fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
        let _ = (bounds, layers);
        false
    }

    /// Shows `visit` each of this tick's moves, in any order. For histories.
    #[doc(hidden)]
    fn visit_moves(&self, visit: &mut dyn FnMut(&Move<D>)) {
        let _ = visit;
    }

    /// Calls `ask` once, with this world as it was before the moves of `past`. For histories.
    #[doc(hidden)]
    fn ask_in_past(&self, past: &dyn Past<D>, ask: &mut dyn FnMut(&dyn World<D>)) {
        let _ = past;
        ask(&self);
    }

    /// A number that changes whenever any answer might, and that no other world with other answers shares.
    ///
    /// With `None`, the default, simulations cast every step. Colliders that move without its knowledge, as an
    /// engine's do, must give `None`.
    ///
    /// With a revision, even a world that has only [`cast`](World::cast) is not cast on each step of a straight round:
    /// one thin sphere is swept along the whole path, and tested at rest at its start. A level that never changes can
    /// give any constant of its own.
    fn revision(&self) -> Option<u64> {
        None
    }

    /// A box round everything that has appeared or moved since `revision`: empty if things have only
    /// been removed, `None` if unknown. Free space outside it is still free.
    fn added_since(&self, revision: u64) -> Option<Aabb<f32, D>> {
        (self.revision() == Some(revision)).then(Aabb::empty)
    }

    /// Shows `visit` the edits since `revision`, which between them cover [`World::added_since`]; false if unknown.
    /// For what sleeps, or has proved space free.
    #[doc(hidden)]
    fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<D>)) -> bool {
        let Some(added) = self.added_since(revision) else { return false };
        visit(&Edit { added, disturbed: Aabb::around([0.0; D], [super::MAX_COORDINATE; D]) });
        true
    }

    /// Proves space free. A box moves and grows steadily from `from` (fraction 0) to `to` (fraction 1);
    /// before the fraction returned, it touches no surface on `layers`, at any moment of the tick.
    ///
    /// The answer may be too low but never too high. The default, 0, proves nothing. With [`Layers::NONE`] it
    /// should be 1, which is how simulations tell that a world has a clearance of its own.
    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>, layers: Layers) -> f32 {
        let _ = (from, to, layers);
        0.0
    }

    /// Replaces `fractions` with the [clearance](World::clearance) of each pair of boxes. For the swarm.
    #[doc(hidden)]
    fn clearance_batch(&self, questions: &[([Aabb<f32, D>; 2], Layers)], fractions: &mut Vec<f32>) {
        fractions.clear();
        fractions
            .extend(questions.iter().map(|([from, to], layers)| self.clearance(from, to, *layers)));
    }

    /// Whether `cast` touches anything. Often quicker than finding the first.
    fn is_blocked(&self, cast: &Cast<D>) -> bool {
        self.cast(cast).is_some()
    }

    /// Replaces `hits` with the answer to each of `casts`, in their order.
    fn cast_batch(&self, casts: &[Cast<D>], hits: &mut Vec<Option<Hit<D>>>) {
        hits.clear();
        hits.resize(casts.len(), None);
        // Copying a miss as soon as it is written would wait for it.
        for (cast, answer) in casts.iter().zip(hits) {
            if let Some(hit) = self.cast(cast) {
                *answer = Some(hit);
            }
        }
    }

    /// As [`World::cast_batch`], on rayon's threads.
    #[cfg(feature = "parallel")]
    fn par_cast_batch(&self, casts: &[Cast<D>], hits: &mut Vec<Option<Hit<D>>>)
    where
        Self: Sized + Sync,
    {
        use rayon::prelude::*;
        /// Casts that a thread takes at a time.
        const SHARE: usize = 512;
        hits.clear();
        hits.resize(casts.len(), None);
        let shares = casts.par_chunks(SHARE).zip(hits.par_chunks_mut(SHARE));
        shares.for_each_init(Vec::new, |answers, (casts, hits)| {
            self.cast_batch(casts, answers);
            hits.iter_mut().zip(answers).for_each(|(hit, answer)| *hit = *answer);
        });
    }

    /// Short for casting [`Cast::ray`].
    #[inline]
    fn raycast(
        &self,
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
    ) -> Option<Hit<D>>
    where
        Self: Sized,
    {
        self.cast(&Cast::ray(start, end))
    }

    /// Short for casting [`Cast::sphere`].
    #[inline]
    fn sweep_sphere(
        &self,
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
    ) -> Option<Hit<D>>
    where
        Self: Sized,
    {
        self.cast(&Cast::sphere(start, end, radius))
    }

    /// Short for casting [`Cast::capsule`].
    #[inline]
    fn sweep_capsule(
        &self,
        start: impl IntoVector<f32, D>,
        end: impl IntoVector<f32, D>,
        radius: f32,
        half_axis: impl IntoVector<f32, D>,
    ) -> Option<Hit<D>>
    where
        Self: Sized,
    {
        self.cast(&Cast::capsule(start, end, radius, half_axis))
    }

    /// Whether nothing lies between two points. A surface that `target` lies on blocks the view.
    #[inline]
    fn line_of_sight(&self, eye: impl IntoVector<f32, D>, target: impl IntoVector<f32, D>) -> bool
    where
        Self: Sized,
    {
        !self.is_blocked(&Cast::ray(eye, target))
    }

    /// The nearest surface no further than `within` from `point`; `within` may be infinite.
    #[inline]
    fn closest_point(&self, point: impl IntoVector<f32, D>, within: f32) -> Option<Contact<D>>
    where
        Self: Sized,
    {
        let radius = if within > super::MAX_COORDINATE { super::MAX_COORDINATE } else { within };
        self.closest(&Probe::sphere(point, radius))
    }
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EmptyWorld;

impl<const D: usize> World<D> for EmptyWorld {
    fn cast(&self, _: &Cast<D>) -> Option<Hit<D>> {
        None
    }

    fn revision(&self) -> Option<u64> {
        Some(0)
    }

    fn clearance(&self, _: &Aabb<f32, D>, _: &Aabb<f32, D>, _: Layers) -> f32 {
        1.0
    }
}

macro_rules! through_pointer {
    ($($pointer:ty),*) => {$(
        impl<W: World<D> + ?Sized, const D: usize> World<D> for $pointer {
            #[inline]
            fn cast(&self, cast: &Cast<D>) -> Option<Hit<D>> {
                (**self).cast(cast)
            }
            fn cast_all(&self, cast: &Cast<D>, hits: &mut Vec<Hit<D>>) {
                (**self).cast_all(cast, hits);
            }
            fn overlap(&self, probe: &Probe<D>, contacts: &mut Vec<Contact<D>>) {
                (**self).overlap(probe, contacts);
            }
            fn closest(&self, probe: &Probe<D>) -> Option<Contact<D>> {
                (**self).closest(probe)
            }
            fn pose_of(&self, object: ObjectId) -> Option<ShapePose<D>> {
                (**self).pose_of(object)
            }
            fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<D>> {
                (**self).motion_of(object)
            }
            fn has_movers_within(&self, bounds: &Aabb<f32, D>, layers: Layers) -> bool {
                (**self).has_movers_within(bounds, layers)
            }
            fn visit_moves(&self, visit: &mut dyn FnMut(&Move<D>)) {
                (**self).visit_moves(visit);
            }
            fn ask_in_past(&self, past: &dyn Past<D>, ask: &mut dyn FnMut(&dyn World<D>)) {
                (**self).ask_in_past(past, ask);
            }
            fn revision(&self) -> Option<u64> {
                (**self).revision()
            }
            fn added_since(&self, revision: u64) -> Option<Aabb<f32, D>> {
                (**self).added_since(revision)
            }
            fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<D>)) -> bool {
                (**self).visit_edits_since(revision, visit)
            }
            #[inline]
            fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>, layers: Layers) -> f32 {
                (**self).clearance(from, to, layers)
            }
            #[inline]
            fn is_blocked(&self, cast: &Cast<D>) -> bool {
                (**self).is_blocked(cast)
            }
            fn clearance_batch(&self, questions: &[([Aabb<f32, D>; 2], Layers)], fractions: &mut Vec<f32>) {
                (**self).clearance_batch(questions, fractions);
            }
            fn cast_batch(&self, casts: &[Cast<D>], hits: &mut Vec<Option<Hit<D>>>) {
                (**self).cast_batch(casts, hits);
            }
        }
    )*};
}

through_pointer!(&W, Box<W>, Arc<W>);
