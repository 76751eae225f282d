// Trains the Duck's network: one stage of training/stages.py, which says what each argument is.
#include <stdlib.h>

#include "learner.h"

enum { BATCH = 2048, WARM_UP = 200, REPORTS = 8 };
static const float RANDOM_START = .15f, SCRIPTED_PARTNER = .35f, PARTNER_ANSWERS = .2f;
static const char *NAMES[OPPONENTS] = {"itself", "random", "steady", "styled", "frozen"};

static Learner learner;
static Weights frozen;

static void fail(const char *what) { perror(what), exit(1); }

static FILE *opened(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) fail(path);
    return file;
}

static void read_numbers(char *text, float *numbers, int n) {
    EACH(i, n) numbers[i] = strtof(text, &text), text += *text == ',';
}

static float along(const float ends[2], float progress) { return ends[0] + (ends[1] - ends[0]) * progress; }

static void load(const char *path) {
    if (!strcmp(path, "-")) return randomise(&learner.policy.weights), randomise(&learner.critic.weights);
    FILE *file = opened(path, "rb");
    if (fread(&learner, sizeof learner, 1, file) != 1)
        fprintf(stderr, "%s is no checkpoint of this trainer\n", path), exit(1);
    fclose(file);
}

static void save(const char *checkpoint, const char *network) {
    FILE *file = opened(checkpoint, "wb");
    if (fwrite(&learner, sizeof learner, 1, file) != 1 || fclose(file)) fail(checkpoint);
    Game game = new_match(PAULISTA, 4, 0);
    Features layout;
    deal(&game), observe(&layout, &game, 0);
    export(file = opened(network, "wb"), &learner.policy.weights, &layout);
    if (ferror(file) || fclose(file)) fail(network);
}

int main(int argc, char **argv) {
    if (argc != 11)
        return fputs("usage: train SEED FROM TO NETWORK UPDATES RATES PULLS TABLES OPPONENTS RIVAL\n", stderr), 2;
    float rates[2], pulls[4], tables[TABLES], opponents[OPPONENTS];
    int updates = atoi(argv[5]), done = 0, batch = 0, reported = 0, won[OPPONENTS] = {0}, played[OPPONENTS] = {0};
    read_numbers(argv[6], rates, 2), read_numbers(argv[7], pulls, 4);
    read_numbers(argv[8], tables, TABLES), read_numbers(argv[9], opponents, OPPONENTS);
    seed = strtoull(argv[1], NULL, 10);
    if (opponents[FROZEN] > 0) load(argv[10]), frozen = learner.policy.weights, memset(&learner, 0, sizeof learner);
    load(argv[2]);
    while (done < updates) {
        int table = weighted(tables, TABLES);
        Bout b = {new_match(table / 2, table % 2 ? 2 : 4, RANDOM_START)};
        Style theirs = new_style(), other = new_style(), partner = new_style();
        b.opponent = weighted(opponents, OPPONENTS);
        b.styles[1] = b.opponent == AT_RANDOM  ? &UNIFORM
                      : b.opponent == STEADILY ? &STEADY
                      : b.opponent == STYLED   ? &theirs
                                               : NULL;
        b.styles[3] = b.opponent == STYLED && happens(.2) ? &other : b.styles[1];
        // The Duck partners people too, so it must not lean on private conventions.
        if (b.opponent == STYLED && b.game.players == 4 && happens(SCRIPTED_PARTNER)) b.styles[2] = &partner;
        EACH(team, 2) b.partner_answers[team] = happens(PARTNER_ANSWERS);
        int fair = !b.game.score[0] && !b.game.score[1] && !b.styles[2];
        while (!finished(&b.game)) {
            float progress = (float)done / updates;
            batch += train_hand(&learner, &frozen, &b, (Pulls){along(pulls, progress), along(pulls + 2, progress)});
            if (batch < BATCH) continue;
            float rate = along(rates, progress) * MIN(1, (done + 1.f) / WARM_UP);
            ascend(&learner.policy, rate), ascend(&learner.critic, rate);
            batch = 0, done++;
        }
        played[b.opponent] += fair, won[b.opponent] += fair && need(&b.game, 0) <= 0;
        if (done * REPORTS / updates == reported) continue;
        reported = done * REPORTS / updates;
        printf("%6d updates", done);
        EACH(i, OPPONENTS)
            if (i != ITSELF && played[i]) printf("  %s %.1f%% of %d", NAMES[i], 100. * won[i] / played[i], played[i]);
        puts(""), fflush(stdout);
        memset(won, 0, sizeof won), memset(played, 0, sizeof played);
    }
    save(argv[3], argv[4]);
}
