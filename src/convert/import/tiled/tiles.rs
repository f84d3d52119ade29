//! What a tile or an object looks like, where it is drawn, and what it covers.

use std::rc::Rc;

use image::RgbaImage;

use super::model::{Geometry, MapObject, TileData, Tileset};
use crate::{
    convert::import::canvas::{ArtCanvas, Placement, bounds_of},
    geom::{Point, Rect},
    scene::Shape,
};

/// The corners of a whole ellipse.
const ELLIPSE_CORNERS: u32 = 64;

/// One tile of a tileset, with its picture loaded.
pub struct Sprite<'a> {
    /// The picture that holds the tile, and its part of that.
    pub picture: Option<(Rc<RgbaImage>, Rect)>,
    /// The size in pixels; `None` if the tileset is missing.
    size: Option<Point>,
    tileset: &'a Tileset,
    pub data: TileData,
}

impl<'a> Sprite<'a> {
    pub fn new(all: &'a [Tileset], (index, id): (usize, u32), canvas: &mut ArtCanvas) -> Self {
        let tileset = &all[index];
        let data = tileset.tiles.get(&id).cloned().unwrap_or_default();
        let shown = data.first_frame.unwrap_or(id);
        let own = tileset.tiles.get(&shown).and_then(|it| it.image.as_ref());
        let image = own.map(|it| &it.0).or(tileset.image.as_ref());
        let picture = image.and_then(|it| canvas.picture(&it.file, it.key));
        // The size that a file gives for a picture may be wrong, so the picture's own is used.
        let part = match (own, picture.as_deref().map(bounds_of)) {
            (Some((image, part)), Some(whole)) if *part == image.declared => whole,
            (Some((_, part)), _) => *part,
            (None, whole) => part_of_sheet(tileset, shown, whole.unwrap_or_default().right),
        };
        let size =
            (!part.is_empty()).then(|| Point::new(part.width() as f64, part.height() as f64));
        Self { picture: picture.map(|it| (it, part)), size, tileset, data }
    }

    /// The tile's collision shapes when it is drawn at `place`.
    pub fn shapes(&self, place: Placement) -> impl Iterator<Item = Shape> {
        let size = self.size.unwrap_or(Point::new(1.0, 1.0));
        let placed = move |it: &Point| place.at(it.x / size.x, it.y / size.y).snap().point();
        let shapes = self.data.shapes.iter().map(|it| &it.1);
        shapes.map(move |it| Shape { points: it.points.iter().map(placed).collect(), ..it.clone() })
    }

    /// Where the tile is drawn for a cell that starts at `corner`, and is `grid` px in size.
    pub fn in_cell(&self, corner: Point, grid: Point, flips: [bool; 3]) -> Placement {
        let own = self.size.unwrap_or(grid);
        let size = if flips[2] { Point::new(own.y, own.x) } else { own };
        let fitted = size * (grid.x / size.x).min(grid.y / size.y);
        let (size, inset) = match (self.tileset.fits_grid, self.tileset.keeps_aspect) {
            (false, _) => (size, Point::new(0.0, grid.y - size.y)),
            (true, false) => (grid, Point::default()),
            (true, true) => (fitted, (grid - fitted) * 0.5),
        };
        Placement::upright(corner + inset + self.tileset.offset, size).flipped(flips)
    }

    /// Where the tile is drawn, unrotated, for an object. One of no `size` takes the tile's.
    pub fn as_object(&self, at: Point, size: Point, flips: [bool; 3]) -> Placement {
        let Tileset { offset, anchor, .. } = *self.tileset;
        let size = if size == Point::default() { self.size.unwrap_or(size) } else { size };
        let scaled = |own: Point| Point::new(offset.x * size.x / own.x, offset.y * size.y / own.y);
        let origin = at + self.size.map(scaled).unwrap_or_default();
        let corner = origin - Point::new(anchor.x * size.x, anchor.y * size.y);
        Placement::upright(corner, size).flipped(flips)
    }
}

/// Where tile `id` lies in the picture of `tileset`, which is `across` px wide.
fn part_of_sheet(tileset: &Tileset, id: u32, across: i32) -> Rect {
    let [width, height, margin, spacing] = tileset.layout.map(i32::from);
    let columns = ((across - margin + spacing) / (width + spacing).max(1)).max(1);
    // These bounds lie far outside any picture, and far from overflowing.
    let id = id.min(1 << 24) as i32;
    let along = |cells: i32, side: i32| margin + cells.saturating_mul(side + spacing).min(1 << 29);
    let corner = (along(id % columns, width), along(id / columns, height));
    Rect::new(0..width, 0..height).moved(corner.into())
}

/// What `object` covers when its layer starts at `origin`; `None` for a point or a text.
pub fn outline(object: &MapObject, origin: Point) -> Option<Shape> {
    let (at, (width, height)) = (origin + object.at, object.size);
    let axes = Placement::upright(at, Point::new(1.0, 1.0)).turned(at, object.rotation);
    let placed = |&(x, y): &(f32, f32)| axes.at(x.into(), y.into());
    let line = |points: &[(f32, f32)]| Shape::new(points.iter().map(placed));
    let area = |points: &[(f32, f32)]| Shape { filled: true, width: 0.0, ..line(points) };
    // A box whose corners are quarters of an ellipse with these radii.
    let rounded = |[across, down]: [f32; 2]| {
        let along = |side: f32, radius: f32, share: f64| {
            (if share > 0.0 { side - radius } else { radius }) + radius * share as f32
        };
        let degrees = |step| 360.0 * (f64::from(step) + 0.5) / f64::from(ELLIPSE_CORNERS);
        let corner = |Point { x, y }| (along(width, across, x), along(height, down, y));
        let corners = (0..ELLIPSE_CORNERS).map(degrees).map(Point::from_degrees).map(corner);
        area(&corners.collect::<Vec<_>>())
    };
    Some(match &object.geometry {
        Geometry::Polygon(points) => area(points),
        Geometry::Polyline(points) => line(points),
        Geometry::Rectangle if width > 0.0 && height > 0.0 => {
            area(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)])
        }
        Geometry::Rectangle if width > 0.0 || height > 0.0 => line(&[(0.0, 0.0), (width, height)]),
        Geometry::Ellipse => rounded([width / 2.0, height / 2.0]),
        Geometry::Capsule => rounded([width.min(height) / 2.0; 2]),
        Geometry::Rectangle | Geometry::Point => return None,
    })
}
