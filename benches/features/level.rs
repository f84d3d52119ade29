//! The levels that features are timed on: bitmap caves, with diagonal walls and soft lights.

use std::path::PathBuf;

use rushlight::{
    Request, Scene, format, generate,
    geom::{Point, Rect},
    scene::{Player, Shape},
};
use tempfile::TempDir;

/// A scene, saved as `level.ron` in a folder of its own.
pub struct Level {
    pub scene: Scene,
    folder: TempDir,
}

impl Level {
    pub fn generate([width, height]: [u32; 2], lights: usize, shapes: usize) -> Self {
        let (mut scene, mut random) =
            (Scene::new(width, height).unwrap(), fastrand::Rng::with_seed(7));
        generate::pixel_caves(&mut scene, 20, 7);
        for _ in 0..shapes {
            let from =
                Point::new(random.f64() * f64::from(width), random.f64() * f64::from(height));
            scene.shapes.push(Shape {
                width: 3.0,
                ..Shape::new([from, from + Point::from_degrees(360.0 * random.f64()) * 90.0])
            });
        }
        generate::lights(&mut scene, lights, 128.0, 7);
        let start = scene.lights.iter().next().map(|it| it.at.pixel());
        scene.player = start.map(Player::new);
        Self { scene, folder: tempfile::tempdir().unwrap() }
    }

    /// A saved copy that `prepare` has changed, unless that says that it is too large.
    pub fn prepared_by(&self, prepare: &dyn Fn(&mut Self) -> bool) -> Option<Self> {
        let mut level = Self { scene: self.scene.clone(), folder: tempfile::tempdir().unwrap() };
        prepare(&mut level).then(|| {
            format::save(&level.scene, level.path("level.ron")).unwrap();
            level
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// As much of it as a 1080p screen holds.
    pub fn view(&self) -> Request {
        Request {
            region: Rect::new(0..1920, 0..1080).intersect(self.scene.bounds()),
            ..Request::whole(&self.scene)
        }
    }

    pub fn view_option(&self) -> String {
        format!("--region=0,0,{},{}", self.view().region.right, self.view().region.bottom)
    }

    /// A place that is not in a wall.
    pub fn open_place(&self) -> Point {
        self.scene.lights.iter().next().unwrap().at
    }
}
