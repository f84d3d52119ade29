//! A file as it was read, before anything is decided about its walls.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    Importer, Options, Report, merge,
    snapshot::{Identities, Snapshot},
    walls::Walls,
};
use crate::{
    file::FileError,
    geom::Pixel,
    mover::Mover,
    occluders::Masks,
    scene::{Link, Player, Provenance, Scene},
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
    /// Those of the scene's lights. Its shapes get theirs as the walls are placed.
    pub(super) identities: Identities,
    /// Which of the file's levels it is, if its format has levels.
    pub(super) name: Option<String>,
    /// Where the file's own origin lies in the scene.
    pub(super) origin: Pixel,
    /// The other files that it is made of.
    pub(super) with: Vec<PathBuf>,
    pub(super) report: Report,
    source: Option<Provenance>,
}

impl Level {
    pub(super) fn new(path: &Path, scene: Scene) -> Self {
        Self {
            path: path.into(),
            scene,
            walls: Walls::default(),
            starts: [None; 2],
            identities: Identities::default(),
            name: None,
            origin: Pixel::default(),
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
            as_imported: "".into(),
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
        let as_imported = Snapshot::pack(&scene, self.origin, identities).into();
        scene.source = self.source.clone().map(|it| Provenance {
            options: Options { level: self.name.clone(), ..options.clone() }.chosen(),
            as_imported,
            ..it
        });
        Ok((scene, report))
    }

    /// The same, with every edit that has made `edited` of an earlier import.
    pub fn scene_keeping(
        &self,
        edited: &Scene,
        options: &Options,
    ) -> Result<(Scene, Report), FileError> {
        let (fresh, mut report) = self.scene(options)?;
        let scene = merge::keep_edits(edited, fresh, &mut report)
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
