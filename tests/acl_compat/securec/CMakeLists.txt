foothill_add_test(securec_test SOURCES securec_test.cc LABELS sanitize)
