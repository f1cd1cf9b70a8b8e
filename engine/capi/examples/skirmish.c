// Two squads of the built-in pack fight. Halfway through, the match moves to a second simulation by
// way of a save. It prints who died, and ends with:
//
//     the copy agrees after 600 ticks

#include <phalanx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SQUAD = 6, MOST_EVENTS = 256 };

static void check(PhxStatus status) {
    if (status != PHX_OK) {
        fprintf(stderr, "%s\n", phx_last_error());
        exit(EXIT_FAILURE);
    }
}

static void send_squad(PhxSim sim, const char *player, const char *unit, uint32_t side, float x) {
    PhxTeam team;
    check(phx_sim_add_player(sim, player, side, &team));

    PhxSpawn spawns[SQUAD];
    PhxId squad[SQUAD];
    for (int i = 0; i < SQUAD; i++) {
        spawns[i] = (PhxSpawn){.size = sizeof(PhxSpawn),
                               .team = team,
                               .template_name = unit,
                               .position = {x, 400.0f + 40.0f * (float)i, 0}};
    }
    check(phx_sim_spawn(sim, spawns, SQUAD, squad));

    PhxArgument to = {.name = "to", .value_type = PHX_TYPE_VEC2, .numbers = {500, 500}};
    PhxCommand command = {.size = sizeof command,
                          .order = "AttackMove",
                          .arguments = &to,
                          .argument_count = 1,
                          .objects = squad,
                          .object_count = SQUAD,
                          .player = team};
    check(phx_sim_order(sim, &command));
}

static void print_deaths(PhxSim sim) {
    PhxEvent events[MOST_EVENTS];
    size_t count;
    check(phx_sim_events(sim, events, MOST_EVENTS, &count));
    for (size_t i = 0; i < count && i < MOST_EVENTS; i++) {
        if (strcmp(events[i].kind, "died") == 0 && events[i].other != PHX_NO_OBJECT) {
            printf("tick %u: a %s is lost\n", events[i].tick, events[i].template_name);
        }
    }
}

static void copy_by_save(PhxSim from, PhxSim to) {
    PhxBuffer save;
    const uint8_t *bytes;
    size_t length;
    check(phx_sim_save(from, &save));
    check(phx_buffer_data(save, &bytes, &length));
    check(phx_sim_load(to, bytes, length, NULL));
    check(phx_buffer_destroy(save));
}

int main(void) {
    PhxRegistry registry;
    PhxContent content;
    PhxLayer built_in = {.size = sizeof built_in};
    check(phx_registry_create(&registry));
    check(phx_content_load(registry, &built_in, 1, &content));
    check(phx_registry_destroy(registry));

    PhxSim sim, copy;
    PhxSettings settings = {.size = sizeof settings, .threads = 2, .events = true};
    check(phx_sim_create(content, &settings, &sim));
    check(phx_sim_create(content, &settings, &copy));
    check(phx_content_destroy(content));
    send_squad(sim, "meridian", "MeridianTank", 1, 350);
    send_squad(sim, "cinder", "CinderTank", 2, 650);

    for (int tick = 0; tick < 600; tick++) {
        if (tick == 300) {
            copy_by_save(sim, copy);
        }
        if (tick >= 300) {
            check(phx_sim_step(copy));
        }
        check(phx_sim_step(sim));
        print_deaths(sim);
    }

    uint64_t ours, theirs;
    check(phx_sim_hash(sim, &ours));
    check(phx_sim_hash(copy, &theirs));
    check(phx_sim_destroy(sim));
    check(phx_sim_destroy(copy));
    printf("the copy %s after 600 ticks\n", ours == theirs ? "agrees" : "differs");
    return ours == theirs ? EXIT_SUCCESS : EXIT_FAILURE;
}
