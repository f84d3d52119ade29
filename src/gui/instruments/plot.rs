//! Plots a chart, beside a legend whose lines switch their series off and on.

use std::collections::BTreeSet;

use egui::{Atom, AtomExt, Button, Panel, Response, RichText, ScrollArea, Sense, Shape, Ui, vec2};
use egui_plot::{AxisHints, GridMark, Line, LineStyle, Plot, PlotTransform, PlotUi, Points};

use crate::{
    gui::{theme, widgets},
    report::{Axis, Chart, Style},
};

const LEGEND_WIDTH: f32 = 176.0;

/// A plot that has been drawn.
pub struct Plotted {
    pub response: Response,
    transform: PlotTransform,
}

impl Plotted {
    pub fn on_screen(&self, [x, y]: [f64; 2]) -> egui::Pos2 {
        self.transform.position_from_point(&egui_plot::PlotPoint::new(x, y))
    }

    /// Where the pointer is along the x axis.
    pub fn pointed_at(&self) -> Option<f64> {
        self.response.hover_pos().map(|at| self.transform.value_from_position(at).x)
    }

    /// Draws a vertical line at `x`.
    pub fn mark(&self, ui: &Ui, x: f64) {
        let rows = self.transform.frame().y_range();
        ui.painter().vline(self.on_screen([x, 0.0]).x, rows, (1.0, theme::FAINT));
    }
}

/// A plot that cannot be moved, and shows no coordinates.
pub fn fixed<'a>(name: &str) -> Plot<'a> {
    let plot = Plot::new(name).show_x(false).show_y(false).allow_scroll(false).allow_zoom(false);
    plot.grid_color(theme::LINE).grid_spacing(1.0..=2.0)
}

/// Plots `chart`. The series called `foremost` is drawn last and thickest.
pub fn show(ui: &mut Ui, chart: &Chart, hidden: &mut BTreeSet<String>, foremost: &str) -> Plotted {
    ui.add_space(4.0);
    widgets::column(Panel::right("legend"), LEGEND_WIDTH)
        .frame(theme::panel(6, 0))
        .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| legend(ui, chart, hidden)));
    let mut chart = chart.clone();
    chart.series.retain(|it| !hidden.contains(&it.name));
    chart.series.sort_by_key(|it| (it.style == Style::Dashes, it.name == foremost));
    let ([across, up], [level, upright]) = (chart.bounds(), chart.axes);
    let marks = |axis: Axis, range: [f64; 2]| {
        let mark = move |value| GridMark { value, step_size: range[1] - range[0] };
        move |_| axis.marks(range).into_iter().map(mark).collect()
    };
    let hints = |hints: AxisHints<'static>, axis: Axis| {
        let hints = hints.label(RichText::new(axis.title).small().weak());
        vec![hints.formatter(move |mark, _| axis.label(mark.value)).label_spacing(1.0..=2.0)]
    };
    let plot = fixed(level.title).sense(Sense::click());
    let plot = (plot.x_grid_spacer(marks(level, across)).y_grid_spacer(marks(upright, up)))
        .allow_axis_zoom_drag(false)
        .custom_x_axes(hints(AxisHints::new_x(), level))
        .custom_y_axes(hints(AxisHints::new_y().min_thickness(40.0), upright));
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(across[0]..=across[1]);
        plot.set_plot_bounds_y(up[0]..=up[1]);
        draw(plot, &chart, foremost);
    });
    Plotted { response: shown.response, transform: shown.transform }
}

fn draw(plot: &mut PlotUi, chart: &Chart, foremost: &str) {
    for series in &chart.series {
        let (color, width) =
            (theme::opaque(series.ink), if series.name == foremost { 2.5 } else { 1.2 });
        let lines = series.runs().map(|run| {
            Line::new(&*series.name, run.to_vec()).color(color).width(width).allow_hover(false)
        });
        match series.style {
            Style::Line => lines.for_each(|line| plot.line(line)),
            Style::Dashes => {
                lines.for_each(|line| plot.line(line.style(LineStyle::dashed_dense())))
            }
            Style::Dots => {
                let dots = Points::new(&*series.name, series.points.clone());
                plot.points(dots.color(color).radius(3.5).allow_hover(false));
            }
        }
    }
}

fn legend(ui: &mut Ui, chart: &Chart, hidden: &mut BTreeSet<String>) {
    let spacing = ui.spacing_mut();
    spacing.item_spacing.y = 0.0;
    spacing.interact_size.y = 18.0;
    spacing.button_padding.y = 1.0;
    for series in &chart.series {
        let is_hidden = hidden.contains(&series.name);
        let shown = (theme::opaque(series.ink), theme::TEXT);
        let (ink, text) = if is_hidden { (theme::LINE, theme::FAINT) } else { shown };
        let name = RichText::new(&series.name).small().color(text);
        let button = Button::new((Atom::default().atom_size(vec2(10.0, 10.0)), name))
            .frame_when_inactive(false)
            .truncate();
        let response = ui.add(button).accessible_name(format!("Plot {}", series.name));
        let key = response.rect.left_center() + vec2(11.0, 0.0);
        match series.style {
            Style::Dashes => {
                let ends = [key - vec2(5.0, 0.0), key + vec2(5.0, 0.0)];
                ui.painter().extend(Shape::dashed_line(&ends, (1.5, ink), 4.0, 2.0));
            }
            Style::Line | Style::Dots => _ = ui.painter().circle_filled(key, 3.5, ink),
        }
        if response.on_hover_text(format!("{}\nClick to hide or show it", series.name)).clicked() {
            _ = hidden.remove(&series.name) || hidden.insert(series.name.clone());
        }
    }
}
