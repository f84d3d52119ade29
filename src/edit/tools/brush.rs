//! The brush and the eraser.

use crate::{
    edit::{Gesture, Pointer, Preview, Site, Tool, ToolOption, ToolState, tool::needs_grid},
    geom::Point,
    raster::{self, Span},
    scene::Scene,
};

pub static BRUSH: Tool = Tool {
    name: "Brush",
    key: 'B',
    icon: '\u{e6f0}',
    help: "Drag to paint. Shift+click draws a line from the last place.",
    options: &[ToolOption::Grid, ToolOption::Material, ToolOption::Size, ToolOption::Tip],
    needs: needs_grid,
    press: |_, tools, pointer| Some(stroke(false, tools, pointer)),
    preview,
};

pub static ERASER: Tool = Tool {
    name: "Eraser",
    key: 'E',
    icon: '\u{e21e}',
    help: "Drag to erase. On pixels, it carves holes in tiles too.",
    options: &[ToolOption::Grid, ToolOption::Size, ToolOption::Tip],
    needs: needs_grid,
    press: |_, tools, pointer| Some(stroke(true, tools, pointer)),
    preview,
};

/// Joins each place of the pointer to the one before, so that a fast stroke has no gaps.
fn stroke(erases: bool, tools: &mut ToolState, pressed: Pointer) -> Gesture {
    let (label, material) = if erases { ("erase", None) } else { ("paint", tools.material) };
    tools.last_dab.take_if(|_| !pressed.shift);
    Gesture::new(label, move |scene, tools, _, pointer| {
        let from = tools.last_dab.replace(pointer.at).unwrap_or(pointer.at);
        for span in swept(scene, tools, from, pointer.at) {
            tools.apply(scene, span, material);
        }
    })
}

fn preview(site: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    match tools.last_dab.filter(|_| pointer.shift) {
        Some(from) => Preview::Cells(swept(site.scene, tools, from, pointer.at)),
        None => tip(site, tools, pointer),
    }
}

pub fn tip(site: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    Preview::Tip(swept(site.scene, tools, pointer.at, pointer.at))
}

/// The cells that the brush covers on its way between two points of the scene.
pub fn swept(scene: &Scene, tools: &ToolState, from: Point, to: Point) -> Vec<Span> {
    // The middle of a cell for an odd size, and a corner for an even one, so that the brush has
    // the same shape everywhere.
    let is_even = tools.size().is_multiple_of(2);
    let centred = |at: Point| if is_even { at.rounded_to(1.0) } else { at.pixel().centre() };
    let [from, to] = [from, to].map(|at| centred(tools.in_cells(scene, at)));
    let (size, clip, mut spans) = (f64::from(tools.size()), scene.cells(tools.grid), Vec::new());
    if tools.square && size > 1.0 {
        raster::square_stroke(from, to, size, clip, |span| spans.push(span));
    } else {
        raster::stroke(&[from, to], size, clip, |span| spans.push(span));
    }
    spans
}
