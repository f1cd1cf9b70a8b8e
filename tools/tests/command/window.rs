//! Works the viewer's real window with a mouse and keys, on an X server of its own.

mod gpu {
    use std::io::{BufRead, BufReader, Read};
    use std::path::{Path, PathBuf};
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use crate::{Desk, parse};

    const SCENARIO: &str = r#"(
        players: [(name: "blue")],
        objects: [
            (template: "MeridianTank", player: "blue", at: (460, 525)),
            (template: "MeridianTank", player: "blue", at: (460, 475)),
        ],
    )"#;
    const SIZE: [u32; 2] = [320, 240];
    const PATIENCE: Duration = Duration::from_secs(180);

    /// A child process that does not outlive a failed test.
    struct Process(Child);

    impl Drop for Process {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }

    struct Screen {
        name: String,
        /// The server keeps its pixels here, as an XWD file.
        file: PathBuf,
        _server: Process,
    }

    impl Screen {
        fn start(folder: &Path) -> Self {
            let mut command = Command::new("Xvfb");
            command
                .args("-displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24 -fbdir".split(' '));
            let mut server =
                Process(command.arg(folder).stdout(Stdio::piped()).spawn().expect("Xvfb"));
            let mut number = String::new();
            BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
            let name = format!(":{}", number.trim().parse::<u32>().expect("a display's number"));
            Self { name, file: folder.join("Xvfb_screen0"), _server: server }
        }

        fn xdotool(&self, arguments: &str) -> String {
            let mut command = Command::new("xdotool");
            let done = command.args(arguments.split(' ')).env("DISPLAY", &self.name).output();
            let done = done.expect("xdotool");
            assert!(
                done.status.success(),
                "{arguments}: {}",
                String::from_utf8_lossy(&done.stderr)
            );
            String::from_utf8(done.stdout).unwrap().trim().to_owned()
        }

        /// Whether there is team paint within a few pixels.
        fn is_blue(&self, [x, y]: [u32; 2]) -> bool {
            let file = fs::read(&self.file).unwrap();
            let field = |n: usize| u32::from_be_bytes(file.as_chunks().0[n]);
            let (start, stride) = (field(0) + 12 * field(19), field(12));
            let mut near = (y - 4..y + 4)
                .flat_map(|y| (x - 4..x + 4).map(move |x| start + y * stride + 4 * x));
            near.any(|at| file[at as usize] > file[at as usize + 2].saturating_add(90))
        }
    }

    /// Where a place is in a window in the screen's corner, with the camera 200 above (500, 500).
    fn pixel([x, y]: [f32; 2], [width, height]: [u32; 2]) -> [u32; 2] {
        let zoom = height as f32 / 128.0;
        [width as f32 / 2.0 + (x - 500.0) * zoom, height as f32 / 2.0 - (y - 500.0) * zoom]
            .map(|it| it as u32)
    }

    #[expect(clippy::disallowed_methods, reason = "it waits for another process")]
    fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
        let started = Instant::now();
        while !is_so() {
            assert!(started.elapsed() < PATIENCE, "still waiting until {what}");
            thread::sleep(Duration::from_millis(100));
        }
    }

    #[test]
    #[ignore = "needs a Vulkan device, Xvfb and xdotool"]
    fn a_window_takes_a_selection_and_an_order_and_survives_200_resizes() {
        let desk = Desk::new();
        desk.write("s.ron", SCENARIO);
        let screen = Screen::start(desk.0.path());
        let mut command = desk
            .command("view s.ron --size 320x240 --camera 500,500,200,90,89 --dump end.json --json");
        command
            .env("DISPLAY", &screen.name)
            .env_remove("WAYLAND_DISPLAY")
            .env("PHALANX_VALIDATION", "1");
        let mut viewer = Process(command.stdout(Stdio::piped()).spawn().unwrap());
        let window = screen.xdotool("search --sync --onlyvisible --name Phalanx");
        let mut wait_for_tank = |at, size| {
            wait_until(&format!("a tank shows at {at:?}"), || {
                assert_eq!(viewer.0.try_wait().unwrap(), None, "the viewer has ended");
                screen.is_blue(pixel(at, size))
            });
        };
        screen.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window} key F1"));
        wait_for_tank([460.0, 525.0], SIZE);
        wait_for_tank([460.0, 475.0], SIZE);

        let goal = [545.0, 525.0];
        let [from, to, click] = [[435.0, 545.0], [485.0, 505.0], goal].map(|at| {
            let [x, y] = pixel(at, SIZE);
            format!("mousemove {x} {y}")
        });
        // On a busy machine the first try can come too early. Once the tank has left, a try does nothing.
        wait_until("the tank sets off", || {
            screen.xdotool(&format!("{from} mousedown 1 {to} mouseup 1 {click} click 3 sleep 1"));
            !screen.is_blue(pixel([460.0, 525.0], SIZE))
        });
        wait_for_tank(goal, SIZE);

        // A window of X cannot be empty, so one pixel and a hidden window stand in for that.
        for step in 0..200 {
            let [width, height] =
                if step % 20 == 0 { [1, 1] } else { [1 + step * 37 % 300, 1 + step * 53 % 200] };
            let hiding = if step % 50 == 0 {
                format!(" windowunmap {window} sleep 0.2 windowmap {window}")
            } else {
                String::new()
            };
            screen.xdotool(&format!("windowsize {window} {width} {height}{hiding} sleep 0.05"));
        }
        screen.xdotool(&format!("windowsize {window} 600 300"));
        wait_for_tank(goal, [600, 300]);

        screen.xdotool(&format!("windowfocus --sync {window} key ctrl+q"));
        wait_until("the viewer ends", || viewer.0.try_wait().unwrap().is_some());
        assert!(viewer.0.wait().unwrap().success());
        let mut report = String::new();
        viewer.0.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        assert_eq!(parse(&report)["validation"], serde_json::json!([]));
        let objects = &parse(&desk.read("end.json"))["objects"];
        let [ordered, other] = [0, 1].map(|n| objects[n]["position"][0].as_f64().unwrap());
        assert!(ordered > 530.0 && other == 460.0, "{ordered} {other}");
    }
}
