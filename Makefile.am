# The whole build. Each folder lists its own files in a fragment that is included below.

AM_CPPFLAGS = -I$(srcdir)/src -I$(builddir)/src $(LODLINT_CPPFLAGS) $(DEPS_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = $(LODLINT_CFLAGS)
AM_LDFLAGS = $(LODLINT_LDFLAGS)
ARFLAGS = cr
LDADD = liblodlint.a $(DEPS_LIBS) -lm

# Make an object depend on the generated files it includes. BUILT_SOURCES would start a second
# make, which races with the first in "make -j all tests/unit/run".
CLEANFILES =
EXTRA_DIST =
EXTRA_PROGRAMS =
check_PROGRAMS =

# Everything but main() is in one library, which the tests link too.
noinst_LIBRARIES = liblodlint.a
liblodlint_a_SOURCES =

bin_PROGRAMS = lodlint
lodlint_SOURCES = src/cli/main.c

if HAVE_CHECK
check_PROGRAMS += tests/unit/run
endif
tests_unit_run_SOURCES = tests/unit/harness.c tests/unit/harness.h
tests_unit_run_LDADD = $(LDADD) $(CHECK_LIBS)

include src/base/local.am
include src/model/local.am
include src/model/bind/local.am
include src/read/local.am
include src/read/native/local.am
include src/read/csv/local.am
include src/read/ocap/local.am
include src/read/recording/local.am
include src/read/timing/local.am
include src/read/sqf/local.am
include src/read/arma/local.am
include src/read/darkmod/local.am
include src/edit/local.am
include src/world/local.am
include src/sim/local.am
include src/replay/local.am
include src/steady/local.am
include src/rules/common/local.am
include src/rules/local.am
include src/tune/local.am
include src/tune/calibrate/local.am
include src/report/local.am
include src/report/replay/local.am
include src/report/advice/local.am
include src/report/why/local.am
include src/report/calibration/local.am
include src/report/map/local.am
include src/cli/local.am
include presets/local.am

include tests/unit/local.am
include tests/reference/local.am
include tests/bench/local.am
include tests/fuzz/local.am

include packaging/local.am

.PHONY: test-programs
test-programs: lodlint$(EXEEXT) $(check_PROGRAMS)

# "make check TEST_FILTERS=cli/" runs only some of the tests.
RUN_TESTS = LODLINT_BUILD='$(abs_builddir)' $(PYTHON) -B $(srcdir)/tests/run.py

check-local: test-programs
	$(RUN_TESTS) $(TEST_FILTERS)

installcheck-local:
	LODLINT='$(DESTDIR)$(bindir)/lodlint$(EXEEXT)' $(RUN_TESTS) tests/cli/
