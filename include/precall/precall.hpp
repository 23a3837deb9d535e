// All of precall that needs only the standard library. These are left out, so that nobody pays for them unasked:
//
//   <precall/format.hpp>    printing and reports; link fmt
//   <precall/plot.hpp>      SVG plots; link fmt
//   <precall/bytes.hpp>     saving and loading
//   <precall/parallel.hpp>  several threads
//   <precall/mpi.hpp>       several machines; link MPI
#pragma once

#include "precall/classes.hpp"        // IWYU pragma: export
#include "precall/detection.hpp"      // IWYU pragma: export
#include "precall/groups.hpp"         // IWYU pragma: export
#include "precall/matrix.hpp"         // IWYU pragma: export
#include "precall/probabilities.hpp"  // IWYU pragma: export
#include "precall/search.hpp"         // IWYU pragma: export
#include "precall/streams.hpp"        // IWYU pragma: export
#include "precall/sweep.hpp"          // IWYU pragma: export
#include "precall/uncertainty.hpp"    // IWYU pragma: export
