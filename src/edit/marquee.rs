//! Selects a block of cells, and moves it.

use super::{
    Gesture, Kit, KitOption, Pointer, Preview, Selection, Site, Tool, clip::Clip, figures,
    kit::needs_grid,
};
use crate::{
    geom::{Pixel, Rect},
    scene::{Grid, Layer, Scene},
};

pub static MARQUEE: Tool = Tool {
    name: "Marquee",
    key: 'M',
    icon: '\u{e69a}',
    help: "Drag round cells, then drag them. X and Y flip, Z turns, and Ctrl+C copies.",
    options: &[KitOption::Grid],
    needs: needs_grid,
    press: |site, kit, pressed| {
        Some(
            held(site, kit, pressed)
                .map_or_else(|| select(pressed), |it| carry(site.scene, it, pressed)),
        )
    },
    preview: |site, kit, pointer| {
        held(site, kit, pointer)
            .map_or_else(|| figures::first_corner(site, kit, pointer), |_| Preview::Move)
    },
};

/// A selected block of cells.
#[derive(Clone, Debug)]
pub struct Marquee {
    /// The layer that it is on.
    pub grid: Grid,
    /// Its cells.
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
        Pixel::new(
            self.area.left + self.area.width() as i32 / 2,
            self.area.top + self.area.height() as i32 / 2,
        )
    }
}

fn held<'a>(site: Site, kit: &'a Kit, pointer: Pointer) -> Option<&'a Marquee> {
    let Selection::Cells(marquee) = &kit.selection else { return None };
    (marquee.grid == kit.grid
        && marquee.area.contains(kit.in_cells(site.scene, pointer.at).pixel()))
    .then_some(marquee)
}

fn select(pressed: Pointer) -> Gesture {
    Gesture::new("select", move |scene, kit, _, pointer| {
        let area = kit.block(scene, pressed, pointer).intersect(scene.cells(kit.grid));
        kit.selection = match pointer.at == pressed.at || area.is_empty() {
            true => Selection::None,
            false => Selection::Cells(Marquee { grid: kit.grid, area, floating: None }),
        };
    })
}

fn carry(scene: &Scene, marquee: &Marquee, pressed: Pointer) -> Gesture {
    let (mut bare, start) = (scene.clone(), marquee.area);
    let clip = marquee.lift(&mut bare);
    Gesture::redrawn("move cells", &bare, move |scene, kit, _, pointer| {
        let moved = pointer.at - pressed.at;
        let moved = kit
            .in_cells(scene, kit.snapped(moved, pointer).unwrap_or(moved))
            .rounded_to(1.0)
            .pixel();
        kit.selection = Selection::Cells(Marquee::lay(scene, clip.clone(), start.moved(moved)));
    })
}
