//! The brush and the eraser.

use super::{Gesture, Kit, KitOption, Pointer, Preview, Site, Tool, kit::needs_grid};
use crate::{
    geom::Point,
    raster::{self, Span},
    scene::{Material, Scene},
};

pub static BRUSH: Tool = Tool {
    name: "Brush",
    key: 'B',
    icon: '\u{e6f0}',
    help: "Drag to paint. Shift+click draws a line from the last place.",
    options: &[KitOption::Grid, KitOption::Material, KitOption::Size, KitOption::Tip],
    needs: needs_grid,
    press: |_, kit, pointer| Some(stroke("paint", kit.material, kit, pointer)),
    preview,
};

pub static ERASER: Tool = Tool {
    name: "Eraser",
    key: 'E',
    icon: '\u{e21e}',
    help: "Drag to erase. On pixels, it carves holes in tiles too.",
    options: &[KitOption::Grid, KitOption::Size, KitOption::Tip],
    needs: needs_grid,
    press: |_, kit, pointer| Some(stroke("erase", None, kit, pointer)),
    preview,
};

/// Joins each place of the pointer to the one before, so that a fast stroke has no gaps.
fn stroke(
    label: &'static str,
    material: Option<Material>,
    kit: &mut Kit,
    pressed: Pointer,
) -> Gesture {
    kit.last_dab.take_if(|_| !pressed.shift);
    Gesture::new(label, move |scene, kit, _, pointer| {
        let from = kit.last_dab.replace(pointer.at).unwrap_or(pointer.at);
        for span in swept(scene, kit, from, pointer.at) {
            kit.apply(scene, span, material);
        }
    })
}

fn preview(site: Site, kit: &Kit, pointer: Pointer) -> Preview {
    match kit.last_dab.filter(|_| pointer.shift) {
        Some(from) => Preview::Cells(swept(site.scene, kit, from, pointer.at)),
        None => tip(site, kit, pointer),
    }
}

pub fn tip(site: Site, kit: &Kit, pointer: Pointer) -> Preview {
    Preview::Tip(swept(site.scene, kit, pointer.at, pointer.at))
}

/// The cells that the brush covers on its way between two points of the scene.
pub fn swept(scene: &Scene, kit: &Kit, from: Point, to: Point) -> Vec<Span> {
    // The middle of a cell for an odd size, and a corner for an even one, so that the brush has
    // the same shape everywhere.
    let [from, to] =
        [from, to].map(|at| kit.in_cells(scene, at)).map(|at| match kit.size().is_multiple_of(2) {
            true => at.rounded_to(1.0),
            false => at.pixel().centre(),
        });
    let (size, clip, mut spans) = (f64::from(kit.size()), scene.cells(kit.grid), Vec::new());
    if kit.square && size > 1.0 {
        raster::square_stroke(from, to, size, clip, |span| spans.push(span));
    } else {
        raster::stroke(&[from, to], size, clip, |span| spans.push(span));
    }
    spans
}
