//! Air that thins with height.

use super::air::{DRY_AIR, SEA_LEVEL_TEMPERATURE};
use super::batch::{BATCH, Column};
use super::exponential::{clamp, exp, ln};
use super::{Air, AirBatch, Atmosphere, STANDARD_GRAVITY};
use core::marker::PhantomData;
use springald_math::internal::check;
use springald_math::{InvalidValue, Real};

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
    #[inline(always)]
    fn air(&self, altitude: T) -> Air<T> {
        let finite = |value: f64| clamp(value, [0.0, T::MAX.as_f64()]);
        let share = finite(exp(-or_sea_level(altitude) / self.scale_height.as_f64()));
        let Air { density, pressure, .. } = self.surface;
        Air {
            density: T::of(finite(density.as_f64() * share)),
            pressure: T::of(finite(pressure.as_f64() * share)),
            ..self.surface
        }
    }
}

#[inline(always)]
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
const ALTITUDES: [f64; 2] = [-100e3, 1e9];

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
    #[inline(always)]
    fn at(&self, height: f64) -> (f64, f64) {
        let rise = height - self.base;
        let rise_a_kelvin = rise / self.temperature;
        let warming = 1.0 - self.lapse_rate * rise_a_kelvin;
        // The power law, written so that it passes smoothly into the isothermal exponential.
        let stretch = ln(warming) / (warming - 1.0);
        let stretch = if warming == 1.0 { 1.0 } else { stretch };
        let pressure = self.pressure * exp(-HYDROSTATIC * rise_a_kelvin * stretch);
        (self.temperature - self.lapse_rate * rise, pressure)
    }

    /// The share of the pressure that is water vapour, by Buck's formula for saturation.
    #[inline(always)]
    fn vapour_share(temperature: f64, pressure: f64, humidity: f64) -> f64 {
        let celsius = temperature - 273.15;
        let saturated = 611.21 * exp((18.678 - celsius / 234.5) * celsius / (257.14 + celsius));
        clamp(humidity * saturated / pressure, [0.0, 1.0])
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

    /// The index of the layer that holds a geopotential `height`.
    #[inline(always)]
    fn layer_of(height: f64) -> usize {
        LAYERS[1..].iter().take_while(|(base, _)| *base <= height).count()
    }

    /// The air at a geopotential `height` in that layer. Only if it `IS_HUMID` is the vapour worked out.
    #[inline(always)]
    fn in_layer<const IS_HUMID: bool>(&self, layer: usize, height: f64) -> Air<T> {
        let (temperature, pressure) = self.layers[layer % LAYERS.len()].at(height);
        let mut vapour = 0.0;
        if IS_HUMID {
            let tropopause = (self.layers[1].temperature, self.layers[1].pressure);
            let (temperature, pressure) =
                if layer == 0 { (temperature, pressure) } else { tropopause };
            vapour = Layer::vapour_share(temperature, pressure, self.humidity);
        }
        let density = pressure / temperature * ((1.0 - vapour) / DRY_AIR + vapour / VAPOUR);
        Air { pressure: T::of(pressure), ..Air::dry(T::of(density), T::of(temperature)) }
    }

    fn sample_layer(&self, layer: usize, altitudes: &Column<T>, airs: &mut AirBatch<T>) {
        match self.humidity {
            0.0 => airs.fill(
                altitudes,
                #[inline(always)]
                move |it| self.in_layer::<false>(layer, height(it)),
            ),
            _ => airs.fill(
                altitudes,
                #[inline(always)]
                move |it| self.in_layer::<true>(layer, height(it)),
            ),
        }
    }
}

/// The geopotential height at `altitude`.
#[inline(always)]
fn height<T: Real>(altitude: T) -> f64 {
    let altitude = clamp(or_sea_level(altitude), ALTITUDES);
    EARTH_RADIUS * altitude / (EARTH_RADIUS + altitude)
}

impl<T: Real> Atmosphere<T> for StandardAtmosphere<T> {
    fn air(&self, altitude: T) -> Air<T> {
        let height = height(altitude);
        match self.humidity {
            0.0 => self.in_layer::<false>(Self::layer_of(height), height),
            _ => self.in_layer::<true>(Self::layer_of(height), height),
        }
    }

    /// A batch is worked out whole in each layer that any of it is in, which is nearly always one.
    fn sample(&self, altitudes: &Column<T>, airs: &mut AirBatch<T>) {
        let is_low = altitudes.iter().fold(true, |all, it| all & (*it < T::of(LAYERS[1].0)));
        if is_low {
            return self.sample_layer(0, altitudes, airs);
        }
        let layers = altitudes.map(|altitude| Self::layer_of(height(altitude)));
        for layer in (0..LAYERS.len()).filter(|layer| layers.contains(layer)) {
            let mut within = AirBatch::of(&Air::sea_level());
            self.sample_layer(layer, altitudes, &mut within);
            for body in (0..BATCH).filter(|&body| layers[body] == layer) {
                airs.density[body] = within.density[body];
                airs.speed_of_sound[body] = within.speed_of_sound[body];
            }
        }
    }
}
