//! What every scene does, and the stage on which one of them is open.

use crate::{archery::Range, flag::Banner, orbits::Sky, ragdolls::Yard, siege::Bombardment};

/// A result, or what to tell the page.
pub(crate) type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub(crate) trait Scene {
    /// Advances one tick.
    fn step(&mut self) -> Outcome;

    /// Acts on a request, and appends whatever it asks for to `out`.
    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome;
}

pub(crate) fn unknown(request: &str, arguments: &[f32]) -> Outcome {
    Err(format!("this scene has no request `{request}` of {} numbers", arguments.len()).into())
}

#[derive(Default)]
pub(crate) struct Stage(Option<Box<dyn Scene>>);

impl Stage {
    /// Opens a scene, steps it, or passes it the request.
    pub(crate) fn answer(
        &mut self,
        request: &str,
        arguments: &[f32],
        out: &mut Vec<f32>,
    ) -> Outcome {
        self.0 = Some(match request {
            "archery" => Box::new(Range::new()?),
            "flag" => Box::new(Banner::new()?),
            "orbits" => Box::new(Sky::new()?),
            "ragdolls" => Box::new(Yard::new()?),
            "siege" => Box::new(Bombardment::new()?),
            _ => {
                let scene = self.0.as_mut().ok_or("no scene is open")?;
                return match request {
                    "step" => scene.step(),
                    _ => scene.answer(request, arguments, out),
                };
            }
        });
        Ok(())
    }
}
