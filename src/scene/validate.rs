//! Holds a scene's values to their limits.

use std::{fmt::Display, ops::RangeInclusive};

use super::{
    Blocker, Check, Claim, Light, Player, Route, Scene, Season, Shape, Sky, Slide, Weather, limits,
    list::Revision,
};
use crate::geom::{Pixel, Point, Rect};

/// A value that a scene may not hold.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", path_text(.path))]
pub struct Invalid {
    /// The way from the scene to the value.
    pub path: Vec<Key>,
    /// What is wrong with it.
    pub cause: String,
}

/// One step from a value to a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A field, or a key of a map.
    Name(String),
    /// An item of a list, from 0.
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

fn path_text(path: &[Key]) -> String {
    let steps = path.iter().map(|key| match key {
        Key::Name(name) => format!(".{name}"),
        Key::Index(index) => format!("[{index}]"),
    });
    steps.collect::<String>().trim_start_matches('.').into()
}

impl Invalid {
    pub(crate) fn new(key: impl Into<Key>, cause: impl Into<String>) -> Self {
        Self { path: vec![key.into()], cause: cause.into() }
    }

    /// The same fault, seen from the value that holds `key`.
    pub(crate) fn inside(mut self, key: impl Into<Key>) -> Self {
        self.path.insert(0, key.into());
        self
    }
}

pub(super) fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Invalid> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Invalid::new(field, format!("{value} is outside the limits of {least} to {most}")))
}

/// The last lists that were found valid.
#[derive(Default)]
pub(crate) struct Validated {
    shapes: Revision,
    lights: Revision,
}

impl Scene {
    /// Finds the first value that is outside its [`limits`]. Loading, saving and rendering all
    /// call this.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_since(&mut Validated::default())
    }

    /// The same, but for the long lists that have passed `before`.
    pub(crate) fn validate_since(&self, before: &mut Validated) -> Result<(), Invalid> {
        within("wall_light", self.wall_light, limits::WALL_LIGHT)?;
        check_point("art_at", self.art_at.corner())?;
        part("grade", Some(self.grade), |grade| {
            within("exposure", grade.exposure, limits::EXPOSURE)?;
            within("steps", grade.steps, limits::STEPS)
        })?;
        within("blockers", self.blockers.len(), limits::BLOCKERS)?;
        within("checks", self.checks.len(), limits::CHECKS)?;
        part("sky", self.sky.as_ref(), check_sky)?;
        part("weather", self.weather.as_ref(), check_weather)?;
        each("blockers", self.blockers.iter(), check_blocker)?;
        if before.shapes != self.shapes.revision() {
            within("shapes", self.shapes.len(), limits::SHAPES)?;
            each("shapes", self.shapes.iter(), check_shape)?;
            before.shapes = self.shapes.revision();
        }
        if before.lights != self.lights.revision() {
            within("lights", self.lights.len(), limits::LIGHTS)?;
            each("lights", self.lights.iter(), check_lamp)?;
            before.lights = self.lights.revision();
        }
        each("checks", self.checks.iter(), |check| check_check(check, self.bounds()))?;
        part("player", self.player.as_ref(), |player| check_player(player, self.bounds()))
    }
}

fn each<T>(
    field: &str,
    items: impl Iterator<Item = T>,
    check: impl Fn(T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let check = |(index, item)| check(item).map_err(|fault| fault.inside(index).inside(field));
    items.enumerate().try_for_each::<_, Result<(), Invalid>>(check)
}

/// Checks a field that may be absent.
fn part<T>(
    field: &str,
    value: Option<T>,
    check: impl FnOnce(T) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    value.map_or(Ok(()), check).map_err(|fault| fault.inside(field))
}

fn check_point(field: &str, point: Point) -> Result<(), Invalid> {
    within(field, point.x, limits::COORDINATE)?;
    within(field, point.y, limits::COORDINATE)
}

fn check_pixel(field: &str, Pixel { x, y }: Pixel, bounds: Rect) -> Result<(), Invalid> {
    if bounds.contains(Pixel { x, y }) {
        return Ok(());
    }
    let Rect { right, bottom, .. } = bounds;
    Err(Invalid::new(field, format!("({x}, {y}) is outside the scene of {right}x{bottom} px")))
}

pub(super) fn check_shape(shape: &Shape) -> Result<(), Invalid> {
    if shape.points.is_empty() {
        return Err(Invalid::new("points", "a shape needs at least one point"));
    }
    within("points", shape.points.len(), limits::SHAPE_POINTS)?;
    shape.points.iter().try_for_each(|&point| check_point("points", point))?;
    within("width", shape.width, limits::SHAPE_WIDTH)
}

pub(super) fn check_lamp(light: &Light) -> Result<(), Invalid> {
    if light.at == Light::nowhere() {
        return Err(Invalid::new("at", "missing; a light needs a position, as in at: (40, 56)"));
    }
    check_point("at", light.at)?;
    part("route", light.route.as_ref(), check_route)?;
    check_light(light)
}

fn check_route(route: &Route) -> Result<(), Invalid> {
    if !limits::ROUTE_POINTS.contains(&route.points.len()) {
        let (count, most) = (route.points.len(), limits::ROUTE_POINTS.end());
        return Err(Invalid::new(
            "points",
            format!("a route has from 1 to {most} points, not {count}"),
        ));
    }
    route.points.iter().try_for_each(|&point| check_point("points", point))?;
    within("speed", route.speed, limits::SPEED)?;
    within("wait", route.wait, limits::SECONDS)
}

fn check_blocker(blocker: &Blocker) -> Result<(), Invalid> {
    check_point("at", blocker.at)?;
    within("size", blocker.size.0, limits::BLOCKER_SIDE)?;
    within("size", blocker.size.1, limits::BLOCKER_SIDE)?;
    part("route", blocker.route.as_ref(), check_route)
}

fn check_sky(sky: &Sky) -> Result<(), Invalid> {
    within("hour", sky.hour, limits::HOUR)?;
    within("day", sky.day, limits::SECONDS)?;
    if !limits::RAMP_STOPS.contains(&sky.ramp.len()) {
        let (count, most) = (sky.ramp.len(), limits::RAMP_STOPS.end());
        return Err(Invalid::new(
            "ramp",
            format!("a ramp has from 1 to {most} colours, not {count}"),
        ));
    }
    sky.ramp.iter().try_for_each(|&(hour, _)| within("ramp", hour, limits::HOUR))?;
    if let Some(index) = (1..sky.ramp.len()).find(|&it| sky.ramp[it].0 < sky.ramp[it - 1].0) {
        return Err(Invalid::new(index, "is earlier than the one before; list the hours in order")
            .inside("ramp"));
    }
    within("seasons", sky.seasons.len(), limits::SEASONS)?;
    each("seasons", sky.seasons.iter(), |season: &Season| {
        within("days", season.days, limits::SEASON_DAYS)?;
        within("daylight", season.daylight, limits::DAYLIGHT)
    })
}

fn check_weather(weather: &Weather) -> Result<(), Invalid> {
    within("rain", weather.rain, limits::RAIN)?;
    within("wind", weather.wind, limits::WIND)?;
    within("lightning", weather.lightning, limits::LIGHTNING)?;
    let mut hours = weather.hours.into_iter().flat_map(<[f32; 2]>::from);
    hours.try_for_each(|hour| within("hours", hour, limits::HOUR))
}

fn check_light(light: &Light) -> Result<(), Invalid> {
    within("radius", light.radius, limits::RADIUS)?;
    within("intensity", light.intensity, limits::INTENSITY)?;
    within("source_radius", light.source_radius, limits::RADIUS)?;
    within("flicker", light.flicker, limits::FLICKER)?;
    part("cone", light.cone, |cone| {
        within("facing", cone.facing, limits::FACING)?;
        within("width", cone.width, limits::CONE_ANGLE)?;
        within("feather", cone.feather, limits::CONE_ANGLE)
    })
}

fn check_player(player: &Player, bounds: Rect) -> Result<(), Invalid> {
    check_pixel("at", player.at, bounds)?;
    for side in [player.size.0, player.size.1] {
        within("size", side, limits::BODY_SIDE)?;
        if side.is_multiple_of(2) {
            let cause = format!("{side} is even; sides are odd, so that one pixel is the centre");
            return Err(Invalid::new("size", cause));
        }
    }
    if let Slide::LookAhead(reach) = player.slide {
        within("slide", reach, limits::LOOK_AHEAD)?;
    }
    within("reveal", player.reveal, limits::RADIUS)?;
    part("torch", player.torch.as_ref(), |torch| match torch {
        Light { at, .. } if *at != Light::nowhere() => {
            Err(Invalid::new("at", "a torch goes with the player, and has no position"))
        }
        Light { route: Some(_), .. } => {
            Err(Invalid::new("route", "a torch goes with the player, and has no route"))
        }
        _ => check_light(torch),
    })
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
