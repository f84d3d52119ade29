//! Points the lab's instruments at a pixel or along a line.

use super::{Gesture, Preview, Tool};
use crate::geom::Pixel;

/// What the lab's instruments look at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    /// The pixel that was last clicked.
    pub pixel: Option<Pixel>,
    /// The ends of the line that was last dragged.
    pub line: Option<[Pixel; 2]>,
}

pub static PROBE: Tool = Tool {
    name: "Probe",
    key: 'C',
    icon: '\u{e1d6}',
    help: "Click a pixel to explain it. Drag a line to plot the light along it, or to run a light \
           there.",
    options: &[],
    needs: |_| None,
    press: |_, kit, pressed| {
        let before = kit.probe;
        Some(Gesture::new("probe", move |scene, kit, _, pointer| {
            let [from, to] = [pressed, pointer].map(|it| scene.bounds().nearest(it.at.pixel()));
            kit.probe = match from != to && (pointer.at - pressed.at).length() > pointer.reach {
                true => Probe { line: Some([from, to]), ..before },
                false => Probe { pixel: Some(from), ..before },
            };
        }))
    },
    preview: |site, _, pointer| {
        Preview::Corner(site.scene.bounds().nearest(pointer.at.pixel()).centre(), None)
    },
};
