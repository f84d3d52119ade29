//! PNG masks and MovingAI maps.

use std::fs;

use rushlight::{
    FileError, Scene,
    convert::{self, Channel, Options},
    geom::Pixel,
    mover::Body,
    occluders::Masks,
    scene::Material,
    strategy::Strategies,
};

fn open(
    name: &str,
    write: impl FnOnce(&std::path::Path),
    options: Options,
) -> Result<Scene, FileError> {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join(name));
    convert::open(folder.path().join(name), &options, &Strategies::default())
        .map(|opened| opened.scene)
}

fn map(text: &str, tile_size: u32) -> Result<Scene, FileError> {
    open(
        "level.MAP",
        |path| fs::write(path, text).unwrap(),
        Options { tile_size, ..Options::default() },
    )
}

#[test]
fn a_mask_is_read_by_alpha_if_it_has_any_and_else_by_darkness() {
    let walls = |pixels: [[u8; 4]; 4], options| {
        let image = image::RgbaImage::from_raw(4, 1, pixels.concat()).unwrap();
        let masks =
            Masks::new(&open("mask.png", |path| image.save(path).unwrap(), options).unwrap());
        [0, 1, 2, 3].map(|x| u8::from(masks.blocks_light(Pixel::new(x, 0))))
    };
    let opaque = [[127, 127, 127, 255], [128, 128, 128, 255], [255, 0, 0, 255], [0, 255, 0, 255]];
    let clear = [[0, 0, 0, 0], [255, 255, 255, 255], [0, 0, 0, 127], [255, 255, 255, 128]];
    let usual = Options::default;
    assert_eq!(walls(opaque, usual()), [1, 0, 1, 0]);
    assert_eq!(walls(clear, usual()), [0, 1, 0, 1]);
    assert_eq!(walls(opaque, Options { invert: true, ..usual() }), [0, 1, 0, 1]);
    assert_eq!(walls(opaque, Options { threshold: 100, ..usual() }), [0, 0, 1, 0]);
    assert_eq!(
        walls(clear, Options { channel: Some(Channel::Brightness), ..usual() }),
        [1, 0, 1, 0]
    );
    assert_eq!(walls(opaque, Options { channel: Some(Channel::Alpha), ..usual() }), [1; 4]);
}

#[test]
fn a_mask_that_is_too_wide_or_is_no_image_is_refused() {
    let wide = open(
        "a.png",
        |path| image::GrayImage::new(16_385, 1).save(path).unwrap(),
        Options::default(),
    );
    assert!(wide.unwrap_err().cause.contains("16384"));
    let junk = open("a.png", |path| fs::write(path, "junk").unwrap(), Options::default());
    assert!(junk.unwrap_err().to_string().contains("a.png: cannot be read"));
}

#[test]
fn a_map_gets_a_tile_for_each_cell_and_a_player_that_fits() {
    let scene =
        map("type octile\r\nheight 2\r\nwidth 5\r\nmap\r\n.@TOW\r\nGs@@@\r\n\r\n", 20).unwrap();
    let masks = Masks::new(&scene);
    assert_eq!((scene.bounds().right, scene.bounds().bottom, scene.tile_size()), (100, 40, 20));
    let wall = Some(Material::Wall);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|x| masks.material(Pixel::new(20 * x, 19))),
        [None, wall, wall, wall, Some(Material::Window)]
    );
    let player = scene.world.player.unwrap();
    assert_eq!(Body::new(player.size).overlap(&masks, player.at), 0);
}

#[test]
fn the_player_starts_on_a_free_pixel_even_where_its_body_cannot_fit() {
    let header = "type octile\nheight 1\nwidth 3\nmap\n";
    assert_eq!(map(&format!("{header}@@."), 1).unwrap().world.player.unwrap().at, Pixel::new(2, 0));
    assert_eq!(map(&format!("{header}@@@"), 1).unwrap().player, None);
}

#[test]
fn a_broken_map_is_refused_with_its_place() {
    let cases = [
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.?\n", (6, 2), "'?' is not a terrain"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.\n", (6, 1), "this has 1"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", (5, 1), "ends after 1"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", (6, 1), "there are more"),
        ("type octile\nheight x\n", (2, 1), "whole number"),
        ("type octile\nheight 4000000000\nwidth 2\nmap\n", (1, 1), "limit of 16384"),
        ("type octile\nheight 2000\nwidth 2\nmap\n", (1, 1), "a tile size of 8 or less"),
        ("{ \"classname\" \"worldspawn\" }", (1, 1), "MovingAI header"),
    ];
    for (text, place, cause) in cases {
        let error = map(text, 16).unwrap_err();
        assert!(error.place == Some(place) && error.cause.contains(cause), "{error}");
    }
}
