//! Blocks of cells that are selected, lifted off a grid and laid down again.

use crate::{
    geom::{Pixel, Rect},
    raster::Span,
    scene::{Grid, Layer, Scene},
};

/// A block of cells, with its corner at the origin.
#[derive(Clone, Debug)]
pub struct Clip {
    pub grid: Grid,
    size: Pixel,
    cells: Layer,
}

/// A flip or a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Swaps left and right.
    FlipAcross,
    /// Swaps top and bottom.
    FlipDown,
    /// A quarter turn clockwise.
    Rotate,
}

impl Clip {
    pub fn copy(scene: &Scene, grid: Grid, area: Rect) -> Self {
        let mut cells = Layer::default();
        for y in area.rows() {
            scene.layer(grid).for_each_run(Span::new(y, area.columns()), |run, material| {
                let columns = run.start - area.left..run.end - area.left;
                cells.paint(Span::new(y - area.top, columns), material);
            });
        }
        Self { grid, size: Pixel::new(area.width() as i32, area.height() as i32), cells }
    }

    /// The cells that the clip covers when its middle is as near `middle` as can be.
    pub fn centred_on(&self, middle: Pixel) -> Rect {
        Rect::new(0..self.size.x, 0..self.size.y)
            .moved(middle - Pixel::new(self.size.x / 2, self.size.y / 2))
    }

    /// Paints the clip at `area`. Where it holds nothing, the scene is left as it is.
    pub fn stamp(&self, scene: &mut Scene, area: Rect) {
        for y in 0..self.size.y {
            self.cells.for_each_run(Span::new(y, 0..self.size.x), |run, material| {
                if material.is_some() {
                    let run = Span::new(y, run).area().moved(Pixel::new(area.left, area.top));
                    scene.paint(self.grid, run, material);
                }
            });
        }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let (last, mut cells) = (self.size - Pixel::new(1, 1), Layer::default());
        for y in 0..self.size.y {
            self.cells.for_each_run(Span::new(y, 0..self.size.x), |run, material| match turn {
                _ if material.is_none() => {}
                Turn::FlipAcross => cells
                    .paint(Span::new(y, self.size.x - run.end..self.size.x - run.start), material),
                Turn::FlipDown => cells.paint(Span::new(last.y - y, run), material),
                Turn::Rotate => run
                    .for_each(|x| cells.paint(Span::new(x, last.y - y..last.y - y + 1), material)),
            });
        }
        let size =
            if turn == Turn::Rotate { Pixel::new(self.size.y, self.size.x) } else { self.size };
        Self { grid: self.grid, size, cells }
    }
}

/// A selected block of cells.
#[derive(Clone, Debug)]
pub struct Marquee {
    /// The layer that the block is on.
    pub grid: Grid,
    /// The block's cells.
    pub area: Rect,
    floating: Option<Floating>,
}

/// Cells that were moved or pasted. They float: moving them again uncovers what they were laid on.
#[derive(Clone, Debug)]
struct Floating {
    clip: Clip,
    under: Layer,
    /// The layer with the cells on it. Once the scene's differs from this, they have landed.
    result: Layer,
}

impl Marquee {
    pub(super) fn new(grid: Grid, area: Rect) -> Self {
        Self { grid, area, floating: None }
    }

    /// Takes the cells off the scene.
    pub(super) fn lift(&self, scene: &mut Scene) -> Clip {
        if let Some(floating) =
            self.floating.as_ref().filter(|it| it.result == *scene.layer(self.grid))
        {
            scene.layer_mut(self.grid).clone_from(&floating.under);
            return floating.clip.clone();
        }
        let clip = Clip::copy(scene, self.grid, self.area);
        scene.paint(self.grid, self.area, None);
        clip
    }

    /// Lays `clip` on the scene, floating.
    pub(super) fn lay(scene: &mut Scene, clip: Clip, area: Rect) -> Self {
        let (grid, under) = (clip.grid, scene.layer(clip.grid).clone());
        clip.stamp(scene, area);
        Self {
            grid,
            area,
            floating: Some(Floating { clip, under, result: scene.layer(grid).clone() }),
        }
    }

    pub(super) fn middle(&self) -> Pixel {
        let Self { area, .. } = self;
        Pixel::new(area.left + area.width() as i32 / 2, area.top + area.height() as i32 / 2)
    }
}
