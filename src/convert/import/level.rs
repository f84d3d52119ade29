//! Opens scenes and level files, and makes a scene of a level.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{
    draft::Draft,
    importers::{IMPORTERS, Importer},
    options::Options,
    reimport::{self, Movement},
    report::Report,
};
use crate::{
    FileError, Scene, file, format,
    geom::Pixel,
    mover::Mover,
    occluders::Masks,
    scene::{Imported, Link, Player, Provenance},
    sight,
    strategy::Strategies,
};

/// A scene, and what its reader has to say about it.
#[derive(Debug)]
pub struct Opened {
    /// The scene that was read or imported.
    pub scene: Scene,
    /// How the file was understood, if it was imported and is not itself a scene.
    pub import_report: Option<Report>,
}

/// Opens a scene, or imports any other file that has an importer.
pub fn open(
    path: impl AsRef<Path>,
    options: &Options,
    strategies: &Strategies,
) -> Result<Opened, FileError> {
    let path = path.as_ref();
    if Importer::of(path, options).is_some() {
        let (scene, report) = Level::read(path, options)?.scene(options)?;
        return Ok(Opened { scene, import_report: Some(report) });
    }
    let scene = format::load(path, strategies).map_err(|mut error| {
        if file::extension(path) != "ron" && error.place.is_some() {
            let known: Vec<_> =
                IMPORTERS.iter().flat_map(|it| it.extensions).map(|it| format!(".{it}")).collect();
            error.cause += &format!(" (read as a scene, since it is none of {})", known.join(" "));
        }
        error
    })?;
    Ok(Opened { scene, import_report: None })
}

/// A level from another program. One reading of its file can make scenes with different walls.
///
/// ```no_run
/// use rushlight::convert::{Level, Options};
///
/// let options = Options { walls: Some("Stone,Glass:window".into()), ..Options::default() };
/// let (scene, report) = Level::read("keep.tmx".as_ref(), &options)?.scene(&options)?;
/// println!("{} lights\n{report}", scene.lights.len());
/// # Ok::<(), rushlight::FileError>(())
/// ```
pub struct Level {
    path: PathBuf,
    draft: Draft,
    source: Provenance,
}

impl Level {
    /// Reads `path` with every option but `walls`.
    pub fn read(path: &Path, options: &Options) -> Result<Self, FileError> {
        let importer = Importer::of(path, options)
            .ok_or(FileError::new(path, "is in no format that can be imported"))?;
        let applies = |name: &String| name == "format" || importer.takes.contains(&&**name);
        if let Some(name) = options.chosen().into_keys().find(|it| !applies(it)) {
            let option = name.replace('_', "-");
            let cause = format!("--{option} does not apply to the {} format", importer.name);
            return Err(FileError::new(path, cause));
        }
        let draft = (importer.read)(path, options)?;
        let with: BTreeSet<_> =
            draft.with.iter().map(|it| it.canonicalize().unwrap_or(it.clone())).collect();
        let mut source = Provenance {
            file: Link::to(path),
            with: with.iter().map(|it| Link::to(it)).collect(),
            options: Default::default(),
            origin: draft.origin,
            hash: String::new(),
            imported: None,
        };
        source.hash = source.current_hash()?;
        Ok(Self { path: path.into(), draft, source })
    }

    /// The scene, with the walls that `options` choose or else those that are guessed.
    pub fn scene(&self, options: &Options) -> Result<(Scene, Report), FileError> {
        let Draft { walls, name, id, cell, .. } = &self.draft;
        let (mut scene, mut report) = (self.draft.scene.clone(), self.draft.report.clone());
        let mut ids = self.draft.ids.clone();
        let failed = |cause: String| FileError::new(&self.path, cause);
        if Importer::of(&self.path, options).is_some_and(|it| it.takes.contains(&"walls")) {
            walls.check().map_err(failed)?;
            let placed = walls.place(options.walls.as_deref(), &mut scene, &mut ids.shapes);
            report.candidates = placed.map_err(failed)?;
            report.describe_walls(options.walls.is_none());
        }
        scene.validate().map_err(|it| failed(it.to_string()))?;
        self.populate(&mut scene, &mut report);
        let imported = Imported { id: id.clone(), ..Imported::new(&scene, &ids, *cell) };
        let options = Options { level: name.clone(), ..options.clone() }.chosen();
        let imported = Some(imported.into());
        scene.source = Some(Provenance { options, imported, ..self.source.clone() });
        Ok((scene, report))
    }

    /// The scene, with every edit that has been made to `edited` since it was imported. The report
    /// says what the level has changed, what was kept, and what is in doubt.
    ///
    /// Fails if `edited` did not come from this level, or if it is not clear where its edits
    /// belong now; [`Options::shift`] settles that.
    pub fn scene_keeping(
        &self,
        edited: &Scene,
        options: &Options,
    ) -> Result<(Scene, Report), FileError> {
        let (fresh, mut report) = self.scene(options)?;
        let stated = if self.draft.is_anchored { Movement::Stated } else { Movement::Unknown };
        let movement = options.shift.map_or(stated, Movement::Given);
        let scene = reimport::keep_edits(edited, fresh, movement, &mut report)
            .map_err(|cause| FileError::new(&self.path, cause))?;
        Ok((scene, report))
    }

    /// Puts the player among the finished walls of `scene`, and reports on the lights.
    fn populate(&self, scene: &mut Scene, report: &mut Report) {
        let (masks, bounds) = (Masks::new(scene), scene.bounds());
        let middle = Pixel::new(bounds.right / 2, bounds.bottom / 2);
        let near = bounds.nearest(self.draft.starts[0].or(self.draft.starts[1]).unwrap_or(middle));
        scene.player = Mover::new(&Player::new(near)).nearest_place(&masks, near).map(Player::new);
        if scene.player.is_none() {
            report.warnings.push("Every pixel is solid, so there is no player.".into());
        }
        if !scene.lights.is_empty() {
            report.remarks.push(format!("Lights: {}.", scene.lights.len()));
        }
        let buried = scene.lights.iter().filter(|it| sight::settle(&masks, it.at).is_none());
        if let count @ 1.. = buried.count() {
            let advice = "The audit can move them out.";
            report.warnings.push(format!("Lights that are buried in walls: {count}. {advice}"));
        }
    }
}
