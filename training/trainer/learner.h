// Policy gradient, one hand at a time. The policy sees what the Duck sees. The critic sees every card and values each
// move; it only steadies the gradient, and is never shipped.
#pragma once
#include "network.h"
#include "outlook.h"
#include "sparring.h"

// The RIVAL is the same network with one more input on. It meets only the Duck, so it learns to punish whatever the
// Duck does to beat scripted players. Against ITSELF the Duck would instead lean the other way from their habits.
enum { ITSELF, AT_RANDOM, STEADILY, STYLED, FROZEN, RIVAL, OPPONENTS };
// After its moves, the policy has a forecast of each of these. app/bots/duck/choice.py reads them.
enum { WINS_MATCH = MOVES, WINS_HAND, WINS_COUNT };
enum { ANY_MOVE = MOVES };  // the critic's output that is added to every move's
enum { OUTLOOKS = MOST_TABLES, CRITIC_WIDE = 128, CRITIC_NARROW = 32, MOST_STEPS = 64 };
static const float TRACE = .7f;       // how much of what followed counts towards a move's value, against the critic
static const float FORECASTS = .2f;   // their weight beside the moves
static const float MISSIGNAL = .04f;  // how often a network's signal is a lie, so that it never trusts one wholly
static const float LEAST_ODDS = .01f;  // as in app/bots/duck/choice.py

typedef struct {
    Network policy, critic;
    Weights magnet;  // a running average of the policy, which pulls it back and is what is shipped
    Outlook outlooks[OUTLOOKS][OPPONENTS];
} Learner;
typedef struct {
    Pass policy, critic;
    float chances[MOVES], magnet[MOVES], banked;
    float wins_hand, wins_count;  // what the hidden cards hold in store; NOBODY where there is no count
    int team, move;
} Step;

// Team 0 learns, or if `alone` only seat 0 does. A seat with no style is played by a network.
typedef struct {
    Game game;
    Signals signals;
    int opponent, later[2], silent[2];
    const Style *styles[SEATS];
    int alone;
} Bout;

static inline int is_learner(const Bout *b, int seat) { return b->alone ? !seat : !(seat & 1); }

static inline void deal_bout(Bout *b) {
    deal(&b->game);
    EACH(seat, b->game.players) {
        int manner = b->styles[seat] ? b->styles[seat]->signals : happens(MISSIGNAL) ? LIES : AS_THE_DUCK;
        signal_in(&b->signals, &b->game, seat, b->silent[seat & 1] ? SILENT : manner);
    }
}

// Leaves out any move with under `least` of the odds of the likeliest.
static inline void weigh(const Weights *w, const Features *f, int moves, float least, Pass *pass, float *chances) {
    forward(w, f, pass, WIDE, NARROW);
    float top = -1e9, total = 0;
    EACH(i, MOVES)
        if (moves >> i & 1) top = fmaxf(top, pass->out[i]);
    EACH(i, MOVES) {
        float odds = moves >> i & 1 ? expf(fmaxf(-30, pass->out[i] - top)) : 0;
        total += chances[i] = odds < least ? 0 : odds;
    }
    EACH(i, MOVES) chances[i] /= total;
}

static inline int pick(const Weights *w, const Features *f, int moves, float least, Step *step) {
    weigh(w, f, moves, least, &step->policy, step->chances);
    return step->move = weighted(step->chances, MOVES);
}

static inline int grade(float threshold) {
    return threshold < 0 ? 1 : threshold > 1 ? 7 : 2 + (int)(threshold * 4.99f);
}

// 0 for a tie, 1 if the seat's team loses the hand when it is played out plainly, and 2 if it wins.
static inline int fate(Rounds r, int seat) {
    int winner = play_out(r);
    return winner == TIED ? 0 : 1 + (winner == (seat & 1));
}

static inline void put_secrets(Features *f, Bout *b, int seat, int moves, Step *step) {
    Game *g = &b->game;
    const Style *style = b->opponent == STYLED ? b->styles[1] : NULL;
    int side = fate(g->rounds, seat), live = g->bet.state == WAITING || may_bet(g, seat, ENVIDO);
    int best_count = live ? 1 + !((showdown(g, 0) ^ seat) & 1) : 0;
    step->wins_hand = side ? side - 1 : .5f, step->wins_count = best_count - 1;
    for (int i = 1; i < g->players; i++) {
        int cards[3], other = after(g, seat, i);
        spread(g->rounds.held[other], g->rounds.left[other], cards);
        EACH(j, 3) put(f, cards[j], strengths(g));
        if (g->table->spanish) put(f, live ? 1 + MAX(0, g->bet.count[other] - 19) : 0, 24);
    }
    EACH(move, HIDE) {
        Rounds r = g->rounds;
        if (moves >> move & 1) lay(&r, action_of(g, seat, move).index, 0);
        put(f, moves >> move & 1 ? 1 + fate(r, seat) : 0, 4);
    }
    put(f, 3 * (2 * g->step + g->waiting) + side, 36), put(f, 3 * b->opponent + side, 3 * OPPONENTS);
    put(f, 3 * (g->bet.state == WAITING ? MIN(15, bet_value(g, seat)) : 0) + best_count, 48);
    put(f, style ? grade(style->call) : 0, 8), put(f, style ? grade(style->accept) : 0, 8);
    put(f, style ? grade(style->raise) : 0, 8), put(f, b->styles[after(g, seat, 2)] != NULL, 2);
}

// Entropy keeps close choices mixed. Its pull fades as a move's chance nears 0, and a move that is bad at first, such
// as folding, can then be lost for good; the pull towards even chances does not fade. The pull towards the magnet's
// chances stops the two teams from chasing each other in circles.
typedef struct {
    float entropy, evenness, magnet;
} Pulls;

static inline void put_forecast(float *slope, const Pass *p, int output, float found) {
    if (found != NOBODY) slope[output] = FORECASTS * (found - 1 / (1 + expf(-p->out[output])));
}

// `gained` is what followed the step, for its team. Returns what the step was worth before its move was drawn.
static inline float learn(Learner *l, const Step *step, float gained, float wins_match, Pulls pulls) {
    const float *chances = step->chances, *values = step->critic.out;
    float slope[OUTPUTS] = {0}, error[OUTPUTS] = {0}, logs[MOVES], entropy = 0, mean = 0;
    float surprise = error[ANY_MOVE] = error[step->move] = gained - values[ANY_MOVE] - values[step->move];
    int open = 0;
    EACH(i, MOVES)
        if (chances[i] > 0)
            open++, logs[i] = logf(chances[i]), entropy -= chances[i] * logs[i], mean += chances[i] * values[i];
    EACH(i, MOVES)
        if (chances[i] > 0)
            slope[i] = chances[i] * (values[i] - mean) + surprise * ((i == step->move) - chances[i]) -
                       pulls.entropy * chances[i] * (logs[i] + entropy) + pulls.evenness * (1 - open * chances[i]) +
                       pulls.magnet * (step->magnet[i] - chances[i]);
    put_forecast(slope, &step->policy, WINS_MATCH, wins_match);
    put_forecast(slope, &step->policy, WINS_HAND, step->wins_hand);
    put_forecast(slope, &step->policy, WINS_COUNT, step->wins_count);
    backward(&l->policy, &step->policy, slope, WIDE, NARROW);
    backward(&l->critic, &step->critic, error, CRITIC_WIDE, CRITIC_NARROW);
    return values[ANY_MOVE] + mean + TRACE * surprise;
}

// Plays on until a network has a choice, and returns its seat; NOBODY once the hand is over.
static inline int chooser(Bout *b) {
    for (Game *g = &b->game; !g->over;) {
        int seat = actor(g, b->later), moves = open_moves(g, seat);
        if (blind(g)) apply(g, seat, any_action(g, seat));
        else if (b->styles[seat]) apply(g, seat, spar(b->styles[seat], g, seat));
        else if (moves & (moves - 1)) return seat;
        else apply(g, seat, action_of(g, seat, __builtin_ctz(moves)));
    }
    return NOBODY;
}

// What a finished network plays.
static inline int move_of(const Weights *w, const Bout *b, int seat) {
    Features f;
    Step step;
    observe(&f, &b->game, &b->signals, seat);
    return pick(w, &f, open_moves(&b->game, seat), LEAST_ODDS, &step);
}

// The fields of this run's tables.
static inline Features layout(void) {
    Bout sample = {new_match(tables, 0)};
    Features f;
    deal_bout(&sample), observe(&f, &sample.game, &sample.signals, 0);
    return f;
}

static inline void load(const char *path, Weights *w) {
    Features f = layout();
    FILE *file = opened(path, "rb");
    if (!import(file, w, &f)) fprintf(stderr, "%s is no network for these tables\n", path), exit(1);
    fclose(file);
}

static inline void save(const char *path, const Weights *w) {
    Features f = layout();
    FILE *file = opened(path, "wb");
    export(file, w, &f);
    if (ferror(file) || fclose(file)) fail(path);
}

// Plays a hand and adds its gradient. Returns the number of choices learnt from.
static inline int train_hand(Learner *l, const Weights *frozen, Bout *b, Pulls pulls) {
    static Step steps[MOST_STEPS];
    static Pass glance, aside;
    Game *g = &b->game;
    Features f;
    Outlook *outlook = &l->outlooks[g->table->outlook][b->opponent];
    int n = 0, ours = need(g, 0), theirs = need(g, 1), itself = b->opponent == ITSELF || b->opponent == RIVAL;
    float before = match_chance(outlook, ours, theirs), unit = swing(outlook, ours, theirs);
    deal_bout(b);
    // A review asks for the chance of the match at the deal, also of a seat that has nothing to choose.
    int onlooker = itself && !g->over && !blind(g) && happens(.25f) ? below(g->players) : NOBODY;
    if (onlooker != NOBODY) observe(&f, g, &b->signals, onlooker), forward(&l->policy.weights, &f, &glance, WIDE, NARROW);
    for (int seat; (seat = chooser(b)) != NOBODY;) {
        Step *step = &steps[n];
        int moves = open_moves(g, seat), learns = itself || is_learner(b, seat);
        observe(&f, g, &b->signals, seat), put(&f, b->opponent == RIVAL && seat & 1, 2);
        pick(learns ? &l->policy.weights : frozen, &f, moves, learns ? 0 : LEAST_ODDS, step);
        if (learns) {
            if (pulls.magnet) weigh(&l->magnet, &f, moves, 0, &aside, step->magnet);
            put_secrets(&f, b, seat, moves, step);
            forward(&l->critic.weights, &f, &step->critic, CRITIC_WIDE, CRITIC_NARROW);
            // A side bet changes the score in mid-hand. The critic foretells only what is still to come.
            step->banked = (match_chance(outlook, need(g, 0), need(g, 1)) - before) / unit;
            step->team = seat & 1, n++;
        }
        apply(g, seat, action_of(g, seat, step->move));
    }
    float chance = match_chance(outlook, need(g, 0), need(g, 1)), target = (chance - before) / unit;
    float wins_match[2] = {itself ? chance : NOBODY, itself ? 1 - chance : NOBODY};
    revise(outlook, ours, theirs, chance);
    if (itself) revise(outlook, theirs, ours, 1 - chance);
    for (int i = n; i--;) {
        const Step *step = &steps[i];
        float sign = step->team ? -1 : 1;
        target = step->banked + sign * learn(l, step, sign * (target - step->banked), wins_match[step->team], pulls);
    }
    if (onlooker != NOBODY) {
        float slope[OUTPUTS] = {0};
        put_forecast(slope, &glance, WINS_MATCH, wins_match[onlooker & 1]);
        backward(&l->policy, &glance, slope, WIDE, NARROW);
    }
    return n;
}
