//! The Level and History tabs: the scene as a whole.

use egui::{Button, RichText, ScrollArea, Ui};

use super::{
    Editor,
    chore::Chore,
    commands,
    fields::Scale,
    theme::icon,
    widgets::{self, row},
};
use crate::{
    Scene,
    edit::Part,
    generate,
    scene::{Blend, Grid, Tone, limits},
};

/// A button's name, the layer that it changes, its tooltip, and what it does with a seed
/// and a number of lights.
type Generator = (&'static str, Part, &'static str, fn(&mut Scene, u64, usize));

const GENERATORS: [Generator; 4] = [
    ("Rooms", Part::Tiles, "Replaces the tiles with rooms and corridors", |scene, seed, _| {
        generate::rooms(scene, seed)
    }),
    ("Tile caves", Part::Tiles, "Replaces the tiles with caves", |scene, seed, _| {
        scene.clear(Grid::Tiles);
        generate::tile_caves(scene, seed);
    }),
    (
        "Pixel caves",
        Part::Pixels,
        "Replaces the painted pixels with curved caves",
        |scene, seed, _| {
            scene.clear(Grid::Pixels);
            generate::pixel_caves(scene, 12, seed);
        },
    ),
    (
        "Scatter lights",
        Part::Lights,
        "Adds that many coloured lights on free pixels",
        |scene, seed, count| {
            let room = limits::LIGHTS.end().saturating_sub(scene.lights.len());
            generate::lights(
                scene,
                count.min(room),
                140.0,
                seed.wrapping_add(scene.lights.len() as u64),
            );
        },
    ),
];

impl Editor {
    pub(super) fn level(&mut self, ui: &mut Ui) {
        self.layers(ui);
        self.look(ui);
        widgets::section(ui, "Grid", |_| {});
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.preferences.grid, "Show")
                .on_hover_text("Draws the grid (Ctrl+G)");
            ui.checkbox(&mut self.preferences.snap, "Snap").on_hover_text(
                "Lights, corners and boxes keep to the grid, unless Alt is down (Ctrl+Shift+G)",
            );
        });
        row(ui, "Spacing", "The distance between grid lines, in pixels").number(
            &mut self.preferences.grid_step,
            Scale::new(limits::TILE_SIZE, "px").usually(1..=64),
        );
        self.generators(ui);
    }

    fn layers(&mut self, ui: &mut Ui) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(0.0, 0.0);
            for part in Part::ALL {
                ui.horizontal(|ui| {
                    let state = self.kit.layer_mut(part);
                    let eye =
                        if state.hidden { (icon::HIDDEN, "Show") } else { (icon::SHOWN, "Hide") };
                    let lock = if state.locked {
                        (icon::LOCKED, "Unlock")
                    } else {
                        (icon::UNLOCKED, "Lock")
                    };
                    let name = format!("{part:?}");
                    for (flag, (icon, verb)) in
                        [(&mut state.hidden, eye), (&mut state.locked, lock)]
                    {
                        *flag ^= widgets::icon_toggle(
                            ui,
                            icon,
                            &format!("{verb} the {}", name.to_lowercase()),
                            *flag,
                        )
                        .clicked();
                    }
                    ui.add_space(6.0);
                    ui.label(name);
                    if part == Part::Art {
                        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                            self.art(ui)
                        });
                    }
                });
            }
        });
    }

    fn art(&mut self, ui: &mut Ui) {
        let file = self
            .document
            .scene()
            .art
            .as_ref()
            .map(|art| art.file().unwrap_or("saved with the scene".into()));
        if file.is_some() {
            self.command_button(ui, icon::TRASH, &commands::REMOVE_ART);
        }
        self.command_button(ui, icon::FOLDER, &commands::CHOOSE_ART);
        let name = file
            .as_deref()
            .and_then(|it| it.file_name())
            .map_or("built in".into(), |it| it.to_string_lossy());
        ui.add(egui::Label::new(RichText::new(name).small().weak()).truncate());
    }

    fn look(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Look", |_| {});
        let scene = self.document.scene();
        let old @ (mut ambient, mut wall_light, mut blend, mut grade) =
            (scene.ambient, scene.wall_light, scene.blend, scene.grade);
        row(ui, "Ambient", "The light that reaches everywhere").color(&mut ambient);
        row(ui, "Wall light", "How deep light enters the faces of walls, in pixels")
            .number(&mut wall_light, Scale::new(limits::WALL_LIGHT, "px").usually(0..=16));
        let blends: Vec<_> =
            Blend::ALL.into_iter().zip(["Add", "Max", "Premultiplied", "Straight"]).collect();
        let help = "Add sums the lights. Max takes the brightest. Premultiplied thins and \
                    tints a film of darkness, and Straight does that wrongly";
        row(ui, "Blend", help).choice(&mut blend, &blends);
        row(ui, "Exposure", "In stops: each doubles the brightness")
            .number(&mut grade.exposure, Scale::new(limits::EXPOSURE, "").usually(-3.0..=3.0));
        row(ui, "Tone", "What becomes of light that is too bright for the screen").choice(
            &mut grade.tone,
            &[(Tone::Clip, "Clip"), (Tone::Reinhard, "Reinhard"), (Tone::Filmic, "Filmic")],
        );
        row(ui, "Steps", "Rounds the light to this many levels, for pixel art")
            .number(&mut grade.steps, Scale::new(limits::STEPS, "").usually(0..=16).zero_is("off"));
        ui.checkbox(&mut grade.dither, "Dither")
            .on_hover_text("Hides the bands of dark gradients in a fine, fixed pattern");
        if (ambient, wall_light, blend, grade) != old {
            let scene = self.document.edit("change the look");
            (scene.ambient, scene.wall_light, scene.blend, scene.grade) =
                (ambient, wall_light, blend, grade);
        }
    }

    fn generators(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Generate", |_| {});
        row(ui, "Seed", "The same seed gives the same result")
            .number(&mut self.seed, Scale::new(0..=u32::MAX, "").usually(0..=99));
        row(ui, "Lights", "How many lights one click scatters").number(
            &mut self.scattered,
            Scale::new(1..=*limits::LIGHTS.end(), "").usually(1..=100),
        );
        for pair in GENERATORS.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &(name, part, help, run)) in columns.iter_mut().zip(pair) {
                    if ui
                        .add_enabled(self.kit.can_edit(part), Button::new(name))
                        .on_hover_text(help)
                        .clicked()
                    {
                        let (mut scene, seed, count) =
                            (self.document.scene().clone(), self.seed.into(), self.scattered);
                        let generate = move || {
                            run(&mut scene, seed, count);
                            scene
                        };
                        self.wait_for(Chore::new("Generating", generate, |editor, scene| {
                            editor.act("generate", |old, _| *old = scene)
                        }));
                    }
                }
            });
        }
    }

    pub(super) fn history(&mut self, ui: &mut Ui) {
        let (labels, made) = self.document.history();
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, ui.spacing().interact_size.y, labels.len() + 1, |ui, rows| {
            for index in rows {
                let text = RichText::new(widgets::sentence_case(
                    index.checked_sub(1).map_or("start", |it| labels[it]),
                ));
                let button = Button::selectable(
                    index == made,
                    (if index > made { text.weak() } else { text }, egui::Atom::grow()),
                );
                if ui
                    .add(button.min_size([ui.available_width(), 0.0].into()))
                    .on_hover_text("Undo or redo to here")
                    .clicked()
                {
                    self.document.go_to(index);
                    self.kit.follow_history();
                }
            }
        });
    }
}
