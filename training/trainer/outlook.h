// The chance of winning the match from a score, learnt from the matches played. It is what a hand's result is worth.
#pragma once
#include <math.h>

#include "game.h"

// A smooth curve in the lead and the length of the race, and a correction for each score.
typedef struct {
    float lead, edge, correction[41][41];
} Outlook;

static inline float match_chance(const Outlook *o, int ours, int theirs) {
    if (ours <= 0 || theirs <= 0) return ours <= 0;
    float length = sqrtf(ours + theirs);
    return 1 / (1 + expf(-(1 + o->lead) * (theirs - ours) / length - o->edge * length - o->correction[ours][theirs]));
}

// Moves the chance at a score towards `found`, the chance one hand later.
static inline void revise(Outlook *o, int ours, int theirs, float found) {
    float error = found - match_chance(o, ours, theirs), length = sqrtf(ours + theirs);
    o->lead += .0003f * error * (theirs - ours) / length, o->edge += .0001f * error * length;
    o->correction[ours][theirs] += .004f * error;
}

// About what three points are worth here. Dividing by it gives every score an equal say in training.
static inline float swing(const Outlook *o, int ours, int theirs) {
    return .02f + fabsf(match_chance(o, ours - 3, theirs) - match_chance(o, ours, theirs - 3)) / 2;
}
