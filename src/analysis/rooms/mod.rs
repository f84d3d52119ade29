//! Divides a level into rooms, and finds the narrow gaps that join them.
//!
//! Every narrow place between two solids is plugged, and the spaces that remain are labelled. Most
//! plugs then turn out not to matter: they close a crack or a pocket, or have the same space on
//! both sides. The rest are the gaps. The caller says what is solid and what is narrow, so this
//! serves for light and for walking alike.

mod bitmap;
mod gaps;
mod pinches;
mod sets;
mod spaces;

use self::spaces::{SpaceKind, Spaces};
pub use self::{
    bitmap::Bitmap,
    gaps::Gap,
    pinches::{ConvexCorner, Pinch, corners, pinches},
};
use crate::{
    geom::Pixel,
    raster::{self, Span},
};

/// A space of at least this many cells is a room even if it is narrow, as a corridor is.
const CORRIDOR_CELLS: usize = 2;

/// The lengths by which spaces are judged, in pixels.
#[derive(Clone, Copy)]
pub struct RoomSizes {
    /// The width of the widest gap.
    pub gap: i32,
    /// The side of a cell. A space that holds a square of three quarters of this is a room.
    pub cell: i32,
}

/// The narrow places of a level.
pub struct Plugs {
    /// The pinches that may be gaps, the tightest first.
    pub candidates: Vec<Pinch>,
    /// The pinches that count as solid, and are never gaps.
    pub fixed: Vec<Pinch>,
}

/// The spaces of a level whose narrow places are plugged, and the gaps between its rooms.
pub struct Rooms {
    spaces: Spaces,
    /// The kind of each space.
    kinds: Vec<SpaceKind>,
    /// The slivers, and the pixels of the candidate plugs.
    narrow: Bitmap,
    gaps: Vec<Gap>,
}

impl Rooms {
    /// The rooms between `solids`, once `plugs` are put in.
    pub fn new(mut solids: Bitmap, plugs: &Plugs, sizes: RoomSizes) -> Self {
        let span_of = |pixel: Pixel| Span::new(pixel.y, pixel.x..pixel.x + 1);
        plugs.fixed.iter().flat_map(|it| it.pixels()).for_each(|it| solids.insert(span_of(it)));
        let (mut narrow, mut plugged) = (Bitmap::from_fn(solids.bounds(), |_, _| 0), Vec::new());
        for (index, pinch) in plugs.candidates.iter().enumerate() {
            for pixel in pinch.pixels() {
                if !solids.contains(pixel) {
                    solids.insert(span_of(pixel));
                    narrow.insert(span_of(pixel));
                    plugged.push((pixel, index));
                }
            }
        }
        let spaces = Spaces::between(&solids);
        let kinds = kinds(&spaces, &solids, sizes);
        let slivers = spaces.runs().filter(|&(_, space)| kinds[space] == SpaceKind::Sliver);
        slivers.for_each(|(run, _)| narrow.insert(run));
        let gaps = gaps::find(&spaces, &kinds, &plugged, &plugs.candidates);
        Self { spaces, kinds, narrow, gaps }
    }

    /// The gaps. With them closed, no path leads from one room to another.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// The number of the room that holds `pixel`; `None` in a solid, a plug, a sliver or a pocket.
    pub fn room_at(&self, pixel: Pixel) -> Option<usize> {
        self.spaces.at(pixel).filter(|&space| self.kinds[space] == SpaceKind::Room)
    }

    /// The whole slit of which `gap` is the narrowest place, up to `reach` pixels from it.
    pub fn slit(&self, gap: &Gap, reach: i32) -> Vec<Span> {
        let window = gap.area().grow(reach).intersect(self.narrow.bounds());
        let mut spans: Vec<Span> = Vec::new();
        // The pixels of a gap may touch only at their corners, which a flood does not cross.
        for &pixel in &gap.pixels {
            if !spans.iter().any(|it| it.area().contains(pixel)) {
                spans.extend(raster::flood(pixel, window, |word, y| self.narrow.word(word, y)));
            }
        }
        spans
    }
}

/// The kind of each of the `spaces` between `solids`.
fn kinds(spaces: &Spaces, solids: &Bitmap, RoomSizes { gap, cell }: RoomSizes) -> Vec<SpaceKind> {
    let corridor = CORRIDOR_CELLS * (cell * cell) as usize;
    let mut kinds = vec![SpaceKind::Sliver; spaces.areas().len()];
    for (run, space) in spaces.runs() {
        let kind = &mut kinds[space];
        if *kind == SpaceKind::Sliver && solids.has_clear_square(run, gap + 1) {
            *kind =
                if spaces.areas()[space] >= corridor { SpaceKind::Room } else { SpaceKind::Pocket };
        }
        if *kind == SpaceKind::Pocket && solids.has_clear_square(run, cell * 3 / 4) {
            *kind = SpaceKind::Room;
        }
    }
    kinds
}
