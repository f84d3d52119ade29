//! A scene for other programs. Each writer says what its format cannot hold.

mod bake;
mod features;
mod godot;
mod outlines;
mod plain;
#[cfg(feature = "gui")]
mod preview;
mod protected;
mod tiled;
mod uvtt;

use std::path::{Path, PathBuf};

use self::features::Feature;
pub(super) use self::outlines::painting_order;
#[cfg(feature = "gui")]
pub(crate) use self::preview::Preview;
pub use self::protected::ProtectedFiles;
use crate::{
    Frame, Request, Scene, View,
    analysis::{Lab, LabError},
    color::Color,
    engine::Sample,
    file::{self, FileError},
    occluders::Masks,
    scene::{Blend, Grade, Light, List, Shape},
};

/// The stage of all the work but rendering.
const CONVERTING: &str = "Converting";

/// Every format that can be exported.
pub static EXPORTERS: [Exporter; 7] = [
    bake::PNG,
    bake::EXR,
    plain::JSON,
    plain::SVG,
    tiled::EXPORTER,
    uvtt::EXPORTER,
    godot::EXPORTER,
];

/// A format that can be exported.
#[derive(Debug)]
pub struct Exporter {
    /// Its name for `--format`.
    pub name: &'static str,
    /// What it writes, in a few words.
    pub title: &'static str,
    /// The extensions of its files, in lower case. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// Whether it bakes light, and so heeds `view` and the tick, and not `simplify`.
    pub bakes: bool,
    picture: Picture,
    /// Notes what the scene has and the format cannot hold.
    list_omissions: fn(&mut Job),
    write: fn(&mut Job) -> Result<Vec<u8>, LabError>,
}

/// Where a format keeps its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Picture {
    None,
    Inside,
    /// In a PNG beside the file.
    Beside,
}

/// How to export.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExportOptions {
    /// What a bake shows.
    pub view: View,
    /// How far an outline may stray from its pixels, in pixels.
    pub simplify: f64,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { view: View::Lightmap, simplify: 0.0 }
    }
}

/// Files that are ready to be written.
#[derive(Debug, Default)]
pub struct Export {
    /// Each with its bytes. The one that was asked for is last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the scene has and the files do not.
    pub left_out: Vec<&'static str>,
    /// Whatever else the user should know, a sentence each.
    pub remarks: Vec<String>,
}

impl Exporter {
    /// The one that writes files with the extension of `path`.
    pub fn of(path: &Path) -> Option<&'static Self> {
        EXPORTERS.iter().find(|it| it.extensions.contains(&&*file::extension(path)))
    }

    /// The files that an export to `path` writes: that one, and any that go beside it.
    pub fn outputs(&self, path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let picture = (self.picture == Picture::Beside).then(|| picture_path(path));
        [path.to_owned()].into_iter().chain(picture)
    }

    /// Refuses a `path` for which any of the [`Exporter::outputs`] is `protected`.
    pub fn check_outputs(&self, path: &Path, protected: &ProtectedFiles) -> Result<(), FileError> {
        self.outputs(path).try_for_each(|output| protected.check(&output)).map_err(|error| {
            FileError::new(&error.path, format!("{}; export under another name", error.cause))
        })
    }

    /// Makes `scene` at tick 0 into a file for `path`, and any that go beside it. It writes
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
        let mut job = Job { scene, tick, path, options, lab, export: Export::default() };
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

impl Export {
    /// Writes the files over any that are there. If one cannot be written, all are left as they were.
    pub fn write(&self) -> Result<(), FileError> {
        let files: Vec<_> = self.files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        file::write_together(&files)
    }

    /// The remarks, and then what is left out.
    pub(crate) fn sentences(&self) -> impl Iterator<Item = String> {
        let left_out =
            (!self.left_out.is_empty()).then(|| format!("Left out: {}.", self.left_out.join("; ")));
        self.remarks.iter().cloned().chain(left_out)
    }
}

/// The picture that goes beside the export at `path`.
fn picture_path(path: &Path) -> PathBuf {
    path.with_added_extension("png")
}

struct Job<'a, 'b> {
    scene: &'a Scene,
    tick: u64,
    path: &'a Path,
    options: ExportOptions,
    lab: &'a mut Lab<'b>,
    export: Export,
}

impl<'a> Job<'a, '_> {
    fn leave_out(&mut self, features: impl IntoIterator<Item = Feature>) {
        self.export
            .left_out
            .extend(features.into_iter().filter(|it| it.1(self.scene)).map(|it| it.0));
    }

    fn doors(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        self.scene.shapes.iter().filter(|it| it.door.is_some() && !it.points.is_empty())
    }

    fn burning(&self) -> impl Iterator<Item = &'a Light> + use<'a> {
        self.scene.lights.iter().filter(|it| !it.muted)
    }

    /// The scene with nothing in it that moves or opens.
    fn fixtures(&self) -> Scene {
        let mut scene = self.scene.clone();
        (scene.blockers, scene.player, scene.sky, scene.weather) = Default::default();
        scene.shapes.retain_mut(|it| it.door.is_none());
        scene
    }

    fn masks(&self) -> Masks {
        Masks::new(&self.fixtures())
    }

    /// The fixtures under plain white light, which shows what the light falls on.
    fn unlit(&self) -> Scene {
        let mut scene = self.fixtures();
        (scene.ambient, scene.lights, scene.grade, scene.blend) =
            (Color::WHITE, List::default(), Grade::default(), Blend::default());
        scene
    }

    /// What the light falls on, as a PNG of `width` by `height` pixels.
    fn unlit_picture(&mut self, [width, height]: [u32; 2]) -> Result<Vec<u8>, LabError> {
        let mut scene = self.unlit();
        scene.resize(width, height, [0; 2]).map_err(|fault| FileError::new(self.path, fault))?;
        let frame: Frame = self.render(&scene, View::Final)?;
        Ok(file::png(frame.pixels().as_flattened(), (width, height)))
    }

    /// Puts that picture beside the file, and gives its name.
    fn picture_beside(&mut self) -> Result<String, LabError> {
        let path = picture_path(self.path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let picture = self.unlit_picture(self.size())?;
        self.export.files.push((path, picture));
        Ok(name)
    }

    fn size(&self) -> [u32; 2] {
        [self.scene.bounds().right as u32, self.scene.bounds().bottom as u32]
    }

    fn render<P: Sample>(&mut self, scene: &Scene, view: View) -> Result<Frame<P>, LabError> {
        // The file that is made of the frame may be as large again.
        let bytes = 2 * scene.bounds().area() * size_of::<P>();
        file::check_memory(bytes as u64).map_err(|cause| FileError::new(self.path, cause))?;
        self.frame(scene, Request::whole(scene).view(view))
    }

    /// Renders `request` at the job's tick.
    fn frame<P: Sample>(&mut self, scene: &Scene, request: Request) -> Result<Frame<P>, LabError> {
        let (mut frame, monitor) = (Frame::default(), self.lab.monitor());
        let request = request.tick(self.tick);
        monitor.begin_frame("Rendering");
        self.lab.engine().render_watched(scene, request, &mut frame, &monitor.progress)?;
        monitor.begin(CONVERTING, 1);
        Ok(frame)
    }
}
