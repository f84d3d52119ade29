//! Several strategies side by side, each beside its error map.

use plotters::style::text_anchor::HPos;

use super::{
    Picture, figure,
    picture::{FAINT, LETTER, MARGIN, TEXT},
    title_of,
};
use crate::{
    Frame, Scene,
    analysis::{Errors, Lab, LabError, Plan, Score},
};

/// Pixels that the longer side of a view is brought near to, by a whole factor.
const VIEW_SIDE: usize = 400;
const LEAST_WIDTH: i32 = 720;
const TITLE_HEIGHT: i32 = 30;
const LEGEND_WIDTH: i32 = 480;
const LEGEND_HEIGHT: i32 = 56;
const MOST_COLUMNS: usize = 4;

/// Labelled views of one size, in rows, over a legend of errors.
pub struct Sheet {
    /// Each has its title, and whether that is a remark on the view before.
    views: Vec<(String, bool, Frame)>,
}

impl Sheet {
    /// The picture and the error map of each of `scores`, small enough to see together.
    pub fn of_scores(
        lab: &mut Lab,
        scene: &Scene,
        plan: Plan,
        scores: &[Score],
    ) -> Result<Self, LabError> {
        let is_sample = plan.is_sample(scene);
        let longest = plan.region.width().max(plan.region.height());
        let plan =
            Plan { stride: (longest / VIEW_SIDE).clamp(1, 255) as u8, one_in: Some(1), ..plan };
        let (truth, mut views) = (lab.truth(scene, plan)?, Vec::new());
        lab.monitor().begin("Drawing", scores.len());
        for Score { setup, errors, .. } in scores {
            let picture = lab.engine().frame(&setup.applied_to(scene), plan.request())?;
            let reading = lab.reading(&truth, setup)?;
            views.extend([
                (title_of(setup), false, picture),
                (remark(errors, is_sample), true, lab.error_map(&truth, &reading)?),
            ]);
            lab.monitor().advance();
        }
        Ok(Self { views })
    }

    /// One error map, at its own size. `is_sample` says whether only some pixels were scored.
    #[cfg(feature = "cli")]
    pub fn of_map(map: Frame, errors: &Errors, is_sample: bool) -> Self {
        Self { views: vec![(remark(errors, is_sample), false, map)] }
    }

    pub fn draw(&self) -> Picture {
        let size = self.views.first().map_or([1; 2], |(_, _, view)| view.size());
        let zoom = (VIEW_SIDE / size[0].max(size[1]).max(1)).max(1);
        let [width, height] = size.map(|side| (side * zoom) as i32);
        let columns = self.views.len().clamp(1, MOST_COLUMNS);
        // A narrow view still leaves room for its title.
        let longest = self.views.iter().map(|(title, ..)| title.len() as i32).max().unwrap_or(0);
        let cell = (width.max(LETTER * longest) + MARGIN, height + TITLE_HEIGHT + MARGIN / 2);
        let right = (MARGIN + cell.0 * columns as i32).max(LEAST_WIDTH);
        let bottom = cell.1 * self.views.len().div_ceil(columns) as i32 + MARGIN;
        let mut picture = Picture::blank(right, bottom + LEGEND_HEIGHT);
        for (index, (title, is_remark, view)) in self.views.iter().enumerate() {
            let left = MARGIN + cell.0 * (index % columns) as i32;
            let top = MARGIN / 2 + cell.1 * (index / columns) as i32;
            let ink = if *is_remark { FAINT } else { TEXT };
            picture.write(title, (left, top + TITLE_HEIGHT / 2), HPos::Left, ink);
            picture.paint((left, top + TITLE_HEIGHT), [width, height], |x, y| {
                let [r, g, b, _] = view.pixels()[y as usize / zoom * size[0] + x as usize / zoom];
                [r, g, b]
            });
        }
        picture.legend((right / 2 - LEGEND_WIDTH / 2, bottom + MARGIN / 2), LEGEND_WIDTH);
        picture
    }
}

fn remark(errors: &Errors, is_sample: bool) -> String {
    let scope = if is_sample { ", in a sample" } else { "" };
    format!("RMSE {}, worst {}{scope}", figure(errors.rmse), figure(errors.worst))
}
