//! Everything that a menu item or a key can do, listed once.

use egui::{Key, Modifiers};

use super::command::Command;
use crate::{
    edit::{self, Part, Selection, Turn, actions},
    gui::workspace::{Action, Departure, ViewMode, Workspace},
    scene::Grid,
};

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const NEW: Command =
    Command::new("New…", |it| it.request(Action::Depart(Departure::New))).key(CTRL, Key::N);
const OPEN: Command =
    Command::new("Open…", |it| it.request(Action::Depart(Departure::Browse))).key(CTRL, Key::O);
const RECOVER: Command =
    Command::new("Recover unsaved work…", |it| it.request(Action::Depart(Departure::Recover)));
const SAVE: Command = Command::new("Save", |it| it.request(Action::Save)).key(CTRL, Key::S);
const SAVE_AS: Command =
    Command::new("Save as…", |it| it.request(Action::SaveAs)).key(CTRL_SHIFT, Key::S);
const IMPORT_AGAIN: Command = Command::new("Import again…", |it| it.request(Action::ImportAgain))
    .key(CTRL, Key::I)
    .when(|it| it.scene().source.is_some());
const EXPORT: Command =
    Command::new("Export…", |it| it.request(Action::ExportScene)).key(CTRL, Key::E);
const QUIT: Command =
    Command::new("Quit", |it| it.request(Action::Depart(Departure::Quit))).key(CTRL, Key::Q);

const UNDO: Command =
    Command::new("Undo", undo).key(CTRL, Key::Z).when(|it| it.document.next_undo().is_some());
const REDO: Command =
    Command::new("Redo", redo).key(CTRL_SHIFT, Key::Z).when(|it| it.document.next_redo().is_some());
const SELECTED: fn(&Workspace) -> bool = |it| actions::has_selection(it.scene(), &it.tools);
const LIGHTS_SELECTED: fn(&Workspace) -> bool =
    |it| SELECTED(it) && matches!(it.tools.selection, Selection::Lights(_));
const CELLS_SELECTED: fn(&Workspace) -> bool =
    |it| SELECTED(it) && matches!(it.tools.selection, Selection::Cells(_));
const CUT: Command = Command::new("Cut", |it| {
    copy(it);
    it.act("cut", actions::remove);
})
.key(CTRL, Key::X)
.when(SELECTED);
const COPY: Command = Command::new("Copy", copy).key(CTRL, Key::C).when(SELECTED);
const PASTE: Command =
    Command::new("Paste", paste).key(CTRL, Key::V).when(|it| actions::can_paste(&it.tools));
pub const DUPLICATE: Command =
    Command::new("Duplicate", |it| it.act("duplicate", actions::duplicate))
        .key(CTRL, Key::D)
        .when(SELECTED);
const DELETE: Command = Command::new("Delete", |it| it.act("delete", actions::delete))
    .key(PLAIN, Key::Delete)
    .when(SELECTED);
/// Deletes the whole selection, even if one of its points is selected too.
pub const REMOVE: Command =
    Command::new("Delete", |it| it.act("delete", actions::remove)).when(SELECTED);
const SELECT_ALL: Command = Command::new("Select all lights", |it| {
    it.tools.selection = Selection::Lights(it.scene().lights.entries().map(|(id, _)| id).collect());
})
.key(CTRL, Key::A);
pub const FLIP_ACROSS: Command =
    Command::new("Flip left to right", |it| turn(it, "flip", Turn::FlipAcross))
        .key(PLAIN, Key::X)
        .when(CELLS_SELECTED);
pub const FLIP_DOWN: Command =
    Command::new("Flip top to bottom", |it| turn(it, "flip", Turn::FlipDown))
        .key(PLAIN, Key::Y)
        .when(CELLS_SELECTED);
pub const ROTATE: Command = Command::new("Rotate clockwise", |it| turn(it, "rotate", Turn::Rotate))
    .key(PLAIN, Key::Z)
    .when(CELLS_SELECTED);
pub const MUTE: Command =
    Command::new("Mute or unmute", |it| it.act("mute lights", actions::toggle_mute))
        .key(PLAIN, Key::U)
        .when(LIGHTS_SELECTED);
pub const SOLO: Command = Command::new("Solo the selected lights", |it| it.tools.solo ^= true)
    .key(PLAIN, Key::J)
    .switch(|it| it.tools.solo);
const OTHER_GRID: Command = Command::new("Switch pixels and tiles", |it| {
    it.tools.grid = if it.tools.grid == Grid::Tiles { Grid::Pixels } else { Grid::Tiles };
})
.key(PLAIN, Key::Q);

const RESIZE: Command = Command::new("Size and tiles…", |it| it.request(Action::Resize))
    .when(|it| Part::ALL.iter().all(|&part| !it.tools.layer(part).locked));
pub const CHOOSE_ART: Command = Command::new("Choose art…", |it| it.request(Action::ChooseArt))
    .when(|it| it.tools.can_edit(Part::Art));
pub const REMOVE_ART: Command =
    Command::new("Remove the art", |it| it.act("remove the art", |scene, _| scene.art = None))
        .when(|it| it.tools.can_edit(Part::Art) && it.scene().art.is_some());
const AUDIT: Command = Command::new("Audit", |it| it.open_instrument("Audit")).key(PLAIN, Key::F10);
const GRID: Command = Command::new("Grid", |it| it.preferences.grid ^= true)
    .key(CTRL, Key::G)
    .switch(|it| it.preferences.grid);
const SNAP: Command = Command::new("Snap to the grid", |it| it.preferences.snap ^= true)
    .key(CTRL_SHIFT, Key::G)
    .switch(|it| it.preferences.snap);
const KEYS: Command =
    Command::new("Keyboard shortcuts", |it| it.request(Action::ShowShortcuts)).key(PLAIN, Key::F1);
const SMALLER: Command = Command::new("Smaller brush", |it| it.tools.set_size(it.tools.size() - 1))
    .key(PLAIN, Key::OpenBracket);
const LARGER: Command = Command::new("Larger brush", |it| it.tools.set_size(it.tools.size() + 1))
    .key(PLAIN, Key::CloseBracket);

const ZOOM_IN: Command =
    Command::new("Zoom in", |it| it.camera.step_zoom(true, it.hover)).key(PLAIN, Key::Plus);
const ZOOM_OUT: Command =
    Command::new("Zoom out", |it| it.camera.step_zoom(false, it.hover)).key(PLAIN, Key::Minus);
const FIT: Command = Command::new("Fit the scene", |it| it.camera.fit()).key(PLAIN, Key::Home);
const WORK_LIGHT: Command = Command::new("Work light", |it| it.options.aids.work_light ^= true)
    .key(PLAIN, Key::F2)
    .switch(|it| it.options.aids.work_light);
const LIGHTMAP: Command =
    Command::new("Lightmap alone", |it| it.options.aids.lightmap_only ^= true)
        .key(PLAIN, Key::F3)
        .switch(|it| it.options.aids.lightmap_only);
const HANDLES: Command = Command::new("Handles", |it| it.options.aids.hide_handles ^= true)
    .key(PLAIN, Key::F4)
    .switch(|it| !it.options.aids.hide_handles);
const INSTRUMENTS: Command = Command::new("Instruments", |it| it.preferences.instruments ^= true)
    .key(PLAIN, Key::F5)
    .switch(|it| it.preferences.instruments);
const WIPE: Command = Command::new("Wipe", |it| it.options.toggle_mode(ViewMode::Wipe))
    .key(PLAIN, Key::F6)
    .switch(|it| it.options.mode == ViewMode::Wipe);
const ALL_STRATEGIES: Command =
    Command::new("All strategies", |it| it.options.toggle_mode(ViewMode::Grid))
        .key(PLAIN, Key::F7)
        .switch(|it| it.options.mode == ViewMode::Grid);
const ERROR_MAP: Command = Command::new("Error map", |it| it.options.error_map ^= true)
    .key(PLAIN, Key::F8)
    .switch(|it| it.options.error_map);

const HAS_PLAYER: fn(&Workspace) -> bool = |it| it.walker.position().is_some();
pub const PAUSE: Command = Command::new("Pause the player", |it| it.walker.paused ^= true)
    .key(PLAIN, Key::K)
    .when(HAS_PLAYER)
    .switch(|it| it.walker.paused);
pub const STEP: Command = Command::new("Take one step", |it| {
    it.walker.paused = true;
    it.walker.step(it.document.scene(), &it.masks);
})
.key(PLAIN, Key::Period)
.when(HAS_PLAYER);
pub const RESTART: Command = Command::new("Player back to the start", |it| it.walker.restart())
    .key(PLAIN, Key::Comma)
    .when(HAS_PLAYER);

pub const PLAY: Command = Command::new("Play or pause", |it| it.timeline.playing ^= true)
    .key(PLAIN, Key::F9)
    .switch(|it| it.timeline.playing);
pub const NEXT_TICK: Command =
    Command::new("Next tick", |it| it.timeline.step(1)).key(PLAIN, Key::PageDown);
const PREVIOUS_TICK: Command =
    Command::new("Previous tick", |it| it.timeline.step(-1)).key(PLAIN, Key::PageUp);
pub const REWIND: Command =
    Command::new("Back to tick 0", |it| it.timeline.tick = 0).key(CTRL, Key::Home);

/// Each menu, in groups with a line between them.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    ("File", &[&[NEW, OPEN], &[SAVE, SAVE_AS, RECOVER], &[IMPORT_AGAIN, EXPORT], &[QUIT]]),
    (
        "Edit",
        &[
            &[UNDO, REDO],
            &[CUT, COPY, PASTE, DUPLICATE, DELETE, SELECT_ALL],
            &[FLIP_ACROSS, FLIP_DOWN, ROTATE],
            &[MUTE, SOLO],
            &[OTHER_GRID, SMALLER, LARGER],
        ],
    ),
    ("Scene", &[&[RESIZE], &[CHOOSE_ART, REMOVE_ART], &[AUDIT]]),
    (
        "View",
        &[
            &[ZOOM_IN, ZOOM_OUT, FIT],
            &[GRID, SNAP],
            &[WORK_LIGHT, LIGHTMAP, HANDLES, INSTRUMENTS],
            &[WIPE, ALL_STRATEGIES, ERROR_MAP],
        ],
    ),
    ("Play", &[&[PLAY, NEXT_TICK, PREVIOUS_TICK, REWIND], &[PAUSE, STEP, RESTART]]),
    ("Help", &[&[KEYS]]),
];
/// Second keys for some commands, which people also try.
pub const OTHER_KEYS: [Command; 3] =
    [REDO.key(CTRL, Key::Y), DELETE.key(PLAIN, Key::Backspace), ZOOM_IN.key(PLAIN, Key::Equals)];

fn undo(workspace: &mut Workspace) {
    workspace.notice = workspace.document.next_undo().map(|label| format!("Undone: {label}"));
    workspace.document.undo();
    workspace.tools.follow_history();
}

fn redo(workspace: &mut Workspace) {
    workspace.notice = workspace.document.next_redo().map(|label| format!("Redone: {label}"));
    workspace.document.redo();
    workspace.tools.follow_history();
}

fn turn(workspace: &mut Workspace, label: &'static str, turn: Turn) {
    workspace.act(label, |scene, tools| actions::turn(scene, tools, turn));
}

fn copy(workspace: &mut Workspace) {
    actions::copy(workspace.document.scene(), &mut workspace.tools);
    // The window is told of Ctrl+V only while the system's clipboard holds some text.
    workspace.host.context.copy_text("Rushlight selection".into());
    workspace.notice = Some("Copied".into());
}

fn paste(workspace: &mut Workspace) {
    let at = workspace.hover.unwrap_or(workspace.camera.centre());
    workspace.act("paste", |scene, tools| actions::paste(scene, tools, at));
    let is_cells = matches!(workspace.tools.selection, Selection::Cells(_));
    workspace.pick_tool(if is_cells { &edit::MARQUEE } else { &edit::SELECT });
}
