// The battle on the game's own threads, all in the wrong floating-point mode. It prints the hash.

#include "support.h"
#include <fenv.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 2 };

typedef struct {
    PhxJob job;
    void *data;
    size_t count;
    atomic_size_t next;
} Loop;

static bool rounds_up(void) {
    volatile float one = 1, tiny = 1e-20f, sum = one + tiny;
    return sum > one;
}

static void *work(void *shared) {
    Loop *loop = shared;
    fesetround(FE_UPWARD);
    for (size_t index; (index = loop->next++) < loop->count;) {
        loop->job(loop->data, loop->count - 1 - index);
        EXPECT(rounds_up());
    }
    return NULL;
}

static void run_loop(void *loops, size_t count, PhxJob job, void *data) {
    Loop loop = {job, data, count, 0};
    pthread_t helper;
    EXPECT(!pthread_create(&helper, NULL, work, &loop));
    work(&loop);
    EXPECT(!pthread_join(helper, NULL));
    ++*(atomic_int *)loops;
}

int main(void) {
    fesetround(FE_UPWARD);
    atomic_int loops = 0;
    PhxExecutor executor = {
        .size = sizeof executor, .threads = THREADS, .user = &loops, .run = run_loop};
    PhxContent content;
    OK(load("", NULL, &content));
    PhxSim lent =
        create(content, (PhxSettings){.battle_units = 400, .chaos = 1, .executor = &executor});
    PhxSim pooled = create(content, (PhxSettings){.battle_units = 400, .chaos = 1, .threads = 2});
    uint64_t hash = run(lent, 90);
    EXPECT(hash == run(pooled, 90) && loops >= 90 && rounds_up());
    printf("%016" PRIx64 "\n", hash);
    OK(phx_sim_destroy(lent));
    OK(phx_sim_destroy(pooled));
    OK(phx_content_destroy(content));
}
