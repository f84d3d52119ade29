//! A format that can be exported, and the steps that all exports share.

use std::path::{Path, PathBuf};

use super::{
    job::{CONVERTING, Export, ExportJob, ExportOptions, picture_path},
    protected::ProtectedFiles,
};
use crate::{
    FileError, Scene,
    analysis::{Lab, LabError},
};

/// A format that can be exported.
///
/// ```
/// use rushlight::{Scene, analysis::{Lab, Monitor}, convert::Exporter};
///
/// let (scene, path, monitor) = (Scene::new(64, 48)?, "walls.svg".as_ref(), Monitor::default());
/// let mut lab = Lab::new(Default::default(), &monitor);
/// let export = Exporter::of(path).unwrap().export(&scene, path, Default::default(), &mut lab)?;
/// assert!(export.files[0].1.starts_with(b"<?xml")); // `export.write()` saves it
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Exporter {
    /// The format's name for `--format`.
    pub name: &'static str,
    /// What the format holds, in a few words.
    pub title: &'static str,
    /// The extensions of the format's files, in lower case. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// Whether the format bakes light, and so uses `view` and the tick, and not `simplify`.
    pub bakes: bool,
    pub(super) picture: PictureStorage,
    /// Notes what the scene has and the format cannot hold.
    pub(super) list_omissions: fn(&mut ExportJob),
    pub(super) write: fn(&mut ExportJob) -> Result<Vec<u8>, LabError>,
}

/// Where a format keeps its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PictureStorage {
    None,
    Inside,
    /// A PNG beside the file holds the picture.
    Beside,
}

impl Exporter {
    /// The files that an export to `path` writes: that one, and any that go beside it.
    pub fn outputs(&self, path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let picture = (self.picture == PictureStorage::Beside).then(|| picture_path(path));
        [path.to_owned()].into_iter().chain(picture)
    }

    /// Refuses a `path` for which any of the [`Exporter::outputs`] is `protected`.
    pub fn check_outputs(&self, path: &Path, protected: &ProtectedFiles) -> Result<(), FileError> {
        self.outputs(path).try_for_each(|output| protected.check(&output)).map_err(|error| {
            FileError::new(&error.path, format!("{}; export under another name", error.cause))
        })
    }

    /// Makes `scene` at tick 0 into a file for `path`, and any that go beside it. Writes
    /// nothing, and refuses a path that would replace one of [`ProtectedFiles::of`] the scene.
    pub fn export(
        &self,
        scene: &Scene,
        path: &Path,
        options: ExportOptions,
        lab: &mut Lab,
    ) -> Result<Export, LabError> {
        self.export_at(scene, 0, path, options, lab)
    }

    /// Like [`Exporter::export`], but a bake has the sky and the night lights of `tick`.
    pub fn export_at(
        &self,
        scene: &Scene,
        tick: u64,
        path: &Path,
        options: ExportOptions,
        lab: &mut Lab,
    ) -> Result<Export, LabError> {
        scene.validate().map_err(|fault| FileError::new(path, fault))?;
        self.check_outputs(path, &ProtectedFiles::of(scene))?;
        lab.monitor().begin(CONVERTING, 1);
        let mut job = ExportJob { scene, tick, path, options, lab, export: Export::default() };
        (self.list_omissions)(&mut job);
        let bytes = (self.write)(&mut job)?;
        job.export.files.push((path.into(), bytes));
        Ok(job.export)
    }
}

impl PartialEq for Exporter {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
