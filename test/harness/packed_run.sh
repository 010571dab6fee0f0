#!/bin/sh
# Runs what ./dev pack put in this folder. It needs Python 3.9 and no compiler.
set -eu

case $0 in
*/*) here=$(cd "${0%/*}" && pwd) ;;
*) here=$PWD ;;
esac
export LD_LIBRARY_PATH="$here/build/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export PYTHONPATH="$here/python:$here/test"

command=${1:-}
[ $# -eq 0 ] || shift
case $command in
test)
  IFS= read -r packed_tests <"$here/build/test/filter"
  exec python3 -c 'import lit.main; lit.main.main()' --verbose \
    --param=test-mode=run-only --filter="$packed_tests" "$@" "$here/test/e2e"
  ;;
bench)
  exec python3 -m bench --prebuilt "$@"
  ;;
devices)
  exec "$here/build/bin/sycl-ls" "$@"
  ;;
*)
  echo "Usage: $0 test [LIT-OPTION...] | bench [OPTION...] | devices" >&2
  exit 2
  ;;
esac
