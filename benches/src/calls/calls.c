// The calls of `mod.rs`, as a C game makes them. Each function tells whether it has succeeded.

#include <phalanx.h>

enum { MOST_FOUND = 4096 };

static PhxSim sim;
static PhxSnapshot snapshot;

bool calls_open(uint32_t units, uint32_t threads, uint32_t ticks) {
    PhxRegistry registry;
    PhxContent content;
    PhxLayer built_in = {.size = sizeof built_in};
    PhxSettings settings = {.size = sizeof settings, .threads = threads, .battle_units = units};
    bool ok = phx_registry_create(&registry) == PHX_OK &&
              phx_content_load(registry, &built_in, 1, &content) == PHX_OK &&
              phx_sim_create(content, &settings, &sim) == PHX_OK &&
              phx_snapshot_create(&snapshot) == PHX_OK && phx_content_destroy(content) == PHX_OK &&
              phx_registry_destroy(registry) == PHX_OK;
    for (uint32_t tick = 0; ok && tick < ticks; tick++) {
        ok = phx_sim_step(sim) == PHX_OK;
    }
    return ok;
}

bool calls_close(void) {
    return phx_snapshot_destroy(snapshot) == PHX_OK && phx_sim_destroy(sim) == PHX_OK;
}

bool calls_step(void) { return phx_sim_step(sim) == PHX_OK; }

bool calls_spawn(float x, float y, PhxId *id) {
    PhxSpawn spawn = {
        .size = sizeof spawn, .team = 1, .template_name = "MeridianTank", .position = {x, y, 0}};
    return phx_sim_spawn(sim, &spawn, 1, id) == PHX_OK;
}

bool calls_order(PhxId id, float x, float y) {
    PhxArgument to = {.name = "to", .value_type = PHX_TYPE_VEC2, .numbers = {x, y}};
    PhxCommand command = {.size = sizeof command,
                          .order = "Move",
                          .arguments = &to,
                          .argument_count = 1,
                          .objects = &id,
                          .object_count = 1};
    return phx_sim_order(sim, &command) == PHX_OK;
}

bool calls_read(PhxId id, float *health) {
    PhxObject object = {.size = sizeof object};
    bool ok = phx_sim_object(sim, id, &object) == PHX_OK;
    *health = object.health;
    return ok;
}

bool calls_find(float x, float y, float radius, size_t *count) {
    static PhxId found[MOST_FOUND];
    PhxArea area = {.size = sizeof area, .center = {x, y}, .radius = radius};
    return phx_sim_find(sim, &area, found, MOST_FOUND, count) == PHX_OK;
}

bool calls_remove(PhxId id) { return phx_sim_remove(sim, id) == PHX_OK; }

bool calls_capture(void) {
    size_t batches;
    return phx_sim_capture(sim, 0, snapshot, &batches) == PHX_OK;
}
