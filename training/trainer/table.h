// The tables of a run, as training/tables.py writes them from the real rules. The trainer knows no variant itself.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#include "chance.h"

enum { MOST_TABLES = 128, DECK = 40, WILD = -1 };

typedef struct {
    int strength, pips, suit;  // a card that counts as every suit is WILD
} Card;

typedef struct {
    int share, outlook;  // how often it is played, and which tables it shares its chances of a match with
    int players, target, tier_leads, open_iron, final_at, spanish, flor, falta_wins, has_vira, size;
    int ladder[8];           // ends with 0
    Card cards[DECK][DECK];  // by vira, and then by place in the deck
} Table;

static Table tables[MOST_TABLES];
static int table_count;

static inline void fail(const char *what) { perror(what), exit(1); }

static inline FILE *opened(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) fail(path);
    return file;
}

static inline void read_tables(const char *path) {
    FILE *file = opened(path, "rb");
    table_count = fread(tables, sizeof(Table), MOST_TABLES, file);
    if (!table_count || fgetc(file) != EOF) fprintf(stderr, "%s should hold 1 to %d tables\n", path, MOST_TABLES), exit(1);
    fclose(file);
}

static inline const Table *any_table(void) {
    float shares[MOST_TABLES];
    for (int i = 0; i < table_count; i++) shares[i] = tables[i].share;
    return &tables[weighted(shares, table_count)];
}
