//! The Lights tab: every light, searchable. Only the rows in sight are laid out.

use egui::{RichText, TextEdit, Ui};

use crate::{
    edit::{Part, Selection},
    gui::{
        commands::{command_button, list},
        theme::{self, icon},
        widgets,
        workspace::Workspace,
    },
    scene::{Id, Light, List},
};

#[derive(Default)]
pub struct LightList {
    query: String,
    /// The lights and the query that `found` is for.
    searched: (List<Light>, String),
    /// The lights that match, each with its number in the scene.
    found: Vec<(usize, Id)>,
}

fn title(number: usize, light: &Light) -> String {
    if light.name.is_empty() { format!("Light {number}") } else { light.name.clone() }
}

impl LightList {
    fn search(&mut self, lights: &List<Light>) {
        if self.searched.0.is_copy_of(lights) && self.searched.1 == self.query {
            return;
        }
        self.searched = (lights.clone(), self.query.clone());
        let query = self.query.trim().to_lowercase();
        let holds = |text: &str| query.is_empty() || text.to_lowercase().contains(&query);
        let matches = |number, light: &Light| holds(&light.note) || holds(&title(number, light));
        let found = (1..).zip(lights.entries()).filter(|(number, (_, it))| matches(*number, it));
        self.found = found.map(|(number, (id, _))| (number, id)).collect();
    }

    pub fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.query).hint_text("Search names and notes");
        ui.add(field.desired_width(f32::INFINITY).margin(4))
            .accessible_name("Search lights")
            .on_hover_text("Lists only the lights whose name or note holds this");
        let lights = workspace.scene().lights.clone();
        self.search(&lights);
        let found = &self.found;
        ui.horizontal(|ui| {
            widgets::remark(ui, &format!("{} of {}", found.len(), lights.len()));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                command_button(workspace, ui, icon::SOLO, &list::SOLO);
                if widgets::icon_button(ui, icon::ALL, "Select the lights listed").clicked() {
                    workspace.tools.selection =
                        Selection::Lights(found.iter().map(|&(_, id)| id).collect());
                }
            });
        });
        widgets::long_list(ui, found.len(), |ui, index| {
            let (number, id) = found[index];
            if let Some(light) = lights.get(id) {
                ui.push_id(id, |ui| {
                    ui.horizontal(|ui| light_row(workspace, ui, number, id, light))
                });
            }
        });
    }
}

fn light_row(workspace: &mut Workspace, ui: &mut Ui, number: usize, id: Id, light: &Light) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let (name, buried) = (title(number, light), workspace.is_buried(light));
    let (eye, action) = if light.muted { (icon::HIDDEN, "Unmute") } else { (icon::SHOWN, "Mute") };
    if widgets::icon_button(ui, eye, &format!("{action} {name}")).clicked()
        && workspace.tools.can_edit(Part::Lights)
        && let Some(light) = workspace.document.edit("mute lights").lights.get_mut(id)
    {
        light.muted ^= true;
    }
    let mark = match buried {
        true => RichText::new(icon::WARNING).color(theme::BAD),
        false => RichText::new(icon::LIGHT).color(theme::opaque(light.color.0)),
    };
    let response = widgets::list_line(ui, workspace.tools.has_light(id), (mark, &name));
    let response = response.accessible_name(name);
    let usual = "Shift+click adds the light to the selection. A double click goes to it";
    let help = if buried { "Buried in a solid: it gives no light" } else { usual };
    if response.double_clicked() {
        workspace.camera.look_at(light.at);
    } else if response.on_hover_text(help).clicked() {
        workspace
            .tools
            .select_light(id, ui.input(|input| input.modifiers.shift || input.modifiers.command));
    }
}
