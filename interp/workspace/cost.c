#include "workspace/cost.h"

static int cost_of_call(Keyword keyword) {
    switch (keyword) {
    case KEYWORD_SIN:
    case KEYWORD_COS:
    case KEYWORD_TAN:
    case KEYWORD_ATN:
    case KEYWORD_LOG:
    case KEYWORD_EXP: return 5500;
    case KEYWORD_SQR:
    case KEYWORD_LINE:
    case HIDDEN_GRAPHICS_PUT: return 2500;
    case KEYWORD_CLS:
    case KEYWORD_CIRCLE:
    case KEYWORD_PAINT:
    case KEYWORD_DRAW: return 12000;
    case KEYWORD_RND:
    case KEYWORD_LOCATE: return 800;
    default: return 300;
    }
}

int cost_of(const Node *node) {
    int cost = 0;
    switch (node->kind) {
    case NODE_NEXT: return 370;
    case NODE_NUMBER:
    case NODE_STRING: cost = 60; break;
    case NODE_VARIABLE: cost = 170; break;
    case NODE_ELEMENT:
    case NODE_FN: cost = 450; break;
    case NODE_CALL: cost = cost_of_call(node->keyword); break;
    case NODE_OPERATOR:
        cost = node->operation == OPERATOR_POWER      ? 9000
               : node->operation == OPERATOR_DIVIDE   ? 460
               : node->operation == OPERATOR_MULTIPLY ? 330
                                                      : 190;
        break;
    case NODE_DEF_FN: return 150;
    case NODE_ON: return 400 + cost_of(node->child);
    default: cost = 150;
    }
    EACH_CHILD (child, node)
        cost += cost_of(child);
    return cost;
}
