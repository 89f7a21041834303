//! Arguments, read from the slots in order. The readers that every operation shares are not inlined, for size.

use crate::slots::{Cursor, Refused};
use springald_ballistics::aim::{Lead, Loft, Throw};
use springald_ballistics::plane::SegmentHit;
use springald_verbs::math::{Aabb, Real, Vector2};
use springald_verbs::{ContactFrame, Facing, Scheme, StepModel};
use std::marker::PhantomData;

/// The most zones or vertices in a call.
const MAX_LIST: u32 = 1_024;

#[derive(Default)]
pub(crate) struct Input<T> {
    cursor: Cursor,
    precision: PhantomData<T>,
}

impl<T: Real> Input<T> {
    pub(crate) fn slots_read(&self) -> usize {
        self.cursor.passed()
    }

    /// Rounded to the nearest `T`.
    #[inline(never)]
    pub(crate) fn real(&self) -> T {
        T::of(self.cursor.read())
    }

    /// Truncated into range; NaN is 0.
    #[inline(never)]
    pub(crate) fn count(&self) -> u32 {
        self.cursor.read() as u32
    }

    pub(crate) fn flag(&self) -> bool {
        self.count() != 0
    }

    /// The high half, then the low.
    pub(crate) fn bits(&self) -> u64 {
        (u64::from(self.count()) << 32) | u64::from(self.count())
    }

    #[inline(never)]
    pub(crate) fn vector(&self) -> Vector2<T> {
        Vector2::new(self.real(), self.real())
    }

    #[inline(never)]
    pub(crate) fn zone(&self) -> Aabb<T, 2> {
        Aabb::new(self.vector(), self.vector())
    }

    /// A flag, then the value if it is set.
    pub(crate) fn optional<V>(&self, read: fn(&Self) -> V) -> Option<V> {
        self.flag().then(|| read(self))
    }

    /// A length, then the items.
    pub(crate) fn list<V>(
        &self,
        name: &'static str,
        read: fn(&Self) -> V,
    ) -> Result<Vec<V>, Refused> {
        match self.count() {
            length @ ..=MAX_LIST => Ok((0..length).map(|_| read(self)).collect()),
            _ => Err(Refused(name)),
        }
    }

    pub(crate) fn zones(&self) -> Result<Vec<Aabb<T, 2>>, Refused> {
        self.list("zones", Self::zone)
    }

    pub(crate) fn facing(&self) -> Facing {
        if self.flag() { Facing::Left } else { Facing::Right }
    }

    /// A normal, then a direction to which the tangent is nearer.
    pub(crate) fn contact_frame(&self) -> ContactFrame<T> {
        ContactFrame::on(self.vector()).toward(self.vector())
    }

    #[inline(never)]
    pub(crate) fn step_model(&self) -> Result<StepModel<T>, Refused> {
        use Scheme::{DampAfterGravity, DampAfterStep, DampBeforeGravity, Parabolic};
        let scheme = [DampAfterStep, DampBeforeGravity, DampAfterGravity, Parabolic]
            .get(self.count() as usize)
            .ok_or(Refused("scheme"))?;
        let model = StepModel::new(*scheme, self.real(), self.vector())?
            .with_substeps(self.count())?
            .with_damping(self.real())?;
        Ok(self.optional(Self::real).map_or(Ok(model), |top| model.with_max_speed(top))?)
    }

    pub(crate) fn hit(&self) -> SegmentHit<T, 2> {
        SegmentHit::new(self.real(), self.vector(), self.vector())
    }

    pub(crate) fn loft(&self) -> Loft {
        if self.flag() { Loft::High } else { Loft::Low }
    }

    #[inline(never)]
    pub(crate) fn throw(&self) -> Throw<T, 2> {
        Throw::new(self.vector(), self.vector(), self.real())
    }

    #[inline(never)]
    pub(crate) fn lead(&self) -> Lead<T, 2> {
        self.throw().leading(self.vector()).with_acceleration(self.vector())
    }
}
