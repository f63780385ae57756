// The mistakes that the parser and the compiler find, and how grave each is. A listing that asks
// for something unsupported does so on many lines, so each such feature is reported once.
#pragma once

#include "tools/check/checker.h"

void faults_find(Checker *checker);
// Where a line, taken alone, first goes wrong from a column on; INT_MAX if it does not.
int faults_first_column(Checker *checker, const char *text, int from);
Diagnostic *faults_report_one(Checker *checker, Severity severity, const CodeFault *fault);
// All but those that another part has more to say about.
void faults_report(Checker *checker);

void faults_report_unsupported(Checker *checker);
