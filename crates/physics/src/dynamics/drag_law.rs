//! Drag coefficients by Mach number.

use super::batch::Column;
use super::curve::Curve;
use super::drag_tables::{BOAT_TAIL, G1, G7};
use springald_math::internal::check;
use springald_math::{InvalidValue, Real};

/// A drag coefficient: constant, or piecewise linear in Mach number and flat past its ends. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("DragModel", "DragTable", "DragCurve"))]
pub struct DragLaw<T>(Law<T>);

#[derive(Clone, Debug, PartialEq)]
enum Law<T> {
    Constant(T),
    ByMach(Curve<T>),
}

impl<T: Real> DragLaw<T> {
    /// The same coefficient at every speed. It must not be negative.
    pub fn constant(drag_coefficient: T) -> Result<Self, InvalidValue> {
        Ok(Self(Law::Constant(check::non_negative("drag_coefficient", drag_coefficient)?)))
    }

    /// A table of 2 to 65,536 `(mach, drag_coefficient)` knots, none negative, with Mach strictly rising.
    pub fn by_mach(knots: &[(T, T)]) -> Result<Self, InvalidValue> {
        let curve = Curve::new(knots, ["mach", "drag_coefficient"])?;
        for &(mach, coefficient) in knots {
            check::non_negative("mach", mach)?;
            check::non_negative("drag_coefficient", coefficient)?;
        }
        Ok(Self(Law::ByMach(curve)))
    }

    /// The G1 standard projectile, flat-based and blunt, to which most ballistic coefficients refer.
    pub fn g1() -> Self {
        Self::from_table(G1)
    }

    /// The G7 standard projectile, long and boat-tailed like a modern rifle bullet.
    pub fn g7() -> Self {
        Self::from_table(G7)
    }

    /// A plausible boat-tailed shell, peaking at 0.41 at Mach 1.15. Illustrative, not measured.
    pub fn boat_tail() -> Self {
        Self::from_table(BOAT_TAIL)
    }

    fn from_table(table: &[(f64, f64)]) -> Self {
        let knots: Vec<_> = table.iter().map(|&(mach, cd)| (T::of(mach), T::of(cd))).collect();
        Self(Law::ByMach(Curve::new_unchecked(&knots)))
    }

    /// The coefficient at `mach`; for NaN, the one at rest.
    #[inline(always)]
    pub fn coefficient(&self, mach: T) -> T {
        match &self.0 {
            Law::Constant(coefficient) => *coefficient,
            Law::ByMach(curve) => curve.at(mach),
        }
    }

    /// Replaces each Mach number with its coefficient.
    #[inline(always)]
    pub(super) fn look_up(&self, machs: &mut Column<T>) {
        match &self.0 {
            Law::Constant(coefficient) => machs.fill(*coefficient),
            Law::ByMach(curve) => curve.at_each(machs),
        }
    }

    #[inline(always)]
    pub(super) fn as_constant(&self) -> Option<T> {
        match self.0 {
            Law::Constant(coefficient) => Some(coefficient),
            Law::ByMach(_) => None,
        }
    }
}
