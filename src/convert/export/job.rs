//! What every format's writer works with: the scene, the options, and the files made so far.

use std::path::{Path, PathBuf};

use super::features::Feature;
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
pub const CONVERTING: &str = "Converting";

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
    /// Each file's path and bytes. The file that was asked for is last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the scene has and the files do not.
    pub left_out: Vec<&'static str>,
    /// Whatever else the user should know, a sentence each.
    pub remarks: Vec<String>,
}

impl Export {
    /// Writes the files over any that are there. If one cannot be written, all are left as they were.
    pub fn write(&self) -> Result<(), FileError> {
        let files: Vec<_> = self.files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
        file::write_together(&files)
    }

    /// The remarks, and then what is left out.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let left_out =
            (!self.left_out.is_empty()).then(|| format!("Left out: {}.", self.left_out.join("; ")));
        self.remarks.iter().cloned().chain(left_out)
    }
}

/// The picture that goes beside the export at `path`.
pub fn picture_path(path: &Path) -> PathBuf {
    path.with_added_extension("png")
}

/// One export in progress.
pub struct ExportJob<'a, 'b> {
    pub scene: &'a Scene,
    pub tick: u64,
    pub path: &'a Path,
    pub options: ExportOptions,
    pub lab: &'a mut Lab<'b>,
    pub export: Export,
}

impl<'a> ExportJob<'a, '_> {
    pub fn leave_out(&mut self, features: impl IntoIterator<Item = Feature>) {
        let present = features.into_iter().filter(|it| it.1(self.scene));
        self.export.left_out.extend(present.map(|it| it.0));
    }

    pub fn doors(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        self.scene.shapes.iter().filter(|it| it.door.is_some() && !it.points.is_empty())
    }

    pub fn unmuted_lights(&self) -> impl Iterator<Item = &'a Light> + use<'a> {
        self.scene.lights.iter().filter(|it| !it.muted)
    }

    /// The scene with nothing in it that moves or opens.
    pub fn static_scene(&self) -> Scene {
        let mut scene = self.scene.clone();
        (scene.blockers, scene.player, scene.sky, scene.weather) = Default::default();
        scene.shapes.retain_mut(|it| it.door.is_none());
        scene
    }

    pub fn masks(&self) -> Masks {
        Masks::new(&self.static_scene())
    }

    /// The static scene under plain white light, which shows what the light falls on.
    pub fn unlit(&self) -> Scene {
        let mut scene = self.static_scene();
        (scene.ambient, scene.lights, scene.grade, scene.blend) =
            (Color::WHITE, List::default(), Grade::default(), Blend::default());
        scene
    }

    /// What the light falls on, as a PNG of `width` by `height` pixels.
    pub fn unlit_picture(&mut self, [width, height]: [u32; 2]) -> Result<Vec<u8>, LabError> {
        let mut scene = self.unlit();
        scene.resize(width, height, [0; 2]).map_err(|fault| FileError::new(self.path, fault))?;
        let frame: Frame = self.render(&scene, View::Final)?;
        Ok(file::png(frame.pixels().as_flattened(), (width, height)))
    }

    /// Puts the unlit picture beside the file, and gives its name.
    pub fn picture_beside(&mut self) -> Result<String, LabError> {
        let path = picture_path(self.path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let picture = self.unlit_picture(self.size())?;
        self.export.files.push((path, picture));
        Ok(name)
    }

    pub fn size(&self) -> [u32; 2] {
        [self.scene.bounds().right as u32, self.scene.bounds().bottom as u32]
    }

    pub fn render<P: Sample>(&mut self, scene: &Scene, view: View) -> Result<Frame<P>, LabError> {
        // The file that is made of the frame may be as large again.
        let bytes = 2 * scene.bounds().area() * size_of::<P>();
        file::check_memory(bytes as u64).map_err(|cause| FileError::new(self.path, cause))?;
        self.frame(scene, Request::whole(scene).view(view))
    }

    /// Renders `request` at the job's tick.
    pub fn frame<P: Sample>(&mut self, of: &Scene, request: Request) -> Result<Frame<P>, LabError> {
        let (mut frame, monitor) = (Frame::default(), self.lab.monitor());
        let request = request.tick(self.tick);
        monitor.begin_frame("Rendering");
        self.lab.engine().render_watched(of, request, &mut frame, &monitor.progress)?;
        monitor.begin(CONVERTING, 1);
        Ok(frame)
    }
}
