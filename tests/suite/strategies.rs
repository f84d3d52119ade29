//! What a strategy from another crate can rely on: its settings, its overlays and its role.

use rushlight::{
    Engine, Scene,
    scene::Light,
    settings::{Kind, Setting, Values},
    sight::Visibility,
    strategy::{Question, Setup, SetupError, Strategies, Strategy, StrategyRole, Tracer},
    trace::{Legend, Overlay, Trace},
};

const CENTRE: Overlay =
    Overlay::Custom(&Legend { name: "centre", help: "The light's centre", ink: [255; 4] });
const STEPS: Setting = Setting::new("steps", Kind::count(3, 1..=9, ""), "");
const SIDE: Setting = Setting::new("side", Kind::Choice(&["left", "right"]), "");

static MARKER: Strategy = Strategy {
    name: "marker",
    summary: "Marks the light's centre, and lights nothing.",
    baseline: false,
    settings: &[STEPS, SIDE],
    overlays: &[CENTRE],
    tracer: |_| Box::new(Marker),
};

struct Marker;

impl Tracer for Marker {
    fn trace(&mut self, question: Question, _: &mut Visibility, trace: &mut Trace) {
        trace.draw(CENTRE, || (vec![question.source.centre.point()], "Here.".into()));
    }
}

#[test]
fn a_strategy_brings_its_own_overlay() {
    let (strategies, built_in) = (Strategies::default().with(&MARKER), Strategies::default());
    assert!(strategies.overlays().contains(&CENTRE) && !built_in.overlays().contains(&CENTRE));
    assert_eq!(built_in.overlays().len(), 12);
    assert!(MARKER.draws(CENTRE) && MARKER.draws(Overlay::Masks) && !MARKER.draws(Overlay::Rays));

    let scene = Setup::new(&MARKER).applied_to(&Scene::new(32, 32).unwrap());
    let light = Light::new((8.0, 9.0), 10.0);
    let figures = Engine::new(strategies).figures(&scene, 0, (&light, light.at)).unwrap();
    assert_eq!((figures[0].overlay.name(), &figures[0].points[..]), ("centre", &[light.at][..]));
}

#[test]
fn a_name_does_not_make_a_strategy_the_reference() {
    static IMPOSTOR: Strategy = Strategy { name: "reference", ..MARKER };
    assert!(!Setup::new(&IMPOSTOR).is_reference() && Setup::reference(4).unwrap().is_reference());
    let count = |role| Strategies::default().iter().filter(|it| it.role() == role).count();
    let roles = [StrategyRole::Contender, StrategyRole::Baseline, StrategyRole::Reference];
    assert_eq!(roles.map(count), [6, 2, 1]);
}

#[test]
fn reading_a_setting_as_another_kind_panics() {
    let misreadings: [fn(&Values); 4] = [
        |values| _ = SIDE.number(values),
        |values| _ = STEPS.is_on(values),
        |values| _ = STEPS.is(values, "left"),
        |values| _ = SIDE.is(values, "lfet"),
    ];
    for misread in misreadings {
        assert!(std::panic::catch_unwind(|| misread(&Values::new())).is_err());
    }
    assert!(SIDE.is(&Values::new(), "left") && STEPS.number(&Values::new()) == 3.0);
}

#[test]
fn each_way_to_miswrite_a_setup_has_its_error() {
    let (scene, strategies) = (Scene::new(8, 8).unwrap(), Strategies::default().with(&MARKER));
    let error = |text| Setup::parse(text, &scene, &strategies).unwrap_err();
    assert!(matches!(error("marke"), SetupError::UnknownStrategy(name, _) if name == "marke"));
    assert!(matches!(error("marker:step=1"), SetupError::UnknownSetting("marker", ..)));
    assert_eq!(error("marker:steps"), SetupError::NotAnAssignment);
    assert!(matches!(error("marker:steps=10"), SetupError::Value(it) if it.setting == "steps"));
}
