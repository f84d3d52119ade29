//! Every feature, through the library, the command line and the editor, on a small and a large
//! level.
//!
//! `cargo bench --bench features -- fill` runs those whose names hold "fill".

mod level;
mod list;
mod window;

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use self::{level::Level, list::Feature, window::Window};

/// A figure is the best of up to this many tries, unless they take longer than `PATIENCE` in all.
const TRIES: usize = 5;
const PATIENCE: Duration = Duration::from_secs(1);

fn main() {
    let filter = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    let levels = [Level::generate([640, 360], 20, 4), Level::generate([8192, 8192], 10_000, 2_000)];
    println!(
        "| ms: small, large | Library | Command line \
         | Editor, until it shows | Editor, longest frame |"
    );
    println!("| --- | ---: | ---: | ---: | ---: |");
    for feature in list::all().iter().filter(|it| it.name.contains(&filter)) {
        let [small, large] = [&levels[0], &levels[1]].map(|level| measure(feature, level));
        let figure = |it: Duration| match it.as_secs_f64() * 1000.0 {
            ms @ ..0.95 => format!("{ms:.2}"),
            ms @ ..9.95 => format!("{ms:.1}"),
            ms => format!("{ms:.0}"),
        };
        let cells = small.into_iter().zip(large).map(|(small, large)| {
            small.into_iter().chain(large).map(figure).collect::<Vec<_>>().join(", ")
        });
        println!("| {} | {} |", feature.name, cells.collect::<Vec<_>>().join(" | "));
    }
}

/// A time for each column that applies.
fn measure(feature: &Feature, level: &Level) -> [Option<Duration>; 4] {
    let Some(level) = &level.prepared_by(&feature.prepare) else { return [None; 4] };
    let library = feature.library.map(|run| best(|| run(level)));
    let command = feature.command.map(|line| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rushlight"));
        command
            .args(line.replace("VIEW", &level.view_option()).split(' '))
            .current_dir(level.path(""))
            .stdout(Stdio::null());
        best(|| {
            let output = command.output().expect("the program is built");
            assert!(
                output.status.code() < Some(2),
                "{line}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
        })
    });
    let editor = feature.editor.map(|act| Window::time(level, act));
    [library, command, editor.map(|it| it.0), editor.map(|it| it.1)]
}

fn best(mut work: impl FnMut()) -> Duration {
    let first = Instant::now();
    let times = (0..TRIES).take_while(|_| first.elapsed() < PATIENCE).map(|_| {
        let started = Instant::now();
        work();
        started.elapsed()
    });
    times.min().unwrap_or_default()
}
