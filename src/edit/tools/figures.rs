//! Lines, rectangles and ellipses, dragged out on a grid.

use std::ops::Range;

use super::brush;
use crate::{
    edit::{Gesture, Pointer, Preview, Site, Tool, ToolOption, ToolState, tool::needs_grid},
    geom::{Point, Rect, overlap},
    raster::Span,
};

/// The slope halfway between level and diagonal, which is the tangent of 22.5°.
const HALF_OCTANT: f64 = 0.414;
const BOX_OPTIONS: &[ToolOption] =
    &[ToolOption::Grid, ToolOption::Material, ToolOption::Size, ToolOption::Filled];

pub static LINE: Tool = Tool {
    name: "Line",
    key: 'N',
    icon: '\u{e6d2}',
    help: "Drag out a line. Shift keeps it to eight directions.",
    options: &[ToolOption::Grid, ToolOption::Material, ToolOption::Size, ToolOption::Tip],
    needs: needs_grid,
    press: |site, _, pressed| {
        Some(Gesture::redrawn("draw a line", site.scene, move |scene, tools, _, pointer| {
            let end = if pointer.shift { straightened(pressed.at, pointer.at) } else { pointer.at };
            let [from, to] = [pressed.at, end].map(|at| tools.snapped(at, pointer).unwrap_or(at));
            brush::swept(scene, tools, from, to)
                .into_iter()
                .for_each(|span| tools.apply(scene, span, tools.material));
        }))
    },
    preview: |site, tools, pointer| {
        let at = tools.snapped(pointer.at, pointer).unwrap_or(pointer.at);
        brush::tip(site, tools, Pointer { at, ..pointer })
    },
};

pub static RECTANGLE: Tool = Tool {
    name: "Rectangle",
    key: 'R',
    icon: '\u{e3f0}',
    help: "Drag out a rectangle. Shift makes it a square.",
    options: BOX_OPTIONS,
    needs: needs_grid,
    press: |site, _, pressed| {
        Some(boxed("draw a rectangle", site, pressed, |area, _| area.columns()))
    },
    preview: first_corner,
};

pub static ELLIPSE: Tool = Tool {
    name: "Ellipse",
    key: 'O',
    icon: '\u{e18a}',
    help: "Drag out an ellipse. Shift makes it a circle.",
    options: BOX_OPTIONS,
    needs: needs_grid,
    press: |site, _, pressed| Some(boxed("draw an ellipse", site, pressed, ellipse_row)),
    preview: first_corner,
};

/// `to`, moved onto the nearest of the eight directions from `from`.
pub fn straightened(from: Point, to: Point) -> Point {
    let along = to - from;
    let longest = along.x.abs().max(along.y.abs());
    let keep =
        |side: f64| if side.abs() > HALF_OCTANT * longest { longest.copysign(side) } else { 0.0 };
    from + Point::new(keep(along.x), keep(along.y))
}

pub fn first_corner(site: Site, tools: &ToolState, pointer: Pointer) -> Preview {
    let block = tools.block(site.scene, pointer, pointer).intersect(site.scene.cells(tools.grid));
    Preview::Tip(
        block.rows().filter(|_| !block.is_empty()).map(|y| Span::new(y, block.columns())).collect(),
    )
}

/// A convex figure in a box, given by its columns in each row of that box.
fn boxed(
    label: &'static str,
    site: Site,
    pressed: Pointer,
    row: fn(Rect, i32) -> Range<i32>,
) -> Gesture {
    Gesture::redrawn(label, site.scene, move |scene, tools, _, pointer| {
        let outer = tools.block(scene, pressed, pointer);
        let row_of = |area: Rect, y| {
            if !area.is_empty() && area.rows().contains(&y) { row(area, y) } else { 0..0 }
        };
        for y in overlap(outer.rows(), scene.cells(tools.grid).rows()) {
            let whole = row_of(outer, y);
            // The hollow keeps off the rim of the rows around it, which leaves no diagonal gap.
            let rim = (y - 1..=y + 1).map(|y| row_of(outer, y)).map(|it| it.start + 1..it.end - 1);
            let hollow = rim.fold(row_of(outer.grow(-(tools.size() as i32)), y), overlap);
            let hollow =
                if tools.filled || hollow.is_empty() { whole.end..whole.end } else { hollow };
            for columns in [whole.start..hollow.start, hollow.end..whole.end] {
                tools.apply(scene, Span::new(y, columns), tools.material);
            }
        }
    })
}

/// The cells of row `y` whose centres are in the ellipse that fills `area`; at least the middle.
fn ellipse_row(area: Rect, y: i32) -> Range<i32> {
    let (width, height) = (area.width() as f64, area.height() as f64);
    let down = f64::from(2 * (y - area.top) + 1) / height - 1.0;
    let inset = ((width * (1.0 - (1.0 - down * down).sqrt()) / 2.0).round() as i32)
        .min((area.width() as i32 - 1) / 2);
    area.left + inset..area.right - inset
}
