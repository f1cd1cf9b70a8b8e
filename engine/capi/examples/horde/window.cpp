// The game in an SDL window, drawn by the engine's renderer. The arrows move the camera, B rings
// the bell, and V has the keep make a villager.

#include "horde.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_syswm.h>
#include <memory>

namespace {

constexpr PhxTeam VILLAGE = 1;

struct Labelled {
    phx::Chars<16> label;
    PHX_STRUCT(Labelled, label)
};
struct Produce {
    phx::Chars<16> template_;
    PHX_STRUCT(Produce, template_)
};
struct Resources {
    PhxTeam team;
    PHX_STRUCT(Resources, team)
};
struct Stock {
    phx::Chars<64> resource;
    int64_t amount;
    PHX_STRUCT(Stock, resource, amount)
};

PhxWindow handles_of(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    switch (SDL_GetWindowWMInfo(window, &info) ? info.subsystem : SDL_SYSWM_UNKNOWN) {
#ifdef SDL_VIDEO_DRIVER_X11
    case SDL_SYSWM_X11:
        return {PHX_WINDOW_XLIB, info.info.x11.display, info.info.x11.window};
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    case SDL_SYSWM_WAYLAND:
        return {PHX_WINDOW_WAYLAND, info.info.wl.display,
                reinterpret_cast<uintptr_t>(info.info.wl.surface)};
#endif
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    case SDL_SYSWM_WINDOWS:
        return {PHX_WINDOW_WIN32, info.info.win.hinstance,
                reinterpret_cast<uintptr_t>(info.info.win.window)};
#endif
    default:
        throw std::runtime_error("this example does not know the window's system");
    }
}

// Tells whether the window is still open.
bool take_input(phx::Sim sim, phx::Vec2 &centre) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : 0;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        centre.x += 30.0f * static_cast<float>((key == SDLK_RIGHT) - (key == SDLK_LEFT));
        centre.y += 30.0f * static_cast<float>((key == SDLK_UP) - (key == SDLK_DOWN));
        if (key == SDLK_b) {
            sim.order(sim.ask<phx::Id>(Labelled{"keep"}), Ring{}, VILLAGE);
        } else if (key == SDLK_v) {
            sim.order(sim.ask<phx::Id>(Labelled{"keep"}), Produce{"Villager"}, VILLAGE);
        }
    }
    return true;
}

std::string title_of(phx::Sim sim) {
    std::string title = "Horde";
    for (const auto &[resource, amount] : sim.ask<Stock>(Resources{VILLAGE})) {
        title +=
            amount == 0 ? "" : "  " + std::string(resource.text) + " " + std::to_string(amount);
    }
    return title;
}

} // namespace

void play(const phx::Content &content, phx::Sim sim, uint32_t end) {
    std::unique_ptr<SDL_Window, void (*)(SDL_Window *)> window(
        SDL_CreateWindow("Horde", 0, 0, 960, 600, SDL_WINDOW_RESIZABLE), SDL_DestroyWindow);
    if (!window) {
        throw std::runtime_error(SDL_GetError());
    }
    PhxWindow handles = handles_of(window.get());
    PhxRendererSettings settings{};
    settings.size = sizeof settings;
    settings.window = &handles;
    phx::Renderer renderer(
        phx::result<PhxRenderer>(phx_renderer_create, PhxContent(content), &settings));
    phx::Snapshot snapshot;

    PhxProgress now = sim.progress();
    phx::Vec2 centre{now.map_size[0] / 2, now.map_size[1] / 2};
    float owed = 1;
    for (uint64_t last = SDL_GetTicks64(); now.tick < end && take_input(sim, centre);) {
        uint64_t passed = SDL_GetTicks64() - last;
        last += passed;
        // A machine that cannot keep up plays more slowly.
        owed = std::min(owed + static_cast<float>(passed * now.ticks_per_second) / 1000, 8.0f);
        for (; owed >= 1 && now.tick < end; owed--, now = sim.progress()) {
            sim.step();
            sim.capture(snapshot, VILLAGE);
            phx::check(phx_renderer_show(renderer, snapshot));
        }
        int width = 0, height = 0;
        SDL_GetWindowSize(window.get(), &width, &height);
        PhxFrame frame{};
        std::tie(frame.size, frame.share) = std::tuple(uint32_t{sizeof frame}, owed);
        std::tie(frame.extent[0], frame.extent[1]) = std::tuple(width, height);
        std::tie(frame.target[0], frame.target[1]) = std::tuple(centre.x, centre.y);
        std::tie(frame.eye[0], frame.eye[1], frame.eye[2]) =
            std::tuple(centre.x, centre.y - 420, 480.0f);
        phx::check(phx_renderer_draw(renderer, &frame));
        SDL_SetWindowTitle(window.get(), title_of(sim).c_str());
    }
}
