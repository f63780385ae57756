// The statements that need the listing or the compiler, and so stop the machine.
#pragma once

#include "workspace/workspace.h"

// Runtime.address is still that of the request, so that a raise is trapped in the right place.
typedef Outcome Request(Workspace *workspace, const Value *args);

Request request_run, request_load, request_merge, request_chain;
Request request_save, request_list, request_llist, request_delete, request_renum;

// Go on with the next statement, or start at one.
Outcome go_on(Workspace *workspace);
Outcome start_at(Workspace *workspace, int statement);
// After the listing has changed under a run, nothing is left to go on with.
Outcome end_after_edit(Workspace *workspace);
