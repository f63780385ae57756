// Virtual frames: the control stack as the compiler knows it.
//
// Machine code pushes no frame for a loop or an inlined call. Each block is compiled for one state
// of the stack instead, and the real frames are written only when the VM takes over. The states
// form a tree, in which a frame names the one below it.
//
// A real call moves the top of the stack past its caller's virtual frames, and leaves there the
// index of its own. So the callers' frames can be found and written too.
#pragma once

#include "native/vreg.h"

// A base stands for all that is below the frames that a part of the region can see.
typedef enum { VIRTUAL_BASE, VIRTUAL_LOOP, VIRTUAL_SAVED, VIRTUAL_CALL } VirtualKind;

enum { ROOT_FRAME = 0 }; // the base of the code that the VM enters

typedef struct {
    VirtualKind kind;
    int below;
    int depth;         // frames above the base
    int tag;           // as in Frame; a routine's base has that of its calls
    int call, address; // where a call is, and where it returns to
    int routine;       // the address that a base belongs to
    int counter;       // a loop's slot
    int limit, step;   // a loop's vregs
    int saved;         // a vreg
} VirtualFrame;

typedef LIST(VirtualFrame) FrameTree;

// Where a loop's limit and step wait during a real call.
enum { SAVED_LIMIT = offsetof(Frame, limit), SAVED_STEP = offsetof(Frame, step) };

// Returns the index of such a frame on top of another, which is made if there is none yet.
int frames_push(FrameTree *tree, int below, VirtualFrame frame);
// Whether the loops on top of the real stack are just these.
bool frames_match(const FrameTree *tree, int frame, const Frame *top);

// What a region has of the stack when it stops.
typedef struct {
    const FrameTree *tree;
    const Vreg *vregs;
    const Value *homes;
    Frame *root; // the real place of the root frame
    Frame *base; // that of the running routine's base
} Activation;

// Writes the real frames of this state and of all its callers. Returns the new top.
Frame *frames_write(const Activation *activation, int frame, const Runtime *runtime);
