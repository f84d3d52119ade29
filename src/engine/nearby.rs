//! The lights that are near the view, so that a frame need not look at every light of a large
//! world.

use crate::{
    geom::Rect,
    world::{Light, List, Revision},
};

/// Fewer lights than this are quicker to look through than to pick from.
const MANY: usize = 4096;

#[derive(Default)]
pub struct Nearby {
    /// The list that lights are picked from, and the area that they may reach.
    of: (Revision, Rect),
    /// The lights near the view. They are picked only once the list has stood for a frame.
    picked: Option<List<Light>>,
}

impl Nearby {
    /// Some of `all`, with their ids: at least those that can reach `view` at any tick.
    pub fn lights<'a>(&'a mut self, all: &'a List<Light>, view: Rect) -> &'a List<Light> {
        let (revision, area) = self.of;
        if revision != all.revision() || area.intersect(view) != view || all.len() < MANY {
            let margin = view.width().min(view.height()) as i32 / 2;
            *self = Self { of: (all.revision(), view.grow(margin)), picked: None };
            return all;
        }
        self.picked.get_or_insert_with(|| {
            all.filtered(|_, light| light.route.is_some() || light.reaches(light.at, area))
        })
    }
}
