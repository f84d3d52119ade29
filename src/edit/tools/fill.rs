//! Flood fill, and picking a material.

use super::figures;
use crate::{
    bits::{bit_of, word_of},
    edit::{Gesture, Pointer, Preview, Site, Tool, ToolOption, ToolState, tool::needs_grid},
    geom::{Pixel, Rect},
    raster::{self, Span},
    scene::{Grid, limits},
};

/// Cells around the pointer that a fill's preview covers. It is worked out at every move.
const PREVIEW_REACH: i32 = 320;

pub static FILL: Tool = Tool {
    name: "Fill",
    key: 'F',
    icon: '\u{e392}',
    help: "Click to fill an area of one material. On pixels, tiles and shapes bound it too.",
    options: &[ToolOption::Grid, ToolOption::Material],
    needs: needs_grid,
    press: |_, _, _| Some(fill()),
    preview: |site, tools, pointer| Preview::Cells(flood(site, tools, pointer, PREVIEW_REACH)),
};

pub static PICK: Tool = Tool {
    name: "Pick",
    key: 'I',
    icon: '\u{e568}',
    help: "Click to paint with the material there, on its layer.",
    options: &[ToolOption::Grid, ToolOption::Material],
    needs: |_| None,
    press: |Site { scene, masks }, tools, pointer| {
        let pixel = Some(pointer.at.pixel()).filter(|&it| scene.bounds().contains(it))?;
        let cell = |size: i32| Pixel::new(pixel.x / size, pixel.y / size);
        let holds = |&grid: &Grid| scene.layer(grid).get(cell(scene.cell_size(grid))).is_some();
        tools.grid = [Grid::Pixels, Grid::Tiles].into_iter().find(holds).unwrap_or(tools.grid);
        tools.material = masks.material(pixel);
        None
    },
    preview: figures::first_corner,
};

fn fill() -> Gesture {
    let mut is_done = false;
    let gesture = Gesture::new("fill", move |scene, tools, masks, pointer| {
        if !std::mem::replace(&mut is_done, true) {
            for span in flood(Site { scene, masks }, tools, pointer, *limits::SIDE.end() as i32) {
                tools.apply(scene, span, tools.material);
            }
        }
    });
    Gesture { slow_title: Some("Filling"), ..gesture }
}

/// The cells within `reach` that are joined by their sides to the one under the pointer, and look
/// the same as it.
fn flood(site: Site, tools: &ToolState, pointer: Pointer, reach: i32) -> Vec<Span> {
    let Site { scene, masks } = site;
    let start = tools.in_cells(scene, pointer.at).pixel();
    let area = Rect::spanning(start, start).grow(reach).intersect(scene.cells(tools.grid));
    if !area.contains(start) {
        return Vec::new();
    }
    let planes = |word: i32, y: i32| match tools.grid {
        Grid::Pixels => [masks.word(word, y).opaque, masks.word(word, y).solid],
        Grid::Tiles => {
            [crate::world::Kind::blocks_light, crate::world::Kind::blocks_movement].map(|blocks| {
                let blocking = scene.materials.iter().filter(|it| blocks(it.1.kind));
                blocking.fold(0, |all, it| {
                    all | scene.layer(Grid::Tiles).word_holding(word, y, Some(it.0))
                })
            })
        }
    };
    let wanted =
        planes(word_of(start.x), start.y).map(|word| (word >> bit_of(start.x) & 1).wrapping_neg());
    raster::flood(start, area, |word, y| {
        let [opaque, solid] = planes(word, y);
        !(opaque ^ wanted[0] | solid ^ wanted[1])
    })
}
