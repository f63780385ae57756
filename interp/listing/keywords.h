// GW-BASIC's reserved words, in ASCII order, each with its code in a tokenised file.
// Code 0 marks a word that such a file spells as a shorter keyword and a dollar sign.
#pragma once

#include <stdio.h>

#include "base/list.h"

// clang-format off
#define KEYWORDS(KEYWORD) \
    KEYWORD(ABS, "ABS", 0xff86, FUNCTION) \
    KEYWORD(AND, "AND", 0xee, WORD) \
    KEYWORD(ASC, "ASC", 0xff95, FUNCTION) \
    KEYWORD(ATN, "ATN", 0xff8e, FUNCTION) \
    KEYWORD(AUTO, "AUTO", 0xaa, WORD) \
    KEYWORD(BEEP, "BEEP", 0xc5, WORD) \
    KEYWORD(BLOAD, "BLOAD", 0xc3, WORD) \
    KEYWORD(BSAVE, "BSAVE", 0xc2, WORD) \
    KEYWORD(CALL, "CALL", 0xb3, WORD) \
    KEYWORD(CALLS, "CALLS", 0xfea1, WORD) \
    KEYWORD(CDBL, "CDBL", 0xff9e, FUNCTION) \
    KEYWORD(CHAIN, "CHAIN", 0xfe8c, WORD) \
    KEYWORD(CHDIR, "CHDIR", 0xfe97, WORD) \
    KEYWORD(CHR, "CHR$", 0xff96, FUNCTION) \
    KEYWORD(CINT, "CINT", 0xff9c, FUNCTION) \
    KEYWORD(CIRCLE, "CIRCLE", 0xfe91, WORD) \
    KEYWORD(CLEAR, "CLEAR", 0x92, WORD) \
    KEYWORD(CLOSE, "CLOSE", 0xbb, WORD) \
    KEYWORD(CLS, "CLS", 0xc0, WORD) \
    KEYWORD(COLOR, "COLOR", 0xbf, WORD) \
    KEYWORD(COM, "COM", 0xfe90, WORD) \
    KEYWORD(COMMON, "COMMON", 0xfe8b, WORD) \
    KEYWORD(CONT, "CONT", 0x99, WORD) \
    KEYWORD(COS, "COS", 0xff8c, FUNCTION) \
    KEYWORD(CSNG, "CSNG", 0xff9d, FUNCTION) \
    KEYWORD(CSRLIN, "CSRLIN", 0xdb, VALUE) \
    KEYWORD(CVD, "CVD", 0xfd83, FUNCTION) \
    KEYWORD(CVI, "CVI", 0xfd81, FUNCTION) \
    KEYWORD(CVS, "CVS", 0xfd82, FUNCTION) \
    KEYWORD(DATA, "DATA", 0x84, WORD) \
    KEYWORD(DATE, "DATE$", 0xfe8d, VALUE) \
    KEYWORD(DEF, "DEF", 0x97, WORD) \
    KEYWORD(DEFDBL, "DEFDBL", 0xaf, WORD) \
    KEYWORD(DEFINT, "DEFINT", 0xad, WORD) \
    KEYWORD(DEFSNG, "DEFSNG", 0xae, WORD) \
    KEYWORD(DEFSTR, "DEFSTR", 0xac, WORD) \
    KEYWORD(DELETE, "DELETE", 0xa9, WORD) \
    KEYWORD(DIM, "DIM", 0x86, WORD) \
    KEYWORD(DRAW, "DRAW", 0xfe92, WORD) \
    KEYWORD(EDIT, "EDIT", 0xa6, WORD) \
    KEYWORD(ELSE, "ELSE", 0xa1, WORD) \
    KEYWORD(END, "END", 0x81, WORD) \
    KEYWORD(ENVIRON, "ENVIRON", 0xfe9b, WORD) \
    KEYWORD(ENVIRON_TEXT, "ENVIRON$", 0x00, FUNCTION) \
    KEYWORD(EOF, "EOF", 0xffa3, FUNCTION) \
    KEYWORD(EQV, "EQV", 0xf1, WORD) \
    KEYWORD(ERASE, "ERASE", 0xa5, WORD) \
    KEYWORD(ERDEV, "ERDEV", 0xfe95, VALUE) \
    KEYWORD(ERDEV_TEXT, "ERDEV$", 0x00, VALUE) \
    KEYWORD(ERL, "ERL", 0xd4, VALUE) \
    KEYWORD(ERR, "ERR", 0xd5, VALUE) \
    KEYWORD(ERROR, "ERROR", 0xa7, WORD) \
    KEYWORD(EXP, "EXP", 0xff8b, FUNCTION) \
    KEYWORD(EXTERR, "EXTERR", 0xfd8b, FUNCTION) \
    KEYWORD(FIELD, "FIELD", 0xfe82, WORD) \
    KEYWORD(FILES, "FILES", 0xfe81, WORD) \
    KEYWORD(FIX, "FIX", 0xff9f, FUNCTION) \
    KEYWORD(FN, "FN", 0xd1, WORD) \
    KEYWORD(FOR, "FOR", 0x82, WORD) \
    KEYWORD(FRE, "FRE", 0xff8f, FUNCTION) \
    KEYWORD(GET, "GET", 0xfe89, WORD) \
    KEYWORD(GOSUB, "GOSUB", 0x8d, WORD) \
    KEYWORD(GOTO, "GOTO", 0x89, WORD) \
    KEYWORD(HEX, "HEX$", 0xff9a, FUNCTION) \
    KEYWORD(IF, "IF", 0x8b, WORD) \
    KEYWORD(IMP, "IMP", 0xf2, WORD) \
    KEYWORD(INKEY, "INKEY$", 0xde, VALUE) \
    KEYWORD(INP, "INP", 0xff90, FUNCTION) \
    KEYWORD(INPUT, "INPUT", 0x85, WORD) \
    KEYWORD(INPUT_TEXT, "INPUT$", 0x00, FUNCTION) \
    KEYWORD(INSTR, "INSTR", 0xd8, FUNCTION) \
    KEYWORD(INT, "INT", 0xff85, FUNCTION) \
    KEYWORD(IOCTL, "IOCTL", 0xfe96, WORD) \
    KEYWORD(IOCTL_TEXT, "IOCTL$", 0x00, FUNCTION) \
    KEYWORD(KEY, "KEY", 0xc9, WORD) \
    KEYWORD(KILL, "KILL", 0xfe87, WORD) \
    KEYWORD(LCOPY, "LCOPY", 0xfea0, WORD) \
    KEYWORD(LEFT, "LEFT$", 0xff81, FUNCTION) \
    KEYWORD(LEN, "LEN", 0xff92, FUNCTION) \
    KEYWORD(LET, "LET", 0x88, WORD) \
    KEYWORD(LINE, "LINE", 0xb0, WORD) \
    KEYWORD(LIST, "LIST", 0x93, WORD) \
    KEYWORD(LLIST, "LLIST", 0x9e, WORD) \
    KEYWORD(LOAD, "LOAD", 0xbc, WORD) \
    KEYWORD(LOC, "LOC", 0xffa4, FUNCTION) \
    KEYWORD(LOCATE, "LOCATE", 0xca, WORD) \
    KEYWORD(LOCK, "LOCK", 0xfea7, WORD) \
    KEYWORD(LOF, "LOF", 0xffa5, FUNCTION) \
    KEYWORD(LOG, "LOG", 0xff8a, FUNCTION) \
    KEYWORD(LPOS, "LPOS", 0xff9b, FUNCTION) \
    KEYWORD(LPRINT, "LPRINT", 0x9d, WORD) \
    KEYWORD(LSET, "LSET", 0xfe85, WORD) \
    KEYWORD(MERGE, "MERGE", 0xbd, WORD) \
    KEYWORD(MID, "MID$", 0xff83, FUNCTION) \
    KEYWORD(MKD, "MKD$", 0xfd86, FUNCTION) \
    KEYWORD(MKDIR, "MKDIR", 0xfe98, WORD) \
    KEYWORD(MKI, "MKI$", 0xfd84, FUNCTION) \
    KEYWORD(MKS, "MKS$", 0xfd85, FUNCTION) \
    KEYWORD(MOD, "MOD", 0xf3, WORD) \
    KEYWORD(MOTOR, "MOTOR", 0xc1, WORD) \
    KEYWORD(NAME, "NAME", 0xfe84, WORD) \
    KEYWORD(NEW, "NEW", 0x94, WORD) \
    KEYWORD(NEXT, "NEXT", 0x83, WORD) \
    KEYWORD(NOT, "NOT", 0xd3, WORD) \
    KEYWORD(OCT, "OCT$", 0xff99, FUNCTION) \
    KEYWORD(OFF, "OFF", 0xdd, WORD) \
    KEYWORD(ON, "ON", 0x95, WORD) \
    KEYWORD(OPEN, "OPEN", 0xba, WORD) \
    KEYWORD(OPTION, "OPTION", 0xb8, WORD) \
    KEYWORD(OR, "OR", 0xef, WORD) \
    KEYWORD(OUT, "OUT", 0x9c, WORD) \
    KEYWORD(PAINT, "PAINT", 0xfe8f, WORD) \
    KEYWORD(PALETTE, "PALETTE", 0xfe9f, WORD) \
    KEYWORD(PCOPY, "PCOPY", 0xfea5, WORD) \
    KEYWORD(PEEK, "PEEK", 0xff97, FUNCTION) \
    KEYWORD(PEN, "PEN", 0xffa0, FUNCTION) \
    KEYWORD(PLAY, "PLAY", 0xfe93, FUNCTION) \
    KEYWORD(PMAP, "PMAP", 0xfe9e, FUNCTION) \
    KEYWORD(POINT, "POINT", 0xdc, FUNCTION) \
    KEYWORD(POKE, "POKE", 0x98, WORD) \
    KEYWORD(POS, "POS", 0xff91, FUNCTION) \
    KEYWORD(PRESET, "PRESET", 0xc7, WORD) \
    KEYWORD(PRINT, "PRINT", 0x91, WORD) \
    KEYWORD(PSET, "PSET", 0xc6, WORD) \
    KEYWORD(PUT, "PUT", 0xfe88, WORD) \
    KEYWORD(RANDOMIZE, "RANDOMIZE", 0xb9, WORD) \
    KEYWORD(READ, "READ", 0x87, WORD) \
    KEYWORD(REM, "REM", 0x8f, WORD) \
    KEYWORD(RENUM, "RENUM", 0xab, WORD) \
    KEYWORD(RESET, "RESET", 0xfe8a, WORD) \
    KEYWORD(RESTORE, "RESTORE", 0x8c, WORD) \
    KEYWORD(RESUME, "RESUME", 0xa8, WORD) \
    KEYWORD(RETURN, "RETURN", 0x8e, WORD) \
    KEYWORD(RIGHT, "RIGHT$", 0xff82, FUNCTION) \
    KEYWORD(RMDIR, "RMDIR", 0xfe99, WORD) \
    KEYWORD(RND, "RND", 0xff88, VALUE) \
    KEYWORD(RSET, "RSET", 0xfe86, WORD) \
    KEYWORD(RUN, "RUN", 0x8a, WORD) \
    KEYWORD(SAVE, "SAVE", 0xbe, WORD) \
    KEYWORD(SCREEN, "SCREEN", 0xc8, FUNCTION) \
    KEYWORD(SGN, "SGN", 0xff84, FUNCTION) \
    KEYWORD(SHELL, "SHELL", 0xfe9a, WORD) \
    KEYWORD(SIN, "SIN", 0xff89, FUNCTION) \
    KEYWORD(SOUND, "SOUND", 0xc4, WORD) \
    KEYWORD(SPACE, "SPACE$", 0xff98, FUNCTION) \
    KEYWORD(SPC, "SPC(", 0xd2, WORD) \
    KEYWORD(SQR, "SQR", 0xff87, FUNCTION) \
    KEYWORD(STEP, "STEP", 0xcf, WORD) \
    KEYWORD(STICK, "STICK", 0xffa1, FUNCTION) \
    KEYWORD(STOP, "STOP", 0x90, WORD) \
    KEYWORD(STR, "STR$", 0xff93, FUNCTION) \
    KEYWORD(STRIG, "STRIG", 0xffa2, FUNCTION) \
    KEYWORD(STRING, "STRING$", 0xd6, FUNCTION) \
    KEYWORD(SWAP, "SWAP", 0xa4, WORD) \
    KEYWORD(SYSTEM, "SYSTEM", 0xfe83, WORD) \
    KEYWORD(TAB, "TAB(", 0xce, WORD) \
    KEYWORD(TAN, "TAN", 0xff8d, FUNCTION) \
    KEYWORD(THEN, "THEN", 0xcd, WORD) \
    KEYWORD(TIME, "TIME$", 0xfe8e, VALUE) \
    KEYWORD(TIMER, "TIMER", 0xfe94, VALUE) \
    KEYWORD(TO, "TO", 0xcc, WORD) \
    KEYWORD(TROFF, "TROFF", 0xa3, WORD) \
    KEYWORD(TRON, "TRON", 0xa2, WORD) \
    KEYWORD(UNLOCK, "UNLOCK", 0xfea8, WORD) \
    KEYWORD(USING, "USING", 0xd7, WORD) \
    KEYWORD(USR, "USR", 0xd0, FUNCTION) \
    KEYWORD(VAL, "VAL", 0xff94, FUNCTION) \
    KEYWORD(VARPTR, "VARPTR", 0xda, FUNCTION) \
    KEYWORD(VARPTR_TEXT, "VARPTR$", 0x00, FUNCTION) \
    KEYWORD(VIEW, "VIEW", 0xfe9c, WORD) \
    KEYWORD(WAIT, "WAIT", 0x96, WORD) \
    KEYWORD(WEND, "WEND", 0xb2, WORD) \
    KEYWORD(WHILE, "WHILE", 0xb1, WORD) \
    KEYWORD(WIDTH, "WIDTH", 0xa0, WORD) \
    KEYWORD(WINDOW, "WINDOW", 0xfe9d, WORD) \
    KEYWORD(WRITE, "WRITE", 0xb7, WORD) \
    KEYWORD(XOR, "XOR", 0xf0, WORD)
// clang-format on

typedef enum {
#define AS_ENUM(name, text, code, role) KEYWORD_##name,
    KEYWORDS(AS_ENUM)
#undef AS_ENUM
        NO_KEYWORD
} Keyword;

// What a keyword is inside an expression.
typedef enum {
    ROLE_WORD,     // no operand
    ROLE_FUNCTION, // takes arguments in brackets
    ROLE_VALUE,    // takes none
} KeywordRole;

typedef struct {
    char text[10];
    unsigned short code;
    KeywordRole role;
} KeywordRow;

extern const KeywordRow keywords[NO_KEYWORD];

// The keyword with exactly this spelling, in any letter case, or NO_KEYWORD.
Keyword keyword_named(const char *text, int length);
