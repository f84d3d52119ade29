//! Holds a scene's checks to their limits, as well as its world.

use super::{Check, Claim, Scene};
use crate::{
    geom::Rect,
    world::{Invalid, check_pixel, each, limits, within},
};

impl Scene {
    /// Finds the first value that is outside its [`limits`]. Loading and saving call this.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.world.validate()?;
        within("checks", self.checks.len(), limits::CHECKS)?;
        each("checks", self.checks.iter(), |check| check_check(check, self.bounds()))
    }
}

fn check_check(Check { claim, .. }: &Check, bounds: Rect) -> Result<(), Invalid> {
    let field = if matches!(claim, Claim::Walk { .. }) { "ends_at" } else { "at" };
    claim.pixel().map_or(Ok(()), |pixel| check_pixel(field, pixel, bounds))?;
    if claim.region().is_some_and(|it| it.is_empty() || it.intersect(bounds) != it) {
        let cause = format!(
            "is empty, or reaches outside the scene of {}x{} px",
            bounds.right, bounds.bottom
        );
        return Err(Invalid::new("region", cause));
    }
    match *claim {
        Claim::Brightness { min: Some(min), max: Some(max), .. } if min > max => {
            Err(Invalid::new("min", "is more than max"))
        }
        Claim::Brightness { min, max, .. } => {
            check_bounds(&[("min", min.map(f64::from)), ("max", max.map(f64::from))])
        }
        Claim::Accurate { image: None, light: Some(_), .. } => {
            Err(Invalid::new("light", "needs an image, which is its mask"))
        }
        Claim::Accurate { image: None, encoding: Some(_), .. } => {
            Err(Invalid::new("encoding", "needs an image"))
        }
        Claim::Accurate { rmse, worst, leak, false_shadow, samples, .. } => {
            samples.map_or(Ok(()), |samples| within("samples", samples, limits::SAMPLES))?;
            check_bounds(&[
                ("rmse", rmse),
                ("worst", worst),
                ("leak", leak),
                ("false_shadow", false_shadow),
            ])
        }
        _ => Ok(()),
    }
}

/// A check with no bound would pass whatever happened.
fn check_bounds(bounds: &[(&str, Option<f64>)]) -> Result<(), Invalid> {
    if bounds.iter().all(|(_, bound)| bound.is_none()) {
        let names: Vec<_> = bounds.iter().map(|(name, _)| *name).collect();
        return Err(Invalid::new(
            names[0],
            format!("missing; give at least one of {}", names.join(", ")),
        ));
    }
    bounds
        .iter()
        .try_for_each(|&(name, bound)| bound.map_or(Ok(()), |it| within(name, it, limits::BOUND)))
}
