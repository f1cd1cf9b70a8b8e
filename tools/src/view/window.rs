//! The window, and the threads behind it.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use phalanx_render_vk::stage::Stage;
use phalanx_render_vk::{RenderError, Renderer};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::app::{App, connect};
use super::driver::Request;
use super::source::Source;
use super::watcher::Watcher;
use super::{DrawSummary, Options, Registries};
use crate::failure::Failure;
use crate::interrupt;

/// How long a frame waits while there is nothing to draw on.
const DOZE: Duration = Duration::from_millis(30);
/// After this many frames with no surface, the window is taken to be gone for good.
const MAX_LOST_FRAMES: u32 = 300;

pub(super) fn show(
    options: &Options,
    registries: &Registries<'_>,
    source: &mut Source,
    stage: Stage,
) -> Result<DrawSummary, Failure> {
    let events = EventLoop::new().map_err(|error| no_window(&error))?;
    let watcher = Watcher::new(source.folders(), registries);
    let (requests, inbox) = mpsc::channel();
    let (app, driver) = connect(options, source, stage, requests.clone())?;
    let mut handler = WindowHandler {
        app,
        size: options.size,
        rendering: options.rendering(),
        lost_frames: 0,
        open: None,
        frames: 0,
        drawn: None,
        failure: None,
    };

    thread::scope(|scope| {
        // Each thread ends when its guard is dropped, which a panic here does too.
        let (stop, stopped) = mpsc::channel();
        let guards = (stop, QuitOnDrop(requests.clone()));
        let named = |name: &str| thread::Builder::new().name(name.to_owned());
        named("watcher")
            .spawn_scoped(scope, move || watcher.run(&requests, &stopped))
            .map_err(Failure::Thread)?;
        let driver = named("simulation")
            .spawn_scoped(scope, move || driver.run(&inbox))
            .map_err(Failure::Thread)?;
        let ran = events.run_app(&mut handler);
        drop(guards);
        let driven = driver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        handler.failure.take().map_or(driven, Err)?;
        ran.map_err(|error| no_window(&error))
    })?;
    handler.drawn.ok_or_else(|| no_window(&"it was closed before it opened"))
}

/// winit starts its messages with a place in its own source.
fn no_window(cause: &impl ToString) -> Failure {
    let cause = cause.to_string();
    let plain = cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    Failure::Window(plain.map_or(&*cause, |(_, message)| message).trim_end_matches('.').to_owned())
}

struct QuitOnDrop(mpsc::Sender<Request>);

impl Drop for QuitOnDrop {
    fn drop(&mut self) {
        self.0.send(Request::Quit).ok();
    }
}

struct WindowHandler {
    app: App,
    size: [u32; 2],
    rendering: phalanx_render_vk::Options,
    /// How many frames in a row have found no surface to draw on.
    lost_frames: u32,
    open: Option<OpenWindow>,
    frames: u64,
    drawn: Option<DrawSummary>,
    failure: Option<Failure>,
}

struct OpenWindow {
    renderer: Renderer,
    egui: egui_winit::State,
    window: Arc<Window>,
}

impl WindowHandler {
    fn open(&self, events: &ActiveEventLoop) -> Result<OpenWindow, Failure> {
        let attributes = Window::default_attributes().with_title("Phalanx");
        let attributes = attributes.with_inner_size(LogicalSize::<u32>::from(self.size));
        let window = Arc::new(events.create_window(attributes).map_err(|error| no_window(&error))?);
        let renderer = Renderer::for_window(Arc::clone(&window), &self.rendering)?;
        let (context, viewport) = (egui::Context::default(), egui::ViewportId::ROOT);
        let egui = egui_winit::State::new(context, viewport, &*window, None, None, Some(4096));
        Ok(OpenWindow { renderer, egui, window })
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let Some(OpenWindow { renderer, egui, window }) = &mut self.open else { return Ok(()) };
        let size: [u32; 2] = window.inner_size().into();
        if size.contains(&0) || window.is_minimized() == Some(true) {
            thread::sleep(DOZE);
            return Ok(());
        }
        let (input, context) = (egui.take_egui_input(window), egui.egui_ctx().clone());
        let output = self.app.update(&context, input, size, renderer.stats());
        egui.handle_platform_output(window, output.platform_output);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        renderer.set_overlay(shapes, output.textures_delta, output.pixels_per_point);
        window.pre_present_notify();
        let (frame, models) = self.app.picture();
        match renderer.present(frame, models, size) {
            Ok(()) => (self.frames, self.lost_frames) = (self.frames + 1, 0),
            Err(RenderError::NoWindow(_)) if self.lost_frames < MAX_LOST_FRAMES => {
                self.lost_frames += 1;
                thread::sleep(DOZE);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn fail(&mut self, failure: Failure, events: &ActiveEventLoop) {
        self.failure.get_or_insert(failure);
        events.exit();
    }
}

impl ApplicationHandler for WindowHandler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(events) {
                Ok(open) => self.open = Some(open),
                Err(failure) => self.fail(failure, events),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.open) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => events.exit(),
            (WindowEvent::RedrawRequested, _) if !events.exiting() => match self.draw() {
                Ok(()) if self.app.wants_to_quit() => events.exit(),
                Ok(()) => {}
                Err(failure) => self.fail(failure, events),
            },
            (event, Some(open)) => drop(open.egui.on_window_event(&open.window, &event)),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if interrupt::is_requested() {
            events.exit();
        }
        self.open.iter().for_each(|open| open.window.request_redraw());
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.drawn = self.open.take().map(|open| DrawSummary::by(&open.renderer, self.frames));
    }
}
