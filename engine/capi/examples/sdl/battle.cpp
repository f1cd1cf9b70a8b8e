// A game that owns its loop, its window and its renderer, and draws the built-in battle.
//
//     battle [UNITS [PICTURE.bmp]]
//
// A click sends the first player's army there. Left alone, it ends by printing the hash that
// `phalanx run --units UNITS` prints. With a picture to write, it runs as fast as it can.

#include <SDL.h>
#include <phalanx.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int width = 1280, height = 720;
constexpr SDL_Color colors[] = {{150, 150, 150, 255}, {80, 150, 255, 255}, {255, 110, 70, 255}};

void check(PhxStatus status) {
    if (status != PHX_OK) {
        throw std::runtime_error(phx_last_error());
    }
}

template <typename Handle, PhxStatus (*destroy)(Handle)> struct Owned {
    Handle handle{};
    Owned() = default;
    Owned(const Owned &) = delete;
    Owned &operator=(const Owned &) = delete;
    ~Owned() { destroy(handle); }
    operator Handle() const { return handle; }
};

template <typename Struct> Struct sized() {
    Struct zeroed{};
    zeroed.size = sizeof zeroed;
    return zeroed;
}

class Game {
public:
    explicit Game(uint32_t units) {
        Owned<PhxRegistry, phx_registry_destroy> registry;
        Owned<PhxContent, phx_content_destroy> content;
        const auto built_in = sized<PhxLayer>();
        check(phx_registry_create(&registry.handle));
        check(phx_content_load(registry, &built_in, 1, &content.handle));

        auto settings = sized<PhxSettings>();
        settings.battle_units = units;
        settings.threads = static_cast<uint32_t>(SDL_GetCPUCount());
        check(phx_sim_create(content, &settings, &sim.handle));
        check(phx_snapshot_create(&snapshot.handle));
        check(phx_sim_progress(sim, &progress));
        zoom = std::min(width / progress.map_size[0], height / progress.map_size[1]);
    }

    bool is_over() const { return progress.tick >= progress.end || progress.is_over; }
    uint32_t milliseconds_played() const {
        return progress.tick * 1000 / progress.ticks_per_second;
    }

    uint64_t hash() const {
        uint64_t hash;
        check(phx_sim_hash(sim, &hash));
        return hash;
    }

    void step() {
        check(phx_sim_step(sim));
        check(phx_sim_progress(sim, &progress));
        check(phx_sim_capture(sim, 0, snapshot, &batches));
    }

    void charge(int x, int y) {
        auto everywhere = sized<PhxArea>();
        everywhere.radius = progress.map_size[0] + progress.map_size[1];
        everywhere.allies_of = 1;
        std::vector<PhxId> army(progress.objects);
        auto command = sized<PhxCommand>();
        check(phx_sim_find(sim, &everywhere, army.data(), army.size(), &command.object_count));

        PhxArgument to{};
        to.name = "to";
        to.value_type = PHX_TYPE_VEC2;
        to.numbers[0] = static_cast<float>(x) / zoom;
        to.numbers[1] = static_cast<float>(y) / zoom;
        command.order = "AttackMove";
        command.arguments = &to;
        command.argument_count = 1;
        command.objects = army.data();
        command.player = 1;
        check(phx_sim_order(sim, &command));
    }

    void draw(SDL_Renderer *renderer) const {
        SDL_SetRenderDrawColor(renderer, 24, 32, 24, 255);
        SDL_RenderClear(renderer);
        for (size_t index = 0; index < batches; index++) {
            draw_batch(renderer, index);
        }
        size_t count;
        check(phx_snapshot_cues(snapshot, nullptr, 0, &count));
        std::vector<PhxCue> cues(count);
        check(phx_snapshot_cues(snapshot, cues.data(), cues.size(), &count));
        SDL_SetRenderDrawColor(renderer, 255, 240, 150, 255);
        for (const PhxCue &cue : cues) {
            if (cue.kind == PHX_CUE_SHOT) {
                SDL_RenderDrawLineF(renderer, cue.position[0] * zoom, cue.position[1] * zoom,
                                    cue.target[0] * zoom, cue.target[1] * zoom);
            }
        }
    }

private:
    void draw_batch(SDL_Renderer *renderer, size_t index) const {
        auto batch = sized<PhxBatch>();
        const void *column;
        check(phx_snapshot_batch(snapshot, index, &batch));
        check(phx_snapshot_column(snapshot, index, "health", sizeof(float), &column));
        const auto *health = static_cast<const float *>(column);
        const float side = std::max(2.0f, (batch.bounds[3] - batch.bounds[0]) * zoom);
        for (size_t row = 0; row < batch.count; row++) {
            if (batch.marks[row] & PHX_MARK_HIDDEN) {
                continue;
            }
            const SDL_Color color = colors[batch.teams[row] % std::size(colors)];
            const float glow = 0.3f + 0.7f * (health ? health[row] : 1.0f);
            const auto dim = [glow](Uint8 channel) { return static_cast<Uint8>(channel * glow); };
            const float *at = &batch.positions[3 * row];
            const SDL_FRect box{at[0] * zoom - side / 2, at[1] * zoom - side / 2, side, side};
            SDL_SetRenderDrawColor(renderer, dim(color.r), dim(color.g), dim(color.b), 255);
            SDL_RenderFillRectF(renderer, &box);
        }
    }

    Owned<PhxSim, phx_sim_destroy> sim;
    Owned<PhxSnapshot, phx_snapshot_destroy> snapshot;
    PhxProgress progress = sized<PhxProgress>();
    size_t batches = 0;
    float zoom = 1;
};

void check_sdl(bool is_fine) {
    if (!is_fine) {
        throw std::runtime_error(SDL_GetError());
    }
}

void write_picture(SDL_Renderer *renderer, const char *path) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    check_sdl(picture);
    const bool is_written = !SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24,
                                                  picture->pixels, picture->pitch) &&
                            !SDL_SaveBMP(picture, path);
    SDL_FreeSurface(picture);
    check_sdl(is_written);
}

void play(Game &game, SDL_Renderer *renderer, const char *picture) {
    const Uint32 started = SDL_GetTicks();
    while (!game.is_over()) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) {
                return;
            }
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                game.charge(event.button.x, event.button.y);
            }
        }
        game.step();
        game.draw(renderer);
        if (picture && game.is_over()) {
            write_picture(renderer, picture);
        }
        SDL_RenderPresent(renderer);
        const Uint32 now = SDL_GetTicks() - started;
        if (!picture && now < game.milliseconds_played()) {
            SDL_Delay(game.milliseconds_played() - now);
        }
    }
}

} // namespace

int main(int count, char **arguments) try {
    Game game(count > 1 ? static_cast<uint32_t>(std::stoul(arguments[1])) : 1000);
    SDL_Window *window;
    SDL_Renderer *renderer;
    check_sdl(!SDL_Init(SDL_INIT_VIDEO));
    check_sdl(!SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer));
    play(game, renderer, count > 2 ? arguments[2] : nullptr);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    std::printf("hash %016" PRIx64 "\n", game.hash());
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
