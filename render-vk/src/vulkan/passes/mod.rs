//! A frame's passes, in order.

mod cull;
mod fog;
mod land;
mod library;
mod lights;
mod materials;
mod noise;
#[cfg(feature = "egui")]
mod overlay;
mod patches;
mod pipelines;
mod post;
mod records;
mod scene;
mod shadows;

pub(super) use cull::CullCounters;
use cull::{Culling, List};
use fog::Fog;
use land::Land;
use library::Library;
use materials::PartDrawer;
use pipelines::{OutputPipelines, Pipelines};
use post::RenderTargets;
use scene::Scene;
use shadows::Shadows;

use super::gpu::{Bindings, Commands, Image, Layouts};
use super::quality::Settings;
use super::{Result, Target};
use crate::frame::Frame;
use crate::model::Models;

/// What lasts from frame to frame.
pub(super) struct Passes {
    #[cfg(feature = "egui")]
    pub overlay: overlay::Overlay,
    settings: Settings,
    pipelines: Pipelines,
    noise: Option<Image>,
    culling: Culling,
    shadows: Shadows,
    library: Option<Library>,
    land: Option<Land>,
    fog: Option<Fog>,
    render_targets: Option<RenderTargets>,
    finishing: Option<OutputPipelines>,
}

impl Passes {
    pub(super) fn new(layouts: &Layouts, settings: Settings) -> Result<Self> {
        Ok(Self {
            #[cfg(feature = "egui")]
            overlay: overlay::Overlay::default(),
            settings,
            pipelines: Pipelines::new(layouts, settings.samples)?,
            noise: None,
            culling: Culling::new(layouts)?,
            shadows: Shadows::new(&layouts.gpu, settings.shadow_size)?,
            library: None,
            land: None,
            fog: None,
            render_targets: None,
            finishing: None,
        })
    }

    pub(super) fn record(
        &mut self,
        commands: &mut Commands,
        frame: &Frame,
        models: &Models,
        target: &Target,
    ) -> Result<()> {
        let Self { pipelines, culling, shadows, settings, .. } = self;
        // The last frame may still be reading what this one overwrites.
        commands.barrier();
        let library = renew(
            commands,
            &mut self.library,
            |old| old.is_of(models),
            |c| Library::new(c, models),
        )?;
        let land =
            renew(commands, &mut self.land, |old| old.is_of(frame), |c| Land::new(c, frame))?;
        let fog = renew(commands, &mut self.fog, |old| old.is_of(frame), |c| Fog::new(c, frame))?;
        let noise = renew(commands, &mut self.noise, |_| true, noise::image)?;
        let fits = |old: &RenderTargets| old.is_for(target);
        let render_targets = renew(commands, &mut self.render_targets, fits, |c| {
            RenderTargets::new(c, target, settings)
        })?;
        let fits = |old: &OutputPipelines| old.format == target.format;
        let finishing = renew(commands, &mut self.finishing, fits, |c| {
            OutputPipelines::new(c.layouts, target.format)
        })?;
        library.catch_up(commands, models)?;
        culling.prepare(commands, frame.instances.len(), library)?;
        #[cfg(feature = "egui")]
        self.overlay.upload(commands)?;

        let scene = Scene::new(frame, land, fog, target.size, settings);
        let cell_pixels =
            settings.cell_pixels * target.size[1] as f32 / render_targets.size()[1] as f32;
        let patches = land.patches(commands, &scene, cell_pixels)?;
        let [models, meshes, bones, clips, keys, parts] = library.tables();
        let [draws, counters, drawn, listed, posed] = culling.tables();
        let instances = commands.stage(&frame.instances)?;
        let bindings = Bindings {
            scene: commands.stage(std::slice::from_ref(&scene))?,
            storage: [
                instances, models, meshes, bones, clips, keys, draws, counters, drawn, listed,
                posed, parts,
            ],
            images: [&shadows.sun, &shadows.lamps, &land.heights, &land.cover, noise, &fog.image],
        };
        commands.bind_frame(&bindings)?;
        commands.barrier();
        commands.end_pass("upload");

        culling.run(commands, library);
        commands.end_pass("cull and pose");

        let draw_models = |commands: &mut Commands, list| culling.draw(commands, library, list);
        let parts = PartDrawer {
            materials: &library.materials,
            in_use: &library.parts_in_use(&frame.instances),
            draws: &|part, list| culling.part_draws(library, part, list),
        };
        shadows.draw_sun(commands, |commands| {
            if !land.is_level && settings.has_ground_shadows {
                patches.draw(commands.bind(&pipelines.ground_in_sun));
            }
            draw_models(commands.bind(&pipelines.model_in_sun), List::Sun);
            parts.shadows(commands, &pipelines.cutout_in_sun, List::Sun, [0; 2])
        })?;
        shadows.draw_lamps(commands, scene.lamps, |commands, [lamp, face]| {
            draw_models(commands.bind(&pipelines.model_in_lamp), List::Lamp(lamp));
            parts.shadows(commands, &pipelines.cutout_in_lamp, List::Lamp(lamp), [lamp, face])
        })?;
        commands.end_pass("shadows");

        commands.render(render_targets.scene(scene.haze), |commands| {
            // What lies on the ground comes before the models, so that it can never cover them.
            patches.draw(commands.bind(&pipelines.ground));
            let cells = if land.is_level { 1 } else { 4 };
            commands.arguments([cells, 0, 0, 0]);
            commands.draw_each(&pipelines.marks, 6 * cells * cells, &frame.marks)?;
            commands.bind(&pipelines.contacts).draw_indirect(culling.quad_for_each_model());
            let for_parts = [&pipelines.opaque_parts, &pipelines.cutout_parts];
            draw_models(commands.bind(&pipelines.solid_models), List::Solid);
            parts.surfaces(commands, for_parts, List::Solid)?;
            draw_models(commands.bind(&pipelines.faded_models), List::Faded);
            parts.surfaces(commands, for_parts, List::Faded)?;
            parts.translucent(commands, &pipelines.translucent_parts)?;
            commands.bind(&pipelines.icons).draw_indirect(culling.quad_for_each_icon());
            commands.draw_each(&pipelines.particles, 6, &frame.particles)?;
            commands.draw_each(&pipelines.beams, 6, &frame.beams)
        })?;
        commands.end_pass("scene");

        render_targets.bloom(commands, pipelines)?;
        commands.end_pass("bloom");

        render_targets.finish(commands, finishing, target, |commands| {
            commands.draw_each(&finishing.bars, 6, &frame.bars)?;
            #[cfg(feature = "egui")]
            self.overlay.draw(commands, finishing, target.size)?;
            Ok(())
        })?;
        commands.end_pass("tone map and overlay");
        Ok(())
    }
}

/// What a slot holds, after replacing that if it no longer fits.
fn renew<'a, T: Send + 'static>(
    commands: &mut Commands,
    slot: &'a mut Option<T>,
    fits: impl FnOnce(&T) -> bool,
    make: impl FnOnce(&mut Commands) -> Result<T>,
) -> Result<&'a mut T> {
    if let Some(old) = slot.take_if(|old| !fits(old)) {
        commands.retire(old);
    }
    match slot {
        Some(kept) => Ok(kept),
        None => Ok(slot.insert(make(commands)?)),
    }
}
