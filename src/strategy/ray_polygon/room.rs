//! Keeps a polygon's fill inside the light's room.
//!
//! Sealed rays are not enough: a chord between two hits can still cut across a small closed room.
//! Spans that share a side are in one room, and a pixel that truly sees the light is in the
//! light's. So a patch of spans is kept if the middle of any of them sees the light. That needs no
//! flood fill beyond the polygon, and keeps the scattered pixels of a thin beam.
//! Where the spans are too many to hold and join, each stands alone.

use crate::{
    geom::{Fixed, Pixel},
    occluders::Masks,
    raster::Span,
    sight::sees,
};

#[derive(Default)]
pub struct RoomFilter {
    /// For each span, the number of its patch.
    patches: Vec<u32>,
    /// For each patch, another that it has joined; one that has joined none names itself.
    links: Vec<u32>,
    /// For each patch that has joined none, whether it is in the light's room.
    inside: Vec<bool>,
}

/// Whether the middle pixel of `span` sees `light`, which shows that the span is in its room.
pub fn middle_sees(masks: &Masks, light: Fixed, Span { y, left, right }: Span) -> bool {
    sees(masks, light, Fixed::centre_of(Pixel::new(left.midpoint(right - 1), y)))
}

impl RoomFilter {
    /// Drops from `spans`, free pixels in reading order, any that may be in another room.
    pub fn keep(&mut self, masks: &Masks, light: Fixed, spans: &mut Vec<Span>) {
        self.join_patches(spans);
        (0..self.links.len()).for_each(|it| self.links[it] = self.links[self.links[it] as usize]);
        let mut doubtful = (0..).zip(&self.links).filter(|(patch, root)| patch == *root).count();
        self.inside.clear();
        self.inside.resize(self.links.len(), false);
        // Spans near the light are the likeliest to see it, and the cheapest to test.
        let nearest = spans.partition_point(|span| span.y < light.pixel().y);
        for index in (nearest..spans.len()).chain((0..nearest).rev()) {
            let root = self.links[self.patches[index] as usize] as usize;
            if !self.inside[root] && middle_sees(masks, light, spans[index]) {
                (self.inside[root], doubtful) = (true, doubtful - 1);
                if doubtful == 0 {
                    return;
                }
            }
        }
        let mut patches = self.patches.iter();
        spans.retain(|_| {
            patches.next().is_some_and(|&it| self.inside[self.links[it as usize] as usize])
        });
    }

    fn join_patches(&mut self, spans: &[Span]) {
        self.patches.clear();
        self.links.clear();
        let mut above = 0;
        for span in spans {
            while (spans[above].y, spans[above].right) <= (span.y - 1, span.left) {
                above += 1;
            }
            let mut touched =
                (above..).take_while(|&it| spans[it].y < span.y && spans[it].left < span.right);
            let patch = touched.next().map_or(self.links.len() as u32, |it| self.patches[it]);
            if patch == self.links.len() as u32 {
                self.links.push(patch);
            }
            for other in touched {
                let [ours, theirs] = [patch, self.patches[other]].map(|it| self.root(it));
                self.links[ours.max(theirs) as usize] = ours.min(theirs);
            }
            self.patches.push(patch);
        }
    }

    fn root(&mut self, mut patch: u32) -> u32 {
        while self.links[patch as usize] != patch {
            self.links[patch as usize] = self.links[self.links[patch as usize] as usize];
            patch = self.links[patch as usize];
        }
        patch
    }
}
