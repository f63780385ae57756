// Typos that leave a line valid: a name that nothing sets, a letter among digits, a lost quote.
#pragma once

#include "tools/check/checker.h"

void suspects_report_names(Checker *checker);

void suspects_report_tokens(Checker *checker);
