// Horde: a village holds out against zombies. It is the game of `tools/examples/horde` with all its
// code in C++, plays the same scenarios, and comes to the same hashes.
//
//     horde SCENARIO [--ticks N] [--threads N] [--verify] [--window]

#include "horde.hpp"

#include <cinttypes>
#include <cstdio>

namespace {

struct Options {
    PhxSettings settings{};
    std::optional<uint32_t> ticks;
    bool has_window = false;
};

Options parse(std::span<char *> arguments) {
    Options options;
    for (size_t at = 0; at < arguments.size(); at++) {
        std::string_view word = arguments[at];
        bool has_value = at + 1 < arguments.size();
        if (word == "--ticks" && has_value) {
            options.ticks = static_cast<uint32_t>(std::stoul(arguments[++at]));
        } else if (word == "--threads" && has_value) {
            options.settings.threads = static_cast<uint32_t>(std::stoul(arguments[++at]));
        } else if (word == "--verify") {
            options.settings.verify = true;
        } else if (word == "--window") {
            options.has_window = true;
        } else if (!word.starts_with("--") && !options.settings.scenario) {
            options.settings.scenario = arguments[at];
        } else {
            throw std::invalid_argument("cannot use `" + std::string(word) + "`");
        }
    }
    if (!options.settings.scenario) {
        throw std::invalid_argument(
            "usage: horde SCENARIO [--ticks N] [--threads N] [--verify] [--window]");
    }
    return options;
}

void run(const Options &options) {
    phx::Registry registry(PHX_WITH_STANDARD);
    phx::check(phx_registry_set_rules(registry, "horde", 1));
    add_noise(registry);
    add_people(registry);
    add_waves(registry);
    phx::Content content = registry.load_for_scenario(options.settings.scenario);
    phx::Buffer warnings(phx::result<PhxBuffer>(phx_content_warnings, PhxContent(content)));
    std::fputs(warnings.text().data(), stderr);

    phx::Simulation sim(content, options.settings);
    uint32_t end = options.ticks.value_or(sim.progress().end);
    if (options.has_window) {
#ifdef HORDE_HAS_WINDOW
        play(content, sim, end);
#else
        throw std::invalid_argument("this was built without SDL2, and so has no window");
#endif
    }
    while (!options.has_window && sim.progress().tick < end && !sim.progress().is_over) {
        sim.step();
    }
    PhxProgress now = sim.progress();
    std::printf("%" PRIu64 " kills before tick %" PRIu32 "\n%016" PRIx64 "\n", now.kills, now.tick,
                sim.hash());
}

} // namespace

int main(int count, char **arguments) {
    try {
        run(parse({arguments + 1, arguments + count}));
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
