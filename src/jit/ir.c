#include "jit/ir.h"

#include <string.h>

#include "jit/real.h"

void xs_ir_begin(ir_program *ir, int real_bytes)
{
    memset(ir, 0, offsetof(ir_program, ops));
    ir->real_bytes = real_bytes;
}

ir_address xs_ir_constant(ir_program *ir, const void *value, int bytes)
{
    enum { RECENT_BYTES = 2048 }; /* so that thousands of constants take linear time */
    const int padded = (int)round_up(ir->constant_bytes, CACHE_LINE);
    int offset = (int)round_up(max_of(ir->constant_bytes - RECENT_BYTES, 0), bytes);
    while (offset < ir->constant_bytes && memcmp(ir->constants + offset, value, bytes) != 0)
        offset += bytes;
    if (offset + bytes > IR_CONSTANT_BYTES) {
        ir->failed = true;
    } else {
        if (offset + bytes > padded)
            memset(ir->constants + padded, 0, round_up(offset + bytes, CACHE_LINE) - padded);
        memcpy(ir->constants + offset, value, bytes);
        ir->constant_bytes = (int)max_of(ir->constant_bytes, offset + bytes);
    }
    return ir_at(ir, IR_CONSTANTS, offset, bytes);
}

ir_address xs_ir_real(ir_program *ir, double value)
{
    const any_real real = real_of(value, ir->real_bytes);
    return xs_ir_constant(ir, &real, ir->real_bytes);
}

static void emit_with_number(ir_program *ir, ir_op op, int64_t number)
{
    if (number != (int32_t)number)
        ir->failed = true;
    op.at.offset = (int32_t)number;
    ir_emit(ir, op);
}

static int descend(ir_program *ir)
{
    ir->failed |= ir->depth == IR_MAX_DEPTH;
    ir->deepest = (int)max_of(ir->deepest, ir->depth + 1);
    return ir->depth++;
}

ir_loop xs_ir_loop(ir_program *ir, int64_t count)
{
    if (count > 1)
        emit_with_number(ir, (ir_op){IR_LOOP, .dst = descend(ir)}, count);
    return (ir_loop){.count = count, .moved = ir->moved};
}

ir_loop xs_ir_loop_as_told(ir_program *ir, ir_address count)
{
    ir_emit(ir, (ir_op){IR_LOOP_AS_TOLD, .dst = descend(ir), .at = count});
    return (ir_loop){.moved = ir->moved};
}

void xs_ir_set_base(ir_program *ir, ir_code code, ir_base dst, ir_address at)
{
    ir_emit(ir, (ir_op){code, .dst = dst, .at = at});
    ir->bases |= 1U << dst;
    ir->moved.of[dst] = 0;
}

void xs_ir_end(ir_program *ir, const ir_loop *loop, const ir_steps *steps)
{
    if (loop->count == 1)
        return;
    for (int base = 0; base < IR_BASES; base++) {
        const int64_t moved_by_inner_loops = ir->moved.of[base] - loop->moved.of[base];
        if (steps->of[base] != moved_by_inner_loops && ir->bases >> base & 1)
            emit_with_number(ir, (ir_op){IR_ADVANCE, .at.base = base},
                             steps->of[base] - moved_by_inner_loops);
        ir->moved.of[base] = loop->moved.of[base] + loop->count * steps->of[base];
    }
    ir_emit(ir, (ir_op){IR_END, .dst = --ir->depth});
}
