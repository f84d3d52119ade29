//! The check runner, as a library.

use std::fs;

use rushlight::{
    analysis::Monitor,
    check::{Failure, Runner, Stage, Suite, Verdict},
    geom::Pixel,
};
use tempfile::TempDir;

use crate::fixtures::*;

/// A lamp of 0.5 in the left room, and a sealed one on the right from x = 48.
const ROOMS: &str = r#"size: (64, 48), tiles: ["..#", "..#", "..#"], player: (at: (8, 8)),
    lights: [(at: (8.5, 24.5), radius: 100, intensity: 0.5, falloff: Flat)]"#;

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, fields: &str, checks: &str, bless: bool) -> Vec<Verdict> {
        let path = self.0.path().join("scene.ron");
        fs::write(&path, format!("({fields}, checks: [{checks}])")).unwrap();
        let report = Runner { bless, ..Runner::default() }.run_file(&path, |_| Ok(()));
        report.outcomes.into_iter().map(|it| it.verdict).collect()
    }

    fn words(&self, fields: &str, checks: &str) -> Vec<&'static str> {
        self.run(fields, checks, false).iter().map(Verdict::word).collect()
    }

    fn failure(&self, fields: &str, check: &str) -> Failure {
        let verdict = self.run(fields, check, false).remove(0);
        verdict.failure().unwrap_or_else(|| panic!("{check}: {verdict:?}")).clone()
    }
}

#[test]
fn each_kind_of_check_passes_when_it_is_true_and_fails_when_it_is_not() {
    for (holds, fails) in [
        ("Lit(at: (20, 20))", "Lit(at: (55, 20))"),
        ("Dark(at: (55, 20))", "Dark(at: (20, 20))"),
        ("Sealed(at: (55, 20))", "Sealed(at: (20, 20))"),
        ("Brightness(at: (20, 20), min: 0.5, max: 0.5)", "Brightness(at: (20, 20), max: 0.49)"),
        ("Brightness(at: (55, 20), max: 0)", "Brightness(at: (20, 20), min: 0.51)"),
        (r#"Walk(moves: "3E 4S", ends_at: (11, 12))"#, r#"Walk(moves: "50E", ends_at: (58, 8))"#),
        (r#"Work(count: "lights", max: 1)"#, r#"Work(count: "lights", max: 0)"#),
        (
            "Accurate(rmse: 0)",
            r#"Accurate(false_shadow: 0.01, strategies: ["ray-polygon:rays=8"])"#,
        ),
    ] {
        assert_eq!(
            Bench::new().words(ROOMS, &format!("{holds}, {fails}")),
            ["passed", "failed"],
            "{holds}"
        );
    }
}

#[test]
fn ambient_light_is_no_lamp() {
    let checks = "Dark(at: (55, 20)), Sealed(at: (55, 20)), Brightness(at: (55, 20), min: 1)";
    assert_eq!(
        Bench::new().words(&format!(r##"{ROOMS}, ambient: "#fff""##), checks),
        ["passed"; 3]
    );
}

#[test]
fn a_check_that_cannot_be_judged_is_an_error_and_stops_no_other() {
    for (check, cause) in [
        ("Dark(at: (40, 20))", "blocks light"),
        (r#"Work(count: "sheep", max: 1)"#, "does not count"),
        (r#"Accurate(image: "absent.png", rmse: 1)"#, "absent.png"),
        (r#"Golden(name: "A"), Golden(name: "a")"#, "same file"),
        ("Accurate(leak: 0, samples: 8)", "too few"),
    ] {
        let verdicts = Bench::new().run(ROOMS, &format!("{check}, Lit(at: (9, 9))"), true);
        let [.., Verdict::Error(found), Verdict::Passed] = &verdicts[..] else {
            panic!("{verdicts:?}")
        };
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_changed_golden_names_the_first_stage_that_differs() {
    let bench = Bench::new();
    assert_eq!(bench.run(ROOMS, "Golden()", true)[0].word(), "blessed");
    for (changed, stage) in [
        (format!(r#"{ROOMS}, pixels: {{9: "20.#"}}"#), Stage::Masks),
        (
            format!(
                r#"{ROOMS}, strategy: "ray-polygon", settings: {{"ray-polygon": {{"rays": 8}}}}"#
            ),
            Stage::Visibility,
        ),
        (ROOMS.replace("Flat", "Linear"), Stage::Lightmap),
        (format!("{ROOMS}, wall_light: 1"), Stage::WallLight),
        (format!("{ROOMS}, grade: (exposure: 1)"), Stage::Picture),
    ] {
        assert_eq!(bench.failure(&changed, "Golden()").stage, Some(stage));
    }
}

#[test]
fn the_tolerance_that_a_failure_names_is_the_least_that_passes() {
    let (bench, [full, dimmer]) = (Bench::new(), ["1", "0.25"].map(|it| ROOMS.replace("0.5", it)));
    let golden = |tolerance| {
        format!("Golden(view: Lightmap, region: (0, 0, 30, 10), tolerance: {tolerance})")
    };
    bench.run(&full, &golden(0), true);
    // In sRGB, a quarter is 137.
    let failure = bench.failure(&dimmer, &golden(117));
    assert_eq!((&*failure.expected, &*failure.actual), ("#ffffff", "#898989"));
    assert!(
        failure.summary.starts_with("300 of 300")
            && failure.would_pass.unwrap() == "tolerance: 118"
    );
    assert_eq!(bench.words(&dimmer, &golden(118)), ["passed"]);
}

#[test]
fn a_failed_walk_names_the_step_that_was_blocked() {
    let fields =
        ROOMS.replace("(at: (8, 8))", "(at: (28, 8), size: (1, 1), tolerance: 0, slide: Stop)");
    let failure = Bench::new().failure(&fields, r#"Walk(moves: "9E", ends_at: (37, 8))"#);
    assert_eq!((failure.step, failure.at), (Some(4), Some(Pixel::new(31, 8))));
}

#[test]
fn another_engines_lightmap_is_held_to_the_reference() {
    let bench = Bench::new();
    for (leak, word) in [(0, "passed"), (60, "failed")] {
        let theirs =
            image::GrayImage::from_fn(64, 48, |x, _| [if x < 32 { 188 } else { leak }].into());
        theirs.save(bench.0.path().join("theirs.png")).unwrap();
        assert_eq!(
            bench.words(ROOMS, r#"Accurate(image: "theirs.png", rmse: 0.005, leak: 0)"#),
            [word]
        );
    }
}

#[test]
fn one_wrong_pixel_fails_a_large_picture_wherever_it_is() {
    let bench = Bench::new();
    let fields = "size: (2000, 1100), lights: [(at: (9, 9), radius: 0)]";
    let check = r#"Accurate(image: "theirs.png", worst: 0.5)"#;
    for wrong in [(1919, 1079), (1920, 0), (7, 1080), (1999, 1099)] {
        let mut theirs = image::GrayImage::new(2000, 1100);
        theirs[wrong] = [255].into();
        theirs.save(bench.0.path().join("theirs.png")).unwrap();
        let (failure, at) =
            (bench.failure(fields, check), Pixel::new(wrong.0 as i32, wrong.1 as i32));
        assert!(failure.at == Some(at) && failure.evidence.unwrap().region.contains(at));
        assert!(failure.details[0].contains("over 2200000 open pixels"), "{:?}", failure.details);
    }
}

#[test]
fn a_check_that_would_look_at_nothing_is_an_error() {
    let bench = Bench::new();
    image::GrayImage::new(64, 48).save(bench.0.path().join("mask.png")).unwrap();
    let mask = r#"Accurate(image: "mask.png", light: "0", worst: 0)"#;
    assert_eq!(bench.words(&ROOMS.replace("radius: 100", "radius: 1"), mask), ["error"]);
    let walled_in = ROOMS.replace("(at: (8, 8))", "(at: (40, 24))");
    assert_eq!(bench.words(&walled_in, r#"Walk(moves: "2E", ends_at: (42, 24))"#), ["error"]);
}

#[test]
fn a_cancelled_run_does_not_pass() {
    let (scene, monitor) =
        (parse(&format!("({ROOMS}, checks: [Lit(at: (9, 9))])")), Monitor::default());
    monitor.progress.cancel.set();
    let result = Runner::default().run(&scene, None, &monitor).into_result();
    assert!(result.unwrap_err().to_string().contains("cancelled"));
}

#[test]
fn a_folder_becomes_named_tests_and_one_without_checks_fails() {
    let bench = Bench::new();
    let results = || -> Vec<_> {
        Runner::default()
            .tests(bench.0.path())
            .into_iter()
            .map(|(name, run)| (name, run().is_ok()))
            .collect()
    };
    bench.run(ROOMS, "", false);
    assert_eq!(results(), [("scene".into(), true), ("some scene has a check".into(), false)]);
    bench.run(ROOMS, "Dark(at: (9, 9))", false);
    assert_eq!(results(), [("scene".into(), false), ("some scene has a check".into(), true)]);
}

#[test]
fn the_projects_goldens_hold_at_every_simd_level_and_thread_count() {
    let suite = Suite::find(&[in_project("scenes")]);
    let with_goldens: Vec<_> =
        suite.scenes.iter().filter(|it| it.with_extension("golden").exists()).collect();
    assert!(suite.scenes.len() >= 40 && with_goldens.len() >= 10);
    for (simd, threads) in simd_levels().into_iter().zip([1, 2, 3, 7].into_iter().cycle()) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let runner = Runner { simd, ..Runner::default() };
        let reports: Vec<_> = pool
            .install(|| with_goldens.iter().map(|it| runner.run_file(it, |_| Ok(()))).collect());
        assert!(suite.orphans(&reports).0.is_empty());
        reports
            .into_iter()
            .for_each(|it| it.into_result().unwrap_or_else(|cause| panic!("{simd:?}: {cause}")));
    }
}
