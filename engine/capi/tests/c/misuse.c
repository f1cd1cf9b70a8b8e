// Mistakes are errors with messages.

#include "support.h"
#include <math.h>

static void handles(PhxContent content) {
    PhxSim stale = create(content, (PhxSettings){0});
    OK(phx_sim_destroy(stale));
    PhxSim fresh = create(content, (PhxSettings){0});
    PhxSim bad[] = {stale, {0}, {content.id}, {UINT64_MAX}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        FAILS(PHX_ERROR_HANDLE, "PhxSim", phx_sim_step(bad[i]));
        FAILS(PHX_ERROR_HANDLE, "PhxSim", phx_sim_destroy(bad[i]));
    }
    FAILS(PHX_ERROR_HANDLE, "PhxCheckpoint", phx_sim_restore(fresh, (PhxCheckpoint){fresh.id}));
    FAILS(PHX_ERROR_HANDLE, "PhxContext", phx_context_remove((PhxContext){0}, 0));
    OK(phx_sim_destroy(fresh));
}

static void settings(PhxContent content) {
    PhxSim sim;
    PhxSettings wanted = {0};
    FAILS(PHX_ERROR_ARGUMENT, "null", phx_sim_create(content, NULL, &sim));
    FAILS(PHX_ERROR_SIZE, "PhxSettings is 0", phx_sim_create(content, &wanted, &sim));
    wanted.size = sizeof wanted;
    FAILS(PHX_ERROR_ARGUMENT, "null", phx_sim_create(content, &wanted, NULL));
    wanted.map_size[0] = NAN;
    FAILS(PHX_ERROR_ARGUMENT, "map size", phx_sim_create(content, &wanted, &sim));
    wanted.scenario = "missing.ron";
    FAILS(PHX_ERROR_CONTENT, "missing.ron", phx_sim_create(content, &wanted, &sim));
}

static void arguments(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){.battle_units = 4});
    uint64_t before = run(sim, 0);
    PhxSpawn one = {.size = sizeof one, .template_name = "Unicorn"};
    FAILS(PHX_ERROR_NOT_FOUND, "template `Unicorn`", phx_sim_spawn(sim, &one, 1, NULL));
    FAILS(PHX_ERROR_ARGUMENT, "array", phx_sim_spawn(sim, NULL, 1, NULL));
    one.template_name = "\xff";
    FAILS(PHX_ERROR_ARGUMENT, "UTF-8", phx_sim_spawn(sim, &one, 1, NULL));
    FAILS(PHX_ERROR_NOT_FOUND, "object 77", phx_sim_remove(sim, 77));
    FAILS(PHX_ERROR_NOT_FOUND, "object", phx_sim_inspect(sim, PHX_NO_OBJECT, NULL));
    FAILS(PHX_ERROR_NOT_FOUND, "team 9", phx_sim_change_team(sim, 0, 9));
    FAILS(PHX_ERROR_ARGUMENT, "finite", phx_sim_hit(sim, 0, NAN, NULL));
    FAILS(PHX_ERROR_FILE, "not a Phalanx save", phx_sim_load(sim, (const uint8_t *)"no", 2, NULL));
    FAILS(PHX_ERROR_ORDER, "malformed", phx_sim_order_from(sim, 1, (const uint8_t *)"no", 2));

    PhxArgument to = {.name = "to", .value_type = PHX_TYPE_VEC2, .numbers = {INFINITY}};
    PhxCommand command = {.size = sizeof command, .order = "Dance", .arguments = &to};
    FAILS(PHX_ERROR_ORDER, "no order `Dance`", phx_sim_order(sim, &command));
    command.order = "Move";
    FAILS(PHX_ERROR_ORDER, "lacks `to`", phx_sim_order(sim, &command));
    command.argument_count = 1;
    FAILS(PHX_ERROR_ORDER, "not finite", phx_sim_order(sim, &command));
    EXPECT(run(sim, 0) == before);
    OK(phx_sim_destroy(sim));
}

int main(void) {
    PhxContent content;
    PhxBuffer warnings;
    EXPECT(phx_abi_version() == PHX_ABI_VERSION && !*phx_last_error());
    FAILS(PHX_ERROR_CONTENT, "test.ini:2",
          load("Weapon W\nAttackRange = far\nEnd", NULL, &content));
    OK(load("Weapon W\nAtackRange = 5\nEnd", NULL, &content));
    OK(phx_content_warnings(content, &warnings));
    EXPECT(says(warnings, "AtackRange"));
    handles(content);
    settings(content);
    arguments(content);
    OK(phx_content_destroy(content));
}
