//! Changes a world's size, or that of its tiles.

use super::{Grid, Invalid, Item, Layer, Material, Transform, World, limits};
use crate::{
    geom::{Pixel, Rect},
    raster::Span,
};

impl World {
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
        new.transform_items(Transform::shifting(by));
        new.validate()?;
        *self = new;
        Ok(())
    }

    /// Changes the size of the tiles, and no wall with it. Tiles that do not divide into the new
    /// ones become painted pixels. Blockers take the number of tiles that is nearest to their size.
    pub(crate) fn set_tile_size(&mut self, tile_size: u32) -> Result<(), Invalid> {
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
        self.blockers.iter_mut().for_each(|it| it.size = (nearest(it.size.0), nearest(it.size.1)));
    }

    /// Moves and scales everything that has a position, apart from paint. The player is kept inside.
    pub(crate) fn transform_items(&mut self, by: Transform) {
        let Self {
            art_at,
            shapes,
            blockers,
            lights,
            player,
            bounds,
            art: _,
            grade: _,
            ambient: _,
            sky: _,
            weather: _,
            blend: _,
            wall_light: _,
            strategy: _,
            settings: _,
            materials: _,
            tile_size: _,
            tiles: _,
            pixels: _,
        } = self;
        *art_at = by.point(art_at.corner()).rounded_to(1.0).pixel();
        shapes.iter_mut().for_each(|shape| shape.transform(by));
        lights.iter_mut().for_each(|light| light.transform(by));
        for blocker in blockers.iter_mut() {
            blocker.at = by.point(blocker.at);
            blocker.route.iter_mut().for_each(|route| by.route(route));
        }
        player.iter_mut().for_each(|player| by.player(player, *bounds));
    }

    fn for_each_painted(&self, grid: Grid, mut visit: impl FnMut(Rect, Option<Material>)) {
        let visit = |span: Span, material| visit(span.area(), Some(material));
        self.layer(grid).for_each_painted(self.cells(grid), visit);
    }
}
