//! Asks for the size of a new scene, or a new size for the open one.

use egui::Ui;

use super::{
    Editor,
    chore::Chore,
    dialogs::{self, Answer},
    fields::Scale,
    widgets::{self, row},
};
use crate::{
    Scene,
    scene::{Invalid, limits},
};

#[derive(Clone, Copy)]
pub struct SizeForm {
    width: u32,
    height: u32,
    tile_size: u32,
    /// What stays put in a resize, as [`Scene::resize`] takes it. A new scene has none.
    anchor: Option<[u8; 2]>,
}

impl SizeForm {
    pub const NEW: Self =
        Self { width: 640, height: 480, tile_size: crate::World::DEFAULT_TILE_SIZE, anchor: None };

    pub fn of(scene: &Scene) -> Self {
        Self {
            width: scene.bounds().right as u32,
            height: scene.bounds().bottom as u32,
            tile_size: scene.tile_size() as u32,
            anchor: Some([0, 0]),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(if self.anchor.is_some() { "Size and tiles" } else { "New scene" });
        let sides = || Scale::new(limits::SIDE, "px").usually(64..=4096);
        row(ui, "Width", "The scene's width, in pixels").number(&mut self.width, sides());
        row(ui, "Height", "The scene's height, in pixels").number(&mut self.height, sides());
        row(ui, "Tile size", "The side of a tile, in pixels")
            .number(&mut self.tile_size, Scale::new(limits::TILE_SIZE, "px").usually(1..=64));
        let Some([across, down]) = &mut self.anchor else {
            return dialogs::buttons(ui, "Create", None);
        };
        let help = "The side that stays put while the size changes";
        row(ui, "Keep", help).segments(across, &[(0, "Left"), (1, "Centre"), (2, "Right")]);
        row(ui, "and", help).segments(down, &[(0, "Top"), (1, "Middle"), (2, "Bottom")]);
        widgets::remark(
            ui,
            "Paint and checks outside the new size are removed. Tiles that do not divide into the \
             new tile size become pixels.",
        );
        dialogs::buttons(ui, "Apply", None)
    }
}

impl Editor {
    pub(super) fn set_size(&mut self, SizeForm { width, height, tile_size, anchor }: SizeForm) {
        let Some(anchor) = anchor else {
            return match Scene::with_tile_size(width, height, tile_size) {
                Ok(scene) => self.start_new(scene, None),
                Err(fault) => self.refuse_size(&fault),
            };
        };
        let mut scene = self.document.scene().clone();
        let resize = move || {
            scene.resize(width, height, anchor)?;
            scene.set_tile_size(tile_size)?;
            Ok(scene)
        };
        self.wait_for(Chore::new("Resizing", resize, |editor, resized| match resized {
            Ok(scene) => {
                let removed = editor.document.scene().checks.len() - scene.checks.len();
                editor.act("resize", |old, _| *old = scene);
                editor.notice = match removed {
                    0 => None,
                    1 => Some("A check lay outside, and was removed. Undo brings it back.".into()),
                    _ => Some(format!(
                        "{removed} checks lay outside, and were removed. Undo brings them back."
                    )),
                };
                editor.kit.selection = Default::default();
                editor.canvas.camera.fit();
            }
            Err(fault) => editor.refuse_size(&fault),
        }));
    }

    fn refuse_size(&mut self, fault: &Invalid) {
        self.fail("Could not make that size", fault);
    }
}
