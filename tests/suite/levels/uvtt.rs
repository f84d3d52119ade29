//! Universal VTT maps.

use base64::{Engine as _, engine::general_purpose::STANDARD};
use rushlight::{format, geom::Point, scene::Door};
use serde_json::{Value, json};

use super::*;

/// Two cells by one, of 64 px, cropped from (10, 20).
fn map(folder: &Folder, is_baked: bool) -> Value {
    image::RgbImage::from_fn(128, 64, |x, y| [x as u8, y as u8, 200].into())
        .save(folder.path("map.png"))
        .unwrap();
    let at = |x: f64, y: f64| json!({"x": 10.0 + x, "y": 20.0 + y});
    json!({
        "resolution": {
            "map_origin": at(0.0, 0.0), "map_size": {"x": 2, "y": 1}, "pixels_per_grid": 64,
        },
        "line_of_sight": [[at(1.0, 0.0), at(1.0, 0.5), at(1.0, 0.5)], [at(5.0, 5.0), at(6.0, 5.0)]],
        "objects_line_of_sight": [
            [at(0.1, 0.1), at(0.4, 0.1), at(0.4, 0.4), at(0.1, 0.4), at(0.1, 0.18)],
        ],
        "portals": [
            {"bounds": [at(1.0, 0.5), at(1.0, 1.0)]},
            {"bounds": [at(0.0, 0.9), at(0.5, 0.9)], "closed": false},
        ],
        "lights": [{"position": at(0.75, 0.25), "range": 3, "intensity": 2, "color": "80FF8000"}],
        "environment": {"baked_lighting": is_baked, "ambient_light": "ffffffff"},
        "image": STANDARD.encode(fs::read(folder.path("map.png")).unwrap()),
    })
}

#[test]
fn everything_is_placed_from_the_origin_and_sealed() {
    let folder = Folder::new();
    let (scene, report) = folder.import("a.dd2vtt", map(&folder, false));
    let (light, frame) = (scene.lights.iter().next().unwrap(), lightmap(&scene));
    assert_eq!(
        (light.at, light.radius, light.intensity, light.color.0),
        (Point::new(48.0, 16.0), 192.0, 2.0, [255, 128, 0])
    );
    assert_eq!(
        scene.shapes.iter().map(|it| it.door).collect::<Vec<_>>(),
        [None, None, Some(Door::Shut), Some(Door::Open)]
    );
    assert!(scene.ambient == Scene::DIM_AMBIENT && report.to_string().contains("dimmed"));
    assert_eq!(
        [(70, 16), (70, 60), (16, 16)].map(|it| red(&frame, it)),
        [scene.ambient.linear()[0]; 3]
    );
    assert!(scene.shapes.iter().nth(1).unwrap().closed && red(&frame, (50, 50)) > 1.0);

    let (half, _) =
        folder.try_open("a.dd2vtt", Options { scale: 0.5, ..Options::default() }).unwrap();
    assert_eq!(
        (half.bounds().right, half.tile_size(), half.lights.iter().next().unwrap().radius),
        (64, 32, 96.0)
    );
}

#[test]
fn a_baked_picture_opens_unchanged_until_it_is_relit() {
    let folder = Folder::new();
    let (mut scene, _) = folder.import("a.uvtt", map(&folder, true));
    let frame: Frame = Engine::default().frame(&scene, Request::whole(&scene)).unwrap();
    assert!(
        frame.pixels().as_flattened()
            == image::open(folder.path("map.png")).unwrap().into_rgba8().as_raw()
    );
    format::save(&scene, folder.path("a.ron")).unwrap();
    assert!(
        scene.is_prelit()
            && fs::read(folder.path("a.art.png")).unwrap()
                == fs::read(folder.path("map.png")).unwrap()
    );

    scene.relight();
    let (relit, _) =
        folder.try_open("a.uvtt", Options { relight: true, ..Options::default() }).unwrap();
    assert!(
        !scene.is_prelit()
            && lightmap(&scene).pixels() == lightmap(&relit).pixels()
            && red(&lightmap(&scene), (50, 50)) > 1.0
    );
}

#[test]
fn a_broken_picture_is_a_warning_and_a_huge_map_is_refused() {
    let folder = Folder::new();
    let mut map = map(&folder, true);
    map["image"] = json!("AAAA");
    let (scene, report) = folder.import("a.uvtt", &map);
    assert!(
        scene.shapes.len() == 4
            && !scene.lights.iter().any(|it| it.muted)
            && report.warnings[0].contains("Art is missing")
    );
    map["resolution"]["map_size"]["x"] = json!(512);
    folder.write("a.uvtt", map);
    assert!(
        folder
            .try_open("a.uvtt", Options::default())
            .unwrap_err()
            .cause
            .contains("--scale 0.5 would fit")
    );
}
