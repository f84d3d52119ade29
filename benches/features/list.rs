//! What is timed, and how each interface is made to do it.

use egui::{Key, Modifiers};
use rushlight::{
    Engine, Frame, Scene,
    analysis::{Lab, Monitor, Plan, Setup},
    check::Runner,
    convert::{self, Exporter},
    document::Document,
    edit::{Pointer, Site, TOOLS, ToolState},
    format, generate,
    geom::{Point, Rect},
    occluders::Masks,
    scene::{Art, Check, Claim, Cone, Falloff, Grid, Material},
    strategy::Strategies,
};

use crate::{level::Level, window::Window};

const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Feature {
    pub name: String,
    /// Changes the level first, and says whether the feature is timed on it at all.
    pub prepare: Box<dyn Fn(&mut Level) -> bool>,
    pub library: Option<fn(&Level)>,
    /// `VIEW` stands for the level's view.
    pub command: Option<&'static str>,
    pub editor: Option<fn(&mut Window)>,
}

impl Feature {
    fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            prepare: Box::new(|_| true),
            library: None,
            command: None,
            editor: None,
        }
    }

    /// A first frame of the level's view, with nothing kept.
    fn frame(name: &str) -> Self {
        Self::new(name)
            .library(|it| drop(frame(it)))
            .command("render level.ron -o out.png VIEW")
            .editor(|it| it.restart())
    }

    fn given(self, change: impl Fn(&mut Level) + 'static) -> Self {
        Self {
            prepare: Box::new(move |level| {
                change(level);
                true
            }),
            ..self
        }
    }

    fn library(self, run: fn(&Level)) -> Self {
        Self { library: Some(run), ..self }
    }

    fn command(self, line: &'static str) -> Self {
        Self { command: Some(line), ..self }
    }

    fn editor(self, act: fn(&mut Window)) -> Self {
        Self { editor: Some(act), ..self }
    }
}

pub fn all() -> Vec<Feature> {
    let strategies =
        Strategies::default().iter().map(|it| it.name).collect::<Vec<_>>().into_iter().map(
            |name| Feature {
                prepare: Box::new(move |level| {
                    level.scene.strategy = name.into();
                    name != "reference" || level.scene.lights.len() < 100
                }),
                ..Feature::frame(&format!("`{name}`"))
            },
        );
    strategies.chain(looks()).chain(files()).chain(edits()).chain(instruments()).collect()
}

fn looks() -> [Feature; 4] {
    [
        Feature::frame("no wall light").given(|it| it.scene.wall_light = 0),
        Feature::frame("cones").given(|it| {
            it.scene.lights.retain_mut(|light| {
                (light.cone, light.falloff) = (
                    Some(Cone { facing: light.at.x as f32 % 360.0, width: 70.0, feather: 10.0 }),
                    Falloff::Linear,
                );
                true
            })
        }),
        Feature::frame("art").given(|it| {
            let [width, height] =
                [it.scene.bounds().right, it.scene.bounds().bottom].map(|it| it as u32);
            image::RgbImage::from_fn(width, height, |x, y| {
                [x as u8, y as u8, (x ^ y) as u8].into()
            })
            .save(it.path("art.png"))
            .unwrap();
            it.scene.art = Some(Art::open(&it.path("art.png")).unwrap());
        }),
        Feature::new("overlays")
            .library(|it| {
                let (mut engine, mut frame) = frame(it);
                frame.tint(engine.masks(&it.scene, 0).unwrap(), 99);
                engine
                    .edge_figures(&it.scene, it.view())
                    .unwrap()
                    .iter()
                    .for_each(|edge| frame.draw(edge));
            })
            .command("render level.ron -o out.png VIEW --overlay masks --overlay merged-edges")
            .editor(|it| ["Masks", "Merged edges"].into_iter().for_each(|label| it.click(label))),
    ]
}

fn files() -> [Feature; 5] {
    [
        Feature::new("open")
            .library(|it| open(it, "level.ron"))
            .command("walk level.ron 1E")
            .editor(|it| {
                it.chord(CTRL, Key::O);
                it.enter("level.ron");
            }),
        Feature::new("save")
            .library(|it| format::save(&it.scene, it.path("out.ron")).unwrap())
            .editor(|it| {
                it.chord(CTRL, Key::S);
                it.wait_for("Saved");
            }),
        Feature::new("import Tiled")
            .given(|it| export(it, "in.tmx"))
            .library(|it| open(it, "in.tmx"))
            .command("import in.tmx -o out.ron --force --fresh")
            .editor(|it| {
                it.chord(CTRL, Key::O);
                it.enter("in.tmx");
                it.wait_for("Done");
            }),
        Feature::new("export Tiled")
            .library(|it| export(it, "out.tmx"))
            .command("export level.ron -o out.tmx --force"),
        Feature::new("bake it all")
            .library(|it| export(it, "out.png"))
            .command("export level.ron -o out.png --force")
            .editor(|it| {
                it.chord(CTRL, Key::E);
                it.click("Export…");
                it.enter("baked");
                it.wait_for("Exported");
            }),
    ]
}

fn edits() -> [Feature; 5] {
    fn fill(window: &mut Window) {
        window.key(Key::F);
        window.drag(&[window.level.open_place()]);
    }
    [
        Feature::new("paint").library(|it| drop(edited(it, "Brush", &stroke(it)))).editor(|it| {
            it.key(Key::B);
            it.drag(&stroke(it.level));
        }),
        Feature::new("fill")
            .library(|it| drop(edited(it, "Fill", &[it.open_place()])))
            .editor(fill),
        Feature::new("undo a fill").editor(|it| {
            fill(it);
            it.start_clock();
            it.chord(CTRL, Key::Z);
        }),
        Feature::new("generate caves")
            .library(|it| {
                let mut scene = it.scene.clone();
                scene.clear(Grid::Pixels);
                generate::pixel_caves(&mut scene, 12, 1);
            })
            .editor(|it| {
                ["Level tab", "Pixel caves"].into_iter().for_each(|label| it.click(label))
            }),
        Feature::new("resize").library(|it| {
            let bounds = it.scene.bounds();
            Scene::resize(
                &mut it.scene.clone(),
                bounds.right as u32 + 70,
                bounds.bottom as u32 + 70,
                [1, 1],
            )
            .unwrap()
        }),
    ]
}

fn instruments() -> [Feature; 3] {
    [
        Feature::new("compare")
            .library(|it| {
                in_lab(|lab| {
                    let truth = lab.truth(&it.scene, Plan::of(it.view())).unwrap();
                    lab.scores(&truth, &Setup::contenders(&it.scene, &Strategies::default()))
                        .unwrap();
                })
            })
            .command("compare level.ron VIEW")
            .editor(|it| {
                // It scores what is in view, so that is made about as much as the others score.
                it.zoom_to_actual_size();
                ["Scores tab", "Score them all"].into_iter().for_each(|label| it.click(label));
                it.wait_for("Use row-sweep");
            }),
        Feature::new("audit")
            .given(|it| {
                // A wall with a pinhole, beside a light.
                let at = it.open_place().pixel();
                let around = Rect::spanning(at, at).grow(30);
                it.scene.paint(Grid::Pixels, around, None);
                [around.left..at.x, at.x + 1..around.right].into_iter().for_each(|columns| {
                    it.scene.paint(
                        Grid::Pixels,
                        Rect::new(columns, at.y + 9..at.y + 10),
                        Some(Material::Wall),
                    )
                });
            })
            .library(|it| in_lab(|lab| drop(lab.audit(&it.scene, 0).unwrap())))
            .command("audit level.ron")
            .editor(|it| {
                it.key(Key::F10);
                it.wait_for("Seal the gap");
            }),
        Feature::new("test")
            .given(|it| {
                let (region, at) = (it.view().region, it.open_place().pixel());
                let region = Some((0, 0, region.right as u16, region.bottom as u16));
                let claims = [
                    Claim::Golden { view: Default::default(), region, tolerance: 0 },
                    Claim::Lit { at },
                ];
                it.scene.checks = claims.into_iter().map(Check::new).collect();
                Runner { bless: true, ..Runner::default() }.run(
                    &it.scene,
                    Some(&it.path("level.ron")),
                    &Monitor::default(),
                );
            })
            .library(|it| drop(Runner::default().run_file(&it.path("level.ron"), |_| Ok(()))))
            .command("test level.ron")
            .editor(|it| {
                it.click("Checks tab");
                it.wait_for("2 of 2 hold");
            }),
    ]
}

fn frame(level: &Level) -> (Engine, Frame) {
    let mut engine = Engine::default();
    let frame = engine.frame(&level.scene, level.view()).unwrap();
    (engine, frame)
}

fn open(level: &Level, name: &str) {
    convert::open(level.path(name), &Default::default(), &Strategies::default()).unwrap();
}

fn in_lab(work: impl FnOnce(&mut Lab)) {
    work(&mut Lab::new(Strategies::default(), &Monitor::default()));
}

fn export(level: &Level, name: &str) {
    let path = level.path(name);
    in_lab(|lab| {
        Exporter::of(&path)
            .unwrap()
            .export(&level.scene, &path, Default::default(), lab)
            .unwrap()
            .write()
            .unwrap()
    });
}

fn stroke(level: &Level) -> [Point; 3] {
    [0.0, 100.0, 200.0].map(|by| level.open_place() + Point::new(by, by / 2.0))
}

fn edited(level: &Level, tool: &str, path: &[Point]) -> Document {
    let (mut document, masks, mut tools) =
        (Document::new(level.scene.clone(), None), Masks::new(&level.scene), ToolState::default());
    let (tool, pointer) = (TOOLS.into_iter().find(|it| it.name == tool).unwrap(), |&at| Pointer {
        at,
        ..Pointer::default()
    });
    let mut gesture = tool
        .press(Site { scene: &level.scene, masks: &masks }, &mut tools, pointer(&path[0]))
        .unwrap();
    path.iter().for_each(|at| {
        gesture.follow(document.edit(gesture.label), &mut tools, &masks, pointer(at))
    });
    document.commit();
    document
}
