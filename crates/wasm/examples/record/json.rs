//! Values in the shapes that the TypeScript API gives them.

use serde_json::{Value, json};
use springald_ballistics::aim::{BestRange, Intercept, Launch, Loft};
use springald_ballistics::plane::{Bullet, SegmentHit};
use springald_verbs::math::{Aabb, Real, Vector2};
use springald_verbs::{BoxSide, FlightState, Touchdown, ZoneEntry};

pub(crate) trait Json {
    fn json(&self) -> Value;
}

/// JSON has no NaN or infinities, so they go as JavaScript spells them.
impl Json for f64 {
    fn json(&self) -> Value {
        if self.is_finite() {
            json!(self)
        } else {
            json!(self.to_string().replace("inf", "Infinity"))
        }
    }
}

macro_rules! scalars {
    ($($($type:ty),* => |$value:ident| $json:expr;)*) => {$($(
        impl Json for $type {
            fn json(&self) -> Value {
                let $value = self;
                $json
            }
        }
    )*)*};
}

scalars! {
    f32 => |value| f64::from(*value).json();
    bool, u32, usize, Value => |value| json!(value);
    BoxSide, Loft => |value| json!(format!("{value:?}").to_lowercase());
}

impl<V: Json> Json for Option<V> {
    fn json(&self) -> Value {
        self.as_ref().map_or(Value::Null, V::json)
    }
}

impl<V: Json> Json for Vec<V> {
    fn json(&self) -> Value {
        self.iter().map(V::json).collect()
    }
}

macro_rules! fields {
    ($($type:ty: $($field:ident),*;)*) => {$(
        impl<T: Real + Json> Json for $type {
            fn json(&self) -> Value {
                let fields = [$((camel_case(stringify!($field)), self.$field.json())),*];
                Value::Object(fields.into_iter().collect())
            }
        }
    )*};
}

fields! {
    Vector2<T>: x, y;
    Aabb<T, 2>: min, max;
    FlightState<Vector2<T>>: position, velocity;
    Touchdown<T, Vector2<T>>: position, velocity, step, time;
    ZoneEntry<T>: index, step, fraction;
    Bullet<T>: position, velocity, ticks_remaining;
    SegmentHit<T, 2>: fraction, point, normal;
    Intercept<T, 2>: point, time;
    Launch<T, 2>: velocity, speed, elevation, time;
    BestRange<T>: elevation, range, time;
}

pub(crate) fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
