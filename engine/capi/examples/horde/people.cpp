// The bell, the fever, poison and trophies: an order, a veto, a stat and a reward.

#include "horde.hpp"

namespace {

using Modifier = phx::Name<"Modifier">;
using Resource = phx::Name<"Resource">;
using Stat = phx::Name<"Stat">;

// The engine's orders, messages and effects.

struct Enter {
    phx::Id target;
    PHX_STRUCT(Enter, target)
};
struct Killed {
    PhxTeam team;
    PHX_STRUCT(Killed, team)
};
struct Hit {
    float amount;
    phx::Chars<16> damage_type, death_type;
    phx::Id source;
    PhxTeam team;
    bool fatal;
    PHX_STRUCT(Hit, amount, damage_type, death_type, source, team, fatal)
};
struct Deposit {
    PhxTeam team;
    Resource resource;
    int64_t amount;
    PHX_STRUCT(Deposit, team, resource, amount)
};

// The engine's questions, and an answer.

struct Stacks {
    phx::Id object;
    PHX_STRUCT(Stacks, object)
};
struct Stack {
    Modifier modifier;
    phx::Id source;
    PhxTeam team;
    PHX_STRUCT(Stack, modifier, source, team)
};
struct ModifiedStats {
    Modifier modifier;
    PHX_STRUCT(ModifiedStats, modifier)
};
struct StatOf {
    phx::Id object;
    Stat stat;
    float base;
    PHX_STRUCT(Stat, object, stat, base)
};
struct Relation {
    PhxTeam team, other;
    PHX_STRUCT(Relation, team, other)
};

constexpr const char *FEVERISH = "nobody lets the bitten in";

// Calls its owner's people inside. The dead hear it too.
struct Bell : phx::Class {
    // Who comes, from how far, and how far it can be heard.
    phx::Name<"KindOf"> calls;
    float radius = 0, reach = 0;
    PHX_STRUCT(Bell, calls, radius, reach)

    using Obeys = phx::Types<Ring>;
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY;

    PhxAnswer obey(State &, const Ring &, phx::Row row) const {
        phx::Vec2 at = row.position().xy();
        PhxArea area{};
        std::tie(area.center[0], area.center[1], area.radius) = std::tuple(at.x, at.y, radius);
        std::tie(area.allies_of, area.kind) = std::tuple(row.team(), &calls.index);
        for (phx::Id villager : calls ? row.find(area) : std::vector<phx::Id>()) {
            row.order(villager, Enter{row.id()});
        }
        row.defer(Noise{at, reach});
        return phx::done;
    }
};

// Keeps its object out of buildings while that has a modifier.
struct Fever : phx::Class {
    Modifier modifier;
    PHX_STRUCT(Fever, modifier)

    using Vetoes = phx::Types<Enter>;
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY;

    const char *veto(State &, const Enter &, phx::Row row) const {
        auto stacks = row.ask<Stack>(Stacks{row.id()});
        return std::ranges::count(stacks, modifier, &Stack::modifier) > 0 ? FEVERISH : nullptr;
    }
};

// Hurts its object for as long as that has any POISON, and sleeps otherwise.
struct Poisonable : phx::Class {
    // The time between two hits.
    phx::Ticks delay;
    PHX_STRUCT(Poisonable, delay)
    Stat poison;
    float ticks_per_second = 0;

    struct State {
        // When the next hit is due. A new stack wakes it sooner.
        uint32_t due;
        PHX_STRUCT(State, due)
    };
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY | PHX_CLASS_STARTS_ASLEEP;

    void install(PhxInstall &install) {
        poison = {phx::result<PhxName>(phx_setup_find, install.setup, "Stat", "POISON")};
        ticks_per_second = static_cast<float>(install.ticks_per_second);
        phx::check(phx_setup_wake_on_stat(install.setup, poison.index));
    }

    uint32_t update(State &state, phx::Row row) const {
        auto stacks = row.ask<Stack>(Stacks{row.id()});
        auto latest = std::find_if(stacks.rbegin(), stacks.rend(), [&](const Stack &stack) {
            return std::ranges::count(row.ask<Stat>(ModifiedStats{stack.modifier}), poison) > 0;
        });
        if (latest == stacks.rend()) {
            return PHX_FOREVER;
        }
        if (row.tick() >= state.due) {
            state.due = row.tick() + delay.count;
            float in_a_tick = row.ask<float>(StatOf{row.id(), poison, 0})[0] / ticks_per_second;
            float amount = in_a_tick * static_cast<float>(delay.count);
            row.send(row.id(),
                     Hit{amount, "POISON", "POISONED", latest->source, latest->team, false});
        }
        return state.due - row.tick();
    }
};

// Pays its owner for each enemy that its object kills.
struct Trophy : phx::Class {
    struct Amount {
        Resource resource;
        int64_t amount;
        PHX_STRUCT(Amount, resource, amount)
    };
    // What each is worth, such as `GOLD 1`.
    phx::List<Amount, 8> pays;
    PHX_STRUCT(Trophy, pays)

    using Hears = phx::Types<Killed>;
    static constexpr uint32_t flags = PHX_CLASS_STATIONARY;

    void on(State &, const Killed &victim, phx::Row row) const {
        auto relation = row.ask<phx::Chars<8>>(Relation{row.team(), victim.team})[0];
        if (std::string_view(relation.text) == "Enemy") {
            for (const auto &[resource, amount] : pays) {
                row.defer(Deposit{row.team(), resource, amount});
            }
        }
    }
};

} // namespace

void add_people(phx::Registry &registry) {
    phx::check(phx_registry_declare(registry, "Stat", "POISON"));
    phx::check(phx_registry_add_refusal(registry, "FEVERISH", FEVERISH));
    registry.add<Ring>(PHX_ROLE_ORDER).add_class<Bell>().add_class<Fever>();
    registry.add_class<Poisonable>().add_class<Trophy>();
}
