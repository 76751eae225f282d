// The cards of a hand, by strength alone: who takes each round, and who takes the hand.
#pragma once
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(i, n) for (int i = 0; i < (n); i++)

enum { NOBODY = -1, TIED = 2, SEATS = 6, FACE_DOWN = 0, TWO = 9, THREE = 10, STRENGTHS = 20 };

typedef struct {
    int8_t players, tier_leads;
    int8_t held[SEATS][3], left[SEATS];  // by seat, weakest first
    int8_t to_play, leader;            // of this round
    int8_t played, best, first, tier;  // this round so far: `first` played `best`, and `tier` tied it
    int8_t round, taken[3];            // a team, or TIED
    int8_t winner;                     // NOBODY while the hand is open; TIED after three ties
} Rounds;

static inline int winning_team(const Rounds *r) {
    return !r->played ? NOBODY : r->tier != NOBODY ? TIED : r->first & 1;
}

static inline void close_round(Rounds *r) {
    int team = r->taken[r->round++] = winning_team(r), wins[3] = {0}, earliest = TIED;
    r->to_play = r->leader = team != TIED ? r->first : r->tier_leads ? r->tier : r->leader;
    r->played = 0;
    for (int i = r->round; i--;) {
        wins[r->taken[i]]++;
        if (r->taken[i] != TIED) earliest = r->taken[i];
    }
    if (wins[TIED] && (earliest != TIED || r->round == 3)) r->winner = earliest;
    else if (wins[0] == 2 || wins[1] == 2) r->winner = wins[1] == 2;
}

static inline void lay(Rounds *r, int index, int face_down) {
    int seat = r->to_play, strength = face_down ? FACE_DOWN : r->held[seat][index];
    for (int i = index; i < 2; i++) r->held[seat][i] = r->held[seat][i + 1];
    r->held[seat][2] = 0;
    r->left[seat]--;
    if (!r->played || strength > r->best) r->best = strength, r->first = seat, r->tier = NOBODY;
    else if (strength == r->best && r->tier == NOBODY && (seat ^ r->first) & 1) r->tier = seat;
    r->to_play = seat + 1 < r->players ? seat + 1 : 0;
    if (++r->played == r->players) close_round(r);
}

// The card that `steady` would play.
static inline int plain_card(const Rounds *r) {
    int seat = r->to_play;
    if (!r->played) return r->left[seat] - 1;
    if (winning_team(r) != (seat & 1))
        for (int i = 0; i < r->left[seat]; i++)
            if (r->held[seat][i] > r->best) return i;
    return 0;
}

// Who takes the hand if everyone plays on like `steady`.
static inline int play_out(Rounds r) {
    while (r.winner == NOBODY) lay(&r, plain_card(&r), 0);
    return r.winner;
}

static inline void sort_held(int8_t *held, int n) {
    for (int i = 1; i < n; i++)
        for (int j = i; j && held[j] < held[j - 1]; j--) {
            int8_t card = held[j];
            held[j] = held[j - 1], held[j - 1] = card;
        }
}
