// All of precall that needs only the standard library. These are left out, so that nobody pays for them unasked:
//
//   <precall/format.hpp>    printing and reports; link fmt
//   <precall/plot.hpp>      SVG plots; link fmt
//   <precall/bytes.hpp>     saving and loading
//   <precall/parallel.hpp>  several threads
//   <precall/mpi.hpp>       several machines; link MPI
#pragma once

// IWYU pragma: begin_exports
#include "precall/classes.hpp"
#include "precall/detection.hpp"
#include "precall/matrix.hpp"
#include "precall/probabilities.hpp"
#include "precall/streams.hpp"
#include "precall/sweep.hpp"
#include "precall/uncertainty.hpp"
// IWYU pragma: end_exports
