use super::*;

#[test]
fn mistakes_are_reported_with_their_lines_before_any_object_appears() {
    let ini = "Object Thing
        Draw = W3DModelDraw Tag
          DefaultConditionState
            Modl = Crate
            ParticleSysBone = Smoke Puf
          End
        End
        ClientUpdate = Light Lamp
          Rang = 4
        End
      End
      ParticleSystem Puff
        Size = large
      End";
    let (_, problems) = load(Classes::standard(), ini);
    let found = problems.iter().map(|it| (it.location().unwrap().line(), it.message()));
    let expected = [(4, "`Modl`"), (5, "`Puf`"), (9, "`Rang`"), (13, "`large`")];
    assert_eq!((problems.warnings(), problems.errors()), (3, 1), "{}", problems.render(false));
    assert!(
        found.zip(expected).all(|(found, (line, word))| found.0 == line && found.1.contains(word))
    );
}

fn sage() -> Dialect {
    phalanx_rts::registry().dialect().clone()
}

#[test]
fn the_built_in_pack_has_no_mistakes() {
    let mut problems = Diagnostics::default();
    Stage::new(Classes::standard(), &sage(), &[Layer::builtin()], &mut problems);
    assert!(problems.is_empty(), "{}", problems.render(false));
}

#[test]
fn logic_knows_the_name_of_every_standard_class() {
    use phalanx_content::Interfaces;

    let (plain, sage) = (Dialect::new(), sage());
    for (name, _) in Classes::standard().iter() {
        // The others stand in for logic classes of SAGE.
        let of_view = Interfaces::DRAW | Interfaces::CLIENT_UPDATE;
        let is_logic =
            sage.reserved_class(name).is_some_and(|it| !it.interfaces.intersects(of_view));
        assert!(is_logic || plain.knows_class(name), "{name}");
    }
}

mod retail {
    use phalanx_content::Library;

    use super::*;

    #[test]
    #[ignore = "needs PHALANX_GENERALS_INI"]
    fn every_template_is_drawn_in_every_state_and_every_effect_plays() {
        let layers = [Layer::folder(std::env::var("PHALANX_GENERALS_INI").unwrap())];
        let (mut dialect, mut problems) = (sage(), Diagnostics::default());
        let mut stage = Stage::new(Classes::standard(), &dialect, &layers, &mut problems);
        assert_eq!(problems.errors(), 0, "{}", problems.render(false));
        assert!(
            problems.iter().all(|it| !it.message().starts_with("unknown key")),
            "{}",
            problems.render(false)
        );

        dialect.definition("FXList", phalanx_content::Repeat::Replace);
        let library = Library::load(&layers, &dialect, &mut problems);
        let mut legend = Legend::default();
        legend.conditions = CONDITIONS.map(str::to_owned).into();
        legend.templates =
            library.templates().iter().map(|it| TemplateInfo::new(it.name(), [9.0; 3])).collect();
        let effects: Vec<_> =
            library.definitions("FXList").iter().map(|it| it.name().to_owned()).collect();
        let cues: Vec<_> =
            (0..effects.len() as u32).map(|name| Cue { name, ..Cue::default() }).collect();
        legend.cues.insert(CueKind::EFFECT.0, effects);

        let (legend, mut frame) = (Arc::new(legend), Frame::default());
        for tick in 0..1 << CONDITIONS.len() {
            let mut snapshot = Snapshot::default();
            (snapshot.tick, snapshot.legend) = (tick, Arc::clone(&legend));
            let batch =
                |it: u32| Batch::new(it, &[Id(it.into())]).with(&[Conditions([tick.into(), 0])]);
            snapshot.batches = (0..legend.templates.len() as u32).map(batch).collect();
            stage.show(Arc::new(snapshot), if tick == 0 { &cues } else { &[] });
            stage.compose(&mut frame, [1280, 720], 1.0);
            assert!(frame.instances.len() > legend.templates.len() / 2);
            assert!(frame.particles.iter().all(|it| Vec3::from(it.position).is_finite()));
        }
        assert!(frame.particles.len() > 1000);
    }
}

#[test]
fn a_check_reports_what_is_ignored_in_the_models_that_templates_use() {
    let folder = tempfile::tempdir().unwrap();
    let extension = serde_json::json!({ "extensionsUsed": ["KHR_materials_sheen"] });
    let file = crate::gltf_file::File::arm().with(extension);
    for name in ["Arm.glb", "Bare.glb", "Unused.glb"] {
        std::fs::write(folder.path().join(name), file.binary()).unwrap();
    }
    let ini = "Object Bare\nEnd\nObject Thing\nDraw = W3DPropDraw Tag\nModelName = Arm\nEnd\nEnd";
    std::fs::write(folder.path().join("a.ini"), ini).unwrap();
    let (layers, mut problems) = ([Layer::folder(folder.path())], Diagnostics::default());
    Stage::new(Classes::standard(), &Dialect::new(), &layers, &mut problems)
        .check_models(&mut problems);
    let text = problems.render(false);
    assert_eq!((problems.warnings(), problems.errors()), (2, 0), "{text}");
    assert!(
        ["Arm.glb", "Bare.glb", "KHR_materials_sheen is ignored"]
            .iter()
            .all(|it| text.contains(it))
    );
}
