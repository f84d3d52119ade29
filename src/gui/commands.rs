//! Everything that a menu item or a key can do, listed once.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{
    Editor, comparison::Layout, dialogs::Dialog, files::Departure, preferences::Instrument,
    size_form::SizeForm,
};
use crate::{
    Scene,
    analysis::Setup,
    edit::{self, Part, Selection, ToolState, Turn, actions},
    scene::Grid,
    strategy::Strategy,
};

/// A menu item with its key.
pub struct Command {
    pub name: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    pub run: fn(&mut Editor, &egui::Context),
    pub available: fn(&Editor) -> bool,
    /// For a switch, whether it is on.
    pub checked: Option<fn(&Editor) -> bool>,
}

impl Command {
    const fn new(name: &'static str, run: fn(&mut Editor, &egui::Context)) -> Self {
        Self { name, shortcut: None, run, available: |_| true, checked: None }
    }

    const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    const fn when(self, available: fn(&Editor) -> bool) -> Self {
        Self { available, ..self }
    }

    const fn switch(self, checked: fn(&Editor) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const NEW: Command =
    Command::new("New…", |it, context| it.depart(Departure::New, context)).key(CTRL, Key::N);
const OPEN: Command =
    Command::new("Open…", |it, context| it.depart(Departure::Browse, context)).key(CTRL, Key::O);
const RECOVER: Command =
    Command::new("Recover unsaved work…", |it, context| it.depart(Departure::Recover, context));
const SAVE: Command = Command::new("Save", |it, _| it.save(None)).key(CTRL, Key::S);
const SAVE_AS: Command =
    Command::new("Save as…", |it, _| it.ask_where_to_save(None)).key(CTRL_SHIFT, Key::S);
const IMPORT_AGAIN: Command = Command::new("Import again…", |it, _| it.ask_how_to_import(None))
    .key(CTRL, Key::I)
    .when(|it| it.document.scene().source.is_some());
const EXPORT: Command = Command::new("Export…", |it, _| it.ask_how_to_export()).key(CTRL, Key::E);
const QUIT: Command =
    Command::new("Quit", |it, context| it.depart(Departure::Quit, context)).key(CTRL, Key::Q);

const UNDO: Command = Command::new("Undo", |it, _| it.undo())
    .key(CTRL, Key::Z)
    .when(|it| it.document.next_undo().is_some());
const REDO: Command = Command::new("Redo", |it, _| it.redo())
    .key(CTRL_SHIFT, Key::Z)
    .when(|it| it.document.next_redo().is_some());
const SELECTED: fn(&Editor) -> bool = |it| actions::has_selection(it.document.scene(), &it.kit);
const LIGHTS_SELECTED: fn(&Editor) -> bool =
    |it| SELECTED(it) && matches!(it.kit.selection, Selection::Lights(_));
const CELLS_SELECTED: fn(&Editor) -> bool =
    |it| SELECTED(it) && matches!(it.kit.selection, Selection::Cells(_));
const CUT: Command = Command::new("Cut", |it, context| {
    it.copy(context);
    it.act("cut", actions::remove);
})
.key(CTRL, Key::X)
.when(SELECTED);
const COPY: Command =
    Command::new("Copy", |it, context| it.copy(context)).key(CTRL, Key::C).when(SELECTED);
const PASTE: Command = Command::new("Paste", |it, _| it.paste())
    .key(CTRL, Key::V)
    .when(|it| actions::can_paste(&it.kit));
pub const DUPLICATE: Command =
    Command::new("Duplicate", |it, _| it.act("duplicate", actions::duplicate))
        .key(CTRL, Key::D)
        .when(SELECTED);
const DELETE: Command = Command::new("Delete", |it, _| it.act("delete", actions::delete))
    .key(PLAIN, Key::Delete)
    .when(SELECTED);
/// All of what is selected, even if a point of it is too.
pub const REMOVE: Command =
    Command::new("Delete", |it, _| it.act("delete", actions::remove)).when(SELECTED);
const SELECT_ALL: Command = Command::new("Select all lights", |it, _| {
    it.kit.selection =
        Selection::Lights(it.document.scene().lights.entries().map(|(id, _)| id).collect());
})
.key(CTRL, Key::A);
pub const FLIP_ACROSS: Command =
    Command::new("Flip left to right", |it, _| it.turn("flip", Turn::FlipAcross))
        .key(PLAIN, Key::X)
        .when(CELLS_SELECTED);
pub const FLIP_DOWN: Command =
    Command::new("Flip top to bottom", |it, _| it.turn("flip", Turn::FlipDown))
        .key(PLAIN, Key::Y)
        .when(CELLS_SELECTED);
pub const ROTATE: Command =
    Command::new("Rotate clockwise", |it, _| it.turn("rotate", Turn::Rotate))
        .key(PLAIN, Key::Z)
        .when(CELLS_SELECTED);
pub const MUTE: Command =
    Command::new("Mute or unmute", |it, _| it.act("mute lights", actions::toggle_mute))
        .key(PLAIN, Key::U)
        .when(LIGHTS_SELECTED);
pub const SOLO: Command = Command::new("Solo the selected lights", |it, _| it.kit.solo ^= true)
    .key(PLAIN, Key::J)
    .switch(|it| it.kit.solo);
const OTHER_GRID: Command = Command::new("Switch pixels and tiles", |it, _| {
    it.kit.grid = if it.kit.grid == Grid::Tiles { Grid::Pixels } else { Grid::Tiles };
})
.key(PLAIN, Key::Q);

const RESIZE: Command = Command::new("Size and tiles…", |it, _| {
    it.dialog = Some(Dialog::Size(SizeForm::of(it.document.scene())))
})
.when(|it| Part::ALL.iter().all(|&part| !it.kit.layer(part).locked));
pub const CHOOSE_ART: Command =
    Command::new("Choose art…", |it, _| it.ask_for_art()).when(|it| it.kit.can_edit(Part::Art));
pub const REMOVE_ART: Command =
    Command::new("Remove the art", |it, _| it.act("remove the art", |scene, _| scene.art = None))
        .when(|it| it.kit.can_edit(Part::Art) && it.document.scene().art.is_some());
const AUDIT: Command =
    Command::new("Audit", |it, _| it.open_instrument(Instrument::Audit)).key(PLAIN, Key::F10);
const GRID: Command = Command::new("Grid", |it, _| it.preferences.grid ^= true)
    .key(CTRL, Key::G)
    .switch(|it| it.preferences.grid);
const SNAP: Command = Command::new("Snap to the grid", |it, _| it.preferences.snap ^= true)
    .key(CTRL_SHIFT, Key::G)
    .switch(|it| it.preferences.snap);
const KEYS: Command =
    Command::new("Keyboard shortcuts", |it, _| it.dialog = Some(Dialog::Shortcuts))
        .key(PLAIN, Key::F1);
const SMALLER: Command = Command::new("Smaller brush", |it, _| it.kit.set_size(it.kit.size() - 1))
    .key(PLAIN, Key::OpenBracket);
const LARGER: Command = Command::new("Larger brush", |it, _| it.kit.set_size(it.kit.size() + 1))
    .key(PLAIN, Key::CloseBracket);

const ZOOM_IN: Command =
    Command::new("Zoom in", |it, _| it.canvas.camera.step_zoom(true, it.canvas.hover))
        .key(PLAIN, Key::Plus);
const ZOOM_OUT: Command =
    Command::new("Zoom out", |it, _| it.canvas.camera.step_zoom(false, it.canvas.hover))
        .key(PLAIN, Key::Minus);
const FIT: Command =
    Command::new("Fit the scene", |it, _| it.canvas.camera.fit()).key(PLAIN, Key::Home);
const WORK_LIGHT: Command = Command::new("Work light", |it, _| it.aids.work_light ^= true)
    .key(PLAIN, Key::F2)
    .switch(|it| it.aids.work_light);
const LIGHTMAP: Command = Command::new("Lightmap alone", |it, _| it.aids.lightmap_only ^= true)
    .key(PLAIN, Key::F3)
    .switch(|it| it.aids.lightmap_only);
const HANDLES: Command = Command::new("Handles", |it, _| it.aids.hide_handles ^= true)
    .key(PLAIN, Key::F4)
    .switch(|it| !it.aids.hide_handles);
const INSTRUMENTS: Command =
    Command::new("Instruments", |it, _| it.preferences.instruments ^= true)
        .key(PLAIN, Key::F5)
        .switch(|it| it.preferences.instruments);
const WIPE: Command = Command::new("Wipe", |it, _| it.comparison.toggle(Layout::Wipe))
    .key(PLAIN, Key::F6)
    .switch(|it| it.comparison.layout == Layout::Wipe);
const ALL_STRATEGIES: Command =
    Command::new("All strategies", |it, _| it.comparison.toggle(Layout::Grid))
        .key(PLAIN, Key::F7)
        .switch(|it| it.comparison.layout == Layout::Grid);
const ERROR_MAP: Command = Command::new("Error map", |it, _| it.comparison.errors ^= true)
    .key(PLAIN, Key::F8)
    .switch(|it| it.comparison.errors);

const HAS_PLAYER: fn(&Editor) -> bool = |it| it.walker.position().is_some();
pub const PAUSE: Command = Command::new("Pause the player", |it, _| it.walker.paused ^= true)
    .key(PLAIN, Key::K)
    .when(HAS_PLAYER)
    .switch(|it| it.walker.paused);
pub const STEP: Command = Command::new("Take one step", |it, _| {
    it.walker.paused = true;
    it.walker.step(it.document.scene(), &it.masks);
})
.key(PLAIN, Key::Period)
.when(HAS_PLAYER);
pub const RESTART: Command = Command::new("Player back to the start", |it, _| it.walker.restart())
    .key(PLAIN, Key::Comma)
    .when(HAS_PLAYER);

pub const PLAY: Command = Command::new("Play or pause", |it, _| it.timeline.playing ^= true)
    .key(PLAIN, Key::F9)
    .switch(|it| it.timeline.playing);
pub const NEXT_TICK: Command =
    Command::new("Next tick", |it, _| it.timeline.step(1)).key(PLAIN, Key::PageDown);
const TICK_BEFORE: Command =
    Command::new("Tick before", |it, _| it.timeline.step(-1)).key(PLAIN, Key::PageUp);
pub const REWIND: Command =
    Command::new("Back to tick 0", |it, _| it.timeline.tick = 0).key(CTRL, Key::Home);

/// Each menu, in groups that a line parts.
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
    ("Play", &[&[PLAY, NEXT_TICK, TICK_BEFORE, REWIND], &[PAUSE, STEP, RESTART]]),
    ("Help", &[&[KEYS]]),
];
/// Keys that people also try.
pub const ALIASES: [Command; 3] =
    [REDO.key(CTRL, Key::Y), DELETE.key(PLAIN, Key::Backspace), ZOOM_IN.key(PLAIN, Key::Equals)];

impl Editor {
    pub(super) fn switch_to(&mut self, strategy: &Strategy) {
        self.act("switch strategy", |scene, _| scene.strategy = strategy.name.into());
    }

    /// Switches to a strategy, and takes its settings too.
    pub(super) fn adopt(&mut self, setup: &Setup) {
        self.act("switch strategy", |scene, _| *scene = setup.applied_to(scene));
    }

    /// Makes one whole step of the history.
    pub(super) fn act(
        &mut self,
        label: &'static str,
        action: impl FnOnce(&mut Scene, &mut ToolState),
    ) {
        self.document.commit();
        action(self.document.edit(label), &mut self.kit);
        self.document.commit();
    }

    fn undo(&mut self) {
        self.notice = self.document.next_undo().map(|label| format!("Undone: {label}"));
        self.document.undo();
        self.kit.follow_history();
    }

    fn redo(&mut self) {
        self.notice = self.document.next_redo().map(|label| format!("Redone: {label}"));
        self.document.redo();
        self.kit.follow_history();
    }

    fn turn(&mut self, label: &'static str, turn: Turn) {
        self.act(label, |scene, kit| actions::turn(scene, kit, turn));
    }

    fn copy(&mut self, context: &egui::Context) {
        actions::copy(self.document.scene(), &mut self.kit);
        // The window is told of Ctrl+V only while the system's clipboard holds some text.
        context.copy_text("Rushlight selection".into());
        self.notice = Some("Copied".into());
    }

    fn paste(&mut self) {
        let at = self.canvas.hover.unwrap_or(self.canvas.camera.centre());
        self.act("paste", |scene, kit| actions::paste(scene, kit, at));
        let is_cells = matches!(self.kit.selection, Selection::Cells(_));
        self.take_up(if is_cells { &edit::MARQUEE } else { &edit::SELECT });
    }
}
