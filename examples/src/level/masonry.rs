//! The parts of a castle. Heights are from its courtyard.

use super::geometry::{Strip, heading, raised};
use super::{CLOTH, Geometry, IRON, STONE, TILE, WOOD};
use springald::math::Vector2;

/// Foundations go this deep, to meet the ground where it falls away.
pub(super) const FOOTING: f32 = -8.0;
/// The height of a parapet between its merlons.
const PARAPET: f32 = 1.0;

impl Geometry {
    /// A parapet with merlons, standing on `strip` at `height`.
    pub(super) fn battlement(&mut self, strip: Strip, height: f32) {
        self.block(strip, [height - 0.9, height + PARAPET], STONE);
        let run = strip.to - strip.from;
        let merlons = (run.norm() / 2.7).round().max(1.0);
        for merlon in 0..merlons as u32 {
            let at = |share: f32| strip.from + run * ((merlon as f32 + share) / merlons);
            let heights = [height + PARAPET, height + PARAPET + 1.2];
            self.block(Strip::new(at(0.21), at(0.79), strip.half_width), heights, STONE);
        }
    }

    /// A curtain wall with a sloping foot, whose battlement is on its right.
    pub(super) fn curtain(&mut self, strip: Strip, height: f32) {
        self.block(strip, [FOOTING, height], STONE);
        self.roof(strip.beside(strip.half_width, 3.0), [FOOTING, 4.5], 0.0, STONE);
        self.battlement(strip.beside(strip.half_width, 0.45), height);
    }

    /// A square building with battlements all round.
    pub(super) fn bastion(&mut self, strip: Strip, height: f32) {
        self.block(strip, [FOOTING, height], STONE);
        let corners = strip.corners();
        for side in 0..4 {
            self.battlement(Strip::new(corners[side], corners[(side + 1) % 4], 0.45), height);
        }
    }

    /// A house under a pitched roof.
    pub(super) fn hall(&mut self, strip: Strip, height: f32) {
        self.block(strip, [FOOTING, height], STONE);
        self.roof(strip.grown(0.6), [height, height + 1.25 * strip.half_width], 2.0, TILE);
        self.windows(strip, height - 3.2);
    }

    /// A row of windows in each side of a building.
    pub(super) fn windows(&mut self, strip: Strip, sill: f32) {
        let corners = strip.corners();
        for side in 0..4 {
            let from = corners[side];
            let run = corners[(side + 1) % 4] - corners[side];
            let bays = (run.norm() / 4.5).round();
            for bay in 1..bays as u32 {
                self.window(from + run * (bay as f32 / bays), run.normalize() * 0.55, sill);
            }
        }
    }

    fn window(&mut self, at: Vector2<f32>, half_span: Vector2<f32>, sill: f32) {
        self.block(Strip::new(at - half_span, at + half_span, 0.12), [sill, sill + 2.0], IRON);
    }

    /// A round tower with a flared foot, a corbelled top and arrow slits. Returns the top's radius.
    fn shaft(&mut self, axis: Vector2<f32>, radius: f32, height: f32) -> f32 {
        let foot = radius * 1.4;
        let top = radius * 1.16;
        let profile = [
            (foot, FOOTING),
            (radius, 4.5),
            (radius, height - 3.2),
            (top, height - 2.0),
            (top, height),
        ];
        self.turn(axis, 24, &profile, STONE);
        for slit in 0..12 {
            let out = heading(slit as f32 / 12.0);
            let sill = height - if slit % 2 == 0 { 6.2 } else { 10.5 };
            self.window(axis + out * radius, Vector2::new(-out.y, out.x) * 0.22, sill);
        }
        top
    }

    /// A round tower under a conical roof, with a banner.
    pub(super) fn spire(&mut self, axis: Vector2<f32>, radius: f32, height: f32) {
        let eaves = self.shaft(axis, radius, height) + 0.6;
        let peak = height + 2.0 * eaves;
        let profile = [(eaves, height), (0.66 * eaves, height + 0.45 * eaves), (0.08, peak)];
        self.turn(axis, 24, &profile, TILE);
        self.banner(axis, peak - 0.5);
    }

    /// A round tower with an open, crenellated top.
    pub(super) fn drum(&mut self, axis: Vector2<f32>, radius: f32, height: f32) {
        const SIDES: u8 = 12;
        let top = self.shaft(axis, radius, height);
        let rim = |side: u8| axis + heading(f32::from(side) / f32::from(SIDES)) * top;
        for side in 0..SIDES {
            self.battlement(Strip::new(rim(side), rim(side + 1), 0.35), height);
        }
    }

    fn banner(&mut self, axis: Vector2<f32>, foot: f32) {
        self.turn(axis, 4, &[(0.11, foot), (0.09, foot + 4.5)], WOOD);
        let first = self.vertices.len() as u32;
        for (out, wave, half) in
            [(0.0, 0.0, 0.9), (1.3, 0.5, 0.7), (2.6, -0.1, 0.45), (4.2, 0.5, 0.05)]
        {
            let place = axis + Vector2::new(out, wave - 0.4 * out);
            self.vertices.extend([-half, half].map(|edge| raised(place, foot + 3.5 + edge)));
        }
        for at in [first, first + 2, first + 4] {
            self.push([at, at + 2, at + 3], CLOTH);
            self.push([at, at + 3, at + 1], CLOTH);
        }
    }
}
