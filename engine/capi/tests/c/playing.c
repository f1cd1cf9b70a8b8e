// Orders, queries, snapshots, saves and recordings.

#include "support.h"

static void orders_and_queries(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){.events = true});
    PhxTeam blue, red;
    OK(phx_sim_add_player(sim, "blue", 1, &blue));
    OK(phx_sim_add_player(sim, "red", 2, &red));
    OK(phx_sim_deposit(sim, red, "MONEY", 70));
    PhxPlayer player = {.size = sizeof player};
    OK(phx_sim_player(sim, red, &player));
    EXPECT(player.money == 70 && player.alliance == 2 && !strcmp(player.name, "red"));

    PhxId tank = spawn(sim, "MeridianTank", blue, 100), far = spawn(sim, "CinderTank", red, 1500);
    PhxArgument to = {.name = "to", .value_type = PHX_TYPE_VEC2, .numbers = {400, 99}};
    PhxCommand command = {.size = sizeof command,
                          .order = "Move",
                          .arguments = &to,
                          .argument_count = 1,
                          .objects = (PhxId[]){tank, far},
                          .object_count = 2};
    PhxBuffer packed;
    const uint8_t *bytes;
    size_t count;
    OK(phx_command_pack(&command, &packed));
    OK(phx_buffer_data(packed, &bytes, &count));
    OK(phx_sim_order_from(sim, blue, bytes, count));
    OK(phx_buffer_destroy(packed));
    run(sim, 1);
    PhxEvent events[8];
    OK(phx_sim_events(sim, events, COUNT(events), &count));
    EXPECT(count == 3 && !strcmp(events[2].kind, "refused") && events[2].object == far);
    EXPECT(strstr(events[2].detail, "another player") != NULL);
    run(sim, 60);
    EXPECT(object(sim, tank).position[0] > 110 && object(sim, far).position[0] == 1500);

    PhxId ids[2] = {9, 9};
    PhxArea area = {.size = sizeof area, .radius = 2000};
    OK(phx_sim_find(sim, &area, ids, 1, &count));
    EXPECT(count == 2 && ids[0] == tank && ids[1] == 9);
    area.enemies_of = blue;
    OK(phx_sim_find(sim, &area, ids, 2, &count));
    EXPECT(count == 1 && ids[0] == far);
    OK(phx_sim_hit(sim, far, 10, NULL));
    EXPECT(object(sim, far).health == object(sim, far).max_health - 10);
    OK(phx_sim_destroy(sim));
}

static void snapshots(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){.battle_units = 100});
    PhxSnapshot snapshot;
    size_t batches, rows = 0, cues = 0;
    OK(phx_snapshot_create(&snapshot));
    for (int tick = 0; tick < 100; tick++) {
        size_t count;
        run(sim, 1);
        OK(phx_sim_capture(sim, 0, snapshot, &batches));
        OK(phx_snapshot_cues(snapshot, NULL, 0, &count));
        cues += count;
    }
    for (size_t index = 0; index < batches; index++) {
        PhxBatch batch = {.size = sizeof batch};
        const void *column;
        OK(phx_snapshot_batch(snapshot, index, &batch));
        OK(phx_snapshot_column(snapshot, index, "position", 12, &column));
        EXPECT(column == batch.positions);
        FAILS(PHX_ERROR_ARGUMENT, "12 bytes",
              phx_snapshot_column(snapshot, index, "position", 4, &column));
        for (size_t row = 0; row < batch.count; row++, rows++) {
            PhxObject it = object(sim, batch.ids[row]);
            EXPECT(!memcmp(it.position, &batch.positions[3 * row], sizeof it.position));
            EXPECT(!strcmp(it.template_name, batch.template_name) && it.team == batch.teams[row]);
            EXPECT((it.marks & PHX_MARK_DEAD) == (batch.marks[row] & PHX_MARK_DEAD));
        }
    }
    PhxProgress progress = {.size = sizeof progress};
    OK(phx_sim_progress(sim, &progress));
    EXPECT(rows == progress.objects && progress.shots > 0 && cues >= progress.shots);
    OK(phx_sim_destroy(sim));
    OK(phx_snapshot_destroy(snapshot));
}

static void going_back(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){.battle_units = 60});
    PhxSim other = create(content, (PhxSettings){0});
    PhxCheckpoint checkpoint = {0};
    PhxBuffer text;
    OK(phx_sim_checkpoint(sim, &checkpoint));
    OK(phx_sim_record(sim, "match.rec"));
    uint64_t middle = run(sim, 40);
    OK(phx_sim_checkpoint(sim, &checkpoint));
    OK(phx_sim_save_file(sim, "match.save"));
    uint64_t end = run(sim, 40);
    OK(phx_sim_record(sim, NULL));

    OK(phx_sim_restore(sim, checkpoint));
    EXPECT(run(sim, 0) == middle && run(sim, 40) == end);
    OK(phx_sim_load_file(other, "match.save", &text));
    EXPECT(says(text, "") && run(other, 40) == end);
    OK(phx_sim_replay(other, "match.rec"));
    FAILS(PHX_ERROR_ARGUMENT, "being replayed", phx_sim_record(other, "./match.rec"));
    FAILS(PHX_ERROR_FILE, "not a recording", phx_sim_record(sim, "match.save"));
    FAILS(PHX_ERROR_FILE, "not a save", phx_sim_save_file(sim, "match.rec"));
    EXPECT(run(other, 80) == end);
    FAILS(PHX_ERROR_NOT_FOUND, "further tick", phx_sim_step(other));
    OK(phx_sim_seek(other, 40));
    EXPECT(run(other, 0) == middle);
    OK(phx_sim_diff(sim, other, 1, &text));
    EXPECT(says(text, " against "));
    OK(phx_checkpoint_destroy(checkpoint));
    OK(phx_sim_destroy(sim));
    OK(phx_sim_destroy(other));
}

int main(void) {
    PhxContent content;
    OK(load("", NULL, &content));
    orders_and_queries(content);
    snapshots(content);
    going_back(content);
    OK(phx_content_destroy(content));
}
