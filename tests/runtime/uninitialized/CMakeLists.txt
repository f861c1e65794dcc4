# A program of its own: after any fault or race, gaps in a result are no longer reported.
foothill_add_test(uninitialized_test SOURCES uninitialized_test.cc ENVIRONMENT FOOTHILL_THREADS=2)
