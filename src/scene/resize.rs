//! Changes a scene's size, or that of its tiles. Its checks and its imported level go along.

use super::{Check, Claim, Scene};
use crate::{
    geom::{Pixel, Rect},
    world::{Grid, Invalid, Layer, Transform, World},
};

impl Scene {
    /// Changes the size. `anchor` says what stays put on each axis: 0 the start, 1 the middle and
    /// 2 the end.
    ///
    /// Contents move by whole tiles if any are painted, or there are blockers. Paint and checks
    /// that end up outside are dropped, and the player is moved in. On an error, nothing changes.
    pub fn resize(&mut self, width: u32, height: u32, anchor: [u8; 2]) -> Result<(), Invalid> {
        let bounds = World::new(width, height)?.bounds();
        let step = if *self.layer(Grid::Tiles) == Layer::default() && self.blockers.is_empty() {
            1
        } else {
            self.tile_size()
        };
        let shift = |growth: i32, anchor: u8| growth * i32::from(anchor.min(2)) / 2 / step * step;
        let by = Pixel::new(
            shift(bounds.right - self.bounds().right, anchor[0]),
            shift(bounds.bottom - self.bounds().bottom, anchor[1]),
        );

        self.reframe(bounds.moved(Pixel::default() - by))
    }

    /// Makes `frame` the whole scene. Tiles that this takes off the grid become pixels.
    pub(crate) fn reframe(&mut self, frame: Rect) -> Result<(), Invalid> {
        if frame == self.bounds() {
            return Ok(());
        }
        let by = Pixel::new(-frame.left, -frame.top);
        self.change_with_level(by, |world| world.reframe(frame))?;
        self.source.iter_mut().for_each(|it| it.origin = it.origin + by);
        self.transform_checks(Transform::shifting(by));
        Ok(())
    }

    /// Changes the size of the tiles, and no wall with it. Tiles that do not divide into the new
    /// ones become painted pixels. Blockers take the number of tiles that is nearest to their size.
    pub fn set_tile_size(&mut self, tile_size: u32) -> Result<(), Invalid> {
        self.change_with_level(Pixel::default(), |world| world.set_tile_size(tile_size))
    }

    /// Makes a `change` that moves the contents `by` to both the world and any imported level, or
    /// else to neither.
    fn change_with_level(
        &mut self,
        by: Pixel,
        change: impl Fn(&mut World) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        let mut world = self.world.clone();
        change(&mut world)?;
        self.imported_mut().map(|imported| imported.follow(by, change)).transpose()?;
        self.world = world;
        Ok(())
    }

    /// Moves and scales the checks, and drops those that end up outside the scene.
    pub(crate) fn transform_checks(&mut self, by: Transform) {
        let bounds = self.bounds();
        self.checks.retain_mut(|check| move_check(check, by, bounds));
    }
}

/// Moves what `check` is about, and says whether any of that is still within `bounds`.
fn move_check(check: &mut Check, by: Transform, bounds: Rect) -> bool {
    if let Some(old) = check.claim.region()
        && let Claim::Golden { region, .. } = &mut check.claim
    {
        let kept = by.rect(old).intersect(bounds);
        let (width, height) = (kept.width() as u16, kept.height() as u16);
        *region = Some((kept.left as u16, kept.top as u16, width, height));
        return !kept.is_empty();
    }
    check.claim.pixel_mut().is_none_or(|at| {
        *at = by.pixel(*at);
        bounds.contains(*at)
    })
}
