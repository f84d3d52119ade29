//! Making, running and reviewing checks in the editor.

use std::fs;

use rushlight::scene::Claim;

use super::*;

fn claims(window: &Window) -> Vec<Claim> {
    window.scene().checks.iter().map(|it| it.claim.clone()).collect()
}

#[test]
fn a_pinned_check_fails_as_soon_as_an_edit_breaks_it() {
    let mut window = Window::on(parse(ROOM));
    window.click("Checks tab");
    window.click("Check tool");
    window.drag(&[(200.5, 100.5)]);
    assert_eq!(claims(&window), [Claim::Lit { at: Pixel::new(200, 100) }]);
    window.wait_until(|it| it.shows("1 of 1 hold"));
    window.key(Key::B);
    window.drag(&[(120.0, 60.0), (120.0, 140.0)]);
    window.wait_until(|it| it.shows("0 of 1 hold"));
}

#[test]
fn a_recorded_walk_holds() {
    let mut window = Window::on(parse("(size: (320, 200), player: (at: (50, 100)))"));
    window.click("Checks tab");
    window.click("Record a walk");
    window.0.key_down(Key::A);
    window.0.run_steps(90);
    window.0.key_up(Key::A);
    window.settle();
    let end = window.0.state().player_position().unwrap();
    window.click("Finish the walk");
    assert!(end.x < 10 && claims(&window)[0].pixel() == Some(end));
    window.wait_until(|it| it.shows("1 of 1 hold"));
}

#[test]
fn a_failed_walk_opens_at_the_step_that_was_blocked() {
    let mut window = Window::on(parse(
        r#"(size: (320, 200), tiles: ["..#"],
            player: (at: (28, 8), size: (1, 1), tolerance: 0, slide: Stop),
            checks: [Walk(moves: "9E 20S", ends_at: (37, 28))])"#,
    ));
    window.click("Checks tab");
    window.wait_until(|it| it.shows("Go to it"));
    window.click("Go to it");
    assert_eq!(window.0.state().player_position(), Some(Pixel::new(31, 8)));
}

#[test]
fn a_golden_is_written_only_when_it_is_accepted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), ROOM.replace("(size", "(checks: [Golden()], size"))
        .unwrap();
    let mut window = Window::on_file(folder.path().join("a.ron"));
    window.click("Checks tab");
    for (answer, is_written) in [("Reject", false), ("Accept", true)] {
        window.wait_until(|it| it.shows("Review…"));
        window.click("Review…");
        window.click(answer);
        assert_eq!(folder.path().join("a.golden/final.png").exists(), is_written);
    }
    window.wait_until(|it| it.shows("1 of 1 hold"));
}
