// Trains one of the Duck's networks: a stage of training/stages.py, which says what each argument is.
#include <assert.h>

#include "learner.h"

enum { BATCH = 4096, WARM_UP = 200, REPORTS = 8, MAGNET_STEP = 10, TRIALS = 40000 };
static const float CRITIC_RATE = .003f;  // the least that it starts at
static const float RANDOM_START = .15f, SCRIPTED_PARTNER = .35f, PARTNER_ANSWERS = .2f, SILENT_TEAM = .1f;
static const char *NAMES[OPPONENTS] = {"itself", "random", "steady", "styled", "frozen", "rival"};

static Learner learner;
static Weights frozen;
static int alone;

static void read_numbers(char *text, float *numbers, int n) {
    EACH(i, n) numbers[i] = strtof(text, &text), text += *text == ',';
}

static float along(const float ends[2], float progress) { return ends[0] + (ends[1] - ends[0]) * progress; }

static Bout new_bout(const float *opponents, const float *signals) {
    static Style styles[SEATS];
    Bout b = {new_match(any_table(), RANDOM_START), .opponent = weighted(opponents, OPPONENTS), .alone = alone};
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

// The share of matches from 0-0 that the finished network wins against the one that it started from.
static float trial(const float *signals) {
    int won = 0;
    EACH(match, TRIALS) {
        Bout b = new_bout((float[OPPONENTS]){[FROZEN] = 1}, signals);
        Game *g = &b.game;
        for (g->score[0] = g->score[1] = 0; !finished(g);) {
            deal_bout(&b);
            for (int seat; (seat = chooser(&b)) != NOBODY;)
                apply(g, seat, action_of(g, seat, move_of(is_learner(&b, seat) ? &learner.magnet : &frozen, &b, seat)));
        }
        won += need(g, 0) <= 0;
    }
    return (float)won / TRIALS;
}

int main(int argc, char **argv) {
    const char *usage = "usage: train SEED FROM TO TABLES UPDATES RATES PULLS MAGNET OPPONENTS SIGNALS ALONE\n";
    if (argc != 12) return fputs(usage, stderr), 2;
    float rates[3], pulls[4], magnet[2], opponents[OPPONENTS], signals[3];
    int updates = atoi(argv[5]), done = 0, batch = 0, reported = 0, won[OPPONENTS] = {0}, played[OPPONENTS] = {0};
    read_numbers(argv[6], rates, 3), read_numbers(argv[7], pulls, 4), read_numbers(argv[8], magnet, 2);
    read_numbers(argv[9], opponents, OPPONENTS), read_numbers(argv[10], signals, 3);
    seed = strtoull(argv[1], NULL, 10), alone = atoi(argv[11]);
    read_tables(argv[4]);

    Bout sample = {new_match(tables, 0)};
    Features fields = layout();
    int policy_rows = rows_of(&fields) + 1;  // the last is the rival's
    deal_bout(&sample), put(&fields, 0, 2), put_secrets(&fields, &sample, 0, 0, &(Step){0});
    assert(rows_of(&fields) <= ROWS);
    randomise(&frozen), randomise(&learner.critic.weights);
    if (strcmp(argv[2], "-")) load(argv[2], &frozen), memset(frozen.first[policy_rows - 1], 0, sizeof *frozen.first);
    learner.magnet = learner.policy.weights = frozen;

    while (done < updates) {
        Bout b = new_bout(opponents, signals);
        int fair = !b.game.score[0] && !b.game.score[1] && !b.styles[2] && !b.styles[4];
        while (!finished(&b.game)) {
            float progress = (float)done / updates;
            Pulls now = {along(pulls, progress), along(pulls + 2, progress), magnet[0]};
            batch += train_hand(&learner, &frozen, &b, now);
            if (batch < BATCH) continue;
            // The critic starts from nothing, so it warms up first.
            float rate = along(rates, progress), warmth = (done + 1.f) / WARM_UP;
            ascend(&learner.critic, rows_of(&fields), MAX(rate, CRITIC_RATE * (1 - progress)) * MIN(1, warmth));
            ascend(&learner.policy, policy_rows, rate * MAX(0, MIN(1, warmth - 1)));
            batch = 0;
            if (++done % MAGNET_STEP) continue;
            approach(&learner.magnet, &learner.policy.weights, MAGNET_STEP / magnet[1]);
            shrink(&learner.policy.weights, MAGNET_STEP * rate * rates[2]);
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
    save(argv[3], &learner.magnet);
    printf("it wins %.1f%% of %d matches against the network that it started from\n", 100 * trial(signals), TRIALS);
}
