// Classes in C++ with each interface, and the game's own parts, messages, events and world modules.
// Every tick is checked against a twin that is loaded from a save.

#include <cstdio>
#include <cstring>
#include <functional>
#include <phalanx.hpp>

#define EXPECT(condition)                                                                          \
    ((condition) ? void()                                                                          \
                 : throw std::logic_error("line " + std::to_string(__LINE__) + ": " #condition))

namespace {

constexpr char INI[] = R"(
Upgrade Polish
  Type = OBJECT
End
SpecialPower Blink
End
Object Golem
  Geometry = CYLINDER
  GeometryMajorRadius = 5
  Body = Clay Hide
    Toughness = 50
    Weakness = FLAME
  End
  Behavior = Diary Mind
    TriggeredBy = Polish
    SpecialPowerTemplate = Blink
    DamageTypes = NONE +FLAME
  End
End
Object Beacon
  Behavior = Lamp Light
  End
  Behavior = Wick Burn
  End
End
Object Moth
  Behavior = Eye Sight
  End
End
Object Ark
  Geometry = CYLINDER
  GeometryMajorRadius = 10
  Behavior = Hold Deck
    Seats = 1
  End
End
Object Walker
  Body = Clay Hide
    Toughness = 1
  End
  Locomotor = SET_NORMAL Boots
  Behavior = Legs Gait
  End
End
Locomotor Boots
  Surfaces = GROUND
  Speed = 60
  Acceleration = 600
  TurnRate = 720
End
)";

struct Health {
    float current, max;
    PHX_STRUCT(Health, current, max)
};
struct Grant {
    phx::Chars<16> upgrade;
    PHX_STRUCT(Grant, upgrade)
};
struct Cast {
    struct Target {
        phx::Optional<phx::Vec2> point;
        bool caster;
        PHX_STRUCT(Target, point, caster)
    };
    phx::Chars<16> power;
    Target target;
    PHX_STRUCT(Cast, power, target)
};
struct Enter {
    phx::Id target;
    PHX_STRUCT(Enter, target)
};
struct Refused {
    phx::Chars<32> code;
    PHX_STRUCT(refused, code)
};
struct Riders {
    phx::Id host;
    PHX_STRUCT(Riders, host)
};

// A body that one type of damage hurts twice as much.
struct Clay : phx::Class {
    float toughness = 0;
    phx::Name<"DamageType"> weakness;
    PHX_STRUCT(Clay, toughness, weakness)
    using Parts = phx::Types<Health>;

    void install(PhxInstall &install) {
        Health full{toughness, toughness};
        phx::Value value(full);
        phx::check(phx_setup_set_part(install.setup, &value.raw));
    }
    PhxAnswer take_hit(State &, const PhxHit &hit, phx::Row row) const {
        float dealt = hit.amount * (hit.damage_type == weakness.index ? 2.0f : 1.0f);
        float left = row.part<Health>(0).current -= dealt;
        return {left > 0 ? uint32_t{PHX_IMPACT_DAMAGED} : uint32_t{PHX_IMPACT_KILLED}, dealt,
                nullptr};
    }
};

// Keeps a note of each hook, in a state of some kilobytes.
struct Diary : phx::Class {
    PHX_STRUCT(Diary)
    struct State {
        phx::List<phx::Chars<16>, 300> notes;
        float burnt;
        PHX_STRUCT(State, notes, burnt)
    };

    void create(State &state, phx::Row) const { state.notes.push_back("born"); }
    void damaged(State &state, const PhxHit &hit, phx::Row) const { state.burnt += hit.dealt; }
    void upgrade(State &state, phx::Row) const { state.notes.push_back("polished"); }
    void collide(State &state, phx::Id, phx::Row) const { state.notes.push_back("bumped"); }
    void die(State &state, const PhxHit &, phx::Row) const { state.notes.push_back("dead"); }
    PhxAnswer cast(State &, const PhxCasting &casting, phx::Row row) const {
        row.position() = {casting.at[0], casting.at[1], 0};
        return phx::done;
    }
};

struct Glow {
    uint32_t level;
    PHX_STRUCT(Glow, level)
};
struct Flash {
    uint32_t level;
    PHX_STRUCT(Flash, level)
};
struct Stoke {
    uint32_t by;
    PHX_STRUCT(Stoke, by)
};
struct Dazzled {
    phx::Id by;
    uint32_t level;
    PHX_STRUCT(Dazzled, by, level)
};

// Raises a part that it shares, and wakes whoever watches that.
struct Wick : phx::Class {
    PHX_STRUCT(Wick)
    using Parts = phx::Types<Glow>;
    using Hears = phx::Types<Stoke>;

    void on(State &, const Stoke &stoke, phx::Row row) const {
        row.part<Glow>(0).level += stoke.by;
        row.call(phx_context_signal, "Glow");
    }
};

struct Lamp : phx::Class {
    PHX_STRUCT(Lamp)
    using Parts = phx::Types<const Glow>;
    static constexpr uint32_t flags = PHX_CLASS_STARTS_ASLEEP | PHX_CLASS_STATIONARY;

    void install(PhxInstall &install) { phx::check(phx_setup_wake_on_part(install.setup, "Glow")); }
    uint32_t update(State &, phx::Row row) const {
        row.announce(Flash{row.part<Glow>(0).level});
        if (row.part<Glow>(0).level > 100) {
            row.position().x++;
        }
        return PHX_FOREVER;
    }
};

struct Eye : phx::Class {
    PHX_STRUCT(Eye)
    using Hears = phx::Types<Flash>;

    void create(State &, phx::Row row) const {
        row.call(phx_context_subscribe, "Flash", PHX_NO_OBJECT, true);
    }
    void on(State &, const Flash &flash, phx::Row row) const {
        phx::Id lamp{row.chunk.source};
        // It sees the start of the tick, and its own message may have stoked the lamp since.
        EXPECT(flash.level - row.get<Glow>(lamp).value().level <= 1 && !row.get<Glow>(row.id()));
        row.report(Dazzled{lamp, flash.level});
        row.send(lamp, Stoke{1}, 5);
    }
};

struct Hold : phx::Class {
    uint32_t seats = 0;
    PHX_STRUCT(Hold, seats)

    void admit(PhxBoarding &boarding) const {
        EXPECT(phx::Sim{boarding.sim}.object({boarding.rider}).max_health > 0);
        EXPECT(phx_sim_remove(boarding.sim, boarding.rider) == PHX_ERROR_BUSY);
        boarding.refusal = boarding.aboard_count < seats ? nullptr : "the ark is full";
    }
};

struct Stroll {
    phx::Vec2 to;
    PHX_STRUCT(Stroll, to)
};

// Steers a locomotor itself, with an order that takes time.
struct Legs : phx::Class {
    PHX_STRUCT(Legs)
    using Obeys = phx::Types<Stroll>;

    PhxAnswer obey(State &, const Stroll &stroll, phx::Row row) const {
        row.call(phx_context_steer, &stroll.to.x);
        return stroll.to.x < 0 ? phx::refuse("the ark is full") : phx::begun;
    }
};

struct Tide {
    float level;
    PHX_STRUCT(Tide, level)
    static constexpr const char *function_name = "tide.rise";
    static constexpr uint32_t phase = PHX_PHASE_POST_ASYNC;

    void run(phx::Sim sim) {
        EXPECT(phx_sim_step(sim) == PHX_ERROR_BUSY);
        level++;
        PhxShape gauge{sizeof gauge, {}, {}, level, 0, {}, nullptr};
        phx::check(phx_sim_draw(sim, &gauge));
    }
};

phx::Registry registry() {
    phx::Registry registry;
    PhxDeclaration open{};
    open.is_published = open.is_shown = true;
    PhxWorldModule sea{};
    sea.height = [](void *, const void *tide, float, float) {
        return static_cast<const Tide *>(tide)->level;
    };
    // The classes come before the types that they name.
    registry.add_class<Clay>()
        .add_class<Diary>()
        .add_class<Wick>()
        .add_class<Lamp>()
        .add_class<Eye>();
    registry.add_class<Hold>()
        .add_class<Legs>()
        .add<Glow>(PHX_ROLE_PART, open)
        .add<Stroll>(PHX_ROLE_ORDER);
    registry.add<Flash>(PHX_ROLE_BROADCAST)
        .add<Stoke>(PHX_ROLE_MESSAGE)
        .add<Dazzled>(PHX_ROLE_EVENT);
    registry.add_world_module<Tide>(sea);
    phx::check(phx_registry_add_refusal(registry, "FULL", "the ark is full"));
    return registry;
}

phx::Content load(const phx::Registry &registry, const char *ini) {
    PhxFile file{"test.ini", reinterpret_cast<const uint8_t *>(ini), std::strlen(ini)};
    PhxLayer layers[] = {{sizeof(PhxLayer), nullptr, nullptr, 0},
                         {sizeof(PhxLayer), nullptr, &file, 1}};
    return registry.load(layers);
}

phx::Simulation simulation(const phx::Content &content) {
    PhxSettings settings{};
    settings.verify = settings.events = true;
    phx::Simulation sim(content, settings);
    sim.add_player("ours", 1);
    return sim;
}

void step(phx::Sim sim, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sim.step();
    }
}

bool fails(const char *expected, const std::function<void()> &work) {
    try {
        work();
    } catch (const phx::Error &error) {
        std::fputs(std::strstr(error.what(), expected) ? "" : error.what(), stderr);
        return std::strstr(error.what(), expected);
    }
    return false;
}

void every_interface_runs(const phx::Content &content) {
    auto sim = simulation(content);
    phx::Id golem = sim.spawn("Golem", 1, {100, 100});
    auto diary = [&] {
        std::string all;
        for (const auto &note : sim.get<Diary::State>(golem, "Mind").notes) {
            all += all.ends_with(note.text) ? "" : std::string(" ") + note.text;
        }
        return all;
    };
    phx::check(phx_sim_hit(sim, golem.bits, 5, "FLAME"));
    phx::check(phx_sim_hit(sim, golem.bits, 5, nullptr));
    EXPECT(sim.object(golem).health == 35 && sim.get<Diary::State>(golem, "Mind").burnt == 10);
    sim.send(golem, Grant{"Polish"});
    sim.order({&golem, 1}, Cast{"Blink", {phx::Vec2{300, 100}, false}}, 1);
    step(sim, 2);
    EXPECT(sim.object(golem).position[0] == 300);
    phx::Id walker = sim.spawn("Walker", 1, {302, 100});
    sim.order({&walker, 1}, Stroll{{330, 100}}, 1);
    step(sim, 60);
    EXPECT(sim.object(walker).position[0] > 310);
    phx::check(phx_sim_hit(sim, golem.bits, 99, nullptr));
    EXPECT(diary() == " born polished bumped dead");
}

void a_container_decides(const phx::Content &content) {
    auto sim = simulation(content);
    phx::Id ark = sim.spawn("Ark", 1, {100, 100});
    phx::Id riders[] = {sim.spawn("MeridianRifleman", 1, {115, 100}),
                        sim.spawn("MeridianRifleman", 1, {140, 100})};
    sim.order(riders, Enter{ark}, 1);
    std::string codes;
    for (int tick = 0; tick < 90; tick++) {
        sim.step();
        for (const Refused &refused : sim.events<Refused>()) {
            codes += refused.code.text;
        }
    }
    EXPECT(sim.ask<phx::Id>(Riders{ark}) == std::vector{riders[0]} && codes == "FULL");
}

void parts_messages_and_events_go_round(const phx::Content &content) {
    auto sim = simulation(content);
    phx::Id beacon = sim.spawn("Beacon", 1, {100, 100});
    sim.spawn("Moth", 1, {200, 100});
    step(sim, 3);
    EXPECT(sim.events<Dazzled>().empty());
    sim.send(beacon, Stoke{7});
    sim.step();
    EXPECT(sim.events<Dazzled>().at(0).by == beacon && sim.events<Dazzled>()[0].level == 7);

    // A message is on its way in this save.
    phx::Buffer save = sim.save();
    step(sim, 20);
    uint32_t level = sim.get<Glow>(beacon).level;
    auto other = simulation(content);
    other.load(save.text());
    step(other, 20);
    EXPECT(level > 9 && other.hash() == sim.hash());

    phx::Snapshot snapshot;
    sim.capture(snapshot);
    auto column = phx::result<const void *>(phx_snapshot_column, PhxSnapshot(snapshot), size_t{0},
                                            "Glow", sizeof(Glow));
    EXPECT(static_cast<const Glow *>(column)->level == level);

    sim.send(beacon, Stoke{100});
    EXPECT(fails("though its class is stationary", [&] { sim.step(); }));
}

void a_world_module_runs_and_is_the_terrain(const phx::Content &content) {
    struct Land {
        phx::Vec2 at;
        PHX_STRUCT(Land, at)
    };
    struct Place {
        float height;
        PHX_STRUCT(Place, height)
    };
    auto sim = simulation(content);
    Tide tide{2};
    phx::Value value(tide);
    phx::check(phx_sim_set_module(sim, &value.raw));
    auto shapes = [&] {
        return phx::Buffer(phx::result<PhxBuffer>(phx_sim_take_shapes, sim.raw, true));
    };
    step(sim, 2);
    EXPECT(shapes().text() == "[]");
    sim.step();
    EXPECT(shapes().text().find("\"radius\":5.0") != std::string::npos);
    phx::check(phx_sim_module(sim, phx::type_of<Tide>(), &tide));
    EXPECT(tide.level == 5 && sim.ask<Place>(Land{}).at(0).height == 5);
}

struct Deaf : phx::Class {
    struct Whisper {
        PHX_STRUCT(Whisper)
    };
    PHX_STRUCT(Deaf)
    using Hears = phx::Types<Whisper>;
    void on(State &, const Whisper &, phx::Row) const {}
};

struct Vandal : phx::Class {
    struct Half {
        float current;
        PHX_STRUCT(Health, current)
    };
    PHX_STRUCT(Vandal)
    using Parts = phx::Types<Half>;
};

struct Tantrum : phx::Class {
    PHX_STRUCT(Tantrum)
    uint32_t update(State &, phx::Row) const { throw std::runtime_error("I will not"); }
};

void mistakes_are_named(const phx::Content &content) {
    EXPECT(fails("the class Deaf: there is no message `Whisper`",
                 [] { load(registry().add_class<Deaf>(), ""); }));
    EXPECT(fails("lacks `Health.max`", [] {
        load(registry().add_class<Vandal>(), "Object A\nBehavior = Vandal V\nEnd\nEnd");
    }));
    auto sim = simulation(
        load(registry().add_class<Tantrum>(), "Object A\nBehavior = Tantrum T\nEnd\nEnd"));
    sim.spawn("A", 1, {});
    EXPECT(fails("I will not", [&] { sim.step(); }));

    auto typo =
        load(registry(), "Object A\nBody = Clay C\nTougness = 1\nWeakness = FLAMME\nEnd\nEnd");
    phx::Buffer warnings(phx::result<PhxBuffer>(phx_content_warnings, PhxContent(typo)));
    EXPECT(warnings.text().find("`Toughness`") != std::string::npos &&
           warnings.text().find("`FLAME`") != std::string::npos);

    sim = simulation(content);
    phx::Id golem = sim.spawn("Golem", 1, {});
    EXPECT(fails("unknown name `Shine`", [&] { sim.send(golem, Grant{"Shine"}); }));
    EXPECT(fails("no variant", [&] { sim.order({&golem, 1}, Cast{"Blink", {}}); }));
    EXPECT(fails("no number", [&] { sim.order({&golem, 1}, Stroll{{__builtin_nanf(""), 0}}); }));
    EXPECT(fails("there is no message `Dazzled`", [&] { sim.send(golem, Dazzled{}); }));
}

} // namespace

int main() try {
    phx::Content content = load(registry(), INI);
    phx::Buffer warnings(phx::result<PhxBuffer>(phx_content_warnings, PhxContent(content)));
    std::fputs(warnings.text().data(), stderr);
    EXPECT(warnings.text().empty());
    every_interface_runs(content);
    a_container_decides(content);
    parts_messages_and_events_go_round(content);
    a_world_module_runs_and_is_the_terrain(content);
    mistakes_are_named(content);
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
