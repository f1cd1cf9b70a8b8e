// The wave director: a world module, and the order that starts it.

#include "horde.hpp"

namespace {

// A wave comes out of the ground at this many in a tick, so that it makes no tick long.
constexpr uint32_t PER_TICK = 20;

struct AttackMove {
    phx::Vec2 to;
    PHX_STRUCT(AttackMove, to)
};
struct Players {
    PHX_STRUCT(Players)
};
struct Player {
    PhxTeam team;
    phx::Chars<256> name;
    PHX_STRUCT(Player, team, name)
};

// A script's order to send ever larger waves from the edge of the map.
struct Director;
struct StartWaves {
    phx::Chars<256> player;
    phx::Name<"template"> template_;
    phx::Vec2 goal;
    // How many the first has. Each later one has half as many more.
    uint32_t size;
    // The ticks between two.
    phx::Ticks every;
    PHX_STRUCT(StartWaves, player, template_, goal, size, every)

    using Module = Director;
    void apply(Director &director, phx::Sim sim) const;
};

struct Director {
    phx::Optional<StartWaves> plan;
    uint32_t next_at = 0;
    // How many of this wave are still to come, and from which side.
    uint32_t left = 0;
    phx::Vec2 side;
    PHX_STRUCT(Director, plan, next_at, left, side)

    static constexpr const char *function_name = "horde.waves";
    static constexpr uint32_t phase = PHX_PHASE_PRE_ASYNC;

    void run(phx::Sim sim) {
        if (!plan.is_present) {
            return;
        }
        StartWaves &waves = plan.value;
        PhxProgress now = sim.progress();
        auto random = phx::result<PhxRandom>(phx_sim_random, sim.raw, uint64_t{0});
        if (now.tick >= next_at) {
            next_at += waves.every.count;
            side = direction(random);
            left += waves.size;
            waves.size = std::min(waves.size + waves.size / 2, PER_TICK * waves.every.count);
        }
        std::vector<PhxSpawn> spawns(std::min(left, PER_TICK));
        if (spawns.empty()) {
            return;
        }
        left -= static_cast<uint32_t>(spawns.size());
        PhxTeam team = team_named(waves.player.text, sim);
        for (PhxSpawn &spawn : spawns) {
            spawn = phx::Sim::spawn_of(sim.name(waves.template_), team, at_the_edge(random, now));
        }
        sim.order(sim.spawn(spawns), AttackMove{waves.goal});
    }

    phx::Vec2 at_the_edge(PhxRandom &random, const PhxProgress &now) const {
        phx::Vec2 off = direction(random);
        float spread = phx_random_between(&random, 0, 0.4f);
        phx::Vec2 way{side.x + off.x * spread, side.y + off.y * spread};
        float longer = std::max(std::abs(way.x), std::abs(way.y));
        auto along = [&](float part, float size) {
            return size / 2 + part / longer * size * 0.48f;
        };
        return {along(way.x, now.map_size[0]), along(way.y, now.map_size[1])};
    }

    static phx::Vec2 direction(PhxRandom &random) {
        float unit[2];
        phx_random_direction(&random, unit);
        return {unit[0], unit[1]};
    }

    static PhxTeam team_named(std::string_view name, phx::Sim sim) {
        for (const Player &player : sim.ask<Player>(Players{})) {
            if (player.name.text == name) {
                return player.team;
            }
        }
        throw std::invalid_argument("there is no player `" + std::string(name) + "`");
    }
};

void StartWaves::apply(Director &director, phx::Sim sim) const {
    director = {*this, sim.progress().tick, 0, {}};
}

} // namespace

void add_waves(phx::Registry &registry) {
    PhxDeclaration for_scripts{};
    for_scripts.is_for_scripts = true;
    registry.add_world_module<Director>().add<StartWaves>(PHX_ROLE_ORDER, for_scripts);
}
