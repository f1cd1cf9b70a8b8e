// Structs of an earlier, smaller size work, and nothing beyond their size is touched. Each one here
// fills a heap block exactly, so that valgrind sees any access past its end.

#include "support.h"

static void *blocks[512];
static size_t block_count;

// A heap block with the first `size` bytes of each of `count` structs.
static void *shorten(const void *structs, size_t whole, size_t count, uint32_t size) {
    EXPECT(block_count < COUNT(blocks));
    uint8_t *block = blocks[block_count++] = malloc(count * size);
    for (size_t i = 0; i < count; i++) {
        memcpy(block + i * size, (const uint8_t *)structs + i * whole, size);
        memcpy(block + i * size, &size, sizeof size);
    }
    return block;
}

// A struct as a program would have it whose header ended before `member`.
#define BEFORE(member, Type, ...)                                                                  \
    shorten(&(Type){.size = 0, __VA_ARGS__}, sizeof(Type), 1, offsetof(Type, member))

// Reads a member without pretending that the whole struct is there.
#define HOLDS(block, Type, member, Member, value)                                                  \
    !memcmp((uint8_t *)(block) + offsetof(Type, member), &(Member){value}, sizeof(Member))

static const char INI[] = "Object Post\n Body = ActiveBody Wood\n MaxHealth = 9\n End\n"
                          " Behavior = Lookout Tag\n End\nEnd\n";
static int hook_calls;

static int32_t look_around(const PhxChunk *chunk) {
    PhxId id;
    size_t count;
    void *area = BEFORE(enemies_of, PhxArea, .center = {10, 0}, .radius = 1);
    OK(phx_context_find(chunk->context, 0, area, &id, 1, &count));
    EXPECT(count == 1 && id == chunk->ids[0]);
    void *seen = BEFORE(health, PhxSeen, );
    OK(phx_context_look(chunk->context, 0, id, seen));
    EXPECT(HOLDS(seen, PhxSeen, position, float, 10));
    OK(phx_context_spawn(chunk->context, 0, BEFORE(position, PhxSpawn, .template_name = "Post")));
    hook_calls++;
    return 0;
}

static void run_in_order(void *user, size_t count, PhxJob job, void *data) {
    ++*(int *)user;
    for (size_t index = 0; index < count; index++) {
        job(data, index);
    }
}

static PhxContent load_short(void) {
    PhxRegistry registry;
    PhxContent content;
    OK(phx_registry_create(&registry));
    void *lookout = BEFORE(damaged, PhxClass, .name = "Lookout", .update = look_around);
    OK(phx_registry_add_class(registry, lookout));

    OK(phx_content_load(registry, BEFORE(folder, PhxLayer, ), 1, &content));
    OK(phx_content_destroy(content));
    PhxLayer folders[] = {{.folder = NULL}, {.folder = "missing"}};
    void *layers = shorten(folders, sizeof *folders, 2, offsetof(PhxLayer, files));
    FAILS(PHX_ERROR_CONTENT, "missing", phx_content_load(registry, layers, 2, &content));
    OK(phx_registry_destroy(registry));

    OK(load(INI, lookout, &content));
    return content;
}

static void missing_settings_are_defaults(PhxContent content) {
    PhxSim sim, whole = create(content, (PhxSettings){.seed = 7});
    OK(phx_sim_create(content, BEFORE(map_size, PhxSettings, .seed = 7), &sim));
    EXPECT(run(sim, 1) == run(whole, 1));
    OK(phx_sim_destroy(sim));
    OK(phx_sim_destroy(whole));

    int loops = 0;
    void *executor = BEFORE(start, PhxExecutor, .threads = 2, .user = &loops, .run = run_in_order);
    sim = create(content, (PhxSettings){.executor = executor, .battle_units = 8, .chaos = 1});
    run(sim, 2);
    EXPECT(loops > 0);
    OK(phx_sim_destroy(sim));
}

static void arrays_hooks_and_results_work(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){0});
    PhxTeam team;
    OK(phx_sim_add_player(sim, "Blue", 5, &team));
    PhxSpawn posts[] = {{.template_name = "Post", .team = team, .position = {10}},
                        {.template_name = "Post", .team = team, .position = {20}}};
    PhxId ids[2];
    OK(phx_sim_spawn(sim, shorten(posts, sizeof *posts, 2, offsetof(PhxSpawn, heading)), 2, ids));
    EXPECT(object(sim, ids[1]).position[0] == 20 && object(sim, ids[1]).heading[0] == 1);
    size_t count;
    void *area = BEFORE(enemies_of, PhxArea, .center = {20, 0}, .radius = 1);
    OK(phx_sim_find(sim, area, NULL, 0, &count));
    EXPECT(count == 1);
    OK(phx_sim_remove(sim, ids[1]));

    void *stop = BEFORE(player, PhxCommand, .order = "Stop", .objects = ids, .object_count = 1);
    PhxBuffer bytes;
    OK(phx_sim_order(sim, stop));
    OK(phx_command_pack(stop, &bytes));
    OK(phx_buffer_destroy(bytes));
    run(sim, 1);
    EXPECT(hook_calls == 1);

    void *progress = BEFORE(end, PhxProgress, );
    OK(phx_sim_progress(sim, progress));
    EXPECT(HOLDS(progress, PhxProgress, tick, uint32_t, 1));
    EXPECT(HOLDS(progress, PhxProgress, size, uint32_t, offsetof(PhxProgress, end)));
    void *post = BEFORE(marks, PhxObject, );
    OK(phx_sim_object(sim, ids[0], post));
    EXPECT(HOLDS(post, PhxObject, team, PhxTeam, team));
    void *player = BEFORE(name, PhxPlayer, );
    OK(phx_sim_player(sim, team, player));
    EXPECT(HOLDS(player, PhxPlayer, alliance, uint32_t, 5));

    PhxSnapshot snapshot;
    OK(phx_snapshot_create(&snapshot));
    OK(phx_sim_capture(sim, 0, snapshot, &count));
    void *batch = BEFORE(ids, PhxBatch, );
    OK(phx_snapshot_batch(snapshot, 0, batch));
    EXPECT(HOLDS(batch, PhxBatch, count, size_t, 2));
    OK(phx_snapshot_destroy(snapshot));
    OK(phx_sim_destroy(sim));
}

static void impossible_sizes_are_errors(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){0}), other;
    PhxSettings settings = {0};
    void *stub = shorten(&settings, sizeof settings, 1, sizeof settings.size);
    uint32_t sizes[] = {0, 3, offsetof(PhxSettings, seed) + 4, sizeof settings + 8, UINT32_MAX};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        memcpy(stub, &sizes[i], sizeof *sizes);
        FAILS(PHX_ERROR_SIZE, "PhxSettings", phx_sim_create(content, stub, &other));
    }
    FAILS(PHX_ERROR_SIZE, "PhxProgress", phx_sim_progress(sim, stub));

    PhxSpawn posts[] = {{.size = sizeof *posts, .template_name = "Post"},
                        {.size = offsetof(PhxSpawn, heading), .template_name = "Post"}};
    FAILS(PHX_ERROR_SIZE, "array's first", phx_sim_spawn(sim, posts, 2, NULL));

    // This shows an overrun without valgrind too.
    for (uint32_t size = 0; size <= sizeof(PhxProgress); size++) {
        PhxProgress progress;
        memset(&progress, 0xAA, sizeof progress);
        progress.size = size;
        PhxStatus status = phx_sim_progress(sim, &progress);
        EXPECT(progress.size == size && (status == PHX_OK || status == PHX_ERROR_SIZE));
        for (size_t at = status ? sizeof size : size; at < sizeof progress; at++) {
            EXPECT(((uint8_t *)&progress)[at] == 0xAA);
        }
    }
    OK(phx_sim_destroy(sim));
}

int main(void) {
    PhxContent content = load_short();
    missing_settings_are_defaults(content);
    arrays_hooks_and_results_work(content);
    impossible_sizes_are_errors(content);
    OK(phx_content_destroy(content));
    while (block_count) {
        free(blocks[--block_count]);
    }
}
