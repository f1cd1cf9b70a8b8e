// The classes of `modules.rs`, as a C game writes them. `rules.rs` has the rules.

#include <math.h>
#include <phalanx.h>
#include <stdlib.h>
#include <string.h>

#define TRY(call)                                                                                  \
    if ((call) != PHX_OK) {                                                                        \
        return 1;                                                                                  \
    }

enum { ROWS = 256, SCAN_PERIOD = 8, HEALTH = 100, DAMAGE = 5, RELOAD = 20 };
static const float VISION = 12, BAND = 50, RANGE = 6, SPEED = 0.1f, PUSH = 65536;

typedef struct {
    float waypoint[2];
    uint8_t cooldown;
} Steering;

// As `in_c.rs` has it.
typedef struct {
    PhxSim sim;
    PhxSnapshot snapshots[2];
    float side;
    PhxType shot;
} Battle;

static uint32_t number_of(PhxId id) { return (uint32_t)id; }

static float clamp(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

static int32_t lookout_create(const PhxChunk *chunk) {
    return phx_context_sleep(chunk->context, 0, -number_of(chunk->ids[0]) % SCAN_PERIOD);
}

static int32_t lookout_update(const PhxChunk *chunk) {
    for (size_t index = 0; index < chunk->due_count; index++) {
        chunk->sleeps[chunk->due[index]] = SCAN_PERIOD;
    }
    // A search includes its radius, and the rules do not.
    float range = nextafterf(VISION, 0);
    return phx_context_nearest_enemies(chunk->context, chunk->positions, range, chunk->parts[0]);
}

static int32_t fighter_create(const PhxChunk *chunk) {
    const Battle *battle = chunk->user;
    const float *at = chunk->positions;
    float last_border = floorf((battle->side - 1) / BAND) * BAND;
    *(Steering *)chunk->states = (Steering){
        .waypoint = {clamp(roundf(at[0] / BAND) * BAND, BAND, last_border), at[1]},
        .cooldown = number_of(chunk->ids[0]) % RELOAD,
    };
    return 0;
}

static int32_t fighter_update(const PhxChunk *chunk) {
    const Battle battle = *(const Battle *)chunk->user;
    const PhxId *targets = chunk->parts[0];
    const size_t count = chunk->count;
    Steering *steerings = chunk->states;
    float *positions = chunk->positions, aims[3 * ROWS];
    int32_t pushes[2 * ROWS];
    bool are_there[ROWS];
    TRY(phx_context_repulsions(chunk->context, positions, count, 1, PUSH, pushes));
    TRY(phx_context_positions(chunk->context, targets, count, aims, are_there));
    for (size_t row = 0; row < count; row++) {
        Steering *steering = &steerings[row];
        float *at = &positions[3 * row];
        const float *goal = are_there[row] ? &aims[3 * row] : steering->waypoint;
        float reach = are_there[row] ? RANGE : 1, x = goal[0] - at[0], y = goal[1] - at[1];
        float square = x * x + y * y;
        bool arrived = square <= reach * reach;
        bool shoots = arrived & are_there[row] & (steering->cooldown <= 1);
        steering->cooldown = shoots ? RELOAD : steering->cooldown - (steering->cooldown > 0);
        if (shoots) {
            PhxValue shot = {.value_type = battle.shot};
            TRY(phx_context_send(chunk->context, row, targets[row], 0, &shot));
        }
        float pace = arrived ? 0 : SPEED / sqrtf(square);
        at[0] = clamp(at[0] + x * pace + (float)pushes[2 * row] * (0.25f / PUSH), 0, battle.side);
        at[1] =
            clamp(at[1] + y * pace + (float)pushes[2 * row + 1] * (0.25f / PUSH), 0, battle.side);
    }
    return 0;
}

static int32_t hull_on_shot(const PhxChunk *chunk) {
    int32_t *damage = chunk->states;
    *damage += DAMAGE;
    return *damage >= HEALTH ? phx_context_remove(chunk->context, 0) : 0;
}

static const PhxField DAMAGE_FIELD = {"damage", PHX_TYPE_I32, 0};

static int32_t add_classes(PhxRegistry registry, Battle *battle) {
    PhxType target;
    TRY(phx_type_struct("Target", sizeof(PhxId), &(PhxField){"id", PHX_TYPE_ID, 0}, 1, &target));
    TRY(phx_type_struct("Shot", 0, NULL, 0, &battle->shot));
    PhxDeclaration types[] = {
        {.size = sizeof *types, .role = PHX_ROLE_PART, .value_type = target},
        {.size = sizeof *types, .role = PHX_ROLE_MESSAGE, .value_type = battle->shot},
    };
    PhxField steering[] = {{"waypoint", PHX_TYPE_VEC2, offsetof(Steering, waypoint)},
                           {"cooldown", PHX_TYPE_U8, offsetof(Steering, cooldown)}};
    PhxClass classes[] = {
        {.name = "Lookout",
         .create = lookout_create,
         .update = lookout_update,
         .flags = PHX_CLASS_SLEEPS | PHX_CLASS_STATIONARY,
         .stage = PHX_STAGE_AI,
         .parts = &(PhxPartUse){.value_type = target, .is_written = true},
         .part_count = 1},
        {.name = "Fighter",
         .user = battle,
         .create = fighter_create,
         .update = fighter_update,
         .state_size = sizeof(Steering),
         .state = steering,
         .state_count = 2,
         .parts = &(PhxPartUse){.value_type = target},
         .part_count = 1},
        {.name = "Hull",
         .flags = PHX_CLASS_STATIONARY,
         .state_size = sizeof(int32_t),
         .state = &DAMAGE_FIELD,
         .state_count = 1,
         .hears = &(PhxHandler){.value_type = battle->shot, .hook = hull_on_shot},
         .hear_count = 1},
    };
    for (size_t index = 0; index < sizeof types / sizeof *types; index++) {
        TRY(phx_registry_add_type(registry, &types[index]));
    }
    for (size_t index = 0; index < sizeof classes / sizeof *classes; index++) {
        classes[index].size = sizeof *classes;
        TRY(phx_registry_add_class(registry, &classes[index]));
    }
    return 0;
}

// These functions give 0 on success.

int32_t minimal_open(Battle *battle, uint32_t threads, const float *places, const uint8_t *teams,
                     size_t count) {
    const char *ini = "Declare\n CellSize = 1\nEnd\n"
                      "Object Unit\n"
                      " Behavior = Lookout lookout\n End\n"
                      " Behavior = Fighter fighter\n End\n"
                      " Behavior = Hull hull\n End\n"
                      "End\n";
    PhxFile file = {"unit.ini", (const uint8_t *)ini, strlen(ini)};
    PhxLayer layer = {.size = sizeof layer, .files = &file, .file_count = 1};
    PhxSettings settings = {
        .size = sizeof settings, .threads = threads, .map_size = {battle->side, battle->side}};
    PhxRegistry registry;
    PhxContent content;
    PhxTeam players[2];
    TRY(phx_registry_create_with(0, &registry) || add_classes(registry, battle));
    TRY(phx_content_load(registry, &layer, 1, &content) ||
        phx_sim_create(content, &settings, &battle->sim));
    TRY(phx_content_destroy(content) || phx_registry_destroy(registry));
    TRY(phx_snapshot_create(&battle->snapshots[0]) || phx_snapshot_create(&battle->snapshots[1]));
    TRY(phx_sim_add_player(battle->sim, "even", 1, &players[0]));
    TRY(phx_sim_add_player(battle->sim, "odd", 2, &players[1]));

    PhxSpawn *spawns = calloc(count, sizeof *spawns);
    for (size_t unit = 0; spawns && unit < count; unit++) {
        spawns[unit] = (PhxSpawn){.size = sizeof *spawns,
                                  .team = players[teams[unit]],
                                  .template_name = "Unit",
                                  .position = {places[2 * unit], places[2 * unit + 1]}};
    }
    PhxStatus status = phx_sim_spawn(battle->sim, spawns, count, NULL);
    free(spawns);
    return status;
}

int32_t minimal_close(const Battle *battle) {
    return phx_snapshot_destroy(battle->snapshots[0]) ||
           phx_snapshot_destroy(battle->snapshots[1]) || phx_sim_destroy(battle->sim);
}

int32_t minimal_step(const Battle *battle) { return phx_sim_step(battle->sim); }

size_t minimal_alive(const Battle *battle) {
    PhxProgress progress = {.size = sizeof progress};
    return phx_sim_progress(battle->sim, &progress) == PHX_OK ? progress.objects : 0;
}

// Captures into the older of the two snapshots, and points to the transforms in it.
int32_t minimal_capture(Battle *battle, const PhxId **ids, const float **positions,
                        const float **headings) {
    PhxSnapshot older = battle->snapshots[1];
    PhxBatch batch = {.size = sizeof batch};
    size_t batches;
    battle->snapshots[1] = battle->snapshots[0];
    battle->snapshots[0] = older;
    TRY(phx_sim_capture(battle->sim, 0, older, &batches) || phx_snapshot_batch(older, 0, &batch));
    *ids = batch.ids;
    *positions = batch.positions;
    *headings = batch.headings;
    return 0;
}

int32_t minimal_matrices(const Battle *battle, float *matrices) {
    return phx_snapshot_matrices(battle->snapshots[0], battle->snapshots[1], 0, 0.5f, matrices);
}

int32_t minimal_health(const Battle *battle, PhxId id, int32_t *health) {
    PhxType hull;
    int32_t damage;
    TRY(phx_type_struct("Hull", sizeof damage, &DAMAGE_FIELD, 1, &hull));
    TRY(phx_sim_get(battle->sim, id, "hull", hull, &damage));
    *health = HEALTH - damage;
    return 0;
}
