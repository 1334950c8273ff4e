AC_PREREQ([2.69])
AC_INIT([lodlint], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
PKG_PROG_PKG_CONFIG
AC_CHECK_PROGS([PYTHON], [python3], [python3])

# Replays must give the same bits everywhere, so multiply and add are never fused.
LODLINT_CFLAGS="-std=c11 -ffp-contract=off -pthread"
LODLINT_CPPFLAGS="-D_XOPEN_SOURCE=700"
LODLINT_LDFLAGS=

windows=no
AS_CASE([$host_os],
  [mingw*], [windows=yes
             LODLINT_CPPFLAGS="$LODLINT_CPPFLAGS -D__USE_MINGW_ANSI_STDIO=1"
             AC_CHECK_TOOL([WINDRES], [windres])])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])

# x87 registers hold more bits than a double, which would change decisions at boundaries.
AS_CASE([$host_cpu], [i?86], [LODLINT_CFLAGS="$LODLINT_CFLAGS -msse2 -mfpmath=sse"])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
  [LODLINT_CFLAGS="$LODLINT_CFLAGS -fsanitize=address,undefined,float-cast-overflow"
   LODLINT_CFLAGS="$LODLINT_CFLAGS -fno-sanitize-recover=all -fno-omit-frame-pointer"])

AC_ARG_ENABLE([thread-sanitizer],
  [AS_HELP_STRING([--enable-thread-sanitizer], [build with ThreadSanitizer])])
AS_IF([test "$enable_thread_sanitizer" = yes], [LODLINT_CFLAGS="$LODLINT_CFLAGS -fsanitize=thread"])

AC_ARG_ENABLE([coverage], [AS_HELP_STRING([--enable-coverage], [record coverage for gcov])])
AS_IF([test "$enable_coverage" = yes],
  [LODLINT_CFLAGS="$LODLINT_CFLAGS --coverage -fprofile-update=atomic"])

AC_ARG_ENABLE([static], [AS_HELP_STRING([--enable-static], [link every library into the program])])
AS_IF([test "$enable_static" = yes],
  [PKG_CONFIG="$PKG_CONFIG --static"
   LODLINT_CPPFLAGS="$LODLINT_CPPFLAGS -DYAML_DECLARE_STATIC"
   LODLINT_LDFLAGS="-static"])

PKG_CHECK_MODULES([DEPS], [yaml-0.1 jansson yajl zlib libzip libmd])
AS_IF([test "$windows" = no], [AC_SEARCH_LIBS([iconv_open], [iconv])])

AC_ARG_ENABLE([unit-tests],
  [AS_HELP_STRING([--disable-unit-tests], [do not look for Check, which the unit tests need])])
AS_CASE([$enable_unit_tests],
  [no], [],
  [yes], [PKG_CHECK_MODULES([CHECK], [check])],
  [PKG_CHECK_MODULES([CHECK], [check], [enable_unit_tests=yes], [enable_unit_tests=no])])
AM_CONDITIONAL([HAVE_CHECK], [test "$enable_unit_tests" = yes])

AC_SUBST([LODLINT_CFLAGS])
AC_SUBST([LODLINT_CPPFLAGS])
AC_SUBST([LODLINT_LDFLAGS])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
