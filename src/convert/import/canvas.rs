//! Draws a level's tiles into one picture.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

use super::draft::Draft;
use crate::{
    color::Color,
    file::{self, FileError},
    geom::{Pixel, Point, Rect},
    scene::Art,
};

/// Pixels that may be drawn in all, which take a few seconds.
const MOST_PIXELS: usize = 1 << 31;

/// Where a picture goes: its top left corner, and its top and left sides from there.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub corner: Point,
    pub across: Point,
    pub down: Point,
}

impl Placement {
    pub fn upright(corner: Point, size: Point) -> Self {
        Self { corner, across: Point::new(size.x, 0.0), down: Point::new(0.0, size.y) }
    }

    /// Mirrored within its outline: from side to side, from top to bottom, and in its diagonal.
    pub fn flipped(mut self, [horizontally, vertically, diagonally]: [bool; 3]) -> Self {
        for (flips, side) in [(horizontally, &mut self.across), (vertically, &mut self.down)] {
            if flips {
                (self.corner, *side) = (self.corner + *side, *side * -1.0);
            }
        }
        if diagonally { Self { across: self.down, down: self.across, ..self } } else { self }
    }

    /// Turned clockwise about `pivot`.
    pub fn turned(self, pivot: Point, degrees: f32) -> Self {
        let axis = Point::from_degrees(degrees.into());
        let turn =
            |it: Point| Point::new(it.x * axis.x - it.y * axis.y, it.x * axis.y + it.y * axis.x);
        let [corner, across, down] = [self.corner - pivot, self.across, self.down].map(turn);
        Self { corner: pivot + corner, across, down }
    }

    /// The place of the point that lies those shares across and down.
    pub fn at(self, across: f64, down: f64) -> Point {
        self.corner + self.across * across + self.down * down
    }

    pub fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(across, down)| self.at(across, down))
    }
}

/// Multiplies red, green, blue and alpha.
pub type Tint = [f32; 4];

/// A file, and the colour that is clear in it.
type Keyed = (PathBuf, Option<[u8; 3]>);

#[derive(Default)]
pub struct ArtCanvas {
    bounds: Rect,
    background: [u8; 4],
    /// There is none until something is drawn.
    image: Option<RgbaImage>,
    pictures: HashMap<Keyed, Option<Rc<RgbaImage>>>,
    failures: Vec<FileError>,
    drawn: usize,
}

impl ArtCanvas {
    pub fn new(bounds: Rect, background: Option<Color>) -> Self {
        let background = background.map_or([0; 4], |Color([r, g, b])| [r, g, b, u8::MAX]);
        Self { bounds, background, ..Self::default() }
    }

    /// The picture in a file, with any pixels of the colour `key` made clear.
    pub fn picture(&mut self, path: &Path, key: Option<[u8; 3]>) -> Option<Rc<RgbaImage>> {
        let read = || {
            let mut image = read_picture(path).map_err(|it| self.failures.push(it)).ok()?;
            if let Some(key) = key {
                image.pixels_mut().filter(|it| it.0[..3] == key).for_each(|it| it.0 = [0; 4]);
            }
            Some(image.into())
        };
        self.pictures.entry((path.into(), key)).or_insert_with(read).clone()
    }

    /// Lays `part` of `picture` over what is there. Each pixel takes the nearest.
    pub fn draw(&mut self, picture: &RgbaImage, part: Rect, place: Placement, tint: Tint) {
        // Far enough out to lose nothing, and near enough not to overflow.
        let near = |it: Point| Point::new(it.x.clamp(-1e6, 1e6), it.y.clamp(-1e6, 1e6));
        let [a, b, c, d] = place.corners().map(|it| Rect::around(near(it), 0.0));
        let area = a.union(b).union(c).union(d).intersect(self.bounds);
        let size = place.across.cross(place.down);
        self.drawn += area.area();
        if area.is_empty() || size == 0.0 || self.drawn > MOST_PIXELS {
            return;
        }
        let Rect { right, bottom, .. } = self.bounds;
        let image = self.image.get_or_insert_with(|| {
            RgbaImage::from_pixel(right as u32, bottom as u32, self.background.into())
        });
        let within = part.intersect(bounds_of(picture));
        let own_size = Point::new(part.width() as f64, part.height() as f64);
        let part_corner = Pixel::new(part.left, part.top);
        // Nearly every tile is upright, at its own size and on whole pixels.
        if place == Placement::upright(place.corner.pixel().corner(), own_size) {
            let by = place.corner.pixel() - part_corner;
            return lay_rows(picture, by, tint, image, within.moved(by).intersect(area));
        }
        let (wide, high) = (own_size.x / size, own_size.y / size);
        for pixel in area.pixels() {
            let offset = pixel.centre() - place.corner;
            let in_part =
                Point::new(offset.cross(place.down) * wide, place.across.cross(offset) * high);
            let from = (in_part + part_corner.corner()).pixel();
            if within.contains(from) {
                let top = picture[(from.x as u32, from.y as u32)].0;
                lay(top, tint, &mut image[(pixel.x as u32, pixel.y as u32)].0);
            }
        }
    }

    pub fn fill(&mut self, place: Placement, Color([r, g, b]): Color, tint: Tint) {
        let pixel = RgbaImage::from_pixel(1, 1, [r, g, b, u8::MAX].into());
        self.draw(&pixel, bounds_of(&pixel), place, tint);
    }

    /// Makes what was drawn the art of `draft`.
    pub fn finish(self, draft: &mut Draft) {
        self.failures.iter().for_each(|it| draft.warn(format!("Art is missing: {it}.")));
        if self.drawn > MOST_PIXELS {
            let cause = "its tiles cover more than the limit of two billion pixels";
            draft.warn(format!("The art is unfinished: {cause}."));
        }
        draft.with.extend(self.pictures.into_keys().map(|it| it.0));
        draft.scene.art = self.image.and_then(Art::drawn);
    }
}

pub fn bounds_of(picture: &RgbaImage) -> Rect {
    Rect::new(0..picture.width() as i32, 0..picture.height() as i32)
}

/// Lays `picture`, moved `by` whole pixels, over `area` of `image`.
fn lay_rows(picture: &RgbaImage, by: Pixel, tint: Tint, image: &mut RgbaImage, area: Rect) {
    let start = |of: &RgbaImage, x: i32, y: i32| y as usize * of.width() as usize + x as usize;
    for y in area.rows().filter(|_| !area.is_empty()) {
        let (from, to) = (start(picture, area.left - by.x, y - by.y), start(image, area.left, y));
        let tops = &picture.as_chunks().0[from..][..area.width()];
        let unders = &mut image.as_chunks_mut().0[to..];
        tops.iter().zip(unders).for_each(|(&top, under)| lay(top, tint, under));
    }
}

#[inline]
fn lay(top: [u8; 4], tint: Tint, under: &mut [u8; 4]) {
    if top[3] == u8::MAX && tint == [1.0; 4] {
        *under = top;
    } else if top[3] > 0 && tint[3] > 0.0 {
        let cover = f32::from(top[3]) / 255.0 * tint[3].min(1.0);
        let rest = f32::from(under[3]) / 255.0 * (1.0 - cover);
        let mixed = |it: usize| {
            (f32::from(top[it]) * tint[it] * cover + f32::from(under[it]) * rest) / (cover + rest)
        };
        *under = [mixed(0), mixed(1), mixed(2), 255.0 * (cover + rest)].map(|it| (it + 0.5) as u8);
    }
}

fn read_picture(path: &Path) -> Result<RgbaImage, FileError> {
    if !["aseprite", "ase"].contains(&&*file::extension(path)) {
        return Ok(file::read_image(path, |_, _| Ok(()))?.into_rgba8());
    }
    let read = || -> Result<RgbaImage, Box<dyn std::error::Error>> {
        let bytes = std::fs::read(path)?;
        let sprite = AsepriteFile::load(&bytes)?;
        let [width, height] = <[u16; 2]>::from(sprite.size()).map(u32::from);
        file::check_image_size(width, height)?;
        sprite.frames().first().ok_or("it has no frames")?;
        let mut image = RgbaImage::new(width, height);
        sprite.render_frame(0, &mut image, &LayerSelection::Visible)?;
        Ok(image)
    };
    read().map_err(|error| FileError::unreadable(path, error))
}
