#include "native/offsets.h"

#include "native/lower.h"
#include "native/ranges.h"

enum { LOOK_AROUND = 80 };

static bool is_plain(const Plan *plan, const Step *step) {
    return makes_plain_temporary(plan, step) && !step->is_dropped && !needs_check(step) &&
           !may_overflow(step);
}

static const Step *plain_maker_of(const Plan *plan, const Step *step, int vreg) {
    for (const Step *other = step; (other = step_before(plan, other, step, LOOK_AROUND));)
        if (is_plain(plan, other) && other->code.a == vreg)
            return other;
    return NULL;
}

// Takes the constant off a subscript, and returns it.
static int take_constant(const Plan *plan, Step *step, int operand) {
    const Step *maker = plain_maker_of(plan, step, step->code.operand[operand]);
    if (!maker || (maker->code.op != OP_ADD_I && maker->code.op != OP_SUB_I))
        return 0;
    Range base = maker->operands[1], added = maker->operands[2];
    if (vreg_at(plan, maker->code.c)->role != SLOT_CONSTANT || base.low < 0 ||
        !is_within(added, up_to_magnitude(UINT8_MAX)))
        return 0;
    step->code.operand[operand] = maker->code.b;
    return (int)(maker->code.op == OP_ADD_I ? added.low : -added.low);
}

static bool needs_no_checks(const Plan *plan, const Step *step) {
    return step->code.op == OP_OFFSET && is_plain(plan, step) &&
           ranges_prove_subscript(plan, step, 2) && ranges_prove_subscript(plan, step, 3);
}

static uint32_t columns_of(const Plan *plan, const Step *step) {
    return extent_of(plan, step, 3);
}

static bool is_element_at(const Step *step, int vreg) {
    bool takes_offset = step->code.op == OP_OFFSET
                            ? offset_axis(&step->code) > 1
                            : is_element_access(step->code.op) && step->code.d;
    return takes_offset && step->code.c == vreg;
}

static void fold_offset(Plan *plan, Step *step, int *readers) {
    int own = step->code.a, shared = own, users = 0;
    Step *end = step + 1;
    for (; end < plan->steps.items + plan->steps.count && end->restart == step->restart; end++)
        users += !end->is_dropped && is_element_at(end, own);
    const Array *shape = vreg_at(plan, step->code.b)->shape;
    if (users != readers[own] || shape->count / shape->extents[0] > INT16_MAX)
        return;
    int displacement =
        (step->displacement + take_constant(plan, step, 2)) * (int)columns_of(plan, step);
    step->displacement = 0;
    displacement += take_constant(plan, step, 3);
    for (const Step *earlier = step; (earlier = step_before(plan, earlier, step, LOOK_AROUND));)
        if (needs_no_checks(plan, earlier) && !earlier->displacement &&
            earlier->code.c == step->code.c && earlier->code.d == step->code.d &&
            columns_of(plan, earlier) == columns_of(plan, step))
            shared = earlier->code.a;
    step->is_dropped = shared != own;
    for (Step *user = step + 1; user < end; user++)
        if (is_element_at(user, own)) {
            user->code.c = shared;
            user->displacement = displacement;
        }
}

static int *count_readers(const Plan *plan) {
    int *readers = plan_allocate(plan, plan->vregs.count + 1, sizeof *readers);
    LIST_EACH (Step, step, plan->steps) {
        const char *roles = opcode_roles(step->code.op);
        for (int i = 0; roles[i] && !step->is_dropped; i++)
            if (roles[i] == 'r' && step->code.operand[i] != NO_VREG)
                readers[step->code.operand[i]] += step->code.op != OP_REQUIRE || needs_check(step);
    }
    return readers;
}

void offsets_run(Plan *plan) {
    int *readers = count_readers(plan);
    LIST_EACH (Step, step, plan->steps) {
        if (needs_no_checks(plan, step))
            fold_offset(plan, step, readers);
        else if (!step->is_dropped && is_element_access(step->code.op) && !step->code.d &&
                 ranges_prove_subscript(plan, step, 2))
            step->displacement = take_constant(plan, step, 2);
    }
    readers = count_readers(plan);
    LIST_EACH (Step, step, plan->steps) {
        bool cannot_fail =
            step->code.op == OP_ADD_I || step->code.op == OP_SUB_I ||
            (is_element_access(step->code.op) && ranges_prove_subscript(plan, step, 2));
        bool is_check_on_temporary =
            step->code.op == OP_REQUIRE && vreg_at(plan, step->code.a)->role == SLOT_TEMPORARY;
        if ((is_check_on_temporary || (cannot_fail && is_plain(plan, step))) &&
            !readers[step->code.a])
            step->is_dropped = true;
    }
}
