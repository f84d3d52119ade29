//! A file as it was read, before anything is decided about its walls.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    Importer, Options, Report,
    again::{self, Movement},
    walls::Walls,
};
use crate::{
    file::FileError,
    geom::Pixel,
    mover::Mover,
    occluders::Masks,
    scene::{Imported, LevelIds, Link, Player, Provenance, Scene},
    sight,
};

/// The rest would tell no more, and each is compared with all before it.
const MOST_WARNINGS: usize = 1_000;

/// A file as it was read. It can make scenes with different walls without being read again.
pub struct Level {
    pub(super) path: PathBuf,
    /// All that is certain.
    pub(super) scene: Scene,
    pub(super) walls: Walls,
    /// Where the file has a player, and where it has a start.
    pub(super) starts: [Option<Pixel>; 2],
    /// The ids of the scene's lights. Its shapes get theirs as the walls are placed.
    pub(super) identities: LevelIds,
    /// Which of the file's levels it is, if its format has levels.
    pub(super) name: Option<String>,
    /// What a project of several levels knows it by through a renaming; empty otherwise.
    pub(super) id: String,
    /// Where the file's own origin lies in the scene.
    pub(super) origin: Pixel,
    /// Whether what is in it keeps its coordinates, from that origin, when it is resized.
    pub(super) has_fixed_origin: bool,
    /// The side of a cell of its grid, in pixels.
    pub(super) cell: f64,
    /// The other files that it is made of.
    pub(super) with: Vec<PathBuf>,
    pub(super) report: Report,
    source: Option<Provenance>,
}

impl Level {
    pub(super) fn new(path: &Path, scene: Scene) -> Self {
        Self {
            path: path.into(),
            cell: scene.tile_size().into(),
            scene,
            walls: Walls::default(),
            starts: [None; 2],
            identities: LevelIds::default(),
            name: None,
            id: String::new(),
            origin: Pixel::default(),
            has_fixed_origin: false,
            with: Vec::new(),
            report: Report::default(),
            source: None,
        }
    }

    /// An empty one, once its size is known to be within the limits.
    pub(super) fn sized(
        path: &Path,
        [width, height]: [f64; 2],
        tile_size: u32,
    ) -> Result<Self, FileError> {
        let scene = Scene::with_tile_size(width as u32, height as u32, tile_size)
            .map_err(|fault| FileError::new(path, format!("is {width}x{height} px; {fault}")))?;
        Ok(Self::new(path, scene))
    }

    /// Reads `path` with every option but `walls`.
    pub fn read(path: &Path, options: &Options) -> Result<Self, FileError> {
        let importer = Importer::of(path, options)
            .ok_or(FileError::new(path, "is in no format that can be imported"))?;
        if let Some(name) =
            options.chosen().keys().find(|&it| it != "format" && !importer.takes.contains(&&**it))
        {
            let option = name.replace('_', "-");
            let cause = format!("--{option} does not apply to the {} format", importer.name);
            return Err(FileError::new(path, cause));
        }
        let mut level = (importer.read)(path, options)?;
        let with: BTreeSet<_> =
            level.with.iter().map(|it| it.canonicalize().unwrap_or(it.clone())).collect();
        let mut source = Provenance {
            file: Link::to(path),
            with: with.iter().map(|it| Link::to(it)).collect(),
            options: Default::default(),
            origin: level.origin,
            hash: String::new(),
            imported: None,
        };
        source.hash = source.current_hash()?;
        level.source = Some(source);
        Ok(level)
    }

    /// The scene, with the walls that `options` choose or else those that are guessed.
    pub fn scene(&self, options: &Options) -> Result<(Scene, Report), FileError> {
        let (mut scene, mut report) = (self.scene.clone(), self.report.clone());
        let mut identities = self.identities.clone();
        let failed = |cause: &dyn ToString| FileError::new(&self.path, cause.to_string());
        if Importer::of(&self.path, options).is_some_and(|it| it.takes.contains(&"walls")) {
            self.walls.check().map_err(|it| failed(&it))?;
            report.candidates = self
                .walls
                .place(options.walls.as_deref(), &mut scene, &mut identities.shapes)
                .map_err(|it| failed(&it))?;
            report.tell_of_walls(options.walls.is_none());
        }
        scene.validate().map_err(|it| failed(&it))?;
        self.populate(&mut scene, &mut report);
        let imported =
            Imported { id: self.id.clone(), ..Imported::new(&scene, &identities, self.cell) };
        scene.source = self.source.clone().map(|it| Provenance {
            options: Options { level: self.name.clone(), ..options.clone() }.chosen(),
            imported: Some(imported.into()),
            ..it
        });
        Ok((scene, report))
    }

    /// The scene, with every edit that has been made to `edited` since it was imported. The report
    /// says what the level has changed, what was kept, and what is in doubt.
    ///
    /// It fails if `edited` did not come from this level, or if it is not clear where its edits
    /// belong now; [`Options::shift`] settles that.
    pub fn scene_keeping(
        &self,
        edited: &Scene,
        options: &Options,
    ) -> Result<(Scene, Report), FileError> {
        let (fresh, mut report) = self.scene(options)?;
        let stated = if self.has_fixed_origin { Movement::Stated } else { Movement::Unknown };
        let movement = options.shift.map_or(stated, Movement::Given);
        let scene = again::keep_edits(edited, fresh, movement, &mut report)
            .map_err(|cause| FileError::new(&self.path, cause))?;
        Ok((scene, report))
    }

    /// Puts the player among the finished walls of `scene`, and says how the lights stand there.
    fn populate(&self, scene: &mut Scene, report: &mut Report) {
        let (masks, bounds) = (Masks::new(scene), scene.bounds());
        let middle = Pixel::new(bounds.right / 2, bounds.bottom / 2);
        let near = bounds.nearest(self.starts[0].or(self.starts[1]).unwrap_or(middle));
        scene.player = Mover::new(&Player::new(near)).nearest_place(&masks, near).map(Player::new);
        if scene.player.is_none() {
            report.warnings.push("Every pixel is solid, so there is no player.".into());
        }
        if !scene.lights.is_empty() {
            report.remarks.push(format!("Lights: {}.", scene.lights.len()));
        }
        let buried = scene.lights.iter().filter(|it| sight::settle(&masks, it.at).is_none());
        if let count @ 1.. = buried.count() {
            report.warnings.push(format!(
                "Lights that are buried in walls: {count}. The audit can move them out."
            ));
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.report.warnings.len() < MOST_WARNINGS && !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }
}
