//! Queries on an object that has a pose, a move or a conveyor. Each is brought into the shape's own frame.

use super::{Object, StaticWorld};
use crate::world::cast::Touching;
use crate::world::contact::convex::{Exact, Mover, box_clearance};
use crate::world::contact::track::Track;
use crate::world::past::Move;
use crate::world::search::{
    CastSearch, ClearanceSearch, Finder, Found, InFrame, NearSearch, Want, stand_in,
};
use crate::world::shape::Geometry;
use crate::world::{Cast, Contact, Hit, ObjectId, RigidMotion, ShapePose, Surface};
use springald_math::internal::convert;
use springald_math::{Aabb, SVector};

/// A shape's answers in its own frame. Each is a kernel of its own, so that the world's stay small.
pub(super) trait Local<const D: usize> {
    /// `cast` is the [`stand_in`] of the finder's mover.
    fn cast(&self, cast: &Cast<D>, finder: InFrame<'_, '_, D>, surface: Surface);
    fn near(&self, search: &mut NearSearch<'_, D>, surface: Surface);
    fn clearance(&self, boxes: [&Aabb<f32, D>; 2]) -> f32;
}

/// An object, as this tick has it.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a, const D: usize> {
    pub(super) id: ObjectId,
    pub(super) object: &'a Object<D>,
    /// As the tick starts.
    pub(super) pose: &'a ShapePose<D>,
    pub(super) step: Option<&'a Move<D>>,
    /// What it has reserved, if it moves or lately has.
    pub(super) room: Option<&'a Aabb<f32, D>>,
}

/// A query that can take on a [`Posed`] object.
pub(super) trait SearchPosed<const D: usize> {
    fn posed(&mut self, object: Posed<'_, D>);
}

impl<M, const D: usize> SearchPosed<D> for CastSearch<'_, M, Found<'_, D>, D>
where
    Geometry<D>: Local<D>,
{
    #[inline(always)]
    fn posed(&mut self, object: Posed<'_, D>) {
        let cast = self.found.cast;
        if !object.is_missed(cast) {
            // Lending it where it lies would keep the whole search in memory, even in a world with no poses.
            let mut found = core::mem::replace(&mut self.found, Found::new(cast, Want::FIRST));
            object.cast(&mut found);
            self.found = found;
        }
    }
}

impl<const D: usize> SearchPosed<D> for NearSearch<'_, D>
where
    Geometry<D>: Local<D>,
{
    #[inline(never)]
    fn posed(&mut self, object: Posed<'_, D>) {
        let Ok(geometry) = &object.object.shape.0 else { return };
        let placement = object.with_track(|track| track.at(self.moment().into()));
        self.in_frame(placement, |search| geometry.near(search, object.surface()));
    }
}

impl<M, const D: usize> SearchPosed<D> for ClearanceSearch<'_, M, D>
where
    Geometry<D>: Local<D>,
{
    #[inline(always)]
    fn posed(&mut self, object: Posed<'_, D>) {
        self.limit = self.limit.min(object.clearance(self.padded()));
    }
}

impl<const D: usize> Posed<'_, D> {
    fn surface(&self) -> Surface {
        Surface::new(self.id, 0, self.object.material)
    }

    #[inline(always)]
    fn with_track<R>(&self, ask: impl FnOnce(Track<'_, D>) -> R) -> R {
        let start = self.pose;
        let still = Track { start, motion: &RigidMotion::default(), end: Some(start) };
        ask(self.step.map_or(still, |step| Track {
            start,
            motion: &step.motion,
            end: Some(&step.end),
        }))
    }

    /// The velocity at `moment` of its surface at `point`, where the unit normal is `face`. A query that begins, at
    /// `first`, only as the tick ends finds every move over.
    fn velocity(
        &self,
        point: Exact<D>,
        face: SVector<f32, D>,
        [first, moment]: [f32; 2],
    ) -> SVector<f32, D> {
        let mut velocity = SVector::zeros();
        if let Some(step) = self.step.filter(|_| first < 1.0) {
            velocity = convert(step.motion.velocity(point, moment.into()) / f64::from(step.dt));
        }
        if self.object.conveyor != SVector::<f32, D>::zeros() {
            let frame = self.with_track(|track| track.at(moment.into())).frame;
            let belt: SVector<f32, D> = convert(frame.turn(&convert(self.object.conveyor)));
            velocity += belt - face * face.dot(&belt);
        }
        velocity
    }

    /// Fills in what depends on how the object stands and moves.
    #[inline(always)]
    pub(super) fn describe_hit(&self, cast: &Cast<D>, hit: Hit<D>) -> Hit<D> {
        // The call is given only parts, so that the hit itself stays in registers.
        let moments = [cast.moments[0], cast.moment_of(&hit)];
        let [local_point, surface_velocity] =
            self.locate(convert(hit.point), hit.face_normal, moments);
        Hit { local_point, surface_velocity, ..hit }
    }

    /// `point` in its own frame at the second of the `moments`, and its [velocity](Self::velocity).
    #[inline(never)]
    fn locate(
        &self,
        point: Exact<D>,
        face: SVector<f32, D>,
        moments: [f32; 2],
    ) -> [SVector<f32, D>; 2] {
        let local = self.with_track(|track| track.at(moments[1].into())).locate(point);
        [convert(local), self.velocity(point, face, moments)]
    }

    pub(super) fn describe_contact(&self, moment: f32, contact: &mut Contact<D>) {
        contact.surface_velocity =
            self.velocity(convert(contact.point), contact.normal, [moment; 2]);
    }
}

impl<const D: usize> Posed<'_, D>
where
    Geometry<D>: Local<D>,
{
    /// Whether `cast` surely passes it by.
    #[inline(never)]
    fn is_missed(&self, cast: &Cast<D>) -> bool {
        match self.step {
            Some(step) if cast.moments != [0.0; 2] => !step.bounds.touches(&cast.bounds()),
            _ => self.pose.is_missed(&self.object.shape.bounds(), cast),
        }
    }

    #[inline(never)]
    fn cast(&self, found: &mut Found<'_, D>) {
        let Ok(geometry) = &self.object.shape.0 else { return };
        let cast = found.cast;
        let moments = if self.step.is_some() { cast.moments } else { [0.0; 2] };
        let earlier = found.count();
        let is_divided = self.with_track(|track| {
            let mut path = track.path(&Mover::new(cast), moments);
            while let Some(chord) = path.next_chord(found.limit().into(), |it| scout(geometry, it))
            {
                let (cast, blur) = stand_in(&chord.mover);
                geometry.cast(&cast, InFrame::new(found, (&path, &chord), blur), self.surface());
            }
            path.is_divided()
        });
        if is_divided && !cast.is_ray() {
            found.keep_first_of_each_part(earlier);
        }
    }

    #[inline(never)]
    fn clearance(&self, boxes: [Aabb<f32, D>; 2]) -> f32 {
        let [from, to] = &boxes;
        if let Some(room) = self.room {
            return box_clearance(room, from, to);
        }
        let Ok(geometry) = &self.object.shape.0 else { return 1.0 };
        let placement = self.pose.placement();
        geometry.clearance([&placement.local_bounds(from), &placement.local_bounds(to)])
    }
}

/// No later than the fraction at which `mover`, in the shape's frame, first touches it.
fn scout<const D: usize>(geometry: &impl Local<D>, mover: &Mover<D>) -> Option<f64> {
    let track = Track { start: &Default::default(), motion: &RigidMotion::default(), end: None };
    let mut path = track.path(mover, [0.0; 2]);
    let chord = path.next_chord(1.0, |_| None)?;
    let (cast, blur) = stand_in(mover);
    let cast = cast.with_touching(Touching::Hits);
    let mut found = Found::new(&cast, Want::FIRST);
    let finder = InFrame::new(&mut found, (&path, &chord), blur).scouting();
    geometry.cast(&cast, finder, Surface::default());
    found.earliest()
}

impl<const D: usize> StaticWorld<D> {
    /// The object that a query has just met, unless it is plain.
    #[inline(always)]
    pub(super) fn posed(&self, id: ObjectId) -> Option<Posed<'_, D>> {
        let slot = self.slots.get(id.index() as usize).filter(|slot| !slot.is_plain)?;
        let room = slot.moved_at.and_then(|_| self.broad_phase.reserved(id.index()));
        let object = slot.object.as_ref()?;
        Some(Posed { id, object, pose: &object.pose, step: self.movers.of(slot), room })
    }
}
