//! Explains the pixel under the probe.

use egui::{
    Button, Color32, Mesh, Panel, Rect, RichText, ScrollArea, Sense, Sides, Ui, Vec2, vec2,
};

use super::{Brief, Found, export::Export, hint};
use crate::{
    analysis::{Contribution, DISC_SIDE, Explanation, Lab, LabError},
    geom::Pixel,
    gui::{Editor, theme, widgets, worker::Worker},
    report::{self, Picture, Report, figure},
    strategy::Strategies,
    trace::Figure,
};

const LIST_WIDTH: f32 = 270.0;
/// Points across a cell of the disc.
const CELL: f32 = 3.0;

pub struct Explainer {
    pub(super) worker: Worker<(Brief, Pixel), Found<Explanation>>,
    /// The contribution that is shown in full.
    focus: usize,
}

impl Default for Explainer {
    fn default() -> Self {
        Self { worker: Worker::new(measure), focus: 0 }
    }
}

impl Explainer {
    pub fn reasons(&self) -> &[Figure] {
        self.worker
            .answer()
            .and_then(|it| it.data.contributions.get(self.focus))
            .map_or(&[], |it| &it.reasons)
    }
}

fn measure(
    lab: &mut Lab,
    _: &Strategies,
    (Brief { scene, plan }, pixel): (Brief, Pixel),
    tell: &dyn Fn(Found<Explanation>),
) -> Result<(), LabError> {
    let data = lab.explain(&scene, plan, pixel)?;
    let arguments =
        format!("{},{} --tick {} --samples {}", pixel.x, pixel.y, plan.tick, plan.samples);
    let (command, drawn) = (("explain", arguments), data.clone());
    let export = Export::new(command, scene, Report::of_pixel(&data), move |_, path| {
        Ok(Picture::of_discs(&drawn).save(path)?)
    });
    tell(Found { data, export });
    Ok(())
}

impl Editor {
    pub(super) fn explanation(&mut self, ui: &mut Ui) {
        let Some(pixel) = self.kit.probe.pixel.filter(|&it| self.masks.bounds().contains(it))
        else {
            return hint(
                ui,
                "Take the probe (C) and click a pixel, to see why it is as bright as it is.",
            );
        };
        let brief = self.brief(self.measured_scene());
        let Explainer { worker, focus } = &mut self.instruments.pixel;
        if worker.receive() {
            *focus = 0;
        }
        worker.follow(&self.host, (brief, pixel));
        ui.horizontal(|ui| {
            if let Some(found) = worker.answer() {
                ui.add(
                    egui::Label::new(RichText::new(&found.export.report.summary).small()).wrap(),
                );
            }
            worker.progress(ui);
        });
        let Some(Found { data: Explanation { contributions, .. }, .. }) = worker.answer() else {
            return;
        };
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
}

fn list(ui: &mut Ui, contributions: &[Contribution], focus: &mut usize) {
    ui.spacing_mut().item_spacing.y = 1.0;
    Sides::new().height(16.0).show(
        ui,
        |ui| widgets::remark(ui, "  Light"),
        |ui| widgets::remark(ui, "Gives · share · truly  "),
    );
    let help = "The brightness that it gives by itself, the share of it that the strategy lets \
                through, and the share that the reference does";
    widgets::long_list(ui, contributions.len(), |ui, index| {
        let light = &contributions[index];
        let [share, truly] = [100.0 * light.share, 100.0 * light.true_share];
        let figures = format!("{} · {share:.0}% · {truly:.0}%", figure(light.brightness().into()));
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
        mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(CELL)), color);
    }
    ui.painter().add(mesh);
    response.on_hover_text(format!(
        "The light's disc, {:.1} px in radius, as it lies in the scene. The pixel sees the \
         bright part",
        light.disc
    ));
    widgets::remark(ui, &format!("It sees {:.1}% of the disc", 100.0 * light.true_share));
}
