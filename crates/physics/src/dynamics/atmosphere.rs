//! Air that thins with height.

use super::air::{DRY_AIR, SEA_LEVEL_TEMPERATURE};
use super::{Air, Atmosphere, STANDARD_GRAVITY};
use core::marker::PhantomData;
use springald_math::internal::check;
use springald_math::{InvalidValue, Real, exp, ln_1p};

/// Air at one temperature, whose density falls by a factor of e with each scale height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExponentialAtmosphere<T> {
    surface: Air<T>,
    scale_height: T,
}

impl<T: Real> ExponentialAtmosphere<T> {
    /// `surface` air at altitude 0, and a `scale_height` in metres, which must be above zero.
    pub fn new(surface: Air<T>, scale_height: T) -> Result<Self, InvalidValue> {
        Air::new(surface.density, surface.temperature)?;
        check::non_negative("pressure", surface.pressure)?;
        check::positive("speed_of_sound", surface.speed_of_sound)?;
        Ok(Self { surface, scale_height: check::positive("scale_height", scale_height)? })
    }

    /// 1.225 kg/m³ at sea level, with a scale height of 8,500 m.
    pub fn earth() -> Self {
        Self { surface: Air::sea_level(), scale_height: T::of(8500.0) }
    }
}

impl<T: Real> Atmosphere<T> for ExponentialAtmosphere<T> {
    /// Values too large to hold stop at the largest that is; NaN counts as sea level.
    #[inline]
    fn air(&self, altitude: T) -> Air<T> {
        let altitude = T::of(or_sea_level(altitude));
        let share = exp(-altitude / self.scale_height).min(T::MAX);
        let Air { density, pressure, .. } = self.surface;
        Air {
            density: (density * share).min(T::MAX),
            pressure: (pressure * share).min(T::MAX),
            ..self.surface
        }
    }
}

fn or_sea_level<T: Real>(altitude: T) -> f64 {
    if altitude.as_f64().is_nan() { 0.0 } else { altitude.as_f64() }
}

/// Each layer's base in geopotential metres, and how many kelvin it cools with each metre.
const LAYERS: [(f64, f64); 8] = [
    (0.0, 0.0065),
    (11_000.0, 0.0),
    (20_000.0, -0.001),
    (32_000.0, -0.0028),
    (47_000.0, 0.0),
    (51_000.0, 0.0028),
    (71_000.0, 0.002),
    (84_852.0, 0.0),
];
const SEA_LEVEL_PRESSURE: f64 = 101_325.0;
/// The radius that turns height into geopotential height, in metres.
const EARTH_RADIUS: f64 = 6_356_766.0;
/// g·M/R in K/m, with the gas constant that defines the standard. Today's value is 0.002% larger, which
/// grows to 0.02% of the pressure at 80 km.
const HYDROSTATIC: f64 = STANDARD_GRAVITY / 287.052_87;
/// The gas constant of water vapour, in J/(kg·K).
const VAPOUR: f64 = 461.495;
/// Altitudes are held to this range, in metres.
const ALTITUDES: (f64, f64) = (-100e3, 1e9);

/// The ICAO standard atmosphere: continuous layers from below sea level to 85 km, and isothermal above.
///
/// Altitude is height above sea level, so the tropopause (22,632 Pa, at 11 km of geopotential) lies at 11,019 m.
/// NaN counts as sea level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("ISA", "ICAO"))]
pub struct StandardAtmosphere<T> {
    layers: [Layer; LAYERS.len()],
    humidity: f64,
    precision: PhantomData<T>,
}

/// The air at the base of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Layer {
    base: f64,
    lapse_rate: f64,
    temperature: f64,
    pressure: f64,
}

impl Layer {
    /// Temperature and pressure at a geopotential `height`.
    #[inline]
    fn at(&self, height: f64) -> (f64, f64) {
        let rise = height - self.base;
        let warming = -self.lapse_rate * rise / self.temperature;
        // The power law, written so that it passes smoothly into the isothermal exponential.
        let stretch = if warming == 0.0 { 1.0 } else { ln_1p(warming) / warming };
        let pressure = self.pressure * exp(-HYDROSTATIC * rise / self.temperature * stretch);
        (self.temperature - self.lapse_rate * rise, pressure)
    }

    /// The share of the pressure that is water vapour, by Buck's formula for saturation.
    fn vapour_share(temperature: f64, pressure: f64, humidity: f64) -> f64 {
        let celsius = temperature - 273.15;
        let saturated = 611.21 * exp((18.678 - celsius / 234.5) * celsius / (257.14 + celsius));
        (humidity * saturated / pressure).min(1.0)
    }
}

impl<T: Real> StandardAtmosphere<T> {
    /// The standard day: dry, with 15 °C and 101,325 Pa at sea level.
    pub fn earth() -> Self {
        let layers = LAYERS.map(|(base, lapse_rate)| Layer {
            base,
            lapse_rate,
            temperature: SEA_LEVEL_TEMPERATURE,
            pressure: SEA_LEVEL_PRESSURE,
        });
        Self { layers, humidity: 0.0, precision: PhantomData }.stacked()
    }

    /// Another sea-level temperature, from 150 to 400 K. Every layer shifts with it.
    pub fn with_temperature(mut self, temperature: T) -> Result<Self, InvalidValue> {
        self.layers[0].temperature =
            check::within("temperature", temperature, 150.0..=400.0)?.as_f64();
        Ok(self.stacked())
    }

    /// Another sea-level pressure, from 1 Pa to 100 MPa.
    pub fn with_pressure(mut self, pressure: T) -> Result<Self, InvalidValue> {
        self.layers[0].pressure = check::within("pressure", pressure, 1.0..=1e8)?.as_f64();
        Ok(self.stacked())
    }

    /// Another rate of cooling up to the tropopause, from 0 to 0.01 K/m. The standard is 0.0065.
    pub fn with_lapse_rate(mut self, lapse_rate: T) -> Result<Self, InvalidValue> {
        self.layers[0].lapse_rate = check::within("lapse_rate", lapse_rate, 0.0..=0.01)?.as_f64();
        Ok(self.stacked())
    }

    /// Relative humidity from 0 to 1, which makes the air lighter. Above the tropopause, vapour keeps the
    /// share that it has there.
    pub fn with_humidity(mut self, humidity: T) -> Result<Self, InvalidValue> {
        self.humidity = check::within("humidity", humidity, 0.0..=1.0)?.as_f64();
        Ok(self)
    }

    /// Starts each layer where the one below ends.
    fn stacked(mut self) -> Self {
        for index in 1..self.layers.len() {
            let reached = self.layers[index - 1].at(self.layers[index].base);
            (self.layers[index].temperature, self.layers[index].pressure) = reached;
        }
        self
    }
}

impl<T: Real> Atmosphere<T> for StandardAtmosphere<T> {
    fn air(&self, altitude: T) -> Air<T> {
        let altitude = or_sea_level(altitude).clamp(ALTITUDES.0, ALTITUDES.1);
        let height = EARTH_RADIUS * altitude / (EARTH_RADIUS + altitude);
        let index = self.layers[1..].iter().take_while(|layer| layer.base <= height).count();
        let (temperature, pressure) = self.layers[index].at(height);
        let tropopause = &self.layers[1];
        let vapour = match index {
            _ if self.humidity == 0.0 => 0.0,
            0 => Layer::vapour_share(temperature, pressure, self.humidity),
            _ => Layer::vapour_share(tropopause.temperature, tropopause.pressure, self.humidity),
        };
        let density = pressure / temperature * ((1.0 - vapour) / DRY_AIR + vapour / VAPOUR);
        Air { pressure: T::of(pressure), ..Air::dry(T::of(density), T::of(temperature)) }
    }
}
