//! Colours, fonts and icons: a quiet, dark frame, so that the scene's light is the brightest thing.

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    RichText, Stroke, TextStyle, Visuals,
    style::{HandleShape, WidgetVisuals},
    vec2,
};

pub const VOID: Color32 = Color32::from_rgb(12, 13, 16);
pub const PANEL: Color32 = Color32::from_rgb(25, 27, 32);
pub const WELL: Color32 = Color32::from_rgb(17, 18, 22);
pub const LINE: Color32 = Color32::from_rgb(45, 48, 56);
pub const TEXT: Color32 = Color32::from_rgb(214, 216, 222);
pub const FAINT: Color32 = Color32::from_rgb(142, 147, 160);
pub const ACCENT: Color32 = Color32::from_rgb(255, 190, 100);
pub const GOOD: Color32 = Color32::from_rgb(110, 220, 150);
pub const BAD: Color32 = Color32::from_rgb(255, 105, 105);

/// Glyphs of the Phosphor font.
pub mod icon {
    pub const PLAY: &str = "\u{e3d0}";
    pub const PAUSE: &str = "\u{e39e}";
    pub const STEP: &str = "\u{e5a6}";
    pub const RESTART: &str = "\u{e038}";
    pub const TRASH: &str = "\u{e4a6}";
    pub const FOLDER: &str = "\u{e24a}";
    pub const FILE: &str = "\u{e230}";
    pub const UP: &str = "\u{e08e}";
    pub const SHOWN: &str = "\u{e220}";
    pub const HIDDEN: &str = "\u{e224}";
    pub const LOCKED: &str = "\u{e308}";
    pub const UNLOCKED: &str = "\u{e30a}";
    pub const SOLO: &str = "\u{e1d8}";
    pub const ALL: &str = "\u{e53a}";
    pub const LIGHT: &str = "\u{e2dc}";
    pub const COPY: &str = "\u{e1ca}";
    pub const FLIP_ACROSS: &str = "\u{ed6a}";
    pub const FLIP_DOWN: &str = "\u{ed6c}";
    pub const ROTATE: &str = "\u{e036}";
    pub const DOOR_OPEN: &str = "\u{e7e6}";
    pub const DOOR_SHUT: &str = "\u{e61c}";
    pub const START: &str = "\u{e5a4}";
    pub const ADD: &str = "\u{e3d4}";
    pub const BLOCKER: &str = "\u{e4b4}";
    pub const PASSED: &str = "\u{e184}";
    pub const FAILED: &str = "\u{e4f8}";
    pub const RECORD: &str = "\u{e3ee}";
    pub const STOP: &str = "\u{e4f6}";
    pub const EXPORT: &str = "\u{eaf0}";
    pub const PIN: &str = "\u{e3e2}";
    pub const SINGLE: &str = "\u{e45e}";
    pub const WIPE: &str = "\u{e870}";
    pub const GRID: &str = "\u{e464}";
    pub const ERROR: &str = "\u{e3d8}";
    pub const BEFORE: &str = "\u{e138}";
    pub const AFTER: &str = "\u{e13a}";
    pub const WARNING: &str = "\u{e4e0}";
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The title of a section or a card.
pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(12.5))
}

pub fn panel(x: i8, y: i8) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(x, y))
}

pub fn opaque([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(12.5)),
            (TextStyle::Button, FontId::proportional(12.5)),
            (TextStyle::Heading, bold(15.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(7.0, 3.0);
        spacing.interact_size = vec2(40.0, 21.0);
        spacing.slider_rail_height = 4.0;
        spacing.tooltip_width = 280.0;
        set_colors(&mut style.visuals);
    });
}

fn set_colors(visuals: &mut Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.extreme_bg_color = WELL;
    visuals.weak_text_color = Some(FAINT);
    visuals.warn_fg_color = ACCENT;
    visuals.error_fg_color = BAD;
    visuals.selection.bg_fill = Color32::from_rgb(96, 68, 32);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 222, 170));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Rect { aspect_ratio: 0.5 };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive =
        WidgetVisuals { bg_stroke: Stroke::new(1.0, LINE), ..widget(25, TEXT) };
    widgets.inactive = widget(42, TEXT);
    widgets.open = widget(50, TEXT);
    widgets.hovered = widget(58, Color32::WHITE);
    widgets.active = widget(72, Color32::WHITE);
}

/// A flat widget, in a `gray` that is tinged with blue.
fn widget(gray: u8, text: Color32) -> WidgetVisuals {
    let fill = Color32::from_rgb(gray, gray + 3, gray + 10);
    WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: CornerRadius::same(4),
        fg_stroke: Stroke::new(1.0, text),
        expansion: 0.0,
    }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let files: [(&str, &'static [u8]); 3] = [
        ("regular", crate::report::FONT),
        ("bold", include_bytes!("../fonts/Inter-SemiBold.otf")),
        ("icons", include_bytes!("../fonts/Phosphor.ttf")),
    ];
    fonts
        .font_data
        .extend(files.map(|(name, bytes)| (name.into(), FontData::from_static(bytes).into())));
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, name) in [(FontFamily::Proportional, "regular"), (bold(0.0).family, "bold")] {
        let names = [name, "icons"].map(String::from).into_iter().chain(fallbacks.clone());
        fonts.families.insert(family, names.collect());
    }
    fonts
}
