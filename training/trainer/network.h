// A network of two hidden layers over one-hot fields, with its gradient and Adam.
#pragma once
#include <math.h>
#include <stdio.h>

#include "features.h"

enum { ROWS = 1536, WIDE = 128, NARROW = 64, OUTPUTS = 16, SCALE = 1024 };

// Row 0 of `first` and the last row of the others are the biases.
typedef struct {
    _Alignas(64) float first[ROWS][WIDE], second[WIDE + 1][NARROW], third[NARROW + 1][OUTPUTS];
} Weights;
typedef struct {
    Weights weights, gradient, mean, square;
} Network;
typedef struct {
    _Alignas(64) float wide[WIDE], narrow[NARROW], out[OUTPUTS];
    int active, rows[MOST_FIELDS];
} Pass;

#define EACH(i, n) for (int i = 0; i < (n); i++)
#define INLINE static inline __attribute__((always_inline))
enum { PARAMETERS = sizeof(Weights) / sizeof(float) };

static inline void randomise(Weights *w) {
    EACH(i, ROWS)
        EACH(j, WIDE) w->first[i][j] = between(-.08, .08);
    EACH(i, WIDE)
        EACH(j, NARROW) w->second[i][j] = between(-.2, .2);
    EACH(i, NARROW)
        EACH(j, OUTPUTS) w->third[i][j] = between(-.02, .02);
}

// Lists the units above 0 without a branch, which would be mispredicted half of the time.
INLINE int firing(const float *units, int n, int *indexes) {
    int found = 0;
    EACH(i, n) indexes[found] = i, found += units[i] > 0;
    return found;
}

// A network may use only the first `wide` and `narrow` units of its layers.
INLINE void forward(const Weights *restrict w, const Features *f, Pass *restrict p, int wide, int narrow) {
    int active = 1, on[WIDE + 1];
    p->rows[0] = 0;
    for (int i = 0, row = 0; i < f->fields; row += f->sizes[i++] - 1)
        p->rows[active] = row + f->values[i], active += f->values[i] > 0;
    p->active = active;
    assert(p->rows[active - 1] < ROWS);
    float a[WIDE] = {0}, b[NARROW], c[OUTPUTS];
    for (int half = 0; half < wide; half += 64)
        EACH(k, active)
            EACH(j, 64) a[half + j] += w->first[p->rows[k]][half + j];
    EACH(j, narrow) b[j] = w->second[WIDE][j];
    for (int k = firing(a, wide, on); k--;)
        EACH(j, narrow) b[j] += a[on[k]] * w->second[on[k]][j];
    EACH(j, OUTPUTS) c[j] = w->third[NARROW][j];
    for (int k = firing(b, narrow, on); k--;)
        EACH(j, OUTPUTS) c[j] += b[on[k]] * w->third[on[k]][j];
    memcpy(p->wide, a, wide * sizeof(float)), memcpy(p->narrow, b, narrow * sizeof(float)), memcpy(p->out, c, sizeof c);
}

// Adds the gradient of an objective whose slope at the outputs is `slope`.
INLINE void backward(Network *restrict n, const Pass *restrict p, const float *restrict slope, int wide, int narrow) {
    float a[WIDE] = {0}, b[NARROW] = {0};
    int on[WIDE + 1];
    EACH(j, OUTPUTS) n->gradient.third[NARROW][j] += slope[j];
    for (int k = firing(p->narrow, narrow, on); k--;) {
        int i = on[k];
        float sum = 0;
        EACH(j, OUTPUTS) sum += slope[j] * n->weights.third[i][j], n->gradient.third[i][j] += slope[j] * p->narrow[i];
        b[i] = sum;
    }
    EACH(j, narrow) n->gradient.second[WIDE][j] += b[j];
    for (int k = firing(p->wide, wide, on); k--;) {
        int i = on[k];
        float sum = 0;
        EACH(j, narrow) sum += b[j] * n->weights.second[i][j], n->gradient.second[i][j] += b[j] * p->wide[i];
        a[i] = sum;
    }
    EACH(k, p->active)
        EACH(j, wide) n->gradient.first[p->rows[k]][j] += a[j];
}

// One step of Adam, uphill.
static inline void ascend(Network *n, float rate) {
    float *restrict w = (float *)&n->weights, *restrict g = (float *)&n->gradient;
    float *restrict mean = (float *)&n->mean, *restrict square = (float *)&n->square;
    EACH(i, PARAMETERS) {
        mean[i] += .1f * (g[i] - mean[i]), square[i] += .002f * (g[i] * g[i] - square[i]);
        w[i] += rate * mean[i] / sqrtf(square[i] + 1e-5f), g[i] = 0;
    }
}

static inline void write_short(FILE *file, long number) { fputc(number & 255, file), fputc(number >> 8 & 255, file); }

static inline void write_row(FILE *file, const float *row, int n) {
    EACH(i, n) write_short(file, lrintf(fmaxf(-31, fminf(31, row[i])) * SCALE) + 32768);
}

// The file that app/bots/duck/network.py reads.
static inline void export(FILE *file, const Weights *w, const Features *f) {
    int rows = 1;
    write_short(file, f->fields), write_short(file, WIDE), write_short(file, NARROW), write_short(file, OUTPUTS);
    EACH(i, f->fields) write_short(file, f->sizes[i]), rows += f->sizes[i] - 1;
    EACH(i, rows) write_row(file, w->first[i], WIDE);
    EACH(i, WIDE + 1) write_row(file, w->second[i], NARROW);
    EACH(i, NARROW + 1) write_row(file, w->third[i], OUTPUTS);
}
