//! Changes a scene's size, or that of its tiles.

use super::{Grid, Invalid, Layer, Material, Scene, Transform, limits};
use crate::{
    geom::{Pixel, Rect},
    raster::Span,
};

impl Scene {
    /// Changes the size. `anchor` says what stays put on each axis: 0 the start, 1 the middle and
    /// 2 the end.
    ///
    /// Contents move by whole tiles if any are painted, or there are blockers. Paint and checks
    /// that end up outside are dropped, and the player is moved in. On an error, nothing changes.
    pub fn resize(&mut self, width: u32, height: u32, anchor: [u8; 2]) -> Result<(), Invalid> {
        let bounds = Self::new(width, height)?.bounds;
        let step = if self.tiles == Layer::default() && self.blockers.is_empty() {
            1
        } else {
            self.tile_size
        };
        let shift = |growth: i32, anchor: u8| growth * i32::from(anchor.min(2)) / 2 / step * step;
        let by = Pixel::new(
            shift(bounds.right - self.bounds.right, anchor[0]),
            shift(bounds.bottom - self.bounds.bottom, anchor[1]),
        );

        self.reframe(bounds.moved(Pixel::default() - by))
    }

    /// Makes `frame` the whole scene. Tiles that this takes off the grid become pixels.
    pub(crate) fn reframe(&mut self, frame: Rect) -> Result<(), Invalid> {
        if frame == self.bounds {
            return Ok(());
        }
        let bounds = Self::new(frame.width() as u32, frame.height() as u32)?.bounds;
        let by = Pixel::new(-frame.left, -frame.top);
        let mut new =
            Self { bounds, tiles: Layer::default(), pixels: Layer::default(), ..self.clone() };
        for grid in [Grid::Tiles, Grid::Pixels] {
            let size = self.cell_size(grid);
            let target = if by.x % size == 0 && by.y % size == 0 { grid } else { Grid::Pixels };
            self.for_each_painted(grid, |cells, material| {
                new.paint(
                    target,
                    cells.scale(size).moved(by).cells(self.cell_size(target)),
                    material,
                )
            });
        }
        new.source.iter_mut().for_each(|it| it.origin = it.origin + by);
        if let Some(imported) = new.imported_mut() {
            imported.follow(by, |level| level.reframe(frame))?;
        }
        new.transform_items(Transform::shifting(by));
        new.validate()?;
        *self = new;
        Ok(())
    }

    /// Changes the size of the tiles, and no wall with it. Tiles that do not divide into the new
    /// ones become painted pixels. Blockers take the number of tiles that is nearest to their size.
    pub fn set_tile_size(&mut self, tile_size: u32) -> Result<(), Invalid> {
        let tile_size = Self::with_tile_size(1, 1, tile_size)?.tile_size;
        if tile_size == self.tile_size {
            return Ok(());
        }
        let mut new =
            Self { tile_size, tiles: Layer::default(), pixels: Layer::default(), ..self.clone() };
        let grid = if self.tile_size % tile_size == 0 { Grid::Tiles } else { Grid::Pixels };
        let scale = self.tile_size / new.cell_size(grid);
        self.for_each_painted(Grid::Tiles, |tiles, material| {
            new.paint(grid, tiles.scale(scale), material)
        });
        self.for_each_painted(Grid::Pixels, |pixels, material| {
            new.paint(Grid::Pixels, pixels, material)
        });
        if let Some(imported) = new.imported_mut() {
            imported.follow(Pixel::default(), |level| level.set_tile_size(tile_size as u32))?;
        }
        new.refit_blockers(self.tile_size.into());
        *self = new;
        Ok(())
    }

    /// Gives each blocker the number of tiles that is nearest to the size that it would have if a
    /// tile were `old_tile_size` px a side.
    pub(crate) fn refit_blockers(&mut self, old_tile_size: f64) {
        let factor = old_tile_size / f64::from(self.tile_size);
        let nearest = |side: u32| {
            ((f64::from(side) * factor).round() as u32).clamp(1, *limits::BLOCKER_SIDE.end())
        };
        self.blockers.for_each_mut(|it| it.size = (nearest(it.size.0), nearest(it.size.1)));
    }

    fn for_each_painted(&self, grid: Grid, mut visit: impl FnMut(Rect, Option<Material>)) {
        let visit = |span: Span, material| visit(span.area(), Some(material));
        self.layer(grid).for_each_painted(self.cells(grid), visit);
    }
}
