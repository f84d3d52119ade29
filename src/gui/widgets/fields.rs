//! Fields that are typed in, and that say why when they refuse what is typed.
//!
//! Each takes a keystroke at once, so that nothing typed is lost to a shortcut or a click
//! elsewhere. Wrong text may begin well, as `1e999` does, so a refusal also takes back what its
//! first letters did.

use std::{cell::Cell, ops::RangeInclusive};

use egui::{
    Area, Context, DragValue, Event, Id, Key, Order, Response, RichText, TextEdit, Ui, Widget,
    emath::Numeric, vec2,
};

use super::parts::popup;
use crate::gui::theme;

/// The largest whole number that a field can hold exactly.
pub const LARGEST_WHOLE: u64 = 1 << 53;
/// Points at which the reason for a refusal wraps.
const REASON_WIDTH: f32 = 240.0;

/// Which numbers within its limits a field takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Any,
    Whole,
    Odd,
}

/// The values that a number may take.
#[derive(Clone)]
pub struct Scale<T> {
    /// What a slider covers. A long range is logarithmic.
    pub usual: RangeInclusive<T>,
    limits: RangeInclusive<T>,
    numbers: Numbers,
    unit: &'static str,
    zero: Option<&'static str>,
}

impl<T: Numeric> Scale<T> {
    /// Any number within `limits` may be typed, if it fits the type.
    pub fn new(limits: RangeInclusive<T>, unit: &'static str) -> Self {
        let numbers = if T::INTEGRAL { Numbers::Whole } else { Numbers::Any };
        Self { usual: limits.clone(), limits, numbers, unit, zero: None }
    }

    pub fn usually(self, usual: RangeInclusive<T>) -> Self {
        Self { usual, ..self }
    }

    pub fn only(self, numbers: Numbers) -> Self {
        Self { numbers, ..self }
    }

    /// Lets a `word` such as "off" stand for 0.
    pub fn zero_is(self, word: &'static str) -> Self {
        Self { zero: Some(word), ..self }
    }

    fn ends(&self) -> (f64, f64) {
        (self.limits.start().to_f64(), self.limits.end().to_f64())
    }

    fn text(&self, value: f64) -> String {
        match self.zero {
            Some(word) if value == 0.0 => word.into(),
            _ => rounded(value).to_string(),
        }
    }

    fn parse(&self, typed: &str) -> Result<f64, String> {
        let (least, most) = self.ends();
        let number = if Some(typed) == self.zero { Some(0.0) } else { typed.parse::<f64>().ok() };
        // The limits of an `f32` have been rounded, so what is typed must be too.
        let number = number.map(|it| if T::INTEGRAL { it } else { T::from_f64(it).to_f64() });
        let (noun, is_of_its_kind): (_, fn(f64) -> bool) = match self.numbers {
            Numbers::Any => ("a number", |_| true),
            Numbers::Whole => ("a whole number", |it| it.fract() == 0.0),
            Numbers::Odd => ("an odd number", |it| it % 2.0 == 1.0),
        };
        let fitting = number.filter(|&it| (least..=most).contains(&it) && is_of_its_kind(it));
        fitting.ok_or_else(|| format!("Type {noun} from {} to {}.", rounded(least), rounded(most)))
    }
}

/// Rounds `value` to as many places as a field shows.
fn rounded(value: f64) -> f64 {
    let parts = if value.abs() < 0.1 { 1e6 } else { 1e3 };
    if value.fract() == 0.0 { value } else { (value * parts).round() / parts }
}

/// A number that can be dragged or typed.
pub struct NumberField<'a, T> {
    value: &'a mut T,
    scale: Scale<T>,
    speed: f64,
}

impl<'a, T: Numeric> NumberField<'a, T> {
    pub fn new(value: &'a mut T, scale: Scale<T>) -> Self {
        Self { value, scale, speed: if T::INTEGRAL { 0.25 } else { 1.0 } }
    }

    /// Sets how much the number changes for each point that the field is dragged.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }
}

impl<T: Numeric> Widget for NumberField<'_, T> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { value, scale, speed } = self;
        let (least, most) = scale.ends();
        let now = value.to_f64();
        let before = value_before_typing(ui, now);
        let verdict = Cell::new(None);
        let parse = |typed: &str| {
            let typed = typed.trim().trim_end_matches(scale.unit).trim();
            // What is shown is rounded. Only visiting the field must not round the value too.
            if typed == scale.text(now) {
                verdict.set(Some(Ok(())));
                return None;
            }
            let parsed = scale.parse(typed);
            verdict.set(Some(parsed.clone().map(drop)));
            Some(parsed.unwrap_or(before))
        };
        let get_set = |new: Option<f64>| {
            // egui lets the arrow keys step past the limits.
            if let Some(new) = new {
                *value = T::from_f64(new.clamp(least, most));
            }
            value.to_f64()
        };
        let space = if scale.unit.starts_with(char::is_alphabetic) { " " } else { "" };
        let field = DragValue::from_get_set(get_set)
            .range(least..=most)
            .clamp_existing_to_range(false)
            .speed(speed)
            .suffix(format!("{space}{}", scale.unit))
            .custom_formatter(|it, _| scale.text(it))
            .custom_parser(parse);
        let response = ui.add(if T::INTEGRAL { field.max_decimals(0) } else { field });
        explain(ui, &response, verdict.take());
        response
    }
}

/// What the next field held when it got the keyboard, given what it holds `now`.
fn value_before_typing(ui: &Ui, now: f64) -> f64 {
    let field = ui.next_auto_id();
    let key = field.with("before");
    if ui.memory(|it| it.has_focus(field)) {
        return ui.data_mut(|data| *data.get_temp_mut_or(key, now));
    }
    ui.data_mut(|data| data.insert_temp(key, now));
    now
}

/// Shows `text` in the rest of the line, and gives what `parse` makes of it when that is changed.
pub fn parsed_text<T>(
    ui: &mut Ui,
    text: String,
    hint: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> (Response, Option<T>) {
    // Half-typed text is kept apart, or it would be overwritten before it meant anything.
    let id = ui.next_auto_id().with("draft");
    let draft = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|it| it.has_focus(id)));
    let mut text = draft.unwrap_or(text);
    let field = TextEdit::singleline(&mut text).id(id).hint_text(hint);
    let response = ui.add(field.desired_width(ui.available_width()));
    let parsed = response.changed().then(|| parse(&text));
    explain(ui, &response, parsed.as_ref().map(|it| it.as_ref().map(drop).map_err(String::clone)));
    ui.data_mut(|data| data.insert_temp(id, text));
    (response, parsed.and_then(Result::ok))
}

/// Why a field refused its text.
#[derive(Clone)]
struct Refusal {
    reason: String,
    /// Whether the keyboard has left the field.
    is_left: bool,
}

/// Takes the `verdict` on any text that has just been typed in `field`. The reason for a refusal
/// shows under the field, until the text is right or the user has gone on to something else.
fn explain(ui: &Ui, field: &Response, verdict: Option<Result<(), String>>) {
    let key = field.id.with("refusal");
    let earlier = ui.data(|data| data.get_temp::<Refusal>(key));
    let is_typing = ui.memory(|it| it.has_focus(field.id));
    let reason = match verdict {
        Some(Err(reason)) => {
            // egui asks once more after a click elsewhere, whose own edit must stand.
            if is_typing || ui.input(|input| input.key_pressed(Key::Enter)) {
                ui.data_mut(|data| data.insert_temp(refused_flag(), true));
            }
            Some(reason)
        }
        Some(Ok(())) => None,
        None => earlier.filter(|it| !(it.is_left && has_pressed(ui))).map(|it| it.reason),
    };
    let Some(reason) = reason.filter(|_| !ui.input(|input| input.key_pressed(Key::Escape))) else {
        return ui.data_mut(|data| data.remove::<Refusal>(key));
    };
    let area = Area::new(key).order(Order::Tooltip).interactable(false);
    area.fixed_pos(field.rect.left_bottom() + vec2(0.0, 3.0)).show(ui, |ui| {
        popup(ui, 7, 4).stroke((1.0, theme::BAD.gamma_multiply(0.6))).show(ui, |ui| {
            ui.set_max_width(REASON_WIDTH);
            ui.label(RichText::new(&reason).small().color(theme::BAD));
        });
    });
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(last_explained(), pass));
    ui.data_mut(|data| data.insert_temp(key, Refusal { reason, is_left: !is_typing }));
}

fn has_pressed(ui: &Ui) -> bool {
    let is_key = |it: &Event| matches!(it, Event::Key { pressed: true, .. });
    ui.input(|input| input.pointer.any_pressed() || input.events.iter().any(is_key))
}

fn refused_flag() -> Id {
    Id::unique("a field has refused its text")
}

/// Whether a field has refused what was typed in it, since this was last asked.
pub fn take_refusal(context: &Context) -> bool {
    context.data_mut(|data| data.remove_temp(refused_flag())).unwrap_or(false)
}

fn last_explained() -> Id {
    Id::unique("the last pass in which a refusal was explained")
}

/// Whether a field that has been drawn in this pass shows why it refused its text.
pub fn is_explaining(context: &Context) -> bool {
    context.data(|data| data.get_temp(last_explained())) == Some(context.cumulative_pass_nr())
}
