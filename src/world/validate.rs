//! Holds a scene's values to their limits.

use super::{
    Blocker, Invalid, Light, Player, Route, Season, Shape, Sky, Slide, Weather, World, each,
    limits, list::Revision, within,
};
use crate::geom::{Pixel, Point, Rect};

/// The last lists that were found valid.
#[derive(Default)]
pub(crate) struct Validated {
    shapes: Revision,
    lights: Revision,
}

impl World {
    /// Finds the first value that is outside its [`limits`]. Rendering calls this.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.validate_since(&mut Validated::default())
    }

    /// Validates all but the long lists that have passed `before`.
    pub(crate) fn validate_since(&self, before: &mut Validated) -> Result<(), Invalid> {
        within("wall_light", self.wall_light, limits::WALL_LIGHT)?;
        check_point("art_at", self.art_at.corner())?;
        part("grade", Some(self.grade), |grade| {
            within("exposure", grade.exposure, limits::EXPOSURE)?;
            within("steps", grade.steps, limits::STEPS)
        })?;
        within("blockers", self.blockers.len(), limits::BLOCKERS)?;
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
        part("player", self.player.as_ref(), |player| check_player(player, self.bounds()))
    }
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

pub(crate) fn check_pixel(field: &str, Pixel { x, y }: Pixel, bounds: Rect) -> Result<(), Invalid> {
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
    // The place and the route are checked apart, since a torch has neither.
    let Light {
        radius,
        intensity,
        source_radius,
        flicker,
        cone,
        at: _,
        route: _,
        name: _,
        color: _,
        falloff: _,
        seed: _,
        night_only: _,
        muted: _,
        note: _,
    } = *light;
    within("radius", radius, limits::RADIUS)?;
    within("intensity", intensity, limits::INTENSITY)?;
    within("source_radius", source_radius, limits::RADIUS)?;
    within("flicker", flicker, limits::FLICKER)?;
    part("cone", cone, |cone| {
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
