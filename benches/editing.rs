//! What editing costs on a large level: a dab's way to the frame, the window's own work, and the
//! memory of a long history.

use std::{
    alloc::System,
    time::{Duration, Instant},
};

use egui::{Event, Key, Modifiers, PointerButton, RawInput, pos2, vec2};
use rushlight::{
    Engine, Frame, Request, Scene,
    convert::Opened,
    document::Document,
    edit::{Pointer, Site, TOOLS, ToolState},
    generate,
    geom::{Point, Rect},
    gui::Editor,
    occluders::Masks,
    profile::Spread,
    strategy::Strategies,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const VIEW: Rect = Rect::new(0..1920, 0..1080);

fn main() {
    let mut large = Scene::new(8192, 8192).expect("the size is within limits");
    generate::pixel_caves(&mut large, 24, 1);
    generate::lights(&mut large, 5000, 160.0, 2);
    let mut small = large.clone();
    small.resize(1920, 1080, [0, 0]).expect("the size is within limits");
    small.lights.retain_mut(|light| VIEW.contains(light.at.pixel()));

    let [on_small, on_large] = dab_to_frame([&small, &large]);
    println!(
        "A dab to the finished 1080p frame, median: {on_small:.2} ms on 1920x1080, \
         {on_large:.2} ms on 8192x8192 ({:.2}x)",
        on_large / on_small
    );
    println!("1,000 strokes of history: {:.1} MB\n", history_bytes(&large) as f64 / 1e6);
    window_work(large);
}

fn stroke(document: &mut Document, masks: &Masks, path: &[Point]) {
    let (mut tools, pointer) = (ToolState::default(), |&at| Pointer { at, ..Pointer::default() });
    let brush = TOOLS.into_iter().find(|tool| tool.name == "Brush").expect("there is a brush");
    let site = Site { scene: document.scene(), masks };
    let mut gesture =
        brush.press(site, &mut tools, pointer(&path[0])).expect("the brush paints anywhere");
    path.iter().for_each(|at| {
        gesture.follow(document.edit(gesture.label), &mut tools, masks, pointer(at))
    });
    document.commit();
}

/// The levels take turns, so that both meet the same noise.
fn dab_to_frame(levels: [&Scene; 2]) -> [f64; 2] {
    let start = |scene: &Scene| {
        let engine = (Engine::default(), Frame::<[u8; 4]>::default());
        (Document::new(scene.clone(), None), Masks::new(scene), engine, Vec::new())
    };
    let mut editors = levels.map(start);
    for dab in 0..200 {
        for (document, masks, (engine, frame), times) in &mut editors {
            let started = Instant::now();
            stroke(document, masks, &[Point::new(100.0 + 8.0 * f64::from(dab), 500.0)]);
            masks.update(document.scene(), 0);
            let request = Request { region: VIEW, ..Request::whole(document.scene()) };
            rayon::scope(|_| engine.render(document.scene(), request, frame))
                .expect("the scene is valid");
            times.push(started.elapsed());
        }
    }
    editors.map(|(.., times)| Spread::of(times).median)
}

/// Each stroke wanders for about 300 px.
fn history_bytes(scene: &Scene) -> usize {
    let (mut document, masks, mut random) =
        (Document::new(scene.clone(), None), Masks::new(scene), fastrand::Rng::with_seed(1));
    let region = Region::new(ALLOCATOR);
    for _ in 0..1000 {
        let (start, heading) =
            (Point::new(random.f64(), random.f64()) * 8192.0, 360.0 * random.f64());
        let wander =
            |&at: &Point| Some(at + Point::from_degrees(heading + 90.0 * random.f64()) * 10.0);
        stroke(
            &mut document,
            &masks,
            &std::iter::successors(Some(start), wander).take(30).collect::<Vec<_>>(),
        );
    }
    region.change().bytes_allocated - region.change().bytes_deallocated
}

/// Times the editor and egui's tessellation while a stroke is painted, at each zoom in turn. The
/// clock is the thread's own, which stands still while the renderer has every core.
fn window_work(scene: Scene) {
    let (context, opened) = (egui::Context::default(), Opened { scene, import_report: None });
    let mut editor = Editor::new(&context, opened, None, Strategies::default(), None);
    let mut frame = |events: Vec<Event>| {
        let screen_rect = Some(egui::Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0)));
        let started = cpu_time::ThreadTime::now();
        let mut output = context.run_ui(
            RawInput { events, screen_rect, max_texture_side: Some(8192), ..RawInput::default() },
            |ui| editor.show(ui),
        );
        output.textures_delta.clear();
        context.tessellate(output.shapes, 1.0);
        let took = started.elapsed();
        std::thread::sleep(Duration::from_millis(16).saturating_sub(took));
        (
            took,
            editor.screen_position(Point::new(1.0, 0.0)).x
                - editor.screen_position(Point::default()).x,
        )
    };
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let button = |pressed| Event::PointerButton {
        pos: pos2(700.0, 300.0),
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    frame(vec![key(Key::B)]);
    println!("| Zoom | UI thread, median ms | p95 | most |\n| ---: | ---: | ---: | ---: |");
    for _ in 0..10 {
        let (_, zoom) = frame(vec![button(true)]);
        let times = (0..100u8).map(|step| {
            frame(vec![Event::PointerMoved(pos2(
                700.0 + 4.0 * f32::from(step),
                300.0 + f32::from(step),
            ))])
            .0
        });
        let times: Vec<_> = times.collect();
        let most = times.iter().max().map_or(0.0, |most| most.as_secs_f64() * 1000.0);
        let Spread { median, p95, .. } = Spread::of(times);
        println!("| {:.0}% | {median:.2} | {p95:.2} | {most:.2} |", 100.0 * zoom);
        frame(vec![button(false)]);
        frame(vec![key(Key::Plus), key(Key::Plus)]);
    }
}
