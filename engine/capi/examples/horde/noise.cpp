// Noise, and the zombies that it draws.

#include "horde.hpp"

// How many seconds a noise hangs in the air.
constexpr uint32_t ECHO = 6;
// Noises that are within this many cells of each other count as one.
constexpr float BLUR = 8;

// The noises that can still be heard.
struct Noises {
    struct Echo {
        Noise noise;
        uint32_t until;
        PHX_STRUCT(Echo, noise, until)
    };
    phx::List<Echo, 1024> all;
    PHX_STRUCT(Noises, all)
};

void Noise::apply(Noises &noises, phx::Sim sim) const {
    PhxProgress now = sim.progress();
    auto is_gone = [&](const Noises::Echo &old) {
        bool is_drowned =
            old.noise.reach <= reach && distance(old.noise.at, at) < BLUR * now.cell_size;
        return now.tick >= old.until || is_drowned;
    };
    auto &all = noises.all;
    all.count =
        static_cast<uint32_t>(std::remove_if(all.begin(), all.end(), is_gone) - all.begin());
    all.push_back({*this, now.tick + ECHO * now.ticks_per_second});
}

namespace {

// Of the engine's types, a struct needs only the members that the game uses.
struct Fired {
    PHX_STRUCT(fired)
};
struct Errand {
    PHX_STRUCT(Errand)
};
struct Mission {
    phx::Optional<phx::Vec2> attack_move;
    PHX_STRUCT(Mission, attack_move)
};

// Makes a noise when its object fires.
struct Loud : phx::Class {
    // How far a shot can be heard.
    float reach = 0;
    PHX_STRUCT(Loud, reach)
    uint32_t half_an_echo = 0;

    struct State {
        // Until when the last noise will do.
        uint32_t fresh_until;
        PHX_STRUCT(State, fresh_until)
    };
    using Hears = phx::Types<Fired>;
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY;

    void install(PhxInstall &install) { half_an_echo = ECHO / 2 * install.ticks_per_second; }

    void on(State &state, const Fired &, phx::Row row) const {
        if (row.tick() >= state.fresh_until) {
            state.fresh_until = row.tick() + half_an_echo;
            row.defer(Noise{row.position().xy(), reach});
        }
    }
};

// With nothing else to do, it makes for the nearest noise that it hears, and fights on its way.
struct Shambler : phx::Class {
    // How often it listens.
    phx::Ticks delay;
    PHX_STRUCT(Shambler, delay)

    struct State {
        uint32_t hunt;
        PHX_STRUCT(State, hunt)
    };
    using Parts = phx::Types<const Errand>;
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY;

    // They take turns, so that a horde does not set off in one tick.
    void create(State &, phx::Row row) const {
        PhxRandom random = row.random();
        row.sleep(phx_random_whole(&random, 0, delay.count));
    }

    uint32_t update(State &state, phx::Row row) const {
        uint32_t progress = 0;
        bool is_idle = false;
        row.call(phx_context_mission, state.hunt, &progress, nullptr);
        if (progress != PHX_MISSION_UNDERWAY) {
            row.call(phx_context_end_mission, state.hunt);
        }
        row.call(phx_context_mission, state.hunt, nullptr, &is_idle);
        const Noises *noises = row.module<Noises>();
        if (const Noise *noise = noises && is_idle ? nearest(*noises, row) : nullptr) {
            Mission mission{noise->at};
            phx::Value value(mission);
            row.call(phx_context_begin_mission, &value.raw, &state.hunt);
        }
        return delay.count;
    }

    static const Noise *nearest(const Noises &noises, phx::Row row) {
        const Noise *best = nullptr;
        float least = INFINITY;
        for (const auto &[noise, until] : noises.all) {
            float away = distance(noise.at, row.position().xy());
            if (row.tick() < until && away < noise.reach && away < least) {
                std::tie(best, least) = std::tuple(&noise, away);
            }
        }
        return best;
    }
};

} // namespace

void add_noise(phx::Registry &registry) {
    registry.add_world_module<Noises>().add<Noise>(PHX_ROLE_EFFECT);
    registry.add_class<Loud>().add_class<Shambler>();
}
