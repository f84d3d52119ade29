//! The Level tab: the scene as a whole.

use egui::{Button, Ui};

use crate::{
    Scene,
    edit::{LayerState, Part},
    generate,
    gui::{
        commands::{command_button, list},
        storage::file_name,
        theme::icon,
        widgets::{self, Scale, row},
        workspace::{Action, Preferences, SlowEdit, Workspace},
    },
    scene::{Art, Blend, Grid, Tone, limits},
};

/// About how many pixels across the features of a cave are.
const CAVE_SCALE: u16 = 12;
/// The usual radius of a scattered light, in pixels.
const SCATTERED_RADIUS: f32 = 140.0;

/// A button that fills a layer.
struct Generator {
    name: &'static str,
    part: Part,
    help: &'static str,
    /// Takes a seed, and a number of lights.
    run: fn(&mut Scene, u64, usize),
}

const GENERATORS: [Generator; 4] = [
    Generator {
        name: "Rooms",
        part: Part::Tiles,
        help: "Replaces the tiles with rooms and corridors",
        run: |scene, seed, _| generate::rooms(scene, seed),
    },
    Generator {
        name: "Tile caves",
        part: Part::Tiles,
        help: "Replaces the tiles with caves",
        run: |scene, seed, _| {
            scene.clear(Grid::Tiles);
            generate::tile_caves(scene, seed);
        },
    },
    Generator {
        name: "Pixel caves",
        part: Part::Pixels,
        help: "Replaces the painted pixels with curved caves",
        run: |scene, seed, _| {
            scene.clear(Grid::Pixels);
            generate::pixel_caves(scene, CAVE_SCALE, seed);
        },
    },
    Generator {
        name: "Scatter lights",
        part: Part::Lights,
        help: "Adds that many coloured lights on free pixels",
        run: |scene, seed, count| {
            let room = limits::LIGHTS.end().saturating_sub(scene.lights.len());
            // So that a second click does not put its lights on those of the first.
            let seed = seed.wrapping_add(scene.lights.len() as u64);
            generate::lights(scene, count.min(room), SCATTERED_RADIUS, seed);
        },
    },
];

pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    layers(workspace, ui);
    look(workspace, ui);
    widgets::section(ui, "Grid", |_| {});
    let Preferences { grid, snap, grid_step, .. } = &mut workspace.preferences;
    let help = "Lights, corners and boxes keep to the grid, unless Alt is down (Ctrl+Shift+G)";
    ui.horizontal(|ui| {
        ui.checkbox(grid, "Show").on_hover_text("Draws the grid (Ctrl+G)");
        ui.checkbox(snap, "Snap").on_hover_text(help);
    });
    row(ui, "Spacing", "The distance between grid lines, in pixels")
        .number(grid_step, Scale::new(limits::TILE_SIZE, "px").usually(1..=64));
    generators(workspace, ui);
}

fn layers(workspace: &mut Workspace, ui: &mut Ui) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for part in Part::ALL {
            ui.horizontal(|ui| layer_row(workspace, ui, part));
        }
    });
}

fn layer_row(workspace: &mut Workspace, ui: &mut Ui, part: Part) {
    let LayerState { hidden, locked } = workspace.tools.layer_mut(part);
    let eye = if *hidden { (icon::HIDDEN, "Show") } else { (icon::SHOWN, "Hide") };
    let lock = if *locked { (icon::LOCKED, "Unlock") } else { (icon::UNLOCKED, "Lock") };
    let name = format!("{part:?}");
    for (flag, (icon, verb)) in [(hidden, eye), (locked, lock)] {
        let action = format!("{verb} the {}", name.to_lowercase());
        *flag ^= widgets::icon_toggle(ui, icon, &action, *flag).clicked();
    }
    ui.add_space(6.0);
    ui.label(name);
    if part == Part::Art {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| art(workspace, ui));
    }
}

fn art(workspace: &mut Workspace, ui: &mut Ui) {
    let art = workspace.scene().art.as_ref();
    let name = match art.map(Art::file) {
        Some(Some(file)) => file_name(&file).to_string(),
        Some(None) => "saved with the scene".into(),
        None => "built in".into(),
    };
    if art.is_some() {
        command_button(workspace, ui, icon::TRASH, &list::REMOVE_ART);
    }
    command_button(workspace, ui, icon::FOLDER, &list::CHOOSE_ART);
    widgets::short_remark(ui, &name);
}

fn look(workspace: &mut Workspace, ui: &mut Ui) {
    widgets::section(ui, "Look", |_| {});
    let scene = workspace.scene();
    let old @ (mut ambient, mut wall_light, mut blend, mut grade) =
        (scene.ambient, scene.wall_light, scene.blend, scene.grade);
    row(ui, "Ambient", "The light that reaches everywhere").color(&mut ambient);
    row(ui, "Wall light", "How deep light enters the faces of walls, in pixels")
        .number(&mut wall_light, Scale::new(limits::WALL_LIGHT, "px").usually(0..=16));
    let blends = Blend::ALL.into_iter().zip(["Add", "Max", "Premultiplied", "Straight"]);
    let help = "Add sums the lights. Max takes the brightest. Premultiplied thins and \
                    tints a film of darkness, and Straight does that wrongly";
    row(ui, "Blend", help).choice(&mut blend, blends);
    row(ui, "Exposure", "In stops: each doubles the brightness")
        .number(&mut grade.exposure, Scale::new(limits::EXPOSURE, "").usually(-3.0..=3.0));
    let tones = [(Tone::Clip, "Clip"), (Tone::Reinhard, "Reinhard"), (Tone::Filmic, "Filmic")];
    row(ui, "Tone", "How light that is too bright for the screen is shown")
        .choice(&mut grade.tone, tones);
    row(ui, "Steps", "Rounds the light to this many levels, for pixel art")
        .number(&mut grade.steps, Scale::new(limits::STEPS, "").usually(0..=16).zero_is("off"));
    ui.checkbox(&mut grade.dither, "Dither")
        .on_hover_text("Hides the bands of dark gradients in a fine, fixed pattern");
    if (ambient, wall_light, blend, grade) != old {
        let scene = workspace.document.edit("change the look");
        (scene.ambient, scene.wall_light, scene.blend, scene.grade) =
            (ambient, wall_light, blend, grade);
    }
}

fn generators(workspace: &mut Workspace, ui: &mut Ui) {
    widgets::section(ui, "Generate", |_| {});
    row(ui, "Seed", "The same seed gives the same result")
        .number(&mut workspace.options.seed, Scale::new(0..=u32::MAX, "").usually(0..=99));
    let counts = Scale::new(1..=*limits::LIGHTS.end(), "").usually(1..=100);
    row(ui, "Lights", "How many lights one click scatters")
        .number(&mut workspace.options.scattered, counts);
    for pair in GENERATORS.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, generator) in columns.iter_mut().zip(pair) {
                let is_free = workspace.tools.can_edit(generator.part);
                let button = ui.add_enabled(is_free, Button::new(generator.name));
                if button.on_hover_text(generator.help).clicked() {
                    generate(workspace, generator);
                }
            }
        });
    }
}

fn generate(workspace: &mut Workspace, &Generator { run, .. }: &Generator) {
    let (seed, count) = (workspace.options.seed.into(), workspace.options.scattered);
    let edit: SlowEdit = Box::new(move |scene, _| run(scene, seed, count));
    workspace.request(Action::Edit { title: "Generating", label: "generate", edit });
}
