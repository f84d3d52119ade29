//! The fields of the selected check.

use egui::{Ui, emath::Numeric};

use super::title::selection_title;
use crate::{
    gui::{
        storage::file_name,
        widgets::{self, LARGEST_WHOLE, Scale, fields, row},
        workspace::Workspace,
    },
    scene::{Check, Claim, Id, Link, View, limits},
};

pub fn check_form(workspace: &mut Workspace, ui: &mut Ui, id: Id, old: &Check) {
    selection_title(workspace, ui, &format!("{} check", old.claim.kind()), &[]);
    let (mut check, bounds) = (old.clone(), workspace.scene().bounds());
    row(ui, "Name", "A label for people, and the name of a golden's file").text(&mut check.name);
    row(ui, "Note", "Why the check should hold, shown when it fails").text(&mut check.note);
    if let Some(at) = check.claim.pixel_mut() {
        let scales = [bounds.right, bounds.bottom].map(|side| Scale::new(0..=side - 1, ""));
        row(ui, "Pixel", "The column and the row").uneven_pair([&mut at.x, &mut at.y], scales);
    }
    claim_rows(ui, &mut check.claim);
    row(ui, "Tick", "When the check must hold")
        .number(&mut check.tick, Scale::new(0..=LARGEST_WHOLE, "").usually(0..=3600));
    strategies_row(workspace, ui, &mut check);
    workspace.store("edit a check", old, check, |scene| scene.checks.get_mut(id));
}

/// The row of strategies, which takes only text that parses, so that the scene can always be saved.
fn strategies_row(workspace: &Workspace, ui: &mut Ui, check: &mut Check) {
    let help = "The strategies that it must hold under, with spaces between: all, or such as \
                    ray-polygon:rays=90";
    row(ui, "Strategies", help).with(|ui| {
        let parse = |text: &str| {
            let strategies = text.split_whitespace().map(Into::into).collect();
            let typed = Check { strategies, ..check.clone() };
            typed.setups(workspace.scene(), &workspace.host.strategies)?;
            Ok(typed)
        };
        let text = check.strategies.join(" ");
        let (field, typed) = fields::parsed_text(ui, text, "the scene's own", parse);
        if let Some(typed) = typed {
            *check = typed;
        }
        field
    });
}

fn claim_rows(ui: &mut Ui, claim: &mut Claim) {
    match claim {
        Claim::Lit { .. } | Claim::Dark { .. } | Claim::Sealed { .. } => {}
        Claim::Brightness { min, max, .. } => {
            let ceiling = *limits::BOUND.end() as f32;
            let (least, most) = (min.unwrap_or(0.0), max.unwrap_or(ceiling));
            let help = "The least mean of linear red, green and blue";
            bound(ui, ("At least", help), min, 0.0..=most);
            bound(ui, ("At most", "The largest value that passes"), max, least..=ceiling);
        }
        Claim::Walk { moves, .. } => widgets::short_remark(ui, &moves.to_string()),
        Claim::Golden { view, tolerance, .. } => {
            let names = ["The picture", "The lightmap", "The mask"];
            let views = [View::Final, View::Lightmap, View::Mask].into_iter().zip(names);
            row(ui, "View", "What the golden shows").choice(view, views);
            let levels = Scale::new(0..=u8::MAX, "").usually(0..=16).zero_is("exact");
            row(ui, "Tolerance", "The levels of 255 by which a channel may differ")
                .number(tolerance, levels);
        }
        Claim::Accurate { rmse, worst, leak, false_shadow, image, .. } => {
            if let Some(file) = image.as_ref().map(Link::file) {
                widgets::remark(ui, &format!("Of {}", file_name(&file)));
            }
            for (name, value) in
                [("RMSE", rmse), ("Worst", worst), ("Leak", leak), ("False shadow", false_shadow)]
            {
                bound(ui, (name, "The largest value that passes"), value, limits::BOUND);
            }
        }
        Claim::Work { count, max, .. } => {
            row(ui, "Count", "One of the counts in the Timings tab, such as rays").text(count);
            row(ui, "At most", "The largest count that passes")
                .number(max, Scale::new(0..=LARGEST_WHOLE, "").usually(0..=10_000_000));
        }
    }
}

/// A row for a bound, if the check has that one.
fn bound<T: Numeric>(
    ui: &mut Ui,
    (name, help): (&str, &str),
    value: &mut Option<T>,
    limits: std::ops::RangeInclusive<T>,
) {
    if let Some(value) = value {
        let usual =
            *limits.start()..=T::from_f64(limits.end().to_f64().min(limits.start().to_f64() + 2.0));
        row(ui, name, help).number(value, Scale::new(limits, "").usually(usual));
    }
}
