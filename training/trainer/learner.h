// Policy gradient, one hand at a time. The policy sees what the Duck sees; the critic, which only steadies the
// gradient and is never shipped, sees every card.
#pragma once
#include "network.h"
#include "outlook.h"
#include "sparring.h"

enum { ITSELF, AT_RANDOM, STEADILY, STYLED, FROZEN, OPPONENTS };
enum { TABLES = 8, CRITIC_WIDE = 64, CRITIC_NARROW = 32, MOST_STEPS = 48 };
static const float TRACE = .7f;  // the lambda of generalised advantage estimation

typedef struct {
    Network policy, critic;
    Outlook outlooks[TABLES][OPPONENTS];
} Learner;
typedef struct {
    Pass policy, critic;
    float chances[OUTPUTS];
    int team, move;
} Step;

// Team 0 learns. A seat with no style is played by a network.
typedef struct {
    Game game;
    int opponent, partner_answers[2];
    const Style *styles[4];
} Bout;

static inline int pick(const Weights *w, const Features *f, int moves, Step *step) {
    forward(w, f, &step->policy, WIDE, NARROW);
    float top = -1e9, total = 0, *out = step->policy.out;
    EACH(i, OUTPUTS)
        if (moves >> i & 1) top = fmaxf(top, out[i]);
    EACH(i, OUTPUTS) total += step->chances[i] = moves >> i & 1 ? expf(fmaxf(-30, out[i] - top)) : 0;
    EACH(i, OUTPUTS) step->chances[i] /= total;
    return step->move = weighted(step->chances, OUTPUTS);
}

static inline int grade(float threshold) {
    return threshold < 0 ? 1 : threshold > 1 ? 7 : 2 + (int)(threshold * 4.99f);
}

static inline void put_secrets(Features *f, Bout *b, int seat) {
    Game *g = &b->game;
    const Style *style = b->opponent == STYLED ? b->styles[1] : NULL;
    int winner = play_out(g->rounds), side = winner == TIED ? 0 : 1 + (winner == (seat & 1));
    int live = g->bet == WAITING || may_bet(g, seat, ENVIDO),
        best_count = live ? 1 + !((showdown(g, 0) ^ seat) & 1) : 0;
    for (int i = 1; i < 4; i++) {
        int cards[3] = {0}, other = (seat + i) % g->players;
        if (i < g->players) spread(&g->rounds, other, cards);
        EACH(j, 3) put(f, cards[j], STRENGTHS);
        put(f, live && i < g->players ? 1 + MAX(0, g->count[other] - 19) : 0, 16);
    }
    put(f, 3 * (2 * g->step + g->waiting) + side, 36), put(f, 3 * b->opponent + side, 3 * OPPONENTS);
    put(f, 3 * (g->bet == WAITING ? MIN(15, bet_value(g)) : 0) + best_count, 48);
    put(f, style ? grade(style->call) : 0, 8), put(f, style ? grade(style->accept) : 0, 8);
    put(f, style ? grade(style->raise) : 0, 8), put(f, b->styles[seat ^ 2] != NULL, 2);
}

// Entropy keeps close choices mixed. Its pull fades as a move's chance nears 0, and a move that is bad at first, such
// as folding, can then be lost for good; the pull towards even chances does not fade.
typedef struct {
    float entropy, evenness;
} Pulls;

static inline void learn(Learner *l, const Step *step, float advantage, Pulls pulls) {
    float slope[OUTPUTS] = {0}, logs[OUTPUTS], entropy = 0, error[OUTPUTS] = {advantage};
    const float *chances = step->chances;
    int open = 0;
    EACH(i, OUTPUTS)
        if (chances[i] > 0) open++, logs[i] = logf(chances[i]), entropy -= chances[i] * logs[i];
    EACH(i, OUTPUTS)
        if (chances[i] > 0)
            slope[i] = advantage * ((i == step->move) - chances[i]) - pulls.entropy * chances[i] * (logs[i] + entropy) +
                       pulls.evenness * (1 - open * chances[i]);
    backward(&l->policy, &step->policy, slope, WIDE, NARROW);
    backward(&l->critic, &step->critic, error, CRITIC_WIDE, CRITIC_NARROW);
}

// Plays a hand and adds its gradient. Returns the number of choices learnt from.
static inline int train_hand(Learner *l, const Weights *frozen, Bout *b, Pulls pulls) {
    static Step steps[MOST_STEPS];
    Game *g = &b->game;
    Outlook *outlook = &l->outlooks[2 * g->variant + (g->players == 2)][b->opponent];
    int n = 0, ours = need(g, 0), theirs = need(g, 1);
    float before = match_chance(outlook, ours, theirs), unit = swing(outlook, ours, theirs), banked[MOST_STEPS];
    for (deal(g); !g->over;) {
        int seat = actor(g, b->partner_answers), moves = open_moves(g, seat), move = __builtin_ctz(moves);
        if (blind(g) || b->styles[seat]) {
            apply(g, seat, blind(g) ? any_action(g, seat) : spar(b->styles[seat], g, seat));
            continue;
        }
        if (moves & (moves - 1)) {
            Features f;
            int learns = !(seat & 1) || b->opponent == ITSELF;
            observe(&f, g, seat);
            move = pick(learns ? &l->policy.weights : frozen, &f, moves, &steps[n]);
            if (learns) {
                put_secrets(&f, b, seat);
                forward(&l->critic.weights, &f, &steps[n].critic, CRITIC_WIDE, CRITIC_NARROW);
                // An envido changes the score in mid-hand. The critic foretells only what is still to come.
                banked[n] = (match_chance(outlook, need(g, 0), need(g, 1)) - before) / unit;
                steps[n++].team = seat & 1;
            }
        }
        apply(g, seat, action_of(g, seat, move));
    }
    float after = match_chance(outlook, need(g, 0), need(g, 1)), target = (after - before) / unit;
    revise(outlook, ours, theirs, after);
    if (b->opponent == ITSELF) revise(outlook, theirs, ours, 1 - after);
    for (int i = n; i--;) {
        float sign = steps[i].team ? -1 : 1, expected = banked[i] + sign * steps[i].critic.out[0];
        learn(l, &steps[i], sign * (target - expected), pulls);
        target = TRACE * target + (1 - TRACE) * expected;
    }
    return n;
}
