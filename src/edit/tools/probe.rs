//! Points the lab's instruments at a pixel or along a line.

use crate::edit::{Gesture, Preview, Probe, Tool};

pub static PROBE: Tool = Tool {
    name: "Probe",
    key: 'C',
    icon: '\u{e1d6}',
    help: "Click a pixel to explain it. Drag a line to plot the light along it, or to run a light \
           there.",
    options: &[],
    needs: |_| None,
    press: |_, tools, pressed| {
        let before = tools.probe;
        Some(Gesture::new("probe", move |scene, tools, _, pointer| {
            let [from, to] = [pressed, pointer].map(|it| scene.bounds().nearest(it.at.pixel()));
            tools.probe = match from != to && (pointer.at - pressed.at).length() > pointer.reach {
                true => Probe { line: Some([from, to]), ..before },
                false => Probe { pixel: Some(from), ..before },
            };
        }))
    },
    preview: |site, _, pointer| {
        Preview::Corner(site.scene.bounds().nearest(pointer.at.pixel()).centre(), None)
    },
};
