//! What a tile or an object looks like, and what it covers.

use std::rc::Rc;

use image::RgbaImage;
use tiled::{Image, ObjectData, ObjectShape, PropertyValue, Tileset};

use crate::{
    convert::{
        import::canvas::{Canvas, Placement},
        lamps::Properties,
    },
    geom::{Point, Rect},
    scene::Shape,
};

/// The corners of a whole ellipse.
const ELLIPSE_CORNERS: u32 = 64;

/// One tile of a tileset.
pub struct Tile {
    /// The picture that holds it, and its part of that.
    pub look: Option<(Rc<RgbaImage>, Rect)>,
    /// In pixels; `None` if its tileset is missing.
    pub size: Option<Point>,
    pub offset: Point,
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes, each with its names.
    shapes: Vec<(Vec<String>, Shape)>,
}

impl Tile {
    pub fn new(tileset: &Tileset, id: u32, canvas: &mut Canvas) -> Self {
        let data = tileset.get_tile(id);
        let shown =
            data.as_ref().and_then(|it| it.animation.as_ref()?.first()).map_or(id, |it| it.tile_id);
        let (look, size) = look(tileset, shown, canvas);
        let objects = data.iter().flat_map(|it| &it.collision).flat_map(|it| it.object_data());
        let shapes = objects.filter_map(|it| {
            let names = properties(&it.properties).labels([it.user_type.clone()]);
            Some((names, outline(it, Point::default())?))
        });
        Self {
            look,
            size: Some(size).filter(|it| it.x > 0.0 && it.y > 0.0),
            offset: Point::new(tileset.offset_x.into(), tileset.offset_y.into()),
            class: data.as_ref().map(|it| it.user_type.clone()).unwrap_or_default(),
            properties: data.as_ref().map(|it| properties(&it.properties)).unwrap_or_default(),
            shapes: shapes.collect(),
        }
    }

    pub fn shape_names(&self) -> impl Iterator<Item = &Vec<String>> {
        self.shapes.iter().map(|it| &it.0)
    }

    /// Its collision shapes when it is drawn at `place`.
    pub fn shapes(&self, place: Placement) -> impl Iterator<Item = Shape> {
        let size = self.size.unwrap_or(Point::new(1.0, 1.0));
        let placed = move |it: &Point| place.at(it.x / size.x, it.y / size.y).snap().point();
        self.shapes.iter().map(move |(_, shape)| Shape {
            points: shape.points.iter().map(placed).collect(),
            ..shape.clone()
        })
    }
}

pub fn picture(image: &Image, canvas: &mut Canvas) -> Option<Rc<RgbaImage>> {
    canvas.picture(&image.source, image.transparent_colour.map(|it| [it.red, it.green, it.blue]))
}

/// The size that a file gives for a picture may be wrong, so the picture's own is used.
fn look(tileset: &Tileset, id: u32, canvas: &mut Canvas) -> (Option<(Rc<RgbaImage>, Rect)>, Point) {
    let own = tileset.get_tile(id).and_then(|it| it.image.clone().zip(it.image_rect));
    let picture =
        own.as_ref().map(|it| &it.0).or(tileset.image.as_ref()).and_then(|it| picture(it, canvas));
    let [width, height, margin, spacing] =
        [tileset.tile_width, tileset.tile_height, tileset.margin, tileset.spacing]
            .map(|it| it as i32);
    let part = match (&own, &picture) {
        (Some((image, part)), Some(picture))
            if (part.x, part.y, part.width, part.height) == (0, 0, image.width, image.height) =>
        {
            Rect::new(0..picture.width() as i32, 0..picture.height() as i32)
        }
        (Some((_, part)), _) => {
            Rect::new(part.x..part.x + part.width, part.y..part.y + part.height)
        }
        (None, _) => {
            let across = picture.as_ref().map_or(0, |it| it.width() as i32);
            let columns = ((across - margin + spacing) / (width + spacing).max(1)).max(1);
            // These bounds lie far outside any picture, and far from overflowing.
            let id = id.min(1 << 24) as i32;
            let along =
                |cells: i32, side: i32| margin + cells.saturating_mul(side + spacing).min(1 << 29);
            Rect::new(0..width, 0..height)
                .moved((along(id % columns, width), along(id / columns, height)).into())
        }
    };
    (picture.map(|it| (it, part)), Point::new(part.width() as f64, part.height() as f64))
}

pub fn properties(all: &tiled::Properties) -> Properties {
    let mut properties = Properties::default();
    let mut texts: Vec<_> = all
        .iter()
        .filter_map(|(name, it)| {
            if let PropertyValue::StringValue(text) = it { Some((name, text)) } else { None }
        })
        .collect();
    texts.sort();
    texts.into_iter().for_each(|(name, text)| properties.insert(name, text.clone()));
    properties
}

/// What `object` covers when its layer starts at `origin`; `None` for a point or a text.
pub fn outline(object: &ObjectData, origin: Point) -> Option<Shape> {
    let at = origin + Point::new(object.x.into(), object.y.into());
    let axes = Placement::upright(at, Point::new(1.0, 1.0)).turned(at, object.rotation);
    let line = |points: &[(f32, f32)]| {
        Shape::new(points.iter().map(|&(x, y)| axes.at(x.into(), y.into())))
    };
    let area = |points: &[(f32, f32)]| Shape { filled: true, width: 0.0, ..line(points) };
    // A box whose corners are quarters of an ellipse with these radii.
    let rounded = |width: f32, height: f32, (across, down): (f32, f32)| {
        let corner = |step: u32| {
            let Point { x, y } =
                Point::from_degrees(360.0 * (f64::from(step) + 0.5) / f64::from(ELLIPSE_CORNERS));
            let along = |side: f32, radius: f32, share: f64| {
                (if share > 0.0 { side - radius } else { radius }) + radius * share as f32
            };
            (along(width, across, x), along(height, down, y))
        };
        area(&(0..ELLIPSE_CORNERS).map(corner).collect::<Vec<_>>())
    };
    match object.shape {
        ObjectShape::Polygon { ref points } => Some(area(points)),
        ObjectShape::Polyline { ref points } => Some(line(points)),
        ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
            Some(area(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]))
        }
        ObjectShape::Rect { width, height } if width > 0.0 || height > 0.0 => {
            Some(line(&[(0.0, 0.0), (width, height)]))
        }
        ObjectShape::Ellipse { width, height } => {
            Some(rounded(width, height, (width / 2.0, height / 2.0)))
        }
        ObjectShape::Capsule { width, height } => {
            Some(rounded(width, height, [width.min(height) / 2.0; 2].into()))
        }
        _ => None,
    }
}
