//! Explains the pixel under the probe.

use egui::{
    Button, Color32, Mesh, Panel, RichText, ScrollArea, Sense, Sides, StrokeKind, Ui, Vec2, vec2,
};

use super::instrument::{Instrument, LabInput, Measured, Measurement, export_controls};
use crate::{
    analysis::{Contribution, DISC_SIDE, Explanation, Lab},
    geom::{Pixel, Rect},
    gui::{
        files::bundle::ExportBundle,
        gizmos::{Pen, SHADE},
        jobs::{Host, JobRunner},
        storage, theme,
        widgets::{self, hint},
        workspace::Workspace,
    },
    report::{self, Picture, Report, figure},
    strategy::Strategies,
};

const HINT: &str = "Click a pixel with the probe (C), to see why it is as bright as it is.";
const LIST_WIDTH: f32 = 270.0;
/// Points across a cell of the disc.
const CELL: f32 = 3.0;

struct PixelTab {
    runner: JobRunner<(LabInput, Pixel), Measurement<Explanation>>,
    /// The contribution that is shown in full.
    focus: usize,
}

pub fn new(host: &Host) -> Box<dyn Instrument> {
    Box::new(PixelTab { runner: JobRunner::in_lab(host, measure), focus: 0 })
}

fn measure(lab: &mut Lab, _: &Strategies, job: (LabInput, Pixel)) -> Measured<Explanation> {
    let (LabInput { scene, plan }, pixel) = job;
    let data = lab.explain(&scene, plan, pixel)?;
    let arguments =
        format!("{},{} --tick {} --samples {}", pixel.x, pixel.y, plan.tick, plan.samples);
    let (command, drawn) = (("explain", arguments), data.clone());
    let export = ExportBundle::new(command, scene, Report::of_pixel(&data), move |_, path| {
        Ok(storage::write_picture(&Picture::of_discs(&drawn), path)?)
    });
    Ok(Measurement { data, export })
}

impl Instrument for PixelTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let pixel = workspace.tools.probe.pixel.filter(|&it| workspace.masks.bounds().contains(it));
        let Some(pixel) = pixel else { return hint(ui, HINT) };
        let input = LabInput::whole(workspace, workspace.measured_scene());
        let Self { runner, focus } = self;
        if runner.receive() {
            *focus = 0;
        }
        runner.follow((input, pixel));
        ui.horizontal(|ui| {
            let summary = runner.output().map(|it| RichText::new(&it.export.report.summary));
            summary.into_iter().for_each(|it| _ = ui.add(egui::Label::new(it.small()).wrap()));
            runner.show_status(ui);
        });
        let contributions = runner.output().map_or(&[][..], |it| &it.data.contributions);
        let Some(light) = contributions.get(*focus) else { return };

        widgets::column(Panel::left("contributions"), LIST_WIDTH.min(0.4 * ui.available_width()))
            .show(ui, |ui| list(ui, contributions, focus));
        widgets::column(Panel::left("disc"), CELL * DISC_SIDE as f32 + 32.0)
            .show(ui, |ui| ui.vertical_centered(|ui| disc(ui, light)));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(theme::title(&light.name));
            light.reasons.iter().for_each(|reason| _ = ui.label(&reason.caption));
        });
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        export_controls(workspace, ui, self.runner.output(), true);
    }

    fn draw(&self, pen: Pen, workspace: &Workspace) {
        let light = self.runner.output().and_then(|it| it.data.contributions.get(self.focus));
        light.iter().flat_map(|it| &it.reasons).for_each(|figure| pen.bold_figure(figure));
        if let Some(pixel) = workspace.tools.probe.pixel {
            let square = pen.camera.rect_on_screen(Rect::spanning(pixel, pixel));
            let square =
                square.union(egui::Rect::from_center_size(square.center(), Vec2::splat(7.0)));
            pen.painter.rect_stroke(square, 0, (4.0, SHADE), StrokeKind::Outside);
            pen.painter.rect_stroke(square.expand(1.0), 0, (2.0, theme::GOOD), StrokeKind::Outside);
        }
    }
}

fn list(ui: &mut Ui, contributions: &[Contribution], focus: &mut usize) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let title = |text| move |ui: &mut Ui| widgets::remark(ui, text);
    let columns = title("Brightness · visible · reference  ");
    Sides::new().height(16.0).show(ui, title("  Light"), columns);
    let help = "The brightness that this light adds, and how much of the light the pixel sees: \
                under the strategy, and under the reference";
    widgets::long_list(ui, contributions.len(), |ui, index| {
        let light = &contributions[index];
        let [share, true_share] = [100.0 * light.share, 100.0 * light.true_share];
        let figures =
            format!("{} · {share:.0}% · {true_share:.0}%", figure(light.brightness().into()));
        let row = Button::selectable(index == *focus, &light.name)
            .right_text(RichText::new(figures).small())
            .truncate();
        if ui.add(row.min_size(vec2(ui.available_width(), 0.0))).on_hover_text(help).clicked() {
            *focus = index;
        }
    });
}

/// The light's disc as the pixel sees it, north up.
fn disc(ui: &mut Ui, light: &Contribution) {
    let (area, response) =
        ui.allocate_exact_size(Vec2::splat(CELL * DISC_SIDE as f32), Sense::hover());
    let mut mesh = Mesh::default();
    for (index, seen) in light.view.iter().enumerate() {
        let corner =
            area.min.round() + CELL * vec2((index % DISC_SIDE) as f32, (index / DISC_SIDE) as f32);
        let color = seen.map_or(Color32::TRANSPARENT, |it| theme::opaque(report::disc_color(it)));
        mesh.add_colored_rect(egui::Rect::from_min_size(corner, Vec2::splat(CELL)), color);
    }
    ui.painter().add(mesh);
    let help = format!("The light's disc, {:.1} px in radius, as it lies in the scene", light.disc);
    response.on_hover_text(format!("{help}. The pixel sees the bright part"));
    widgets::remark(ui, &format!("{:.1}% of the disc is visible", 100.0 * light.true_share));
}
