// The signals of a hand, all made at the deal. A card's signal is its strength.
#pragma once
#include "game.h"

enum { OFF, PRIVATE, RISKY };
enum { NOTHING = 1, GOOD_COUNT };  // below every card that has a signal
enum { SILENT, AS_THE_DUCK, TELLS_ALL, LIES };

typedef struct {
    int mode;
    int8_t made[SEATS][4], n[SEATS];
    int8_t seen_by[SEATS][4];  // a bit for each seat
} Signals;

static inline void make_signal(Signals *s, const Game *g, int seat, int signal) {
    int seen_by = 0;
    EACH(other, g->players) seen_by |= (!((other ^ seat) & 1) || (s->mode == RISKY && happens(.2f))) << other;
    s->made[seat][s->n[seat]] = signal, s->seen_by[seat][s->n[seat]++] = seen_by;
}

static inline int any_signal(const Game *g) {
    int strongest = STRENGTHS - 1;
    while (!g->unplayed[strongest]) strongest--;
    int signal = TWO - 1 + below(strongest - TWO + 2);
    return signal >= TWO ? signal : NOTHING + (g->table->spanish && happens(.4f));
}

static inline void signal_in(Signals *s, const Game *g, int seat, int manner) {
    s->n[seat] = 0;
    if (s->mode == OFF || manner == SILENT || blind(g)) return;
    if (manner == LIES) {
        for (int n = 1 + happens(.3f); n--;) make_signal(s, g, seat, any_signal(g));
        return;
    }
    Card cards[3];
    dealt_cards(g, seat, cards);
    for (int i = 3; i--;)
        if (g->dealt[seat][i] >= TWO && (manner == TELLS_ALL || i == 2)) make_signal(s, g, seat, g->dealt[seat][i]);
    if (g->table->spanish && envido_count(cards) >= 27 && (manner == TELLS_ALL || !s->n[seat]))
        make_signal(s, g, seat, GOOD_COUNT);
    if (!s->n[seat]) make_signal(s, g, seat, NOTHING);
}
