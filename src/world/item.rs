//! What shapes and lights have in common: they are the items that a level can bring.

use super::{Invalid, Light, List, Shape, Transform, World, validate};
#[cfg(feature = "files")]
use crate::geom::Point;

/// A shape or a light.
pub(crate) trait Item: Clone + PartialEq + 'static {
    /// The word for one of them. With an `s`, it is the name of their list in a file.
    const NOUN: &str;

    /// Their list in `world`.
    fn list(world: &World) -> &List<Self>;
    fn list_mut(world: &mut World) -> &mut List<Self>;
    /// The item's geometry: a light's position, or a shape's corners. It is never empty.
    #[cfg(feature = "files")]
    fn points(&self) -> &[Point];
    #[cfg(feature = "convert")]
    fn name(&self) -> &str;
    /// Moves and scales the item.
    fn transform(&mut self, by: Transform);
    /// Finds the first value that is outside its limits.
    fn validate(&self) -> Result<(), Invalid>;

    /// The item in a sentence, as in `the light "Hearth" at 40, 56`.
    #[cfg(feature = "convert")]
    fn description(&self) -> String {
        let name = if self.name().is_empty() { "".into() } else { format!(" {:?}", self.name()) };
        let Point { x, y } = self.points()[0];
        format!("the {}{name} at {x:.0}, {y:.0}", Self::NOUN)
    }
}

impl Item for Light {
    const NOUN: &str = "light";

    fn list(world: &World) -> &List<Self> {
        &world.lights
    }

    fn list_mut(world: &mut World) -> &mut List<Self> {
        &mut world.lights
    }

    #[cfg(feature = "files")]
    fn points(&self) -> &[Point] {
        std::slice::from_ref(&self.at)
    }

    #[cfg(feature = "convert")]
    fn name(&self) -> &str {
        &self.name
    }

    fn transform(&mut self, by: Transform) {
        self.at = by.point(self.at);
        by.radii(self);
        self.route.iter_mut().for_each(|route| by.route(route));
    }

    fn validate(&self) -> Result<(), Invalid> {
        validate::check_lamp(self)
    }
}

impl Item for Shape {
    const NOUN: &str = "shape";

    fn list(world: &World) -> &List<Self> {
        &world.shapes
    }

    fn list_mut(world: &mut World) -> &mut List<Self> {
        &mut world.shapes
    }

    #[cfg(feature = "files")]
    fn points(&self) -> &[Point] {
        &self.points
    }

    #[cfg(feature = "convert")]
    fn name(&self) -> &str {
        &self.name
    }

    fn transform(&mut self, by: Transform) {
        self.points.iter_mut().for_each(|point| *point = by.point(*point));
        self.width = by.length(self.width);
    }

    fn validate(&self) -> Result<(), Invalid> {
        validate::check_shape(self)
    }
}
