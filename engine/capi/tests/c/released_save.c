// A save that the first release made with classes in C loads whole. With `write` as its second
// argument, built against that release, this program made the save.

#include "support.h"

typedef struct {
    bool is_sated;
    PhxId friend_id, nobody;
    float hunger;
} Memory;

static int32_t update(const PhxChunk *chunk) {
    Memory *memories = chunk->states;
    for (size_t row = 0; row < chunk->count; row++) {
        memories[row] =
            (Memory){true, chunk->ids[row], memories[row].nobody, memories[row].hunger + 1};
    }
    return 0;
}

int main(int count, char **arguments) {
    const char *ini =
        "Object Pig\n Behavior = Eater Mouth\n End\n Behavior = Idler Legs\n End\nEnd";
    PhxFile file = {"pig.ini", (const uint8_t *)ini, strlen(ini)};
    PhxField state[] = {{"is_sated", PHX_TYPE_BOOL, offsetof(Memory, is_sated)},
                        {"friend_id", PHX_TYPE_ID, offsetof(Memory, friend_id)},
                        {"nobody", PHX_TYPE_ID, offsetof(Memory, nobody)},
                        {"hunger", PHX_TYPE_F32, offsetof(Memory, hunger)}};
    PhxClass eater = {.size = sizeof eater,
                      .name = "Eater",
                      .state_size = sizeof(Memory),
                      .state = state,
                      .state_count = COUNT(state),
                      .update = update};
    PhxRegistry registry;
    PhxContent content;
    OK(phx_registry_create(&registry));
    OK(phx_registry_add_class(registry, &eater));
    OK(phx_registry_add_class(registry, &(PhxClass){.size = sizeof(PhxClass), .name = "Idler"}));
    OK(phx_content_load(registry,
                        &(PhxLayer){.size = sizeof(PhxLayer), .files = &file, .file_count = 1}, 1,
                        &content));
    PhxSim sim = create(content, (PhxSettings){0});
    if (count == 3) {
        spawn(sim, "Pig", 0, 5);
        spawn(sim, "Pig", 0, 50);
        run(sim, 3);
        return phx_sim_save_file(sim, arguments[1]);
    }

    PhxBuffer changes, text;
    const uint8_t *lines;
    OK(phx_sim_load_file(sim, arguments[1], &changes));
    OK(phx_buffer_data(changes, &lines, NULL));
    EXPECT(!strstr((const char *)lines, "dropped") && !strstr((const char *)lines, "Eater."));
    OK(phx_sim_inspect(sim, 1, &text));
    EXPECT(says(text, "(friend_id: 1, hunger: 3.0, is_sated: 1, nobody: 18446744073709551615)"));
}
