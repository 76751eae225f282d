// Trains one of the Duck's networks: a stage of training/stages.py, which says what each argument is.
#include <assert.h>

#include "learner.h"

enum { BATCH = 4096, WARM_UP = 200, REPORTS = 8 };
static const float RANDOM_START = .15f, SCRIPTED_PARTNER = .35f, PARTNER_ANSWERS = .2f, SILENT_TEAM = .1f;
static const char *NAMES[OPPONENTS] = {"itself", "random", "steady", "styled", "frozen"};

static Learner learner;
static Weights frozen;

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

static void save(const char *checkpoint, const char *network, const Features *layout) {
    FILE *file = opened(checkpoint, "wb");
    if (fwrite(&learner, sizeof learner, 1, file) != 1 || fclose(file)) fail(checkpoint);
    export(file = opened(network, "wb"), &learner.policy.weights, layout);
    if (ferror(file) || fclose(file)) fail(network);
}

static Bout new_bout(const float *opponents, const float *signals) {
    static Style styles[SEATS];
    Bout b = {new_match(any_table(), RANDOM_START), .opponent = weighted(opponents, OPPONENTS)};
    int players = b.game.players, styled = b.opponent == STYLED;
    b.signals.mode = players > 2 ? weighted(signals, 3) : OFF;
    EACH(team, 2) b.later[team] = happens(PARTNER_ANSWERS) ? 1 + below(2) : 0, b.silent[team] = happens(SILENT_TEAM);
    EACH(seat, players) {
        styles[seat] = new_style();
        // The Duck partners people too, so it must not lean on private conventions.
        if (!(seat & 1)) b.styles[seat] = styled && seat && happens(SCRIPTED_PARTNER) ? &styles[seat] : NULL;
        else if (styled) b.styles[seat] = &styles[happens(.2) ? seat : 1];
        else b.styles[seat] = b.opponent == AT_RANDOM ? &UNIFORM : b.opponent == STEADILY ? &STEADY : NULL;
    }
    return b;
}

int main(int argc, char **argv) {
    if (argc != 11)
        return fputs("usage: train SEED FROM TO NETWORK TABLES UPDATES RATES PULLS OPPONENTS SIGNALS\n", stderr), 2;
    float rates[2], pulls[4], opponents[OPPONENTS], signals[3];
    int updates = atoi(argv[6]), done = 0, batch = 0, reported = 0, won[OPPONENTS] = {0}, played[OPPONENTS] = {0};
    read_numbers(argv[7], rates, 2), read_numbers(argv[8], pulls, 4);
    read_numbers(argv[9], opponents, OPPONENTS), read_numbers(argv[10], signals, 3);
    seed = strtoull(argv[1], NULL, 10);
    read_tables(argv[5]), load(argv[2]), frozen = learner.policy.weights;

    Bout sample = {new_match(tables, 0)};
    Features layout, with_secrets;
    deal_bout(&sample), observe(&layout, &sample.game, &sample.signals, 0);
    with_secrets = layout, put_secrets(&with_secrets, &sample, 0, 0, &(Step){0});
    assert(rows_of(&with_secrets) <= ROWS);

    while (done < updates) {
        Bout b = new_bout(opponents, signals);
        int fair = !b.game.score[0] && !b.game.score[1] && !b.styles[2] && !b.styles[4];
        while (!finished(&b.game)) {
            float progress = (float)done / updates;
            batch += train_hand(&learner, &frozen, &b, (Pulls){along(pulls, progress), along(pulls + 2, progress)});
            if (batch < BATCH) continue;
            float rate = along(rates, progress) * MIN(1, (done + 1.f) / WARM_UP);
            ascend(&learner.policy, rows_of(&layout), rate), ascend(&learner.critic, rows_of(&with_secrets), rate);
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
    save(argv[3], argv[4], &layout);
}
