//! The tools, and the options of the one in hand.

use egui::{Button, RichText, Ui};

use crate::{
    edit::{PRESETS, Pin, TOOLS, Tool, ToolOption, ToolState},
    gui::{
        widgets::{Scale, row},
        workspace::Workspace,
    },
    scene::{Grid, Material},
};

/// The tools that place things come first, and those that paint on the second line.
const PLACING_TOOLS: usize = 8;
pub const MATERIAL_HELP: &str = "A wall blocks light and movement, a window only movement, \
    and a curtain only light. A hole opens what lies under it";

pub fn materials() -> impl Iterator<Item = (Material, &'static str)> {
    Material::ALL.into_iter().zip(["Wall", "Window", "Curtain", "Hole"])
}

pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    for line in [&TOOLS[..PLACING_TOOLS], &TOOLS[PLACING_TOOLS..]] {
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 0.0);
            let width = ((ui.available_width() + 2.0) / line.len() as f32 - 2.0).floor();
            line.iter().for_each(|tool| tool_button(workspace, ui, tool, width));
        });
    }
    ui.add_space(2.0);
    workspace.tool.options.iter().for_each(|&option| tool_option(ui, &mut workspace.tools, option));
}

fn tool_button(workspace: &mut Workspace, ui: &mut Ui, tool: &'static Tool, width: f32) {
    let Tool { name, key, icon, help, .. } = *tool;
    let button = Button::new(RichText::new(icon).size(17.0)).selected(tool == workspace.tool);
    let response = ui.add_sized([width, 29.0], button).accessible_name(format!("{name} tool"));
    if response.on_hover_text(format!("{name} ({key})\n{help}")).clicked() {
        workspace.pick_tool(tool);
    }
}

fn tool_option(ui: &mut Ui, tools: &mut ToolState, option: ToolOption) {
    match option {
        ToolOption::Grid => row(ui, "Layer", "Pixels lie above tiles (Q switches)")
            .segments(&mut tools.grid, &[(Grid::Pixels, "Pixels"), (Grid::Tiles, "Tiles")]),
        ToolOption::Size => {
            let mut size = tools.size();
            let (unit, usual) = if tools.grid == Grid::Tiles { ("tiles", 8) } else { ("px", 64) };
            row(ui, "Size", "The width of the line, in pixels or tiles ([ and ])")
                .number(&mut size, Scale::new(1..=ToolState::MAX_SIZE, unit).usually(1..=usual));
            tools.set_size(size);
        }
        ToolOption::Material => {
            let choices = materials().map(|(it, name)| (Some(it), name));
            let choices = choices.chain([(None, "Floor (erase)")]);
            row(ui, "Material", MATERIAL_HELP).choice(&mut tools.material, choices);
        }
        ToolOption::Tip => row(ui, "Tip", "The shape of the brush")
            .segments(&mut tools.square, &[(false, "Round"), (true, "Square")]),
        ToolOption::Filled => row(ui, "Style", "Whether the inside is painted too")
            .segments(&mut tools.filled, &[(false, "Outline"), (true, "Filled")]),
        ToolOption::Pin => {
            let names = ["Lit by a lamp", "Dark", "Sealed room", "About this bright"];
            let pins = [Pin::Lit, Pin::Dark, Pin::Sealed, Pin::Brightness].into_iter().zip(names);
            row(ui, "Expect", "What a new check expects of its pixel").choice(&mut tools.pin, pins);
        }
        ToolOption::Preset => {
            let presets = PRESETS.iter().map(|preset| (preset.light(), preset.name));
            row(ui, "Preset", "The kind of light that a click drops")
                .choice(&mut tools.new_light, presets);
        }
    }
}
