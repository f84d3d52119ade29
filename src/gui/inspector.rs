//! The left panel: the tools, and the properties of the light, the player and the scene.
//!
//! Each part edits a copy, and hands it to the document if it came out different.

use egui::{Button, RichText, Ui};

use super::{
    Editor, commands,
    theme::{self, icon},
    widgets::{self, Scale, row},
};
use crate::{
    color::Color,
    edit::{Kit, KitOption, TOOLS},
    scene::{Blend, Cone, Falloff, Grid, Id, Light, Material, Player, Slide, limits},
};

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let width = (ui.available_width() + 4.0) / TOOLS.len() as f32 - 4.0;
            for tool in TOOLS {
                let button = Button::new(RichText::new(tool.icon).size(19.0))
                    .selected(std::ptr::eq(tool, self.tool));
                let response = ui
                    .add_sized([width, 32.0], button)
                    .accessible_name(format!("{} tool", tool.name));
                if response
                    .on_hover_text(format!("{} ({})\n{}", tool.name, tool.key, tool.help))
                    .clicked()
                {
                    (self.tool, self.notice) = (tool, None);
                }
            }
        });
    }

    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let selected = self
            .kit
            .selected
            .and_then(|id| Some((id, self.document.scene().lights.get(id)?.clone())));
        if !self.tool.options.is_empty() {
            widgets::section(ui, self.tool.name, |_| {});
            self.tool.options.iter().for_each(|&option| kit_option(ui, &mut self.kit, option));
        } else if let Some((id, light)) = selected {
            ui.push_id(id, |ui| self.light(ui, id, light));
        }
        ui.push_id("player", |ui| self.player(ui));
        ui.push_id("scene", |ui| self.scene(ui));
    }

    fn light(&mut self, ui: &mut Ui, id: Id, old: Light) {
        widgets::section(ui, "Light", |ui| {
            self.command_button(ui, icon::TRASH, &commands::DELETE_LIGHT)
        });
        if crate::sight::settle(&self.masks, old.at).is_none() {
            ui.colored_label(
                theme::BAD,
                format!("{}  Buried in a solid: it gives no light.", icon::WARNING),
            );
        }
        let mut light = old.clone();
        row(ui, "Name", "A label for people").text(&mut light.name);
        let position = [&mut light.at.x, &mut light.at.y];
        row(ui, "Position", "The centre, x and y, in pixels")
            .pair(position, [limits::COORDINATE; 2]);
        light_rows(ui, &mut light);
        row(ui, "Source", "The radius of the disc that shines, in pixels. Larger is softer, under a soft strategy")
            .number(&mut light.source_radius, Scale::new(limits::RADIUS, "px").usually(0.0..=24.0));
        let falloffs = Falloff::ALL.into_iter().zip(["Smooth", "Linear", "Flat", "Inverse square"]);
        row(ui, "Falloff", "How the light fades with distance")
            .choice(&mut light.falloff, &falloffs.collect::<Vec<_>>());
        cone_rows(ui, &mut light.cone);
        if light != old {
            self.kit.new_light =
                Light { name: String::new(), note: String::new(), seed: None, ..light.clone() };
            self.document
                .edit("edit a light")
                .lights
                .get_mut(id)
                .into_iter()
                .for_each(|it| *it = light.clone());
        }
    }

    fn player(&mut self, ui: &mut Ui) {
        let Some(old) = self.document.scene().player.clone() else {
            widgets::section(ui, "Player", |_| {});
            return widgets::remark(ui, "None yet. Press P, and click to place one.");
        };
        let mut removed = false;
        widgets::section(ui, "Player", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            removed = widgets::icon_button(ui, icon::TRASH, "Remove the player").clicked();
            self.command_button(ui, icon::RESTART, &commands::RESTART);
            self.command_button(ui, icon::STEP, &commands::STEP);
            self.command_button(
                ui,
                if self.walker.paused { icon::PLAY } else { icon::PAUSE },
                &commands::PAUSE,
            );
        });
        let mut player = old.clone();
        body_rows(ui, &mut player);
        row(ui, "Reveal", "Walls within this many pixels glow, with no tracing")
            .number(&mut player.reveal, Scale::new(limits::RADIUS, "px").usually(0.0..=128.0));
        let torch = || Light { color: Color([255, 214, 160]), ..Player::torch(90.0) };
        widgets::optional(ui, "Torch", "A light that the player carries", &mut player.torch, torch);
        // Two sets of a light's rows at once would be easy to mistake for each other.
        if let Some(torch) = player.torch.as_mut().filter(|_| self.kit.selected.is_none()) {
            light_rows(ui, torch);
        }
        if removed || player != old {
            self.document.edit("edit the player").player = (!removed).then_some(player);
        }
    }

    fn scene(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Scene", |_| {});
        let scene = self.document.scene();
        let old @ (mut ambient, mut wall_light, mut blend) =
            (scene.ambient, scene.wall_light, scene.blend);
        row(ui, "Ambient", "The light that reaches everywhere").color(&mut ambient);
        row(ui, "Wall light", "How deep light enters the faces of walls, in pixels")
            .number(&mut wall_light, Scale::new(limits::WALL_LIGHT, "px").usually(0..=16));
        let blends: Vec<_> = Blend::ALL.into_iter().zip(["Add", "Max", "Premultiplied"]).collect();
        row(ui, "Blend", "Add sums the lights. Max takes the brightest. Premultiplied thins and tints a film of darkness")
            .choice(&mut blend, &blends);
        if (ambient, wall_light, blend) != old {
            let scene = self.document.edit("edit the scene");
            (scene.ambient, scene.wall_light, scene.blend) = (ambient, wall_light, blend);
        }
    }
}

fn kit_option(ui: &mut Ui, kit: &mut Kit, option: KitOption) {
    match option {
        KitOption::Brush => {
            row(ui, "Layer", "Pixels lie above tiles")
                .segments(&mut kit.grid, &[(Grid::Pixels, "Pixels"), (Grid::Tiles, "Tiles")]);
            let (mut size, (unit, usual)) =
                (kit.size(), if kit.grid == Grid::Tiles { ("tiles", 8) } else { ("px", 64) });
            row(ui, "Size", "The width of the brush ([ and ])")
                .number(&mut size, Scale::new(1..=Kit::MAX_SIZE, unit).usually(1..=usual));
            kit.set_size(size);
        }
        KitOption::Material => {
            let materials: Vec<_> =
                Material::ALL.into_iter().zip(["Wall", "Window", "Curtain", "Hole"]).collect();
            let help = "A wall blocks light and movement, a window only movement, and a curtain only light. A hole opens what lies under it";
            row(ui, "Material", help).choice(&mut kit.material, &materials);
        }
    }
}

/// What a lamp and the torch both have.
fn light_rows(ui: &mut Ui, light: &mut Light) {
    row(ui, "Colour", "The light's colour, in sRGB").color(&mut light.color);
    row(ui, "Intensity", "Multiplies the colour, in linear light")
        .number(&mut light.intensity, Scale::new(limits::INTENSITY, "×").usually(0.0..=5.0));
    row(ui, "Radius", "How far the light reaches, in pixels")
        .number(&mut light.radius, Scale::new(limits::RADIUS, "px").usually(8.0..=1024.0));
}

fn cone_rows(ui: &mut Ui, cone: &mut Option<Cone>) {
    widgets::optional(ui, "Cone", "Lights some directions only", cone, || Cone {
        facing: 0.0,
        width: 70.0,
        feather: 12.0,
    });
    if let Some(Cone { facing, width, feather }) = cone {
        row(ui, "Facing", "In degrees: 0 is east and 90 is south")
            .number(facing, Scale::new(limits::FACING, "°").usually(0.0..=360.0));
        row(ui, "Width", "The angle from edge to edge, in degrees")
            .number(width, Scale::new(limits::CONE_ANGLE, "°"));
        row(ui, "Feather", "The angle inside each edge over which the light fades, in degrees")
            .number(feather, Scale::new(limits::CONE_ANGLE, "°").usually(0.0..=60.0));
    }
}

fn body_rows(ui: &mut Ui, player: &mut Player) {
    let (mut width, mut height) = player.size;
    row(ui, "Body", "The width and height of the ellipse, in pixels. Both are odd")
        .pair([&mut width, &mut height], [limits::BODY_SIDE; 2]);
    let odd = |new: u32, old: u32| if new < old { (new - 1) | 1 } else { new | 1 };
    player.size = (odd(width, player.size.0), odd(height, player.size.1));
    row(ui, "Tolerance", "How many solid pixels the body may overlap")
        .number(&mut player.tolerance, Scale::new(0..=u32::MAX, "px").usually(0..=20));
    let look_ahead =
        if let Slide::LookAhead(_) = player.slide { player.slide } else { Slide::default() };
    let rules = [(Slide::Stop, "Stop"), (Slide::SideStep, "Side-step"), (look_ahead, "Look ahead")];
    row(ui, "Slide", "What the body does when a step is blocked").choice(&mut player.slide, &rules);
    if let Slide::LookAhead(reach) = &mut player.slide {
        row(ui, "Reach", "How far it looks to each side for an opening, in pixels")
            .number(reach, Scale::new(limits::LOOK_AHEAD, "px").usually(1..=16));
    }
}
