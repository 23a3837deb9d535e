// The target precall::compiled. The headers list the kernels, and here their declarations become definitions.
#define PRECALL_INSTANTIATE template

#include <precall/matrix.hpp>
#include <precall/sweep.hpp>
