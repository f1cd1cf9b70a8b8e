// Fights the battle of `phalanx run --units 1000`, and prints the kills and then the hash.

#include <inttypes.h>
#include <phalanx.h>
#include <stdio.h>

int main(void) {
    PhxRegistry registry;
    PhxContent content;
    PhxSim sim;
    PhxLayer built_in = {.size = sizeof built_in};
    PhxSettings settings = {.size = sizeof settings, .battle_units = 1000, .threads = 4};
    PhxProgress now = {.size = sizeof now};
    uint64_t hash;

    PhxStatus status = phx_registry_create(&registry);
    status = status ? status : phx_content_load(registry, &built_in, 1, &content);
    status = status ? status : phx_sim_create(content, &settings, &sim);
    while (!status && !(status = phx_sim_progress(sim, &now)) && now.tick < now.end) {
        status = phx_sim_step(sim);
    }
    status = status ? status : phx_sim_hash(sim, &hash);
    if (status) {
        fprintf(stderr, "%s\n", phx_last_error());
        return 1;
    }
    printf("%" PRIu64 " kills\n%016" PRIx64 "\n", now.kills, hash);
    return phx_sim_destroy(sim);
}
