// precall, with to_bytes and from_bytes.
#pragma once

// IWYU pragma: begin_exports
#include "precall/exchange/envelope.hpp"
#include "precall/precall.hpp"
// IWYU pragma: end_exports
