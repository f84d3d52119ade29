//! Selects a block of cells, and moves it.

use super::figures;
use crate::{
    edit::{
        Gesture, Marquee, Pointer, Preview, Selection, Site, Tool, ToolOption, ToolState,
        tool::needs_grid,
    },
    scene::Scene,
};

/// The tool that selects and moves a block of cells.
pub static MARQUEE: Tool = Tool {
    name: "Marquee",
    key: 'M',
    icon: '\u{e69a}',
    help: "Drag round cells, then drag them. X and Y flip, Z turns, and Ctrl+C copies.",
    options: &[ToolOption::Grid],
    needs: needs_grid,
    press: |site, tools, pressed| {
        let carried = held(site, tools, pressed).map(|it| carry(site.scene, it, pressed));
        carried.or_else(|| Some(select(pressed)))
    },
    preview: |site, tools, pointer| {
        held(site, tools, pointer)
            .map_or_else(|| figures::first_corner(site, tools, pointer), |_| Preview::Move)
    },
};

fn held<'a>(site: Site, tools: &'a ToolState, pointer: Pointer) -> Option<&'a Marquee> {
    let Selection::Cells(marquee) = &tools.selection else { return None };
    (marquee.grid == tools.grid
        && marquee.area.contains(tools.in_cells(site.scene, pointer.at).pixel()))
    .then_some(marquee)
}

fn select(pressed: Pointer) -> Gesture {
    Gesture::new("select", move |scene, tools, _, pointer| {
        let area = tools.block(scene, pressed, pointer).intersect(scene.cells(tools.grid));
        tools.selection = match pointer.at == pressed.at || area.is_empty() {
            true => Selection::None,
            false => Selection::Cells(Marquee::new(tools.grid, area)),
        };
    })
}

fn carry(scene: &Scene, marquee: &Marquee, pressed: Pointer) -> Gesture {
    let (mut bare, start) = (scene.clone(), marquee.area);
    let clip = marquee.lift(&mut bare);
    Gesture::redrawn("move cells", &bare, move |scene, tools, _, pointer| {
        let moved = pointer.at - pressed.at;
        let moved = tools.snapped(moved, pointer).unwrap_or(moved);
        let moved = tools.in_cells(scene, moved).rounded_to(1.0).pixel();
        tools.selection = Selection::Cells(Marquee::lay(scene, clip.clone(), start.moved(moved)));
    })
}
