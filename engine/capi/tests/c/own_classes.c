// A game's own Rust class, in its own build of the library, takes an order from C.

#include "support.h"

PhxStatus game_add_classes(PhxRegistry registry);

int main(void) {
    const char *ini = "Object Blimp\n Behavior = Balloon Lift\n Ceiling = 30\n End\nEnd";
    PhxFile file = {"blimp.ini", (const uint8_t *)ini, strlen(ini)};
    PhxRegistry registry;
    PhxContent content;
    OK(phx_registry_create(&registry));
    OK(game_add_classes(registry));
    OK(phx_content_load(registry,
                        &(PhxLayer){.size = sizeof(PhxLayer), .files = &file, .file_count = 1}, 1,
                        &content));
    PhxSim sim = create(content, (PhxSettings){.verify = true});
    PhxId blimp = spawn(sim, "Blimp", 0, 5);
    PhxValue rise = {.name = "Rise", .json = "{\"by\": 50}"};
    OK(phx_sim_order(sim, &(PhxCommand){.size = sizeof(PhxCommand),
                                        .objects = &blimp,
                                        .object_count = 1,
                                        .value = &rise}));
    run(sim, 1);
    EXPECT(object(sim, blimp).position[2] == 30);
}
