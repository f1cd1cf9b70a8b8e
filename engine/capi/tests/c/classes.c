// A module class in C: a leech that drifts, bites the nearest enemy, and leaves something behind.

#include "support.h"
#include <math.h>

static const char INI[] = "Object Leech\n Behavior = Leech Mouth\n Pause = 100\n Heir = Ox\n End\n"
                          " Body = ActiveBody Body\n MaxHealth = 5\n End\nEnd\n"
                          "Object Ox\n Body = ActiveBody Body\n MaxHealth = 100\n End\nEnd\n";

typedef struct {
    float bite;
    uint32_t pause;
    PhxText heir;
} Habits;

typedef struct {
    bool is_hurt;
    uint32_t bites;
    PhxId host;
    float whim;
} Memory;

typedef enum { HONEST, CHEATS, GIVES_UP, LOSES_ITS_MIND, REENTERS } Manner;

static Manner manner;
static PhxSim running;
static PhxContext kept;

static int32_t update(const PhxChunk *chunk) {
    static uint32_t hidden;
    const Habits *habits = chunk->params;
    Memory *memories = chunk->states;
    EXPECT(chunk->user == &manner && chunk->health);
    for (size_t row = 0; row < chunk->count; row++) {
        float *at = &chunk->positions[3 * row];
        PhxArea area = {.size = sizeof area,
                        .center = {at[0], at[1]},
                        .radius = 50,
                        .enemies_of = chunk->teams[row],
                        .only_nearest = true};
        Memory *memory = &memories[row];
        size_t found;
        uint64_t bits;
        OK(phx_context_random(chunk->context, row, &bits));
        OK(phx_context_find(chunk->context, row, &area, &memory->host, 1, &found));
        if (found && chunk->tick % habits->pause == 0) {
            PhxSeen seen = {.size = sizeof seen};
            OK(phx_context_look(chunk->context, row, memory->host, &seen));
            EXPECT(seen.is_alive && seen.team != chunk->teams[row]);
            OK(phx_context_hit(chunk->context, row, memory->host, habits->bite, NULL));
            memory->bites += manner == CHEATS ? ++hidden : 1;
        }
        memory->whim = manner == LOSES_ITS_MIND ? NAN : (float)(bits % 100);
        at[0] += 1;
    }
    if (manner == REENTERS) {
        kept = chunk->context;
        FAILS(PHX_ERROR_BUSY, "in use", phx_sim_step(running));
        FAILS(PHX_ERROR_NOT_FOUND, "row", phx_context_remove(kept, chunk->count));
    }
    return manner == GIVES_UP ? 7 : 0;
}

static int32_t damaged(const PhxChunk *chunk) {
    ((Memory *)chunk->states)->is_hurt = chunk->amount == 1 && chunk->source == PHX_NO_OBJECT;
    return 0;
}

static int32_t die(const PhxChunk *chunk) {
    PhxSpawn heir = {.size = sizeof heir, .template_name = ((const Habits *)chunk->params)->heir};
    return phx_context_spawn(chunk->context, 0, &heir) || phx_context_remove(chunk->context, 0);
}

static const PhxField HABITS[] = {{"Bite", PHX_TYPE_F32, offsetof(Habits, bite)},
                                  {"Pause", PHX_TYPE_TICKS, offsetof(Habits, pause)},
                                  {"Heir", PHX_TYPE_TEXT, offsetof(Habits, heir)}};
static const PhxField MEMORY[] = {{"whim", PHX_TYPE_F32, offsetof(Memory, whim)},
                                  {"is_hurt", PHX_TYPE_BOOL, offsetof(Memory, is_hurt)},
                                  {"bites", PHX_TYPE_U32, offsetof(Memory, bites)},
                                  {"host", PHX_TYPE_ID, offsetof(Memory, host)}};
static const Habits DEFAULTS = {.bite = 4, .pause = 1};
static const PhxClass LEECH = {.size = sizeof(PhxClass),
                               .name = "Leech",
                               .user = &manner,
                               .params_size = sizeof(Habits),
                               .default_params = &DEFAULTS,
                               .params = HABITS,
                               .param_count = COUNT(HABITS),
                               .state_size = sizeof(Memory),
                               .state = MEMORY,
                               .state_count = COUNT(MEMORY),
                               .update = update,
                               .damaged = damaged,
                               .die = die};

enum { THE_LEECH, THE_OX };

static PhxSim pond(PhxContent content, PhxSettings settings, int more_leeches) {
    PhxSim sim = create(content, settings);
    PhxTeam ours, theirs;
    OK(phx_sim_add_player(sim, "ours", 1, &ours));
    OK(phx_sim_add_player(sim, "theirs", 2, &theirs));
    spawn(sim, "Leech", ours, 100);
    spawn(sim, "Ox", theirs, 120);
    for (int i = 0; i < more_leeches; i++) {
        spawn(sim, "Leech", i % 2 ? ours : theirs, 300 + 30 * (float)i);
    }
    return sim;
}

static bool remembers(PhxSim sim, const char *expected) {
    PhxBuffer text;
    OK(phx_sim_inspect(sim, THE_LEECH, &text));
    return says(text, expected);
}

static void it_works_and_its_state_goes_by_name(PhxContent content) {
    PhxSim sim = pond(content, (PhxSettings){.verify = true}, 0);
    EXPECT(remembers(sim, "host: 18446744073709551615"));
    run(sim, 9);
    OK(phx_sim_hit(sim, THE_LEECH, 1, NULL));
    EXPECT(object(sim, THE_OX).health == 100 - 3 * 4 && object(sim, THE_LEECH).position[0] == 109);
    EXPECT(remembers(sim, "(bites: 3, host: 1, is_hurt: 1, whim: "));
    OK(phx_sim_save_file(sim, "pond.save"));
    OK(phx_sim_hit(sim, THE_LEECH, 9, NULL));
    EXPECT(!strcmp(object(sim, 2).template_name, "Ox"));
    FAILS(PHX_ERROR_NOT_FOUND, "object 0", phx_sim_remove(sim, THE_LEECH));
    OK(phx_sim_destroy(sim));

    PhxClass later = LEECH;
    later.state = (PhxField[]){{"bites", PHX_TYPE_U32, 0}, {"age", PHX_TYPE_I32, 4}};
    later.state_count = 2;
    PhxBuffer changes;
    OK(load(INI, &later, &content));
    sim = create(content, (PhxSettings){0});
    OK(phx_sim_load_file(sim, "pond.save", &changes));
    EXPECT(says(changes, "Mouth/Leech.whim\ndefaulted: Leech: Mouth/Leech.age\n"));
    EXPECT(remembers(sim, "(age: 0, bites: 3)"));
    OK(phx_sim_destroy(sim));
    OK(phx_content_destroy(content));
}

static void threads_change_nothing(PhxContent content) {
    PhxSim plain = pond(content, (PhxSettings){0}, 600);
    PhxSim wild = pond(content, (PhxSettings){.threads = 3, .chaos = 1}, 600);
    EXPECT(run(plain, 10) == run(wild, 10));
    OK(phx_sim_destroy(plain));
    OK(phx_sim_destroy(wild));
}

static void faults_are_errors(PhxContent content) {
    running = pond(content, (PhxSettings){.verify = true}, 0);
    PhxCheckpoint start = {0};
    OK(phx_sim_checkpoint(running, &start));
    manner = CHEATS;
    FAILS(PHX_ERROR_DESYNC, "Leech `Mouth`, bites: 1 against 2", phx_sim_step(running));
    manner = GIVES_UP;
    FAILS(PHX_ERROR_SIMULATION, "Leech `Mouth` of Leech #0", phx_sim_step(running));
    FAILS(PHX_ERROR_SIMULATION, "returned 7", phx_sim_step(running));
    OK(phx_sim_restore(running, start));
    manner = LOSES_ITS_MIND;
    FAILS(PHX_ERROR_SIMULATION, "no number in `whim`", phx_sim_step(running));
    OK(phx_sim_restore(running, start));
    manner = REENTERS;
    OK(phx_sim_step(running));
    FAILS(PHX_ERROR_HANDLE, "PhxContext", phx_context_remove(kept, 0));
    OK(phx_checkpoint_destroy(start));
    OK(phx_sim_destroy(running));
}

int main(void) {
    PhxContent content;
    PhxClass cramped = LEECH;
    cramped.state_size = 8;
    FAILS(PHX_ERROR_ARGUMENT, "`whim` lies outside", load(INI, &cramped, &content));
    const char *typo = "Object A\n Behavior = Leech Mouth\n Bite = hard\n End\nEnd";
    FAILS(PHX_ERROR_CONTENT, "test.ini:3", load(typo, &LEECH, &content));
    OK(load(INI, &LEECH, &content));
    it_works_and_its_state_goes_by_name(content);
    threads_change_nothing(content);
    faults_are_errors(content);
    OK(phx_content_destroy(content));
}
