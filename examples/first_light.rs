//! Builds a scene, walks a torch through it, and writes the frame to `first-light.png`.
//!
//! It needs neither the editor nor the command line:
//! `cargo run --release --no-default-features --example first_light`

use rushlight::{
    Engine, Frame, Request, Scene, generate,
    mover::Mover,
    scene::{Light, Player},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new(480, 270)?;
    scene.strategy = "penumbra-blur".into();
    scene.ambient = "#202438".parse()?;
    generate::blobs(&mut scene, 30, 7);
    scene.lights.push(Light { color: "#70a0ff".parse()?, ..Light::new((400.0, 60.0), 220.0) });

    let mut engine = Engine::default();
    let mut player = Player { torch: Some(Player::torch(160.0)), ..Player::new((20, 135)) };
    let path = Mover::new(&player).walk(engine.masks(&scene)?, player.at, &"140E".parse()?);
    player.at = path[path.len() - 1];
    scene.player = Some(player);

    let frame: Frame = engine.frame(&scene, Request::whole(&scene))?;
    frame.save_png("first-light.png")?;
    println!("wrote first-light.png, made in {:.1?}", frame.profile.total());
    Ok(())
}
