#!/bin/sh
# Shows that this folder works on this machine. It writes only to a temporary folder, and ends with 0 if all is well.
set -eu
here=$(dirname -- "$(readlink -f -- "$0")")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export BEANPROOF_CACHE="$scratch/cache"

# Takes the verdict, and then the example that must get it.
expect() {
    "$here/run-swat.sh" valid-assert.prp "$here/examples/$2" >output
    grep -Fx "[VERDICT valid-assert.prp] == $1" output || { cat output && exit 1; }
}

"$here/beanproof" doctor
echo 'CHECK( init(Main.main()), LTL(G assert) )' >valid-assert.prp
expect OK MidpointFixed.java
expect ERROR Midpoint.java
"$here/beanproof" replay witness.graphml "$here/examples/Midpoint.java"
"$here/beanproof" replay witness.yml "$here/examples/Midpoint.java"
echo 'The smoke test passed.'
