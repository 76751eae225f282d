// What the Duck sees and may choose: app/bots/duck/features.py and moves.py, value for value.
#pragma once
#include <assert.h>

#include "game.h"

enum { MOST_FIELDS = 160 };

// Each field holds one of `sizes[i]` values. Every value but 0 selects a row of the network's first layer.
typedef struct {
    int fields, values[MOST_FIELDS], sizes[MOST_FIELDS];
} Features;

static inline void put(Features *f, int value, int size) {
    assert(0 <= value && value < size);
    f->values[f->fields] = value, f->sizes[f->fields++] = size;
}

static inline int place(const Game *g, int seat, int other) { return (other - seat + g->players) % g->players; }

static inline int stronger(const int *unseen, int strength) {
    int n = 0;
    for (int i = strength + 1; i < STRENGTHS; i++) n += unseen[i];
    return n;
}

// How many more calls it takes, up to 3, before the hand would win the match for a team.
static inline int calls_to_clinch(const Game *g, int team) {
    int n = 0;
    for (const int *rung = LADDERS[g->variant] + g->step; *rung; rung++) n += *rung < need(g, team);
    return LADDERS[g->variant][g->step + n] ? MIN(n, 3) : 3;
}

static inline void spread(const Rounds *r, int seat, int cards[3]) {
    int n = r->left[seat];
    cards[0] = r->held[seat][0], cards[1] = n == 3 ? r->held[seat][1] : 0, cards[2] = n ? r->held[seat][n - 1] : 0;
}

static inline void put_stakes(Features *f, const Game *g, int seat) {
    int ours = need(g, seat), theirs = need(g, seat + 1);
    put(f, 1 + 2 * g->variant + (g->players == 2), 9);
    put(f, g->tier_leads, 2);
    put(f, g->kind == NORMAL ? 0 : g->kind == IRON ? 3 : 1 + (theirs < ours), 4);
    put(f, 6 * question(g) + g->step, 24);
    put(f, g->caller == NOBODY ? 0 : 1 + place(g, seat, g->caller) + 4 * g->waiting, 9);
    put(f, ours, 31), put(f, theirs, 31);
    put(f, MAX(-8, MIN(8, theirs - ours)) + 8, 17);
    put(f, 4 * calls_to_clinch(g, seat) + calls_to_clinch(g, seat + 1), 16);
}

static inline void put_cards(Features *f, const Game *g, int seat) {
    const Rounds *r = &g->rounds;
    int unseen[STRENGTHS], cards[3], partner[3] = {0}, n = r->left[seat];
    memcpy(unseen, g->unplayed, sizeof unseen);
    spread(r, seat, cards);
    for (int i = 0; i < n; i++) unseen[r->held[seat][i]]--;
    if (question(g) == DECISION && g->players == 4) spread(r, seat ^ 2, partner);
    for (int i = 0; i < 3; i++) unseen[partner[i]] -= partner[i] > 0;
    int first = r->taken[0] == TIED ? 2 : r->taken[0] != (seat & 1), team = winning_team(r);
    int side = team == NOBODY ? 0 : team == TIED ? 3 : 1 + (team != (seat & 1));
    put(f, 4 * (r->round ? 3 * r->round - 2 + first : 0) + r->played, 28);
    put(f, 4 * place(g, seat, g->mano) + place(g, seat, r->to_play), 16);
    for (int i = 0; i < 3; i++) put(f, cards[i], STRENGTHS);
    for (int i = 0; i < 3; i++) put(f, partner[i], STRENGTHS);
    put(f, n ? 1 + MIN(16, stronger(unseen, cards[2])) : 0, 18);
    put(f, n > 1 ? 1 + MIN(16, stronger(unseen, r->held[seat][n - 2])) : 0, 18);
    put(f, n ? unseen[cards[2]] : 0, 4);
    put(f, stronger(unseen, THREE - 1), 9), put(f, stronger(unseen, THREE), 5);
    put(f, side ? STRENGTHS * side + r->best : 0, 4 * STRENGTHS);
    put(f, side ? 18 * side + MIN(17, stronger(unseen, r->best)) : 0, 72);
    for (int i = 0; i < 3; i++)
        put(f, side && cards[i] ? 3 * side + (cards[i] >= r->best) + (cards[i] > r->best) : 0, 12);
}

static inline void put_conduct(Features *f, const Conduct *c) {
    for (int i = 0; i < 3; i++) put(f, c->cards[i], STRENGTHS + 1);
    for (int i = 0; i < 3; i++) put(f, c->roles[i], 7);
    put(f, c->ceiling, STRENGTHS), put(f, c->held_back, 2), put(f, c->passed, 4);
    put(f, c->called, 4), put(f, c->raised, 4), put(f, c->accepted, 4);
    put(f, c->bet, 7), put(f, c->answered_bet, 3), put(f, c->said < 2 ? c->said : MAX(2, c->said - 19), 17);
}

static inline void put_envido(Features *f, const Game *g, int seat) {
    int waiting = g->bet == WAITING, live = waiting || may_bet(g, seat, ENVIDO), worth = waiting ? bet_value(g) : 0;
    put(f, live ? 1 + g->count[seat] : 0, 35);
    put(f, live ? 1 + MAX(0, g->count[seat] - 18) / 4 : 0, 5);
    put(f, live ? MIN(need(g, 0), need(g, 1)) : 0, 31);
    put(f, waiting ? g->envidos + 3 * g->real + 6 * g->falta : 0, 12);
    put(f, waiting ? 1 + (worth >= need(g, seat)) + 2 * (worth >= need(g, seat + 1)) : 0, 5);
    for (int i = 1; i < 4; i++) put(f, live && i < g->players ? g->conduct[(seat + i) % g->players].pips : 0, 9);
}

static inline void put_style(Features *f, const Game *g, int seat) {
    const Conduct *a = &g->last_conduct[!(seat & 1)], *b = a + 2;
    int hands = g->number - 1, shown = 0, outcome = g->last_taken == TIED ? 0 : 1 + (g->last_taken != (seat & 1));
    int habits = (a->called || b->called) + 2 * (a->raised || b->raised) + 4 * (a->accepted || b->accepted);
    for (int i = 0; i < 3; i++) shown = MAX(shown, MAX(a->cards[i], b->cards[i]));
    put(f, hands ? 1 + habits + 8 * (a->folded || b->folded ? 3 : outcome) : 0, 33);
    put(f, habits ? shown : 0, STRENGTHS + 1);
    put(f, a->passed + b->passed, 7);
    put(f, (a->hid | b->hid) + 2 * (a->held_back | b->held_back), 4);
    put(f, MAX(a->bet, b->bet), 7), put(f, MAX(a->answered_bet, b->answered_bet), 3);
    int pace = hands ? 3 * (g->score[0] + g->score[1]) / (LADDERS[g->variant][0] * hands) : 0;
    put(f, hands ? 1 + 13 * MIN(3, hands / 2) + MIN(12, pace) : 0, 53);
}

static inline void observe(Features *f, const Game *g, int seat) {
    static const Conduct EMPTY_SEAT;
    f->fields = 0;
    put_stakes(f, g, seat), put_cards(f, g, seat);
    for (int i = 0; i < 4; i++) put_conduct(f, i < g->players ? &g->conduct[(seat + i) % g->players] : &EMPTY_SEAT);
    put_envido(f, g, seat), put_style(f, g, seat);
}

// The moves worth weighing, one bit each.
static inline int open_moves(const Game *g, int seat) {
    int asked = question(g), moves = 0, cards[3], ours = need(g, seat), theirs = need(g, seat + 1);
    if (asked == DECISION) return 1 << PLAY_FINAL | 1 << DECLINE;
    for (int move = ENVIDO; move <= FALTA; move++) moves |= may_bet(g, seat, move) << move;
    if (asked == BET) return moves | 1 << TAKE_BET | (g->refused_value < theirs) << REFUSE_BET;
    int standing = LADDERS[g->variant][g->step + g->waiting];
    int calls = may_call(g, seat) && (standing < ours || standing >= theirs);
    if (asked == CALL) return moves | 1 << ACCEPT | (value(g) < theirs) << FOLD | calls << RAISE;
    spread(&g->rounds, seat, cards);
    moves |= (cards[0] < cards[1] && cards[1] < cards[2]) << MIDDLE | (cards[0] < cards[2]) << HIGH;
    return moves | 1 << LOW | may_hide(g) << HIDE | calls << TRUCO;
}

static inline Action action_of(const Game *g, int seat, int move) {
    return (Action){move, move == HIGH ? g->rounds.left[seat] - 1 : move == MIDDLE};
}
