// precall, with its heavy functions on several threads.
#pragma once

// IWYU pragma: begin_exports
#include "precall/exchange/parallel.hpp"
#include "precall/precall.hpp"
// IWYU pragma: end_exports
