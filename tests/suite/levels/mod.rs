//! Other programs' levels, in and out. Every file here is written by the test that reads it.

mod again;
mod export;
mod grids;
mod ldtk;
mod tiled;
mod uvtt;

use std::{fs, path::PathBuf};

use rushlight::{
    Engine, FileError, Frame, Request, Scene,
    color::Color,
    convert::{self, Options, Report},
    strategy::Strategies,
};
use tempfile::TempDir;

use crate::fixtures::*;

struct Folder(TempDir);

impl Folder {
    /// It holds `tiles.png`: two tiles of 2 by 2 px, with the reds 10 to 40 and 50 to 80.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let red = |x: u32, y: u32| (10 + 40 * (x / 2) + 10 * (x % 2) + 20 * y) as u8;
        image::RgbImage::from_fn(4, 2, |x, y| [red(x, y), 0, 0].into())
            .save(folder.path("tiles.png"))
            .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl ToString) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text.to_string()).unwrap();
    }

    fn try_open(&self, name: &str, options: Options) -> Result<(Scene, Report), FileError> {
        convert::open(self.path(name), &options, &Strategies::default())
            .map(|it| (it.scene, it.import_report.unwrap_or_default()))
    }

    fn import(&self, name: &str, text: impl ToString) -> (Scene, Report) {
        self.write(name, text);
        self.try_open(name, Options::default()).unwrap_or_else(|error| panic!("{error}"))
    }
}

fn walls(chosen: &str) -> Options {
    Options { walls: Some(chosen.into()), ..Options::default() }
}

/// The red of each pixel of the art, in tens.
fn reds(scene: &Scene) -> Vec<String> {
    let mut scene = scene.clone();
    (scene.ambient, scene.lights, scene.player) = (Color::WHITE, Default::default(), None);
    let frame: Frame = Engine::default().frame(&scene, Request::whole(&scene)).unwrap();
    frame
        .pixels()
        .chunks(frame.size()[0])
        .map(|row| row.iter().map(|it| ((u32::from(it[0]) + 5) / 10).to_string()).collect())
        .collect()
}

#[test]
fn a_level_that_would_fill_the_memory_is_refused_before_the_rest_is_read() {
    let folder = Folder::new();
    for (name, start, item, most) in [
        ("a.tmx", "<map><polygon points=\"", "1,1 ", 2_000_000),
        ("a.tmj", "{\"tiles\": [", "0,", 2_000_000),
        ("a.ldtk", "{\"levels\": [", "0,", 4_000_000),
        ("a.uvtt", "{\"lights\": [", "0,", 4_000_000),
    ] {
        folder.write(name, format!("{start}{}\">", item.repeat(most)));
        let cause = folder.try_open(name, Options::default()).unwrap_err().cause;
        assert!(cause.contains(&format!("limit of {most} values")), "{name}: {cause}");
    }
}
