// Prints matches of the trainer's own game, one JSON line each, for tests/bots/test_trainer.py to check.
#include <stdlib.h>

#include "learner.h"

static void print_list(const char *name, const int *numbers, int n) {
    printf("\"%s\":[", name);
    EACH(i, n) printf(i ? ",%d" : "%d", numbers[i]);
    printf("],");
}

static void print_step(const Weights *w, const Game *g, int seat, Action action) {
    Features f;
    Step step;
    int scores[OUTPUTS];
    observe(&f, g, seat), pick(w, &f, open_moves(g, seat), &step);
    EACH(i, OUTPUTS) scores[i] = 1000 * step.policy.out[i];
    printf("{"), print_list("features", f.values, f.fields), print_list("scores", scores, OUTPUTS);
    printf("\"seat\":%d,\"open\":%d,\"move\":%d,\"index\":%d}", seat, open_moves(g, seat), action.move, action.index);
}

int main(int argc, char **argv) {
    static Weights weights;
    FILE *network = argc == 3 ? fopen(argv[2], "wb") : NULL;
    if (!network) return fputs("usage: trace MATCHES NETWORK\n", stderr), 2;
    randomise(&weights);
    EACH(i, WIDE + 1)
        EACH(j, NARROW) weights.second[i][j] = between(-.5, .5);
    EACH(i, NARROW + 1)
        EACH(j, OUTPUTS) weights.third[i][j] = between(-.5, .5);
    Game g;
    EACH(match, atoi(argv[1])) {
        g = new_match(match / 2 % 4, match % 2 ? 2 : 4, .3f);
        Style styles[2] = {new_style(), match / 8 % 2 ? new_style() : UNIFORM};
        int partner_answers[2] = {below(2), below(2)};
        printf("{"), print_list("terms", (int[]){g.variant, g.players, g.target, g.tier_leads, g.open_iron}, 5);
        print_list("score", g.score, 2), printf("\"hands\":[");
        while (!finished(&g)) {
            deal(&g);
            printf("{"), print_list("deck", g.deck, 3 * g.players + 1), printf("\"mano\":%d,\"steps\":[", g.mano);
            while (!g.over) {
                int seat = actor(&g, partner_answers);
                Action action = spar(&styles[seat & 1], &g, seat);
                print_step(&weights, &g, seat, action), apply(&g, seat, action);
                printf(g.over ? "]," : ",");
            }
            printf("\"score\":[%d,%d]}%s", g.score[0], g.score[1], finished(&g) ? "]}\n" : ",");
        }
    }
    Features layout;
    g = new_match(PAULISTA, 4, 0);
    deal(&g), observe(&layout, &g, 0), export(network, &weights, &layout);
    return fclose(network) != 0;
}
