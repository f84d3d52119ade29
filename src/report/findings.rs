//! The table of each instrument.

use serde_json::{Map, Value, json};

use super::table::{Table, figure};
use crate::{
    analysis::{Cost, Errors, Explanation, LineProfile, PathShimmer, Score, Setup, Trial, Truth},
    geom::{Pixel, Point},
    profile::Tally,
    trace::Figure,
};

/// What a summary adds when only some pixels were scored.
const SAMPLE_WARNING: &str =
    "That is a sample: errors are estimates, and the worst pixel may have been missed.";

/// What one instrument found.
#[derive(Clone)]
pub struct Report {
    /// What was measured and how, in a line or two.
    pub summary: String,
    /// What was measured and how, as fields of JSON.
    facts: Map<String, Value>,
    /// What the rows are called in JSON.
    rows_key: &'static str,
    pub table: Table,
}

/// The work counts as a JSON object.
pub fn counts(counts: &Tally<u64>) -> Value {
    counts.iter().collect()
}

/// 1234567 as "1,234,567".
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// The counts that are the strategy's own, in words.
pub fn work(cost: &Cost) -> String {
    let counts = cost.own_counts().map(|(name, count)| format!("{} {name}", grouped(count)));
    counts.collect::<Vec<_>>().join(", ")
}

impl Report {
    #[cfg(feature = "cli")]
    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.summary, self.table.text())
    }

    pub fn json(&self) -> Value {
        let rows = (self.rows_key.into(), self.table.json());
        self.facts.clone().into_iter().chain([rows]).collect::<Map<_, _>>().into()
    }

    pub fn of_scores(truth: &Truth, scores: &[Score]) -> Self {
        let row = |Score { setup, errors, shimmer, cost }: &Score| {
            let work = json!({"work": work(cost), "counts": counts(&cost.counts)});
            let shimmer = json!({"shimmer": shimmer});
            joined([named(setup), error_fields(errors), shimmer, cost_fields(cost), work])
        };
        let mut report = Self::against(truth, "strategies", scores.iter().map(row).collect());
        let one_in = truth.shimmer_one_in();
        if Some(one_in) != truth.plan().one_in {
            report.summary += &format!("\nShimmer is estimated from one pixel in {one_in}.");
        }
        report.facts.insert("shimmer_one_in".into(), one_in.into());
        report.timed()
    }

    pub fn of_sweep(truth: &Truth, trials: &[Trial]) -> Self {
        let row = |Trial { setup, errors, cost, on_front }: &Trial| {
            let rest = json!({"on_front": on_front, "counts": counts(&cost.counts)});
            joined([named(setup), error_fields(errors), cost_fields(cost), rest])
        };
        Self::against(truth, "trials", trials.iter().map(row).collect()).timed()
    }

    /// The score of a picture from another engine.
    #[cfg(feature = "cli")]
    pub fn of_image(truth: &Truth, name: &str, errors: &Errors) -> Self {
        let row = joined([json!({"name": name}), error_fields(errors)]);
        Self::against(truth, "strategies", Table::from_iter([row]))
    }

    pub fn of_pixel(explanation: &Explanation) -> Self {
        let Explanation { pixel: Pixel { x, y }, in_wall, light, true_light, ref contributions } =
            *explanation;
        let rows = contributions.iter().map(|it| {
            json!({
                "light": it.name,
                "x": it.at.x,
                "y": it.at.y,
                "source_radius": it.disc,
                "share": it.share,
                "true_share": it.true_share,
                "brightness": it.brightness(),
                "why": it.reasons.iter().map(|it| &*it.caption).collect::<Vec<_>>().join(" "),
            })
        });
        let [ours, truth] =
            [light, true_light].map(|rgb| rgb.map(|it| figure(it.into())).join(" "));
        let remark = match (in_wall, contributions.is_empty()) {
            (true, _) => " It blocks light, so it has only ambient and wall light.",
            (false, true) => " No light is in range.",
            (false, false) => "",
        };
        let summary =
            format!("Pixel {x}, {y} has linear light {ours}; the reference gives {truth}.{remark}");
        let facts =
            json!({"pixel": [x, y], "in_wall": in_wall, "light": light, "true_light": true_light});
        Self::new(summary, facts, "lights", rows.collect())
    }

    pub fn of_line_profile(section: &LineProfile) -> Self {
        let row = |(index, &(Pixel { x, y }, distance)): (usize, &(Pixel, f64))| {
            let ours =
                section.setups.iter().map(|(setup, levels)| (setup.to_string(), levels[index]));
            let own = json!({"x": x, "y": y, "distance": distance, "truth": section.truth[index]});
            joined([own, ours.collect()])
        };
        let summary =
            "Brightness on each open pixel of the line: the mean of linear red, green and blue.";
        let rows = section.pixels.iter().enumerate().map(row);
        Self::new(summary.into(), json!({}), "pixels", rows.collect())
    }

    pub fn of_path_shimmer(journey: &PathShimmer) -> Self {
        let row = |(index, &distance): (usize, &f64)| {
            let ours = journey.shimmers.iter().map(|(setup, all)| (setup.to_string(), all[index]));
            let Point { x, y } = journey.place(distance);
            joined([json!({"x": x, "y": y, "distance": distance}), ours.collect()])
        };
        let summary = "Shimmer of the one light, at each place of the path that is clear of walls. \
            For a large light, it is estimated from a sample of the pixels.";
        let rows = journey.distances.iter().enumerate().map(row);
        Self::new(summary.into(), json!({}), "places", rows.collect())
    }

    pub fn of_steps(strategy: &str, steps: &[Figure]) -> Self {
        let row = |(number, step): (usize, &Figure)| {
            let points: Vec<_> = step.points.iter().map(|it| [it.x, it.y]).collect();
            let (overlay, caption) = (step.overlay.name(), &step.caption);
            json!({"step": number, "overlay": overlay, "caption": caption, "points": points})
        };
        let summary = format!("{strategy} takes {} steps for this light.", steps.len());
        let rows = (1..).zip(steps).map(row);
        Self::new(summary, json!({"strategy": strategy}), "steps", rows.collect())
    }

    fn new(summary: String, facts: Value, rows_key: &'static str, table: Table) -> Self {
        Self { summary, facts: facts.as_object().cloned().unwrap_or_default(), rows_key, table }
    }

    fn against(truth: &Truth, rows_key: &'static str, mut table: Table) -> Self {
        let (plan, region) = (truth.plan(), truth.plan().region);
        let facts = json!({
            "region": [region.left, region.top, region.width(), region.height()],
            "tick": plan.tick,
            "samples": plan.samples,
            "pixels": truth.pixels(),
            "one_in": plan.one_in,
            "seed": plan.seed,
            "stride": plan.stride,
            "sampled": truth.is_sample(),
        });
        let mut summary = format!("{truth}.");
        if truth.is_sample() {
            summary = format!("{summary}\n{SAMPLE_WARNING}");
            // A CSV file holds the rows alone.
            table.add_column("sampled", true.into());
        }
        Self::new(summary, facts, rows_key, table)
    }

    fn timed(mut self) -> Self {
        let threads = rayon::current_num_threads();
        let plural = if threads == 1 { "" } else { "s" };
        self.summary += &format!("\nTimes are CPU times, on {threads} thread{plural}.");
        self.facts.extend([("timed_on".into(), "cpu".into()), ("threads".into(), threads.into())]);
        self
    }
}

fn joined<const N: usize>(objects: [Value; N]) -> Value {
    objects.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}

fn named(setup: &Setup) -> Value {
    json!({"name": setup.to_string(), "baseline": setup.strategy.baseline})
}

fn error_fields(errors: &Errors) -> Value {
    let Errors { rmse, worst, worst_at, leak, false_shadow } = errors;
    json!({
        "rmse": rmse,
        "worst": worst,
        "worst_x": worst_at.map(|it| it.x),
        "worst_y": worst_at.map(|it| it.y),
        "leak": leak,
        "false_shadow": false_shadow,
    })
}

fn cost_fields(cost: &Cost) -> Value {
    json!({"visibility_ms": cost.visibility_ms, "frame_ms": cost.frame_ms})
}
