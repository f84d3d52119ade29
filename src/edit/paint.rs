//! The brush and the eraser.

use super::{Gesture, Kit, KitOption, Pointer, Preview, Tool};
use crate::{
    Scene,
    geom::{Point, Rect},
    raster::{self, Span},
    scene::{Grid, Material},
};

pub static BRUSH: Tool = Tool {
    name: "Brush",
    key: 'B',
    icon: '\u{e6f0}',
    help: "Drag to paint. [ and ] change the size.",
    options: &[KitOption::Brush, KitOption::Material],
    press: |_, _, _| {
        Some(stroke("paint", |scene, kit, span| {
            scene.paint_span(kit.grid, span, Some(kit.material))
        }))
    },
    preview,
};

pub static ERASER: Tool = Tool {
    name: "Eraser",
    key: 'E',
    icon: '\u{e21e}',
    help: "Drag to erase. On pixels, it carves holes in tiles too.",
    options: &[KitOption::Brush],
    press: |_, _, _| Some(stroke("erase", erase)),
    preview,
};

/// Joins each place of the pointer to the one before, so that a fast stroke has no gaps.
fn stroke(label: &'static str, apply: fn(&mut Scene, &Kit, Span)) -> Gesture {
    let mut previous = None;
    Gesture::new(label, move |scene, kit, pointer| {
        let to = brush_centre(scene, kit, pointer);
        let from = previous.replace(to).unwrap_or(to);
        raster::stroke(&[from, to], kit.size().into(), scene.cells(kit.grid), |span| {
            apply(scene, kit, span)
        });
    })
}

fn preview(scene: &Scene, kit: &Kit, pointer: Pointer) -> Preview {
    let (centre, mut spans) = (brush_centre(scene, kit, pointer), Vec::new());
    raster::stroke(&[centre], kit.size().into(), scene.cells(kit.grid), |span| spans.push(span));
    Preview::Cells(spans)
}

/// In cells: the middle of one for an odd size, and a corner for an even one, so that the brush
/// has the same shape everywhere.
fn brush_centre(scene: &Scene, kit: &Kit, pointer: Pointer) -> Point {
    let at = pointer.at * (1.0 / f64::from(scene.cell_size(kit.grid)));
    if kit.size().is_multiple_of(2) {
        (at + Point::new(0.5, 0.5)).pixel().corner()
    } else {
        at.pixel().centre()
    }
}

/// Clears `span`. Clearing pixels would uncover the tiles, so over a tile they become a hole.
fn erase(scene: &mut Scene, kit: &Kit, span: Span) {
    scene.paint_span(kit.grid, span, None);
    if kit.grid == Grid::Pixels {
        let (pixels, size) = (Rect::new(span.columns(), span.y..span.y + 1), scene.tile_size());
        for tile in pixels.cells(size).pixels() {
            if scene.layer(Grid::Tiles).get(tile).is_some_and(|it| it != Material::Hole) {
                let part = Rect::spanning(tile, tile).scale(size).intersect(pixels);
                scene.paint(Grid::Pixels, part, Some(Material::Hole));
            }
        }
    }
}
