//! The dialog that chooses an export's format, with a preview of what will be written.

use egui::{
    Color32, Context, Pos2, Rect, Sense, Shape, Spinner, TextureHandle, Ui, WidgetInfo, pos2, vec2,
};

use super::dialog::{Answer, Dialog, DialogKind, Next, buttons, show_failure};
use crate::{
    Scene, View,
    convert::{EXPORTERS, Preview},
    geom::Point,
    gui::{
        jobs::JobRunner,
        theme,
        widgets::{self, Scale, image_of, row},
        workspace::{ExportChoices, Workspace},
    },
    scene::Material,
};

/// Points that the dialog needs above and below its preview.
const AROUND_PREVIEW: f32 = 330.0;
/// The greatest height of the preview, in points.
const PREVIEW_HEIGHT: f32 = 280.0;
/// Points for the sentences under the preview. The height is fixed, so that the buttons stay put.
const SENTENCES_HEIGHT: f32 = 96.0;
/// Outlines with more corners than this are not drawn, since they would stall the window.
const MOST_CORNERS: usize = 100_000;

/// What is exported, and how. The preview and the files are made from the same job.
#[derive(Clone, PartialEq)]
pub struct ExportJob {
    pub scene: Scene,
    pub tick: u64,
    pub choices: ExportChoices,
}

pub struct ExportForm {
    job: ExportJob,
    /// Goes on to write the files.
    then: fn(&Workspace, ExportJob) -> Next,
    runner: JobRunner<ExportJob, Preview>,
    /// The picture of the preview, if that has one.
    texture: Option<TextureHandle>,
}

impl ExportForm {
    /// Pauses the time, so that the tick that is previewed is the one written.
    pub fn new(workspace: &mut Workspace, then: fn(&Workspace, ExportJob) -> Next) -> Self {
        workspace.timeline.playing = false;
        let (scene, tick) = (workspace.scene().clone(), workspace.timeline.tick);
        let runner = JobRunner::in_lab(&workspace.host, |lab, _, job: ExportJob| {
            job.choices.exporter.preview(&job.scene, job.tick, job.choices.options, lab)
        });
        Self {
            job: ExportJob { scene, tick, choices: workspace.options.export },
            then,
            runner,
            texture: None,
        }
    }

    fn choice_rows(&mut self, ui: &mut Ui) {
        let ExportChoices { exporter, options } = &mut self.job.choices;
        row(ui, "Format", "What to write")
            .choice(exporter, EXPORTERS.iter().map(|it| (it, it.title)));
        if exporter.bakes {
            row(ui, "Shows", "The light as it would fall on white, or on the art").segments(
                &mut options.view,
                &[(View::Lightmap, "The lightmap"), (View::Final, "The lit picture")],
            );
        } else {
            let help = "How far outlines may stray from their pixels. 1 smooths slopes and curves";
            row(ui, "Simplify", help)
                .number(&mut options.simplify, Scale::new(0.0..=64.0, "px").usually(0.0..=4.0));
        }
    }

    fn update_preview(&mut self, context: &Context) {
        if self.runner.receive() {
            let picture = self.runner.output().and_then(|it| it.picture.as_ref());
            self.texture =
                picture.map(|it| context.load_texture("export", image_of(it), widgets::THUMBNAIL));
        }
        self.runner.follow(self.job.clone());
    }

    /// The export's size, with the tick of a bake or the number of corners of outlines.
    fn summary(&self, preview: &Preview) -> String {
        let bounds = self.job.scene.bounds();
        let size = format!("{} × {} px", bounds.right, bounds.bottom);
        match corners(preview) {
            _ if self.job.choices.exporter.bakes => format!("{size}, at tick {}", self.job.tick),
            count @ ..=MOST_CORNERS => format!("{size}, with {count} corners"),
            count => format!("{size}, with {count} corners, which are too many to draw here"),
        }
    }

    /// Draws `preview` as large as fits in `room`.
    fn paint(&self, ui: &Ui, room: Rect, preview: &Preview) {
        let bounds = self.job.scene.bounds();
        let size = vec2(bounds.right as f32, bounds.bottom as f32);
        let scale = (room.size() / size).min_elem();
        let (place, painter) = (Rect::from_center_size(room.center(), size * scale), ui.painter());
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        if let Some(texture) = &self.texture {
            // A level's picture is dimmed, so that the outlines show against it.
            let level = if self.job.choices.exporter.bakes { 255 } else { 130 };
            painter.image(texture.id(), place, whole, Color32::from_gray(level));
        }
        painter.rect_stroke(place, 0, (1.0, theme::LINE), egui::StrokeKind::Outside);
        if corners(preview) > MOST_CORNERS {
            return;
        }
        let painter = painter.with_clip_rect(place.expand(1.0));
        let on_screen = |it: &Point| place.min + vec2(it.x as f32, it.y as f32) * scale;
        let walls = preview.outlines.iter().map(|(material, points)| (ink(*material), points));
        for (ink, points) in walls.chain(preview.doors.iter().map(|it| (theme::ACCENT, it))) {
            painter.add(Shape::closed_line(points.iter().map(on_screen).collect(), (1.0, ink)));
        }
    }
}

impl Dialog for ExportForm {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading("Export");
        self.choice_rows(ui);
        self.update_preview(ui);
        let height = (ui.content_rect().height() - AROUND_PREVIEW).clamp(0.0, PREVIEW_HEIGHT);
        let (well, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Preview"));
        ui.painter().rect_filled(well, 4, theme::WELL);
        // While Simplify is dragged the last outlines stay, but never those of another format.
        let is_current = self.runner.input().is_some_and(|it| {
            let (old, new) = (it.choices, self.job.choices);
            (old.exporter, old.options.view) == (new.exporter, new.options.view)
        });
        let preview = self.runner.output().filter(|_| is_current);
        match preview {
            Some(preview) => self.paint(ui, well.shrink(8.0), preview),
            None if self.runner.is_busy() => {
                Spinner::new().paint_at(ui, Rect::from_center_size(well.center(), vec2(18.0, 18.0)))
            }
            None => {}
        }
        widgets::fixed_scroll_area(SENTENCES_HEIGHT).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            self.runner.failure.iter().for_each(|it| show_failure(ui, it));
            if let Some(preview) = preview {
                ui.small(self.summary(preview));
                preview.sentences.iter().for_each(|it| widgets::remark(ui, it));
            }
        });
        buttons(ui, "Export…", None)
    }

    fn answer(self: Box<Self>, _: Answer, workspace: &mut Workspace) -> Next {
        workspace.options.export = self.job.choices;
        (self.then)(workspace, self.job)
    }

    fn kind(&self) -> DialogKind {
        DialogKind::Form
    }
}

fn corners(preview: &Preview) -> usize {
    preview.outlines.iter().map(|it| &it.1).chain(&preview.doors).map(Vec::len).sum()
}

/// The colour of an outline: white, blue or red, as in the Masks overlay.
fn ink(material: Material) -> Color32 {
    match material {
        Material::Window => Color32::LIGHT_BLUE,
        Material::Curtain => theme::BAD,
        Material::Wall | Material::Hole => theme::TEXT,
    }
}
