// The baseline of the compile-time row.
#include <gtest/gtest.h>
