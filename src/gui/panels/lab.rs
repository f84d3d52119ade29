//! The Lab tab: strategies, their settings, and the overlays.

use egui::{Button, Checkbox, RichText, Ui};

use crate::{
    gui::{
        widgets::{self, Numbers, Scale},
        workspace::Workspace,
    },
    settings::{Kind, Setting, Value},
    strategy::Strategy,
};

/// Points kept for a strategy's summary and settings, so that a switch moves nothing below them.
const DETAILS_HEIGHT: f32 = 186.0;

pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Ok(current) = workspace.host.strategies.find(&workspace.scene().strategy) else {
        return;
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (digit, strategy) in (1..).zip(workspace.host.strategies.clone().iter()) {
            strategy_button(workspace, ui, strategy, digit);
        }
    });
    ui.add_space(4.0);
    ui.scope(|ui| {
        ui.set_min_height(DETAILS_HEIGHT);
        let caveat = " This is a baseline: what engines commonly ship, faults included.";
        let caveat = if current.baseline { caveat } else { "" };
        widgets::remark(ui, &format!("{}{caveat}", current.summary));
        ui.add_space(4.0);
        let values = workspace.scene().settings.get(current.name).cloned().unwrap_or_default();
        for setting in current.settings {
            let in_effect = setting.needs.is_none_or(|(choice, word)| choice.is(&values, word));
            let row = |ui: &mut Ui| setting_row(ui, setting, setting.value(&values));
            if let Some(value) = ui.add_enabled_ui(in_effect, row).inner {
                current.set(workspace.document.edit("change a setting"), setting, value);
            }
        }
    });
    overlays(workspace, ui, current);
}

fn strategy_button(workspace: &mut Workspace, ui: &mut Ui, strategy: &Strategy, digit: u32) {
    let is_current = strategy.name == workspace.scene().strategy;
    let mark = RichText::new(if strategy.baseline { "baseline" } else { "" }).small().weak();
    let key = if digit <= 9 { digit.to_string() } else { String::new() };
    let button = Button::selectable(is_current, (strategy.name, mark)).shortcut_text(key);
    let response = ui.add(button.min_size([ui.available_width(), 21.0].into()));
    if response.on_hover_text(strategy.summary).clicked() {
        workspace.switch_to(strategy);
    }
}

/// Shows `setting`, and gives any valid value that it is changed to.
fn setting_row(ui: &mut Ui, setting: &Setting, old: Value) -> Option<Value> {
    let (mut value, label) = (old.clone(), widgets::sentence_case(setting.name));
    match (&mut value, &setting.kind) {
        (Value::Switch(on), _) => _ = ui.checkbox(on, label).on_hover_text(setting.help),
        (Value::Number(number), Kind::Number { range, whole, unit, zero_is_auto, .. }) => {
            let numbers = if *whole { Numbers::Whole } else { Numbers::Any };
            let scale = Scale::new(range.clone(), unit).only(numbers);
            let scale = if *zero_is_auto { scale.zero_is("auto") } else { scale };
            widgets::row(ui, &label, setting.help).number(number, scale);
            *number = if *whole { number.round() } else { *number };
        }
        (Value::Word(word), Kind::Choice(words)) => {
            let choices: Vec<_> = words.iter().map(|&word| (word.to_owned(), word)).collect();
            widgets::row(ui, &label, setting.help).segments(word, &choices);
        }
        _ => {}
    }
    Some(value).filter(|it| *it != old && setting.check(it).is_ok())
}

fn overlays(workspace: &mut Workspace, ui: &mut Ui, strategy: &Strategy) {
    widgets::section(ui, "View", |_| {});
    ui.spacing_mut().item_spacing.y = 1.0;
    let help = "Keeps unlit walls and art visible. Never saved, rendered or exported (F2)";
    ui.checkbox(&mut workspace.options.aids.work_light, "Work light").on_hover_text(help);
    ui.checkbox(&mut workspace.options.aids.lightmap_only, "Lightmap alone")
        .on_hover_text("The light as it would fall on white (F3)");
    widgets::section(ui, "Overlays", |_| {});
    // Those of every strategy come first, so that a switch does not move them.
    let mut overlays: Vec<_> = strategy.all_overlays().collect();
    overlays.sort_by_key(|it| it.follows_a_light());
    for overlay in overlays {
        let mut on = workspace.options.aids.overlays.contains(&overlay);
        let check = Checkbox::new(&mut on, widgets::sentence_case(overlay.name()));
        let which = ", for the selected light or else the one nearest the middle";
        let which = if overlay.follows_a_light() { which } else { "" };
        if ui.add(check).on_hover_text(format!("{}{which}", overlay.help())).changed() {
            workspace.options.aids.overlays = &workspace.options.aids.overlays ^ &[overlay].into();
        }
    }
}
