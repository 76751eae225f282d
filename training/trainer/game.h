// The rules again, for speed. tests/bots/test_trainer.py replays this file's matches on app/rules.
#pragma once
#include <string.h>

#include "chance.h"
#include "rounds.h"

enum { PAULISTA, MINEIRO, SIMPLIFICADO, ARGENTINO };
enum { NORMAL, FINAL, IRON };
enum { TURN, CALL, DECISION, BET };  // what the table waits for
enum { UNOPENED, WAITING, ACCEPTED, REFUSED };
enum { LED = 1, TOOK, MATCHED, LOST, UNDER_PARTNER, OVER_PARTNER };
// In the order of app/bots/duck/moves.py.
enum {
    LOW,
    MIDDLE,
    HIGH,
    HIDE,
    TRUCO,
    ACCEPT,
    FOLD,
    RAISE,
    PLAY_FINAL,
    DECLINE,
    ENVIDO,
    REAL,
    FALTA,
    TAKE_BET,
    REFUSE_BET,
    MOVES
};

static const int LADDERS[4][7] = {{1, 3, 6, 9, 12}, {2, 4, 6, 8, 10, 12}, {1, 3, 6}, {1, 2, 3, 4}};
static const int FINAL_AT[4] = {11, 10, NOBODY, NOBODY};
static const int SPANISH_STRENGTHS[10] = {8, 9, 10, 1, 2, 3, 4, 5, 6, 7};  // 1 to 7, then 10, 11 and 12

typedef struct {
    int move, index;
} Action;  // `index` is the card of a play, counted from the weakest

// What a seat has done in a hand: app/bots/duck/conduct.py.
typedef struct {
    int8_t cards[3], roles[3], ceiling, led, held_back, hid, passed, called, raised, accepted, folded;
    int8_t bet, answered_bet, pips, said;
} Conduct;

typedef struct {
    int variant, players, target, tier_leads, open_iron;
    int score[2], number, mano;
    int deck[40], strength[40], vira;  // a card is 4 * rank + suit; seat s was dealt deck[3 * s] and the next two
    int unplayed[STRENGTHS];           // by strength: the cards not seen by the whole table
    Rounds rounds;
    int kind, deciding, step, caller, waiting, over;
    int count[4], bet, envidos, real, falta, bettor, refused_value;
    Conduct conduct[4], last_conduct[4];
    int last_taken;  // the team that took the last hand on its rounds, or TIED
} Game;

static inline int value(const Game *g) { return LADDERS[g->variant][g->step]; }
static inline int need(const Game *g, int team) { return g->target - g->score[team & 1]; }
static inline int finished(const Game *g) { return need(g, 0) <= 0 || need(g, 1) <= 0; }
static inline int blind(const Game *g) { return g->kind == IRON && !g->open_iron; }
static inline int pips(int card) { return card / 4 < 7 ? card / 4 + 1 : 0; }
static inline int question(const Game *g) {
    return g->bet == WAITING ? BET : g->deciding != NOBODY ? DECISION : g->waiting;
}
static inline int bet_value(const Game *g) {
    return g->falta ? MIN(need(g, 0), need(g, 1)) : 2 * g->envidos + 3 * g->real;
}
static inline int may_hide(const Game *g) { return g->variant != ARGENTINO && g->rounds.round && g->kind != IRON; }
static inline int has_word(const Game *g, int seat) { return g->caller == NOBODY || (g->caller ^ seat) & 1; }

static inline int may_call(const Game *g, int seat) {
    return g->kind == NORMAL && has_word(g, seat) && LADDERS[g->variant][g->step + g->waiting + 1];
}

static inline int may_bet(const Game *g, int seat, int move) {
    if (g->bet == WAITING) return !g->falta && (move == FALTA || (!g->real && (move == REAL || g->envidos < 2)));
    return g->variant == ARGENTINO && !g->bet && !g->step && g->rounds.left[seat] == 3;
}

// The first seat of the team that is waited for, or else its partner.
static inline int actor(const Game *g, const int partner_answers[2]) {
    int asked = question(g), seat = asked == BET ? g->bettor + 1 : g->caller + 1;
    if (asked == TURN) return g->rounds.to_play;
    if (asked == DECISION) seat = g->mano + ((g->mano ^ g->deciding) & 1);
    return (seat + 2 * partner_answers[seat & 1]) % g->players;
}

static inline int envido_count(const int *cards) {
    int best = 0;
    for (int i = 0; i < 3; i++) {
        int a = cards[i], b = cards[(i + 1) % 3];
        best = MAX(best, a % 4 == b % 4 ? 20 + pips(a) + pips(b) : pips(a));
    }
    return best;
}

static inline void rank_cards(Game *g, int lowest) {
    int *strength = g->strength;
    for (int card = 0; card < 40; card++)
        strength[card] = g->variant == ARGENTINO ? SPANISH_STRENGTHS[card / 4] : card / 4 + 1;
    if (g->variant == ARGENTINO) strength[26] = 11, strength[24] = 12, strength[1] = 13, strength[0] = 14;
    else if (g->variant == MINEIRO) strength[12] = 11, strength[29] = 12, strength[14] = 13, strength[3] = 14;
    else
        for (int suit = 0; suit < 4; suit++)
            strength[(g->vira >= 36 ? lowest : g->vira / 4 * 4 + 4) + suit] = 11 + suit;
}

static inline void deal(Game *g) {
    int lowest = g->variant == SIMPLIFICADO ? 16 : 0, size = 40 - lowest, dealt = 3 * g->players;
    for (int i = 0; i < size; i++) g->deck[i] = lowest + i;
    for (int i = 0; i <= dealt; i++) {
        int j = i + below(size - i), card = g->deck[j];
        g->deck[j] = g->deck[i], g->deck[i] = card;
    }
    g->vira = g->variant == PAULISTA || g->variant == SIMPLIFICADO ? g->deck[dealt] : NOBODY;
    rank_cards(g, lowest);
    memset(g->unplayed, 0, sizeof g->unplayed);
    for (int card = lowest; card < 40; card++) g->unplayed[g->strength[card]] += card != g->vira;
    memcpy(g->last_conduct, g->conduct, sizeof g->conduct);
    memset(g->conduct, 0, sizeof g->conduct);
    g->last_taken = g->rounds.winner == NOBODY ? TIED : g->rounds.winner;
    g->number++, g->mano = (g->mano + 1) % g->players;
    g->rounds = (Rounds){g->players, g->tier_leads, .to_play = g->mano, .leader = g->mano, .winner = NOBODY};
    for (int seat = 0; seat < g->players; seat++) {
        for (int i = 0; i < 3; i++) g->rounds.held[seat][i] = g->strength[g->deck[3 * seat + i]];
        sort_held(g->rounds.held[seat], g->rounds.left[seat] = 3);
        g->count[seat] = g->variant == ARGENTINO ? envido_count(g->deck + 3 * seat) : 0;
    }
    int ours = g->score[0] == FINAL_AT[g->variant], theirs = g->score[1] == FINAL_AT[g->variant];
    g->kind = ours + theirs, g->deciding = g->kind == FINAL ? theirs : NOBODY, g->caller = NOBODY;
    g->step = g->waiting = g->over = g->bet = g->envidos = g->real = g->falta = 0;
}

// A match under random house rules. Some start from a random score, so that every score is met.
static inline Game new_match(int variant, int players, float random_start) {
    Game g = {variant, players, variant == ARGENTINO ? (happens(.3) ? 15 : 30) : variant == SIMPLIFICADO ? 6 : 12};
    g.tier_leads = happens(.2), g.open_iron = happens(.5), g.mano = below(players);
    int unit = LADDERS[variant][0];
    if (happens(random_start))
        for (int team = 0; team < 2; team++) g.score[team] = unit * below(g.target / unit);
    return g;
}

// The seat with the best count. With `speak`, the counts are said aloud.
static inline int showdown(Game *g, int speak) {
    int best = 0, spoken = 1, n = g->players;  // seats are counted from the mano
    if (speak) g->conduct[g->mano].said = 2 + g->count[g->mano];
    for (int i = 1; i < n; i++) {
        if (spoken >> i & 1 || !((i ^ best) & 1)) continue;
        int count = g->count[(g->mano + i) % n], lead = count - g->count[(g->mano + best) % n];
        int takes = lead > 0 || (!lead && i < best);
        if (speak) g->conduct[(g->mano + i) % n].said = takes ? 2 + count : 1;
        spoken |= 1 << i;
        if (takes) best = i, i = 0;
    }
    return (g->mano + best) % n;
}

static inline void end_hand(Game *g, int team) {
    if (team != TIED) g->score[team & 1] += value(g);
    g->over = 1;
}

static inline void play_card(Game *g, int seat, Action action) {
    Rounds *r = &g->rounds;
    Conduct *c = &g->conduct[seat];
    int strength = action.move == HIDE ? FACE_DOWN : r->held[seat][action.index], role = LED;
    if (winning_team(r) == (seat & 1)) role = strength > r->best ? OVER_PARTNER : UNDER_PARTNER;
    else if (r->played) role = strength > r->best ? TOOK : strength == r->best ? MATCHED : LOST;
    c->cards[r->round] = strength + 1, c->roles[r->round] = role;
    c->held_back |= (c->ceiling && strength > c->ceiling) || (c->led && strength > c->led);
    if (role == LED) c->led = strength;
    if (role == LOST) c->ceiling = c->ceiling ? MIN(c->ceiling, r->best) : r->best;
    c->hid |= !strength, c->passed += g->kind == NORMAL && has_word(g, seat);
    if (strength) g->unplayed[strength]--;
    for (int i = 0; i < 3 && g->variant == ARGENTINO && !r->round; i++)
        if (g->strength[g->deck[3 * seat + i]] == strength) c->pips = 1 + pips(g->deck[3 * seat + i]);
    lay(r, action.index, !strength);
    if (r->winner == TIED && g->variant == ARGENTINO) r->winner = g->mano & 1;
    if (r->winner != NOBODY) end_hand(g, r->winner);
}

static inline void apply(Game *g, int seat, Action action) {
    Conduct *c = &g->conduct[seat];
    int move = action.move, round = g->rounds.round + 1, other = !(seat & 1);
    if (move <= HIDE) play_card(g, seat, action);
    else if (move == TRUCO) c->called = round, g->caller = seat, g->waiting = 1;
    else if (move == RAISE) c->raised = round, g->caller = seat, g->step++;
    else if (move == ACCEPT) c->accepted = round, g->waiting = 0, g->step++;
    else if (move == FOLD) c->folded = 1, end_hand(g, other);
    else if (move == PLAY_FINAL) g->deciding = NOBODY, g->step = 1;
    else if (move == DECLINE) end_hand(g, other);
    else if (move <= FALTA) {
        g->refused_value = MAX(1, bet_value(g));
        c->bet = 1 + move - ENVIDO + 3 * (g->bet == WAITING);
        g->envidos += move == ENVIDO, g->real |= move == REAL, g->falta |= move == FALTA;
        g->bet = WAITING, g->bettor = seat;
    } else {
        int points = move == TAKE_BET ? bet_value(g) : g->refused_value;
        g->score[move == TAKE_BET ? showdown(g, 1) & 1 : other] += points;
        c->answered_bet = 1 + (move == REFUSE_BET), g->bet = move == TAKE_BET ? ACCEPTED : REFUSED;
        g->over = finished(g);
    }
}
