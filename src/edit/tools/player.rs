//! Places the player.

use crate::{
    edit::{Gesture, Pointer, Preview, Selection, Tool},
    scene::{Player, Scene},
};

pub static PLAYER: Tool = Tool {
    name: "Player",
    key: 'P',
    icon: '\u{e73a}',
    help: "Click to place the player. The arrow keys or WASD walk.",
    options: &[],
    needs: |_| None,
    press: |_, tools, _| {
        tools.selection = Selection::None;
        Some(Gesture::new("place the player", |scene, _, _, pointer| {
            let at = scene.bounds().nearest(pointer.at.pixel());
            scene.player.get_or_insert(Player::new(at)).at = at;
        }))
    },
    preview: |site, _, pointer| Preview::Player(site.scene.bounds().nearest(pointer.at.pixel())),
};

pub fn carry(scene: &Scene, pressed: Pointer) -> Option<Gesture> {
    let start = scene.player.as_ref()?.at;
    Some(Gesture::new("move the player", move |scene, tools, _, pointer| {
        let at = scene.bounds().nearest(start + (pointer.at - pressed.at).rounded_to(1.0).pixel());
        scene.player.iter_mut().for_each(|player| player.at = at);
        tools.selection = Selection::None;
    }))
}
