// What the test programs share.

#include <phalanx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == PHX_OK)
#define FAILS(status, text, call) EXPECT((call) == (status) && strstr(phx_last_error(), text))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// The type of a struct, given its name, its C type and its fields.
#define DESCRIBE(name, type, ...)                                                                  \
    describe(name, sizeof(type), (PhxField[]){__VA_ARGS__}, COUNT(((PhxField[]){__VA_ARGS__})))

static inline void expect(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, phx_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline PhxType describe(const char *name, size_t size, const PhxField *fields,
                               size_t count) {
    PhxType type;
    OK(phx_type_struct(name, size, fields, count, &type));
    return type;
}

// The built-in pack under some text, with a class or none.
static inline PhxStatus load(const char *ini, const PhxClass *extra, PhxContent *content) {
    PhxFile file = {"test.ini", (const uint8_t *)ini, strlen(ini)};
    PhxLayer layers[] = {{.size = sizeof(PhxLayer)},
                         {.size = sizeof(PhxLayer), .files = &file, .file_count = 1}};
    PhxRegistry registry;
    OK(phx_registry_create(&registry));
    PhxStatus status = extra ? phx_registry_add_class(registry, extra) : PHX_OK;
    status = status ? status : phx_content_load(registry, layers, COUNT(layers), content);
    OK(phx_registry_destroy(registry));
    return status;
}

static inline PhxSim create(PhxContent content, PhxSettings settings) {
    PhxSim sim;
    settings.size = sizeof settings;
    OK(phx_sim_create(content, &settings, &sim));
    return sim;
}

static inline PhxId spawn(PhxSim sim, const char *name, PhxTeam team, float x) {
    PhxSpawn one = {.size = sizeof one, .team = team, .template_name = name, .position = {x, 99}};
    PhxId id;
    OK(phx_sim_spawn(sim, &one, 1, &id));
    return id;
}

static inline PhxObject object(PhxSim sim, PhxId id) {
    PhxObject found = {.size = sizeof found};
    OK(phx_sim_object(sim, id, &found));
    return found;
}

// The hash after some more ticks.
static inline uint64_t run(PhxSim sim, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        OK(phx_sim_step(sim));
    }
    uint64_t hash;
    OK(phx_sim_hash(sim, &hash));
    return hash;
}

// Destroys the buffer too.
static inline bool says(PhxBuffer buffer, const char *expected) {
    const uint8_t *text;
    size_t length;
    OK(phx_buffer_data(buffer, &text, &length));
    bool found = *expected ? strstr((const char *)text, expected) != NULL : length == 0;
    if (!found) {
        fprintf(stderr, "%s\n", text);
    }
    OK(phx_buffer_destroy(buffer));
    return found;
}
