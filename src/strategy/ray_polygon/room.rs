//! Keeps a polygon's fill inside the light's room.
//!
//! Sealed rays are not enough: a chord between two hits can still cut across a small closed room.
//! Spans that share a side are in one room, and a pixel that truly sees the light is in the
//! light's. So a patch of spans is kept if the middle of any of them sees the light. That needs no
//! flood fill beyond the polygon, and keeps the scattered pixels of a thin beam.

use crate::{
    geom::{Fixed, Pixel},
    occluders::Masks,
    raster::Span,
    sight::sees,
};

#[derive(Default)]
pub struct Room {
    /// For each span, another of its patch; the patch's root names itself.
    links: Vec<usize>,
    /// For each root, whether its patch is in the light's room.
    inside: Vec<bool>,
}

impl Room {
    /// Drops from `spans`, free pixels in reading order, any that may be in another room.
    pub fn keep(&mut self, masks: &Masks, light: Fixed, spans: &mut Vec<Span>) {
        self.join_patches(spans);
        self.inside.clear();
        self.inside.resize(spans.len(), false);
        // Spans near the light are the likeliest to see it, and the cheapest to test.
        let nearest = spans.partition_point(|span| span.y < light.pixel().y);
        for index in (nearest..spans.len()).chain((0..nearest).rev()) {
            let (root, Span { y, left, right }) = (self.root(index), spans[index]);
            self.inside[root] = self.inside[root]
                || sees(masks, light, Fixed::centre_of(Pixel::new(left.midpoint(right - 1), y)));
        }
        let mut indices = 0..;
        spans.retain(|_| {
            indices.next().map(|index| self.root(index)).is_some_and(|it| self.inside[it])
        });
    }

    fn join_patches(&mut self, spans: &[Span]) {
        self.links.clear();
        self.links.extend(0..spans.len());
        let mut above = 0;
        for (index, span) in spans.iter().enumerate() {
            while (spans[above].y, spans[above].right) <= (span.y - 1, span.left) {
                above += 1;
            }
            let touches = |&it: &usize| spans[it].y < span.y && spans[it].left < span.right;
            for other in (above..index).take_while(touches) {
                let (ours, theirs) = (self.root(index), self.root(other));
                self.links[ours.max(theirs)] = ours.min(theirs);
            }
        }
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.links[index] != index {
            self.links[index] = self.links[self.links[index]];
            index = self.links[index];
        }
        index
    }
}
