//! The open document, and how the user is looking at it and working on it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    action::Action,
    camera::Camera,
    frame_log::FrameLog,
    options::{EditorOptions, ViewMode},
    preferences::Preferences,
    timeline::Timeline,
    walker::PlayerWalk,
};
use crate::{
    Scene,
    analysis::Setup,
    document::{Document, Recovery},
    edit::{Gesture, TOOLS, Tool, ToolOption, ToolState},
    examples::Lesson,
    geom::{Pixel, Point},
    gui::{jobs::Host, storage::file_name},
    occluders::Masks,
    report,
    scene::{Light, Rank},
    sight,
    strategy::Strategy,
};

/// The lesson that the open scene came from.
#[derive(Clone, Copy)]
pub struct OpenLesson {
    pub lesson: &'static Lesson,
    pub shows_card: bool,
}

/// What panels, commands, instruments and dialogs share. A panel keeps its own state itself.
pub struct Workspace {
    pub host: Host,
    /// Where preferences and recovery copies are kept.
    pub state_folder: Option<PathBuf>,
    pub preferences: Preferences,
    pub options: EditorOptions,
    pub tool: &'static Tool,
    pub tools: ToolState,
    pub document: Document,
    /// What the scene was opened or imported from, or last saved to.
    pub origin: Option<PathBuf>,
    /// The recovery copy that the scene came from, until autosave takes it over.
    pub recovered_from: Option<Recovery>,
    pub lesson: Option<OpenLesson>,
    /// The masks for the mover and the handles. The renderer has its own.
    pub masks: Masks,
    pub camera: Camera,
    /// Where the pointer is, if it is over the canvas.
    pub hover: Option<Point>,
    /// The gesture in progress, with the tools' state from before it, for Escape.
    pub gesture: Option<(Gesture, ToolState)>,
    pub walker: PlayerWalk,
    pub timeline: Timeline,
    pub frame_log: FrameLog,
    /// A light that an instrument shows somewhere other than where the scene has it.
    pub moved_light: Option<(Rank, Point)>,
    /// The series that the instruments' plots leave out, by name.
    pub hidden_series: BTreeSet<String>,
    /// Counts the goldens that were accepted, each of which has the checks run again.
    pub goldens_written: u32,
    /// Shown in the status bar until the next thing is done.
    pub notice: Option<String>,
    /// What the editor has yet to carry out.
    pub actions: Vec<Action>,
    /// Set once unsaved work has been asked about, so that the window may close.
    pub is_quitting: bool,
}

impl Workspace {
    pub fn new(host: Host, state_folder: Option<PathBuf>, document: Document) -> Self {
        Self {
            host,
            state_folder,
            preferences: Preferences::default(),
            options: EditorOptions::default(),
            tool: TOOLS[0],
            tools: ToolState::default(),
            masks: Masks::new(document.scene()),
            document,
            origin: None,
            recovered_from: None,
            lesson: None,
            camera: Camera::default(),
            hover: None,
            gesture: None,
            walker: PlayerWalk::default(),
            timeline: Timeline::default(),
            frame_log: FrameLog::default(),
            moved_light: None,
            hidden_series: BTreeSet::new(),
            goldens_written: 0,
            notice: None,
            actions: Vec::new(),
            is_quitting: false,
        }
    }

    /// A workspace for another document. Only what this function names is carried over.
    pub fn for_document(&self, document: Document, origin: Option<PathBuf>) -> Box<Self> {
        let mut options = self.options.clone();
        options.aids.work_light = document.scene().placed_lights(0).next().is_none();
        Box::new(Self {
            preferences: self.preferences.clone(),
            options,
            tool: self.tool,
            tools: self.tools.for_next_scene(),
            origin,
            ..Self::new(self.host.clone(), self.state_folder.clone(), document)
        })
    }

    pub fn scene(&self) -> &Scene {
        self.document.scene()
    }

    /// Asks the editor for `action`, which it carries out before the frame ends.
    pub fn request(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// Whether a tool is in the middle of a gesture.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Writes an edited copy back to its `place` in the scene, if it differs from the `old` one.
    pub fn store<T: PartialEq>(
        &mut self,
        label: &'static str,
        old: &T,
        new: T,
        place: impl FnOnce(&mut Scene) -> Option<&mut T>,
    ) {
        if new != *old
            && let Some(own) = place(self.document.edit(label))
        {
            *own = new;
        }
    }

    /// Makes one whole step of the history.
    pub fn act(&mut self, label: &'static str, action: impl FnOnce(&mut Scene, &mut ToolState)) {
        self.document.commit();
        action(self.document.edit(label), &mut self.tools);
        self.document.commit();
    }

    pub fn switch_to(&mut self, strategy: &Strategy) {
        self.act("switch strategy", |scene, _| scene.strategy = strategy.name.into());
    }

    /// Switches to a strategy, and takes its settings too.
    pub fn adopt(&mut self, setup: &Setup) {
        self.act("switch strategy", |scene, _| *scene = setup.applied_to(scene));
    }

    pub fn pick_tool(&mut self, tool: &'static Tool) {
        self.tools.drawing.take_if(|_| tool != self.tool);
        (self.tool, self.notice) = (tool, None);
        if tool.options.contains(&ToolOption::Pin) {
            self.open_instrument("Checks");
        }
    }

    pub fn open_instrument(&mut self, name: &'static str) {
        // The canvas changes its height, and should not change its zoom for that.
        self.camera.hold();
        (self.preferences.instruments, self.options.instrument) = (true, name);
        self.host.context.request_repaint();
    }

    /// Looks closely at `pixel`, and explains it.
    pub fn jump_to(&mut self, pixel: Pixel) {
        if self.options.mode == ViewMode::Grid {
            self.options.mode = ViewMode::Single;
        }
        self.camera.look_closely_at(pixel.centre());
        self.tools.probe.pixel = Some(pixel);
        self.open_instrument("Pixel");
    }

    /// Whether `light` is inside a solid just now.
    pub fn is_buried(&self, light: &Light) -> bool {
        sight::settle(&self.masks, light.place(self.timeline.tick)).is_none()
    }

    pub fn update_masks(&mut self) {
        self.masks.update(self.document.scene(), self.timeline.tick);
    }

    /// The scene's own strategy and settings.
    pub fn setup(&self) -> Option<Setup> {
        let scene = self.scene();
        Some(Setup::of(self.host.strategies.find(&scene.strategy).ok()?, scene))
    }

    pub fn setup_title(&self) -> String {
        self.setup().as_ref().map(report::title_of).unwrap_or_default()
    }

    /// The scene with its hidden layers left out, and the player where it has walked to.
    pub fn measured_scene(&self) -> Scene {
        let mut scene = self.tools.shown(self.scene());
        if let (Some(player), Some(at)) = (&mut scene.player, self.walker.position()) {
            player.at = at;
        }
        scene
    }

    /// [`Workspace::measured_scene`], with any light that an instrument is running along a path.
    pub fn shown_scene(&self) -> Scene {
        let mut scene = self.measured_scene();
        if let Some((rank, at)) = self.moved_light {
            let id = match rank {
                Rank::Static(id) | Rank::Dynamic(id) => Some(id),
                Rank::Torch => (scene.player.as_mut().and_then(|it| it.torch.take()))
                    .map(|torch| scene.lights.push(torch)),
            };
            if let Some(light) = id.and_then(|id| scene.lights.get_mut(id)) {
                *light =
                    Light { at, flicker: 0.0, route: None, night_only: false, ..light.clone() };
            }
        }
        scene
    }

    /// The selected light of `scene`, or else the one nearest to `at`; with its place.
    pub fn light_near<'a>(&self, scene: &'a Scene, at: Point) -> Option<(Rank, &'a Light, Point)> {
        let key = |&(rank, _, place): &(Rank, &Light, Point)| {
            let is_selected =
                matches!(rank, Rank::Static(id) | Rank::Dynamic(id) if self.tools.has_light(id));
            (!is_selected, (place - at).length().to_bits())
        };
        scene.ranked_lights(self.timeline.tick).min_by_key(key)
    }

    pub fn scene_name(&self) -> String {
        self.origin.as_deref().map_or("Untitled".into(), |path| file_name(path).to_string())
    }

    /// The path that the names of new files are made from.
    pub fn base_path(&self) -> &Path {
        self.origin.as_deref().unwrap_or(Path::new("untitled"))
    }

    pub fn remember(&mut self, file: &Path) {
        self.preferences.remember(file);
        self.preferences.save(self.state_folder.as_deref());
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.document.is_modified() && !self.is_only_a_lesson()
    }

    /// Whether the scene is the lesson's own, so that leaving loses nothing. The repair, the
    /// strategy and its settings are there to be tried, and do not count as changes.
    pub fn is_only_a_lesson(&self) -> bool {
        let scene = self.scene();
        self.lesson.filter(|_| self.document.path().is_none()).is_some_and(|it| {
            let mut own = it.lesson.example.scene();
            it.lesson.set(&mut own, it.lesson.is_repaired(scene));
            own.without_strategy() == scene.without_strategy()
        })
    }

    pub fn recovery_folder(&self) -> Option<PathBuf> {
        self.state_folder.as_ref().map(|folder| folder.join("recovery"))
    }
}
