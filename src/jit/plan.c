/* Lists the legal plans and prices them. It uses integers only, to leave the floating-point flags
 * alone. */
#include "jit/plan.h"

#include <string.h>

#include "jit/epilogue.h"
#include "jit/tiling.h"

enum { CYCLE = 16, TILE_CYCLES = 4, MAX_TILE_VECTORS = 8 };

/* In instructions: a kernel this short has no loop over k, and any other has loops this long. */
enum { STRAIGHT_KERNEL = 512, LOOP_BODY = 96 };

typedef struct {
    const gemm_problem *p;
    const target *t;
    gemm_view view;
    int element, reals;
    gemm_plan *plans;
    int count, capacity;
} planner;

/* What a stretch of code asks of the core, in sixteenths of an operation. */
typedef struct {
    int arithmetic, loads, instructions;
} work;

/* A kernel's tile bodies, and the instructions in one block of terms of them all. */
typedef struct {
    int bodies, instructions;
} code_size;

static int cycles_for(const target *t, work w)
{
    const int bound = (int)max_of(max_of(w.arithmetic / t->fma_ports, w.loads / t->load_ports),
                                  w.instructions / t->issue_width);
    return bound + (w.loads + w.instructions) / 64; /* what is not the bound is not free either */
}

/* Operands are seldom aligned, and an access across two cache lines counts twice. */
static int unaligned_accesses(int bytes, int vectors)
{
    return CYCLE * vectors + CYCLE * bytes / CACHE_LINE;
}

static bool is_contiguous(const planner *s)
{
    return s->view.m == 1 || s->view.a.next == s->element;
}

/* Fetching one term of A from where the caller has it. */
static work fetch(const planner *s, int bytes, int vectors)
{
    if (is_contiguous(s)) {
        const int second_piece = vectors == 1 && bytes != power_below(bytes) ? CYCLE : 0;
        return (work){second_piece, unaligned_accesses(bytes, vectors) + second_piece,
                      CYCLE * vectors + 2 * second_piece};
    }
    const int lanes = (int)divide_up(bytes, IR_MIN_VECTOR);
    const int shuffles = lanes + vectors * (__builtin_ctz(IR_MIN_VECTOR / s->element) - 1);
    return (work){CYCLE * shuffles, CYCLE * lanes, CYCLE * (lanes + shuffles)};
}

/* One term of a tile, or one block of terms for A_DOTTED. */
static work term_work(const planner *s, const gemm_plan *plan, int rows, int columns)
{
    if (plan->source == A_DOTTED) {
        const int parts = CHAIN_BYTES / plan->vector_bytes, sides = rows + columns;
        return (work){CYCLE * parts * rows * columns,
                      sides * unaligned_accesses(CHAIN_BYTES, parts),
                      CYCLE * parts * (rows * columns + sides)};
    }
    const int bytes = rows * s->element, factors = columns * s->reals;
    const int vectors = (bytes + plan->vector_bytes - 1) >> __builtin_ctz(plan->vector_bytes);
    work w = plan->source == A_PACKED ? (work){0, CYCLE * vectors, CYCLE * vectors}
                                      : fetch(s, bytes, vectors);
    w.arithmetic += CYCLE * vectors * factors;
    w.loads += CYCLE * factors;
    w.instructions += CYCLE * factors * (vectors + !(vectors == 1 && s->t->fuses_broadcast));
    return w;
}

static int terms_in_block(const planner *s, a_source source)
{
    return source == A_DOTTED     ? CHAIN_BYTES / s->element
           : source == A_GATHERED ? IR_MIN_VECTOR / s->element
                                  : 1;
}

static int64_t packing_cost(const planner *s, const gemm_plan *plan, int rows)
{
    const int bytes = rows * s->element, vectors = (int)divide_up(bytes, plan->vector_bytes);
    const int term = (int)max_of(cycles_for(s->t, fetch(s, bytes, vectors)), CYCLE * vectors);
    return s->view.k * term + 3 * TILE_CYCLES * CYCLE;
}

/* Sets the plan's cost. */
static code_size price(const planner *s, gemm_plan *plan)
{
    const bool dotted = plan->source == A_DOTTED;
    const int lanes = dotted ? 1 : plan->vector_bytes / s->element;
    const int block = terms_in_block(s, plan->source);
    const int64_t terms = dotted ? s->view.k / block : s->view.k;
    const tile_runs rows = cover((int)s->view.m, lanes, plan->tile_vectors);
    const tile_runs columns = cover((int)s->view.n, 1, plan->tile_columns);
    int instructions = 0;
    plan->cost = 0;
    for (const tile_run *r = rows.of; r < rows.of + rows.count; r++) {
        int64_t cost = plan->source == A_PACKED ? packing_cost(s, plan, r->size) : 0;
        for (const tile_run *c = columns.of; c < columns.of + columns.count; c++) {
            const work w = term_work(s, plan, r->size, c->size);
            const int64_t term =
                max_of(cycles_for(s->t, w), CYCLE * s->t->fma_latency + w.loads / 64);
            cost += c->count * (terms * term + TILE_CYCLES * CYCLE);
            instructions += w.instructions / CYCLE * (dotted ? 1 : block);
        }
        plan->cost += r->count * cost;
    }
    return (code_size){rows.count * columns.count, instructions};
}

static void keep(planner *s, const gemm_plan *plan)
{
    int place = s->count;
    while (place > 0 && s->plans[place - 1].cost > plan->cost)
        place--;
    if (place == s->capacity)
        return;
    s->count += s->count < s->capacity;
    memmove(s->plans + place + 1, s->plans + place, (s->count - 1 - place) * sizeof *plan);
    s->plans[place] = *plan;
}

static void consider(planner *s, gemm_plan plan)
{
    const code_size size = price(s, &plan);
    const int64_t blocks = divide_up(s->view.k, terms_in_block(s, plan.source));
    const int looped = (int)min_of(blocks, max_of(LOOP_BODY * size.bodies / size.instructions, 1));
    const int64_t straight = blocks * size.instructions;
    const bool is_short = straight <= STRAIGHT_KERNEL;
    plan.k_unroll = is_short ? (int)blocks : looped;
    keep(s, &plan);
    if (s->capacity > 1 && blocks >= 2 * looped && straight <= 3 * STRAIGHT_KERNEL) {
        plan.k_unroll = is_short ? looped : (int)blocks;
        plan.cost += plan.cost / 64;
        keep(s, &plan);
    }
}

/* The most columns that the registers can hold beside this many row factors. */
static int most_columns(const planner *s, const gemm_plan *plan)
{
    const int rows = plan->tile_vectors, all = s->t->registers;
    const int parts = plan->source == A_DOTTED ? CHAIN_BYTES / plan->vector_bytes : 1;
    int factors = (all - EPILOGUE_REGISTERS) / (rows * parts);
    if (plan->source == A_GATHERED)
        factors = (int)min_of(factors, (all - 1) / rows - terms_in_block(s, A_GATHERED));
    while (factors > 0 && parts * rows * factors + min_of(rows, factors) + 1 > all)
        factors--;
    return (int)min_of(factors / s->reals, s->view.n);
}

static bool fits_panel(const planner *s, const gemm_plan *plan)
{
    const int bytes = (int)min_of(s->view.m * s->element, plan->vector_bytes);
    const int width = slice_of(bytes, real_bytes(s->p->type)).width;
    return s->view.k * plan->tile_vectors * width <= PANEL_BYTES;
}

static void consider_tiles(planner *s, gemm_plan plan)
{
    const int lanes = plan.source == A_DOTTED ? 1 : plan.vector_bytes / s->element;
    const int vectors = (int)divide_up(s->view.m, lanes), n = (int)s->view.n;
    for (int v = (int)min_of(vectors, MAX_TILE_VECTORS); v >= 1; v--) {
        plan.tile_vectors = v;
        const int columns = most_columns(s, &plan);
        const bool is_even_split = divide_up(vectors, divide_up(vectors, v)) == v;
        if (!is_even_split || columns < 1 || (plan.source == A_PACKED && !fits_panel(s, &plan)))
            continue;
        /* One tile more may divide the columns better; only timing can tell. */
        const int fewest = (int)divide_up(n, columns);
        plan.tile_columns = (int)divide_up(n, fewest);
        consider(s, plan);
        if (s->capacity > 1 && divide_up(n, fewest + 1) < plan.tile_columns) {
            plan.tile_columns = (int)divide_up(n, fewest + 1);
            consider(s, plan);
        }
    }
}

static void consider_sources(planner *s, gemm_plan plan)
{
    s->view = view_of(s->p, plan.mirrored);
    plan.source = sums_in_chains(s->p) ? A_DOTTED : is_contiguous(s) ? A_IN_PLACE : A_GATHERED;
    consider_tiles(s, plan);
    if (plan.source != A_DOTTED && s->view.m > 1 && s->view.n > 1) {
        plan.source = A_PACKED;
        consider_tiles(s, plan);
    }
}

int xs_plan(const gemm_problem *p, const target *t, gemm_plan plans[], int capacity)
{
    planner s = {p,
                 t,
                 .element = element_bytes(p->type),
                 .reals = reals_per_element(p->type),
                 .plans = plans,
                 .capacity = capacity};
    const bool can_mirror =
        p->m == 1 && p->n > 1 && p->ldc == 1 && !is_complex(p->type) && !sums_in_chains(p);
    for (int mirrored = 0; mirrored <= can_mirror; mirrored++) {
        consider_sources(&s, (gemm_plan){.mirrored = mirrored, .vector_bytes = t->vector_bytes});
        /* Half-width vectors never look better on paper, so they too are only for timing. */
        const int half = t->vector_bytes / 2;
        if (capacity > 1 && half > IR_MIN_VECTOR &&
            (sums_in_chains(p) || (mirrored ? p->n : p->m) * s.element > half))
            consider_sources(&s, (gemm_plan){.mirrored = mirrored, .vector_bytes = half});
    }
    return s.count;
}
