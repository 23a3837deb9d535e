// precall, with mpi::allreduce. Link MPI.
#pragma once

// IWYU pragma: begin_exports
#include "precall/exchange/allreduce.hpp"
#include "precall/precall.hpp"
// IWYU pragma: end_exports
