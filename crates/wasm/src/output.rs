//! Answers, written to the slots in order. Every `f32` widens exactly.

use crate::slots::Cursor;
use springald_ballistics::aim::{BestRange, Intercept, Launch};
use springald_ballistics::plane::{Bullet, SegmentHit};
use springald_verbs::math::{Real, Vector2};
use springald_verbs::{BoxSide, FlightState, Touchdown, ZoneEntry};

pub(crate) trait Output {
    fn write(self, out: &Cursor);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Output for $type {
            fn write(self, out: &Cursor) {
                out.write(self.into());
            }
        }
    )*};
}

numbers!(f32, f64, u8, u32, bool);

impl Output for usize {
    fn write(self, out: &Cursor) {
        out.write(self as f64);
    }
}

/// The high half, then the low.
impl Output for u64 {
    fn write(self, out: &Cursor) {
        ((self >> 32) as u32, self as u32).write(out);
    }
}

impl Output for BoxSide {
    fn write(self, out: &Cursor) {
        let index: u8 = match self {
            Self::Front => 0,
            Self::Back => 1,
            Self::Top => 2,
            Self::Bottom => 3,
        };
        index.write(out);
    }
}

impl<A: Output, B: Output> Output for (A, B) {
    fn write(self, out: &Cursor) {
        self.0.write(out);
        self.1.write(out);
    }
}

/// A flag, then the value if it is set.
impl<A: Output> Output for Option<A> {
    fn write(self, out: &Cursor) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }
}

/// A length, then the items.
impl<A: Output> Output for Vec<A> {
    fn write(self, out: &Cursor) {
        self.len().write(out);
        self.into_iter().for_each(|item| item.write(out));
    }
}

macro_rules! fields {
    ($($type:ty: $($field:ident),*;)*) => {$(
        impl<T: Real + Output> Output for $type {
            fn write(self, out: &Cursor) {
                $(self.$field.write(out);)*
            }
        }
    )*};
}

fields! {
    Vector2<T>: x, y;
    FlightState<Vector2<T>>: position, velocity;
    Touchdown<T, Vector2<T>>: position, velocity, step, time;
    ZoneEntry<T>: index, step, fraction;
    Bullet<T>: position, velocity, ticks_remaining;
    SegmentHit<T, 2>: fraction, point, normal;
    Intercept<T, 2>: point, time;
    Launch<T, 2>: velocity, speed, elevation, time;
    BestRange<T>: elevation, range, time;
}
