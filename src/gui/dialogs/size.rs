//! Asks for the size of a new scene, or a new size for the open one.

use egui::Ui;

use super::{
    dialog::{Answer, Dialog, DialogKind, Next, buttons},
    prompt::fail,
    task::SlowTask,
};
use crate::{
    Scene,
    document::Document,
    edit::Selection,
    gui::{
        widgets::{self, Scale, row},
        workspace::Workspace,
    },
    scene::{Invalid, limits},
};

const LOSSES: &str = "Paint and checks outside the new size are removed. Tiles that do not divide \
    into the new tile size become pixels.";
const BAD_SIZE: &str = "Could not make that size";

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
        let (width, height) = (scene.bounds().right as u32, scene.bounds().bottom as u32);
        Self { width, height, tile_size: scene.tile_size() as u32, anchor: Some([0, 0]) }
    }
}

impl Dialog for SizeForm {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(if self.anchor.is_some() { "Size and tiles" } else { "New scene" });
        let sides = || Scale::new(limits::SIDE, "px").usually(64..=4096);
        row(ui, "Width", "The scene's width, in pixels").number(&mut self.width, sides());
        row(ui, "Height", "The scene's height, in pixels").number(&mut self.height, sides());
        row(ui, "Tile size", "The side of a tile, in pixels")
            .number(&mut self.tile_size, Scale::new(limits::TILE_SIZE, "px").usually(1..=64));
        let Some([across, down]) = &mut self.anchor else {
            return buttons(ui, "Create", None);
        };
        let help = "The side that stays put while the size changes";
        row(ui, "Anchor x", help).segments(across, &[(0, "Left"), (1, "Centre"), (2, "Right")]);
        row(ui, "Anchor y", help).segments(down, &[(0, "Top"), (1, "Middle"), (2, "Bottom")]);
        widgets::remark(ui, LOSSES);
        buttons(ui, "Apply", None)
    }

    fn answer(self: Box<Self>, _: Answer, workspace: &mut Workspace) -> Next {
        let Self { width, height, tile_size, anchor } = *self;
        match anchor {
            None => match Scene::with_tile_size(width, height, tile_size) {
                Ok(scene) => Next::open(workspace.for_document(Document::new(scene, None), None)),
                Err(fault) => fail(BAD_SIZE, fault),
            },
            Some(anchor) => {
                let mut scene = workspace.scene().clone();
                let resize = move || {
                    scene.resize(width, height, anchor)?;
                    scene.set_tile_size(tile_size).map(|()| scene)
                };
                Next::show(SlowTask::start(&workspace.host, "Resizing", resize, finish_resizing))
            }
        }
    }

    fn kind(&self) -> DialogKind {
        DialogKind::Form
    }

    fn width(&self, _: f32) -> f32 {
        340.0
    }
}

fn finish_resizing(workspace: &mut Workspace, resized: Result<Scene, Invalid>) -> Next {
    let scene = match resized {
        Ok(scene) => scene,
        Err(fault) => return fail(BAD_SIZE, fault),
    };
    workspace.notice = match workspace.scene().checks.len() - scene.checks.len() {
        0 => None,
        1 => Some("A check lay outside, and was removed. Undo restores it.".into()),
        count => Some(format!("{count} checks lay outside, and were removed. Undo restores them.")),
    };
    workspace.act("resize", |old, tools| (*old, tools.selection) = (scene, Selection::None));
    workspace.camera.fit();
    Next::Done
}
